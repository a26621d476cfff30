#include "read/decode.hpp"

#include <fmt/format.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <istream>
#include <luoshu/error.hpp>
#include <utility>

#include "base/stop.hpp"

namespace luoshu::reading {

class Converter {
 public:
  explicit Converter(const std::string& encoding) : handle_(iconv_open("UTF-8", encoding.c_str())) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1)
      throw BadInput(tell("unknown-encoding",
                          "{@encoding}: this system knows no {encoding}; `iconv -l` lists the names",
                          in_quotes(encoding)));
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  // Keeps an unfinished character for the next call. No bytes mean the end, at which some encodings still hold back a
  // letter for its accents. False if the bytes are not of this encoding.
  bool append(std::string_view bytes, std::string& text) {
    unfinished_ += bytes;
    char* from = unfinished_.data();
    std::size_t from_left = unfinished_.size();
    std::size_t into_left = 4 * (from_left + 4);
    text.resize(text.size() + into_left);
    char* into = text.data() + text.size() - into_left;
    const bool valid =
        iconv(handle_, bytes.empty() ? nullptr : &from, &from_left, &into, &into_left) != SIZE_MAX || errno == EINVAL;
    text.resize(text.size() - into_left);
    unfinished_.erase(0, unfinished_.size() - from_left);
    return valid && (!bytes.empty() || unfinished_.empty());
  }

 private:
  iconv_t handle_;
  std::string unfinished_;
};

namespace {

constexpr std::size_t kChunk = 1 << 16;
// The stray byte B becomes the private character U+EF00 + B. In UTF-8 those all start in one of these two ways.
constexpr std::array<std::string_view, 2> kStrayStarts{"\xEE\xBE", "\xEE\xBF"};

// LF, CR or CRLF; or CRCRLF, as Python's csv module can write on Windows.
std::size_t ending_length(std::string_view rest) {
  if (rest.starts_with("\r\r\n")) return 3;
  return rest.starts_with("\r\n") ? 2 : 1;
}

// Calls `take` with each character and its bytes. False if there were stray bytes.
bool each_character(std::string_view text, const auto& take) {
  bool valid = true;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    if (length > 0) {
      take(character, text.substr(0, length));
    } else {
      const auto byte = static_cast<unsigned char>(text[0]);
      take(0xEF00 + byte, std::string(kStrayStarts.at((byte >> 6) & 1)) + static_cast<char>(byte & 0xBF));
      valid = false;
    }
    text.remove_prefix(std::max<std::ptrdiff_t>(length, 1));
  }
  return valid;
}

std::optional<std::string_view> look_alike(int character) {
  constexpr std::array<std::pair<std::u32string_view, std::string_view>, 9> kPlain{{{U"−–—‒‐‑", "-"},
                                                                                    {U"、", ","},
                                                                                    {U"⁄∕", "/"},
                                                                                    {U"□☐▢◻⬜·・", "?"},
                                                                                    {U"“”„", "\""},
                                                                                    {U"‘’", "'"},
                                                                                    {U"…⋮⋯⋱", " ... "},
                                                                                    {U"│┃║╎╏┆┇┊┋⎡⎢⎣⎤⎥⎦", "|"},
                                                                                    {U"。", " "}}};
  for (const auto& [characters, plain] : kPlain) {
    if (characters.find(static_cast<char32_t>(character)) != std::u32string_view::npos) return plain;
  }
  if (character >= 0x2500 && character < 0x2580) return "=";  // the rest of box drawing
  const utf8proc_category_t category = utf8proc_category(character);
  if (category == UTF8PROC_CATEGORY_CF) return "";
  // Narrow and no-break spaces also group digits, so `split` decides what they mean.
  if (character == 0xA0 || character == 0x202F || character == 0x2009) return "\u00A0";
  if (category == UTF8PROC_CATEGORY_ZS) return " ";
  return std::nullopt;
}

// A byte below the space borrows, and one above the tilde carries, into a top bit.
bool eight_printable(const char* bytes) {
  constexpr std::uint64_t kOnes = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return ((word | (word - (kOnes * ' ')) | (word + kOnes)) & (kOnes << 7)) == 0;
}

