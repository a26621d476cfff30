#include "read/row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/number.hpp"
#include "base/words.hpp"

namespace luoshu::reading {
namespace {

constexpr std::string_view kNoBreakSpace = "\u00A0";

enum ByteKind : std::uint8_t { kSpace = 1, kValuable = 2, kOther = 4 };
constexpr auto kKinds = [] {
  std::array<std::uint8_t, 256> kinds{};
  kinds.fill(kOther);
  for (const unsigned char c : std::string_view("0123456789.")) kinds[c] = kValuable;
  kinds[' '] = kSpace;
  kinds['-'] = 0;
  return kinds;
}();

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool all_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

// The pieces between delimiters that are neither quoted nor escaped, empty ones included.
std::vector<std::string_view> pieces(std::string_view text, char delimiter) {
  std::vector<std::string_view> found;
  std::size_t start = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && !quoted) {
      ++i;
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (text[i] == delimiter && !quoted) {
      found.push_back(text.substr(start, i - start));
      start = i + 1;
    }
  }
  found.push_back(text.substr(start));
  return found;
}

bool has(std::string_view text, char delimiter) {
  return text.find(delimiter) != npos && pieces(text, delimiter).size() > 1;
}

// "0,8" or "-12,5"
bool has_decimal_comma(std::string_view field) {
  const std::size_t comma = field.find(',');
  return comma != npos && all_digits(trim(field.substr(0, comma), "+-")) && all_digits(field.substr(comma + 1));
}

// "1,234,567" or "1 234": digits in threes.
bool is_grouped(std::string_view field, std::string_view mark) {
  const auto groups = split(trim(field.substr(0, field.find('.')), "+-"), mark);
  return groups.size() > 1 && groups[0].size() <= 3 && groups[0][0] != '0' && std::ranges::all_of(groups, all_digits) &&
         std::all_of(groups.begin() + 1, groups.end(), [](std::string_view group) { return group.size() == 3; });
}

class Splitter {
 public:
  Splitter(std::int64_t number, const LineSource& source) : number_(number), source_(source) {}

  Rows rows(std::string_view line) {
    std::string text = without_no_break_spaces(trim(line, " "));
    if (text.ends_with("\\\\")) text.resize(text.size() - 2);
    if (!has(text, ';')) return {row(text)};
    by_semicolons_ = true;
    auto parts = pieces(text, ';');
    for (const std::string_view part : parts) refuse_thousands(trim(part));
    const bool ends_rows = std::ranges::any_of(parts, [](std::string_view part) {
      part = trim(part);
      const bool values = !part.empty() && !is_word(part.substr(0, part.find_first_of(", ")));
      return values && part[0] != '"' &&
             (part.find_first_of(" \t") != npos || (has(part, ',') && !has_decimal_comma(part)));
    });
    if (!ends_rows) return {of_fields(parts)};
    Rows all;
    for (const std::string_view part : parts) {
      if (!trim(part).empty()) all.push_back(row(trim(part, " ")));
    }
    return all;
  }

 private:
  // Between fields with their own delimiter they group digits; otherwise they are spaces.
  static std::string without_no_break_spaces(std::string_view text) {
    const bool delimited = text.find_first_of(";\t,|") != npos;
    std::string result;
    for (std::size_t at = 0; (at = text.find(kNoBreakSpace)) != npos;) {
      result += text.substr(0, at);
      text.remove_prefix(at + kNoBreakSpace.size());
      const bool groups = delimited && !result.empty() && is_digit(result.back()) &&
                          std::min(text.find_first_not_of("0123456789"), text.size()) == 3;
      if (!groups) result += ' ';
    }
    return result += text;
  }

  // "1 000" and "2.500" in a table's cell, where other countries write 1,000 and 2,500.
  void refuse_thousands(std::string_view cell) const {
    const bool by_space = is_grouped(cell, " ") && (split(cell).size() == 2 || cell.find(" 0") != npos);
    const bool by_point = cell.size() >= 5 && cell.size() <= 7 && cell[cell.size() - 4] == '.' && cell[0] != '0' &&
                          cell.ends_with("00") && by_semicolons_;
    if (by_space || by_point)
      source_.reject(number_,
                     tell("thousands", "{cell} could be a number of thousands; write numbers without such marks",
                          in_quotes(cell)));
  }

  Row row(std::string_view text) {
    if (has(text, '|')) return of_table(text);
    if (has(text, '&')) return of_fields(pieces(text, '&'));
    const bool commas = has(text, ',');
    if (has(text, '\t') && !(commas && (text.find(",\t") != npos || !has(trim(text), '\t'))))
      return of_spaced(pieces(text, '\t'));
    auto words = pieces(text, ' ');
    std::erase(words, "");
    const auto alone = [](std::string_view word) {
      return word.find(',') == npos || has_decimal_comma(word) || is_grouped(word, ",");
    };
    const bool spaced = !commas || (words.size() > 1 && std::ranges::all_of(words, alone));
    return of_fields(spaced ? words : pieces(text, ','));
  }

