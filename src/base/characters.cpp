#include "base/characters.hpp"

#include <utf8proc.h>

#include <luoshu/diagnostic.hpp>

namespace luoshu {
namespace {

// Chinese typesetting lets no line start with one of the first, or end with one of the second.
constexpr std::u32string_view kClosingMarks = U"，。、；：？！）”’》,.;:)";
constexpr std::u32string_view kOpeningMarks = U"（“‘《(";

std::size_t columns_of(char32_t code) { return utf8proc_charwidth(static_cast<utf8proc_int32_t>(code)); }

bool may_break_between(char32_t before, char32_t after) {
  if (before == ' ' || after == ' ') return after != ' ';
  return (columns_of(before) == 2 || columns_of(after) == 2) && kClosingMarks.find(after) == std::string_view::npos &&
         kOpeningMarks.find(before) == std::string_view::npos;
}

// Up to the first place where a line may break.
std::string_view first_word(std::string_view text) {
  Character last = first_character(text);
  std::size_t end = last.bytes;
  for (; end < text.size(); end += last.bytes) {
    const Character next = first_character(text.substr(end));
    if (may_break_between(last.code, next.code)) break;
    last = next;
  }
  return text.substr(0, end);
}

std::string_view without_last_spaces(std::string_view text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

}  // namespace

Character first_character(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  return bytes < 1 ? Character{0xFFFD} : Character{static_cast<char32_t>(code), static_cast<std::size_t>(bytes)};
}

std::size_t text_columns(std::string_view text) {
  std::size_t columns = 0;
  for (Character character; !text.empty(); text.remove_prefix(character.bytes)) {
    character = first_character(text);
    columns += character.bytes == 1 ? 1 : columns_of(character.code);
  }
  return columns;
}

std::vector<std::string> wrapped_lines(std::string_view text, std::size_t columns) {
  std::vector<std::string> lines(1);
  for (std::string_view word; !text.empty(); text.remove_prefix(word.size())) {
    word = first_word(text);
    if (!lines.back().empty() && text_columns(lines.back()) + text_columns(without_last_spaces(word)) > columns)
      lines.emplace_back();
    lines.back() += word;
  }
  for (std::string& line : lines) line.resize(without_last_spaces(line).size());
  return lines;
}

}  // namespace luoshu
