// A line as fields.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "read/decode.hpp"

namespace luoshu::reading {

class Row {
 public:
  Row() = default;
  explicit Row(std::int64_t number) : line(number) {}
  // Only digits, signs, points and spaces: most lines of large files. Nothing if it has anything else.
  static std::optional<Row> from_plain(std::string_view text, std::int64_t number);

  [[nodiscard]] std::size_t size() const { return fields_.size(); }
  [[nodiscard]] std::string_view operator[](std::size_t i) const {
    return {text_.data() + fields_[i].start, fields_[i].length};
  }
  // Where the field stood in its line, from 1; 0 if that is not known.
  [[nodiscard]] std::size_t column(std::size_t i) const { return plain ? fields_[i].start + 1 : 0; }
  [[nodiscard]] bool all_empty() const;

  void add(std::string_view field);
  // Drops the fields before `first`, and those from `end` on.
  void keep(std::size_t first, std::size_t end = npos);
  void replace(std::size_t i, std::string_view field);
  void add_corner();
  // Each character as a field of its own.
  [[nodiscard]] Row by_characters() const;
  [[nodiscard]] std::size_t characters() const;

  std::int64_t line = 0;
  bool plain = false;
  bool dashes = false;  // it has nothing else, so it is a rule or a row of blanks
  bool follows_gap = false;
  bool named = false;       // each field is one of the puzzle's own symbols
  bool underlined = false;  // by a Markdown rule
  bool typeset = false;     // it is from a LaTeX table, which has no padding as a spreadsheet does

 private:
  struct Field {
    std::uint32_t start, length;
  };
  std::string text_;
  std::vector<Field> fields_;
};

using Rows = std::vector<Row>;

// Finds the line's delimiter, and strips quotes and mark-up. Semicolons can make one line several rows.
Rows split_line(std::string_view text, std::int64_t number, const LineSource& source);

using Fields = std::vector<std::string_view>;
Fields fields_of(const Row& row, std::size_t from = 0);

// The whole number whose square this is, or 0.
std::size_t square_root(std::size_t number);

// What one field is.
bool is_blank_word(std::string_view field);
bool is_number(std::string_view field);
// Neither a number nor a blank, and with a letter in it.
bool is_word(std::string_view field);
// 七, 十六, 一百零五 or 二五.
std::optional<std::int64_t> parse_chinese_numeral(std::string_view field);

}  // namespace luoshu::reading
