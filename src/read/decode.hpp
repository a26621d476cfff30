// The reader's first stage: bytes become lines of UTF-8, with look-alike characters made plain.
#pragma once

#include <functional>
#include <iosfwd>
#include <luoshu/diagnostic.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/words.hpp"

namespace luoshu::reading {

inline constexpr auto npos = std::string_view::npos;

// The longest line, and the longest bracketed or LaTeX table.
inline constexpr std::size_t kLongestText = std::size_t{1} << 28;

inline Diagnostic stray_bytes() {
  return tell("not-utf-8",
              "this is not UTF-8; name the file's {@encoding}, such as GB18030 or BIG5 for Chinese, CP932 for "
              "Japanese, CP1252 for Western Europe or CP1251 for Cyrillic");
}

// Full-width forms, typographic dashes and the like, as ASCII.
std::string made_plain(std::string_view text);

// The bytes start with a byte-order mark. `name` is for messages.
std::string from_utf16(std::string_view bytes, const std::string& name);

class Converter;

class LineSource {
 public:
  LineSource(std::istream& input, std::string name, std::string encoding);
  ~LineSource();

  // Valid until the next call.
  std::optional<std::string_view> next();
  // The next call gives this line again; by default, the last.
  void put_back(std::optional<std::string> line = {}) {
    returned_.push_back(line ? std::move(*line) : std::string(line_));
    --number_;
  }

  [[nodiscard]] std::int64_t number() const { return number_; }
  // "file:line"
  [[nodiscard]] std::string place(std::int64_t line) const;
  // Throws BadInput. Columns count characters from 1; 0 leaves the column out.
  [[noreturn]] void reject(std::int64_t line, const Diagnostic& why, std::size_t column = 0) const;
  [[nodiscard]] const std::string& name() const { return name_; }

  // For the note: "a title", "totals".
  void leave_out(const Diagnostic& what, std::int64_t line);
  [[nodiscard]] Diagnostic note() const;
  // Bytes that are not UTF-8 do no harm in a title. They are carried along as private characters, so that the reader
  // can
  // refuse them where they turn out to be in a cell.
  [[nodiscard]] bool has_stray_bytes(std::string_view field) const;
  // Throws if a line beside these, with about so many fields, had stray bytes that could have been a value.
  void reject_stray_values(std::int64_t first_line, std::int64_t last_line, std::size_t fields) const;
  void reject_stray_bytes() const {
    if (stray_line_ > 0) reject(stray_line_, stray_bytes());
  }

  // Called when more input is needed and none has arrived.
  std::function<void()> before_waiting;

 private:
  std::size_t read_some(std::span<char> room);
  bool read_more();
  void decode(std::string_view bytes);
  std::string_view plain_line(std::string_view line);

  std::istream& input_;
  std::string name_;
  std::string buffer_;
  std::size_t at_ = 0;
  std::string encoding_;  // empty for UTF-8, which needs no converter
  std::unique_ptr<Converter> converter_;
  bool started_ = false;
  std::int64_t stray_line_ = 0;                     // the last with bytes that are not UTF-8
  std::map<std::int64_t, std::size_t> stray_rows_;  // those with a field of one such character, and their fields
  std::string converted_;
  std::string_view line_;
  std::int64_t number_ = 0;
  std::vector<std::string> returned_;
  std::vector<std::pair<Diagnostic, std::int64_t>> left_out_;  // each kind, and its first line
};

// The length of the UTF-8 character that starts with this byte.
inline std::size_t character_length(char first) {
  const auto byte = static_cast<unsigned char>(first);
  return 1 + (byte >= 0xC0 ? 1 : 0) + (byte >= 0xE0 ? 1 : 0) + (byte >= 0xF0 ? 1 : 0);
}

}  // namespace luoshu::reading