  Row of_table(std::string_view text) {
    auto cells = pieces(trim(text), '|');
    std::erase(cells, "");  // the outer bars, and double ones
    return of_spaced(cells);
  }

  // One cell may hold several values, as in the boxes of a drawn Sudoku.
  Row of_spaced(const std::vector<std::string_view>& cells) {
    std::vector<std::string_view> fields;
    for (const std::string_view cell : cells) {
      refuse_thousands(trim(cell));
      const auto words = split(cell);
      const bool several = words.size() > 1 && cell.find('"') == npos &&
                           (trim(cell).find("  ") != npos || std::ranges::none_of(words, [](std::string_view word) {
                              return word.size() > 1 && is_word(word);
                            }));
      if (several) fields.insert(fields.end(), words.begin(), words.end());
      if (!several) fields.push_back(cell);
    }
    return of_fields(fields);
  }

  Row of_fields(const std::vector<std::string_view>& fields) {
    Row result(number_);
    // In an unspaced row, whole or in threes, stars are blanks.
    const bool unspaced =
        fields.size() == 1 ||
        (fields.size() == 3 && std::ranges::all_of(fields, [](auto field) { return field.size() == 3; }));
    for (const std::string_view field : fields) result.add(cleaned(field, unspaced));
    return result;
  }

  std::string cleaned(std::string_view field, bool keep_stars) {
    field = trim(field);
    const auto strip = [&](std::string_view ends) {
      if (field.size() < 2 * ends.size() + (ends == "\"" ? 0 : 1) || !field.starts_with(ends) ||
          !field.ends_with(ends) || is_blank_word(field) || field.find_first_not_of('*') == npos)
        return false;
      field = trim(field.substr(ends.size(), field.size() - (2 * ends.size())));
      return true;
    };
    const bool quoted = strip("\"");
    for (const std::string_view ends : {"**", "*", "`", "$", "'"}) {
      if (!quoted && (ends[0] != '*' || !keep_stars)) strip(ends);
    }
    // Spreadsheets take an apostrophe to mean "this is text".
    if (field.size() > 1 && field[0] == '\'' && std::string_view("=+-@'0123456789").find(field[1]) != npos)
      field.remove_prefix(1);
    std::string text;
    for (std::size_t i = 0; i < field.size(); ++i) {
      const bool escapes = i + 1 < field.size() &&
                           (quoted ? field.substr(i).starts_with("\"\"")
                                   : field[i] == '\\' && std::ispunct(static_cast<unsigned char>(field[i + 1])) != 0);
      text += field[escapes ? ++i : i];
    }
    if (is_grouped(text, ",") && has_decimal_comma(text)) {
      source_.reject(
          number_,
          tell("decimal-or-thousands",
               "{text} could be a decimal or a number of thousands; write it with a point, or without the comma",
               in_quotes(text)));
    }
    if (is_grouped(text, ",")) std::erase(text, ',');
    if (has_decimal_comma(text)) std::ranges::replace(text, ',', '.');
    return text;
  }

  std::int64_t number_;
  const LineSource& source_;
  bool by_semicolons_ = false;
};

}  // namespace

std::optional<Row> Row::from_plain(std::string_view text, std::int64_t number) {
  Row row(number);
  row.plain = true;
  row.fields_.resize((text.size() / 2) + 2);
  std::size_t fields = 0;
  std::uint32_t start = 0;
  unsigned seen = 0;
  Field* into = row.fields_.data();
  // Written without branches, since the lengths of numbers cannot be predicted.
  for (std::uint32_t i = 0; i < text.size(); ++i) {
    const unsigned kind = kKinds[static_cast<unsigned char>(text[i])];
    const std::uint32_t space = kind & kSpace;
    seen |= kind;
    into[fields] = {start, i - start};
    fields += space & static_cast<std::uint32_t>(i > start);
    start += (i + 1 - start) & -space;
  }
  if ((seen & (kValuable | kOther)) != kValuable) return std::nullopt;
  if (start < text.size()) into[fields++] = {start, static_cast<std::uint32_t>(text.size()) - start};
  row.fields_.resize(fields);
  if (fields > 256) row.fields_.shrink_to_fit();
  row.text_ = text;
  return row;
}

bool Row::all_empty() const {
  return std::ranges::all_of(fields_, [](Field field) { return field.length == 0; });
}

void Row::add(std::string_view field) {
  plain = false;
  fields_.push_back({static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(field.size())});
  text_ += field;
}

void Row::keep(std::size_t first, std::size_t end) {
  fields_.resize(std::min(end, size()));
  fields_.erase(fields_.begin(), fields_.begin() + static_cast<std::ptrdiff_t>(std::min(first, size())));
}

