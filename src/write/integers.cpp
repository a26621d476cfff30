#include "write/integers.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <charconv>
#include <cstring>
#include <utility>

namespace luoshu::writing {
namespace {

constexpr std::size_t kLongestInteger = 20;

// The small numbers with a space after them, ready to copy whole.
struct Spelled {
  std::array<char, 7> text;
  std::uint8_t length;
};
constexpr auto kSmallNumbers = [] {
  std::array<Spelled, 1000> all{};
  for (int n = 0; n < 1000; ++n) {
    Spelled& own = all[n];
    for (int unit = n < 10 ? 1 : 10 * (n < 100 ? 1 : 10); unit > 0; unit /= 10)
      own.text[own.length++] = static_cast<char>('0' + (n / unit % 10));
    own.text[own.length++] = ' ';
  }
  return all;
}();

constexpr auto kTriples = [] {
  std::array<std::array<char, 3>, 1000> all{};
  for (int n = 0; n < 1000; ++n)
    all[n] = {static_cast<char>('0' + (n / 100)), static_cast<char>('0' + (n / 10 % 10)),
              static_cast<char>('0' + (n % 10))};
  return all;
}();

// Writes a space after it, and may scribble a few bytes beyond.
inline char* put_integer(char* at, Value value) {
  if (static_cast<std::uint64_t>(value) < kSmallNumbers.size()) {
    std::memcpy(at, &kSmallNumbers[value], sizeof(Spelled));
    return at + kSmallNumbers[value].length;
  }
  if (value == kBlank) *at++ = '.';
  if (value != kBlank) at = std::to_chars(at, at + kLongestInteger, value).ptr;
  *at = ' ';
  return at + 1;
}

}  // namespace

std::size_t widest_integer(std::span<const Value> cells) {
  Value least = 0;
  Value greatest = 0;
  for (const Value value : cells) {
    least = std::min(least, value == kBlank ? 0 : value);
    greatest = std::max(greatest, value);
  }
  return std::max(std::to_string(least).size(), std::to_string(greatest).size());
}

void append_integer_lines(std::span<const Value> cells, std::size_t per_line, std::string& text) {
  assert(per_line > 0 && cells.size() % per_line == 0);
  constexpr std::size_t kBlock = 256;
  std::array<char, (kBlock + 1) * (kLongestInteger + 1)> buffer;
  char* at = buffer.data();
  const auto flush = [&] { text.append(buffer.data(), std::exchange(at, buffer.data())); };
  for (; !cells.empty(); cells = cells.subspan(per_line)) {
    for (std::size_t done = 0; done < per_line; done += kBlock) {
      const auto block = cells.subspan(done, std::min(kBlock, per_line - done));
      if (at + (block.size() * (kLongestInteger + 1)) + sizeof(Spelled) > buffer.data() + buffer.size()) flush();
      char* end = at;  // a copy that the bytes written cannot alias
      for (const Value value : block) end = put_integer(end, value);
      at = end;
    }
    at[-1] = '\n';
  }
  flush();
}

void append_integer_rows(std::span<const Value> cells, std::size_t columns, std::size_t width, std::string& text) {
  assert(cells.size() % columns == 0 && width >= widest_integer(cells));
  const std::size_t pitch = width + 1;
  text.append(cells.size() * pitch, ' ');
  char* end = text.data() + text.size() - (cells.size() * pitch);
  for (; !cells.empty(); cells = cells.subspan(columns)) {
    for (const Value value : cells.first(columns)) {
      end += pitch;
      char* digit = end - 1;
      auto rest = value == kBlank ? 0 : static_cast<std::uint64_t>(std::abs(value));
      for (; rest >= 1000; rest /= 1000) std::memcpy(digit -= 3, kTriples[rest % 1000].data(), 3);
      do {
        *--digit = value == kBlank ? '.' : static_cast<char>('0' + (rest % 10));
      } while ((rest /= 10) != 0);
      if (value < 0 && value != kBlank) digit[-1] = '-';
    }
    end[-1] = '\n';
  }
}

}  // namespace luoshu::writing
