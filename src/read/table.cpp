#include "read/table.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/number.hpp"

namespace luoshu::reading {
namespace {

Field::Kind kind_of(std::string_view text) {
  using enum Field::Kind;
  if (text.empty()) return empty;
  if (is_blank_word(text)) return blank;
  if (is_number(text)) return number;
  if (count_characters(text) == 1) return letter;
  return text.find_first_not_of("0123456789+-./ ,?*_") == npos ? malformed : word;
}

}  // namespace

Row split_as(Split split, const Row& row) {
  if (split == Split::characters) return row.by_characters();
  if (split == Split::fields) return row;
  Row parted(row.line);
  for (const std::string_view field : fields_of(row)) {
    for (const std::string_view part : luoshu::split(field, "-")) parted.add(part);
  }
  // There must be one between every two values, and no other.
  const auto hyphens = [&](std::string_view field) { return std::ranges::count(field, '-'); };
  std::size_t found = 0;
  for (const std::string_view field : fields_of(row)) found += hyphens(field);
  return found + 1 == parted.size() && !row[0].starts_with('-') ? parted : Row(row.line);
}

Table::Table(const Rows& rows, Split its_split, bool with_dashes)
    : split(its_split), dashes_are_rows(with_dashes), rows_(rows) {
  const auto width = [&](const Row& row) { return split == Split::characters ? row.characters() : row.size(); };
  bool gap = false;
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const auto is_as_wide = [&](const Row& other) { return !other.dashes && width(other) == width(rows[place]); };
    gap |= rows[place].follows_gap;
    if (rows[place].dashes &&
        !(dashes_are_rows && (std::ranges::any_of(rows, is_as_wide) || std::ranges::all_of(rows, &Row::dashes))))
      continue;
    places_.push_back(place);
    gaps_.push_back(std::exchange(gap, false));
    if (split != Split::fields) parted_.push_back(split_as(split, rows[place]));
  }
  if (split == Split::fields) find_foreign_total();
}

// In any language, a word that heads both the last column and a row, where that column holds the sums, means "total".
void Table::find_foreign_total() {
  for (std::size_t header = 0; header < 4 && header + 3 < height(); ++header) {
    const std::string_view word = row(header)[row(header).size() - 1];
    const std::size_t last = row(header + 1).size() - 1;
    if (typed(word).kind != Field::Kind::word || last < 3 || last > kMostSurveyed) continue;
    for (std::size_t line = header + 1; line < height(); ++line) {
      if (row(line)[0] == word && line > header + 2) known_.at(word).is_total = true;
      Wide sum = 0;
      for (const Field* field : across(line, 1, last)) sum += field->whole.value_or(0);
      const bool has_blank = std::ranges::any_of(across(line, 1, last), std::not_fn(&Field::is_value));
      if (!at(line, last).whole || (sum != at(line, last).whole && !has_blank)) break;
    }
  }
}

bool Table::is_wordy(std::size_t line) const {
  const auto [entry, is_new] = wordy_.try_emplace(line);
  if (is_new) entry->second = mostly_words(as_typed(line));
  return entry->second;
}

const Field& Table::typed(std::string_view text) const {
  const auto [entry, is_new] = known_.try_emplace(text);
  if (is_new) {
    entry->second = {text, kind_of(text), known_.size(), parse_whole(text)};
    entry->second.may_be_blank = text == "0" || text == "-1" || text == "x" || text == "X" || text == "×";
    entry->second.is_total = entry->second.is_name() && names_totals(text);
  }
  return entry->second;
}

const Field& Table::at(std::size_t line, std::size_t column) const {
  return typed(column < row(line).size() ? row(line)[column] : "");
}

Line Table::across(std::size_t line, std::size_t first, std::size_t end) const {
  Line fields;
  for (std::size_t column = first; column < std::min(end, first + kMostSurveyed); ++column)
    fields.push_back(&at(line, column));
  return fields;
}

Line Table::down(std::size_t column, std::size_t first, std::size_t end) const {
  Line fields;
  for (std::size_t line = first; line < end; ++line) fields.push_back(&at(line, column));
  return fields;
}

bool counts_up(std::span<const Field* const> line) {
  constexpr auto kRoman =
      std::to_array<std::string_view>({"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"});
  const std::string_view first = line.size() < 2 ? "" : line[0]->text;
  const std::size_t at = first.find_first_of("01") != npos ? first.find_last_of("01") : first.size() - 1;
  if (first.empty() || std::string_view("01aAI").find(first[at]) == npos) return false;
  if (first.size() > 1 && line[0]->kind == Field::Kind::number && !first.ends_with('.')) return false;
  for (std::size_t i = 1; i < line.size(); ++i) {
    std::string middle =
        first[at] <= '1' ? std::to_string(first[at] - '0' + i) : std::string(1, static_cast<char>(first[at] + i));
    if (first[at] == 'I' && i < kRoman.size()) middle = kRoman[i];
    if (line[i]->text != std::string(first.substr(0, at)) + middle + std::string(first.substr(at + 1))) return false;
  }
  return true;
}

bool is_one_of(std::string_view field, std::string_view words) {
  return field.size() < 16 && std::ranges::count(split(words), lower_case(field)) > 0;
}

bool names_totals(std::string_view field) {
  const auto words = split(field, " _:.");
  return words.size() <= 2 && std::ranges::any_of(words, [](std::string_view word) {
           return is_one_of(word, "total totals sum sums summe somme suma Σ ∑ 合计 总计 总和 和 行和 列和");
         });
}

bool mostly_words(const Row& row) {
  if (row.plain || row.named || row.size() > kMostSurveyed + 4) return false;
  const Fields fields = fields_of(row);
  return std::ranges::any_of(fields, [](auto field) { return field.size() > 1 && is_word(field); }) &&
         std::ranges::count_if(fields, is_word) >= std::ranges::count_if(fields, is_number);
}

bool rearranges(const Row& row, const Row& other) {
  if (row.size() == 1 && other.size() == 1 && row.characters() > 2 && other.characters() > 1)
    return std::ranges::none_of(row[0], [](char c) { return c >= 'a' && c <= 'z'; }) &&
           rearranges(row.by_characters(), other.by_characters());
  const Fields fields = fields_of(row);
  const std::set first(fields.begin(), fields.end());
  std::size_t moved = 0;
  for (std::size_t i = 0; i < other.size(); ++i)
    moved += is_word(other[i]) && first.contains(other[i]) && (i >= row.size() || row[i] != other[i]) ? 1 : 0;
  return 2 * moved > other.size();
}

}  // namespace luoshu::reading