// Digits of any script, full-width forms and lone fractions become ASCII. Not all of NFKC, which would turn 2² into 22.
void append_plain(int character, std::string_view bytes, std::string& text) {
  const auto plain = character < 0x80 ? bytes : look_alike(character);
  const int kind = utf8proc_get_property(character)->decomp_type;
  const bool after_digit = !text.empty() && text.back() >= '0' && text.back() <= '9';
  if (constexpr int kCircledOne = U'①'; character >= kCircledOne && character < kCircledOne + 20) {
    text += (after_digit ? " " : "") + std::to_string(character - kCircledOne + 1);
    return;
  }
  if (utf8proc_category(character) == UTF8PROC_CATEGORY_ND) {
    // Unicode keeps each script's digits together, from 0 to 9.
    int digit = 0;
    while (utf8proc_category(character - digit - 1) == UTF8PROC_CATEGORY_ND) ++digit;
    text += static_cast<char>('0' + (digit % 10));
    return;
  }
  if (plain || !(kind == UTF8PROC_DECOMP_TYPE_WIDE || (kind == UTF8PROC_DECOMP_TYPE_FRACTION && !after_digit))) {
    text += plain.value_or(bytes);
    return;
  }
  std::array<utf8proc_int32_t, 8> parts{};
  const auto count =
      utf8proc_decompose_char(character, parts.data(), parts.size(),
                              static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT), nullptr);
  for (int i = 0; i < std::min(count, std::ssize(parts)); ++i) {
    std::array<utf8proc_uint8_t, 4> encoded{};
    const std::size_t length = utf8proc_encode_char(parts[i], encoded.data());
    text += look_alike(parts[i]).value_or(std::string_view(reinterpret_cast<const char*>(encoded.data()), length));
  }
}

}  // namespace

std::string made_plain(std::string_view text) {
  std::string plain;
  each_character(text, [&](int character, std::string_view bytes) { append_plain(character, bytes, plain); });
  return plain;
}

std::string from_utf16(std::string_view bytes, const std::string& name) {
  Converter converter("UTF-16");
  std::string text;
  if (!converter.append(bytes, text) || !converter.append({}, text))
    throw BadInput(tell("bad-utf-16", "{file} is cut off, or is not all UTF-16", name));
  return text;
}

LineSource::LineSource(std::istream& input, std::string name, std::string encoding)
    : input_(input), name_(std::move(name)), encoding_(std::move(encoding)) {}

LineSource::~LineSource() = default;

std::string LineSource::place(std::int64_t line) const { return name_ + ':' + fmt::format_int(line).c_str(); }

void LineSource::reject(std::int64_t line, const Diagnostic& why, std::size_t column) const {
  // Whatever else is wrong with a line that has stray bytes, they are the likely cause.
  if (why != stray_bytes() && (stray_line_ >= line || stray_rows_.contains(line - 1)))
    reject(stray_line_, stray_bytes());
  const std::string where = place(line) + (column == 0 || why == stray_bytes() ? "" : fmt::format(":{}", column));
  throw BadInput(why.at(where));
}

bool LineSource::has_stray_bytes(std::string_view field) const {
  return stray_line_ > 0 && std::ranges::any_of(kStrayStarts, [&](auto start) { return field.find(start) != npos; });
}

void LineSource::reject_stray_values(std::int64_t first_line, std::int64_t last_line, std::size_t fields) const {
  for (auto row = stray_rows_.lower_bound(first_line - 1); row != stray_rows_.upper_bound(last_line + 1); ++row) {
    if (row->second == fields || row->second == fields + 1) reject(row->first, stray_bytes());
  }
}

void LineSource::leave_out(const Diagnostic& what, std::int64_t line) {
  if (std::ranges::none_of(left_out_, [&](const auto& known) { return known.first == what; }) && left_out_.size() < 12)
    left_out_.emplace_back(what, line);
}

Diagnostic LineSource::note() const {
  std::vector<Diagnostic> parts;
  parts.reserve(left_out_.size());
  for (const auto& [what, line] : left_out_) parts.push_back(tell("on-line", "{what} (line {line})", what, line));
  return parts.empty() ? Diagnostic() : tell("left-out", "left out {parts:,}", parts).at(name_);
}