void Row::replace(std::size_t i, std::string_view field) {
  add(std::string(field));
  fields_[i] = fields_.back();
  fields_.pop_back();
}

void Row::add_corner() { fields_.insert(fields_.begin(), Field{}); }

Fields fields_of(const Row& row, std::size_t from) {
  Fields fields;
  for (std::size_t i = from; i < row.size(); ++i) fields.push_back(row[i]);
  return fields;
}

Row Row::by_characters() const {
  Row spread = *this;
  spread.fields_.clear();
  if (fields_.size() == 1 && characters() == fields_[0].length) {  // as in a file of Sudokus
    spread.fields_.resize(fields_[0].length);
    for (std::uint32_t at = fields_[0].start; Field & field : spread.fields_) field = {at++, 1};
    return spread;
  }
  for (const auto [start, length] : fields_) {
    for (std::uint32_t at = start; at < start + length; at += spread.fields_.back().length) {
      spread.fields_.push_back(
          {at, std::min(static_cast<std::uint32_t>(character_length(text_[at])), start + length - at)});
    }
  }
  return spread;
}

std::size_t Row::characters() const {
  std::size_t total = 0;
  for (std::size_t i = 0; i < size(); ++i) total += count_characters((*this)[i]);
  return total;
}

Rows split_line(std::string_view text, std::int64_t number, const LineSource& source) {
  return Splitter(number, source).rows(text);
}

std::size_t square_root(std::size_t number) {
  const auto root = static_cast<std::size_t>(std::llround(std::sqrt(static_cast<double>(number))));
  return root * root == number ? root : 0;
}

bool is_blank_word(std::string_view field) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {".", "?", "*", "NA", "nan", "NaN", "N/A", "n/a", "#N/A", "<NA>", "None", "null", "Null", "NULL", "<>"});
  return field.find_first_not_of('_') == npos || field.find_first_not_of('-') == npos ||
         std::ranges::find(kWords, field) != kWords.end();
}

bool is_number(std::string_view field) {
  if (!field.empty() && std::isalpha(static_cast<unsigned char>(field[0])) != 0) return false;
  return all_digits(field) || parse_rational(field) || parse_chinese_numeral(field);
}

bool is_word(std::string_view field) {
  const auto is_letter = [](char c) {
    return c != 'x' && ((c & 0x80) != 0 || std::isalpha(static_cast<unsigned char>(c)) != 0);
  };
  if (std::ranges::none_of(field, is_letter) || is_blank_word(field) || is_number(field)) return false;
  // An unspaced row such as ?七二 is no word.
  for (std::string_view rest = field; !rest.empty();) {
    const std::string_view character = rest.substr(0, character_length(rest[0]));
    if (is_letter(rest[0]) && !parse_chinese_numeral(character)) return true;
    rest.remove_prefix(character.size());
  }
  return false;
}

std::optional<std::int64_t> parse_chinese_numeral(std::string_view field) {
  constexpr std::size_t kWidth = 3;
  constexpr std::size_t kLongest = 12;
  constexpr std::array<std::pair<std::string_view, int>, 17> kMeanings{{{"〇", 0},
                                                                        {"零", 0},
                                                                        {"一", 1},
                                                                        {"二", 2},
                                                                        {"两", 2},
                                                                        {"三", 3},
                                                                        {"四", 4},
                                                                        {"五", 5},
                                                                        {"六", 6},
                                                                        {"七", 7},
                                                                        {"八", 8},
                                                                        {"九", 9},
                                                                        {"十", 10},
                                                                        {"廿", 20},
                                                                        {"卅", 30},
                                                                        {"百", 100},
                                                                        {"千", 1000}}};
  if (field.empty() || field.size() % kWidth != 0 || field.size() > kWidth * kLongest) return std::nullopt;
  std::int64_t total = 0;
  std::int64_t digits = -1;  // those since the last unit
  int last_unit = 0;
  bool after_zero = false;
  for (; !field.empty(); field.remove_prefix(kWidth)) {
    const auto meaning =
        std::ranges::find(kMeanings, field.substr(0, kWidth), &std::pair<std::string_view, int>::first);
    if (meaning == kMeanings.end()) return std::nullopt;
    if (const int value = meaning->second; value < 10) {
      after_zero |= value == 0;
      digits = (std::max<std::int64_t>(digits, 0) * 10) + value;
    } else {
      if (digits > 9 || (last_unit != 0 && value >= last_unit) || (digits >= 0 && value > 10 && value < 100))
        return std::nullopt;
      total += (digits < 1 ? 1 : digits) * value;
      digits = -1;
      after_zero = false;
      last_unit = value < 100 ? 10 : value;
    }
  }
  // In speech 一百二 is 120, so it is left unread.
  if (last_unit != 0 && (digits > 9 || (digits > 0 && last_unit > 10 && !after_zero))) return std::nullopt;
  return total + std::max<std::int64_t>(digits, 0);
}

}  // namespace luoshu::reading