// Waits for one byte, and then takes only what has arrived. Returns 0 at the end of the input.
std::size_t LineSource::read_some(std::span<char> room) {
  if (before_waiting && input_.good() && input_.rdbuf()->in_avail() == 0) before_waiting();
  std::size_t got = input_.read(room.data(), 1).gcount();
  while (got > 0 && got < room.size() && input_.readsome(&room[got], std::ssize(room.subspan(got))) > 0)
    got += input_.gcount();
  // A stream without a buffer never says what has arrived. The rest of its line is needed in any case.
  if (got == 1) {
    while (got < room.size() && room[got - 1] != '\n' && input_.get(room[got])) ++got;
  }
  if (input_.bad()) throw BadInput(tell("cannot-read-grids", "cannot read {file}", name_));
  return got;
}

bool LineSource::read_more() {
  buffer_.erase(0, std::exchange(at_, 0));
  if (buffer_.size() > kLongestText)
    reject(number_ + 1, tell("line-too-long", "a line is longer than {most} MiB", kLongestText >> 20));
  std::array<char, kChunk> chunk;
  poll_for_stop();
  const std::string_view bytes(chunk.data(), read_some(chunk));
  if (number_ == 0 && (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")))
    throw BadInput(tell("workbook", "{file} is a workbook or an archive; save the sheet as CSV", name_));
  if (number_ == 0 && bytes.starts_with("%PDF"))
    throw BadInput(tell("pdf", "{file} is a PDF, which is not read; copy the grid out as text", name_));
  decode(bytes);
  return !bytes.empty();
}

void LineSource::decode(std::string_view bytes) {
  if (!std::exchange(started_, true)) {
    if (encoding_.empty() && (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) encoding_ = "UTF-16";
    if (!encoding_.empty()) converter_ = std::make_unique<Converter>(encoding_);
  }
  const std::size_t before = buffer_.size();
  if (!converter_) buffer_ += bytes;
  if (converter_ && !converter_->append(bytes, buffer_))
    throw BadInput(
        tell("wrong-encoding", "{file} is cut off, or is not all {encoding}; name its {@encoding}", name_, encoding_));
  if (buffer_.find('\0', before) != npos)
    throw BadInput(tell("binary-file", "{file} is a binary file, or needs an {@encoding} such as UTF-16LE", name_));
}

std::optional<std::string_view> LineSource::next() {
  if (!returned_.empty()) {
    ++number_;
    line_ = converted_ = std::move(returned_.back());
    returned_.pop_back();
    return line_;
  }
  std::size_t length = 0;
  bool unusual = false;
  // The whole line ending must be at hand.
  for (bool more = true;; more = read_more()) {
    while (at_ + length + 8 <= buffer_.size() && eight_printable(&buffer_[at_ + length])) length += 8;
    for (; at_ + length < buffer_.size(); ++length) {
      const auto byte = static_cast<unsigned char>(buffer_[at_ + length]);
      if (byte >= ' ' && byte < 0x7F) continue;
      if (byte == '\n' || byte == '\r') break;
      unusual |= byte != '\t';
    }
    const std::string_view ending = std::string_view(buffer_).substr(at_ + length, 3);
    if (ending.size() == 3 || ending.find('\n') != npos || !more) break;
  }
  if (at_ == buffer_.size()) return std::nullopt;
  line_ = std::string_view(buffer_).substr(at_, length);
  at_ = std::min(buffer_.size(), at_ + length + (ending_length(std::string_view(buffer_).substr(at_ + length))));
  ++number_;
  if (unusual) line_ = plain_line(line_);
  return line_;
}

std::string_view LineSource::plain_line(std::string_view line) {
  converted_.clear();
  const bool valid = each_character(line, [&](int character, std::string_view bytes) {
    if (character == '\f' || character == 0x1A) return;  // page and file ends from old programs
    if ((character < ' ' && character != '\t') || character == 0x7F)
      reject(number_, tell("control-character", "a control character; is the file binary?"),
             count_characters(converted_) + 1);
    append_plain(character, bytes, converted_);
  });
  if (valid) return converted_;
  stray_line_ = number_;
  // One character of an older encoding is at most two bytes. It could be a digit, a fraction or a blank's mark.
  const auto fields = split(converted_, " \t,;|");
  if (std::ranges::any_of(fields, [&](auto field) { return has_stray_bytes(field) && count_characters(field) <= 2; }))
    stray_rows_[number_] = fields.size();
  return converted_;
}

}  // namespace luoshu::reading
