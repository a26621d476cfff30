#include "read/layout.hpp"

#include <fmt/format.h>

#include <utility>

#include "read/reading.hpp"

namespace luoshu::reading {
namespace {

using Values = Expectation::Values;

bool is_unspaced(const Rows& rows, bool ended, const Expectation& expected) {
  const Row& top = rows[0];
  const std::size_t length = top.characters();
  const auto size = expected.size;
  if (length <= top.size() || (top.size() > 1 && top.size() == rows.size() && !size)) return false;
  const bool even = std::ranges::all_of(rows, [&](const Row& row) { return row.characters() == length; });
  if (size) {
    const auto fits = [&](std::size_t count) {
      return count == static_cast<std::size_t>(size->columns) ||
             count == static_cast<std::size_t>(size->rows) * size->columns;
    };
    return !fits(top.size()) && fits(length) && (top.size() == 1 || even);
  }
  if (top.size() > 1) {
    const auto shows_it = [&](const Row& row) { return looks_unspaced(row, expected); };
    return even && rows.size() % length == 0 && std::ranges::any_of(rows, shows_it);
  }
  const bool numbers = std::ranges::all_of(column_of(rows, 0), is_number);
  const bool one_number = ended && rows.size() == 1 && length < 16 && numbers && expected.values != Values::latin;
  return !one_number && (rows.size() > 1 || square_root(length) > 1) && top[0].find('/') == npos &&
         (top[0].find('-') == npos || !numbers || (even && rows.size() == length));
}

bool is_capitalised(std::string_view word) {
  return word.size() > 1 && word[0] >= 'A' && word[0] <= 'Z' && word[1] >= 'a' && word[1] <= 'z' && word[1] != 'x';
}

// For lines of 4, 9, 16, ... values that do not make a square: the evidence that each is a grid, and not a row.
Evidence lines_as_grids(const Rows& rows, const Expectation& expected) {
  const auto verdict = [](bool holds) { return holds ? Evidence::likely : Evidence::against; };
  const std::size_t width = rows[0].size();
  const auto order = static_cast<std::int64_t>(square_root(width));
  const Survey seen{std::span(rows).first(std::min<std::size_t>({rows.size(), width, 64}))};
  const bool magic = expected.values == Values::mostly_different;
  if (expected.values == Values::latin)
    return verdict(std::cmp_less_equal(seen.most_kinds_in_a_row, order) && seen.largest <= order);
  if (rows.size() == 1 || order == 2) return verdict(rows.size() == 1);  // a rectangle is far likelier than many of 2x2
  if (seen.repeats_in_a_line || (seen.repeats && magic)) return Evidence::likely;
  const std::int64_t cells = order * order;
  if (seen.largest > cells && !seen.repeats && (seen.largest <= cells * std::ssize(rows) || rows.size() >= width))
    return Evidence::against;
  if (magic && seen.largest <= cells) return Evidence::likely;
  return !magic && rows.size() > width && seen.repeats ? Evidence::against : Evidence::possible;
}

}  // namespace

bool is_square_of_words(const Row& row) {
  const std::size_t length = row[0].size();
  if (row.size() < 2 || row.size() > length || length > 36) return false;
  const std::set symbols(row[0].begin(), row[0].end());
  const bool from_start = std::string_view("01Aa").find(*symbols.begin()) != std::string_view::npos;
  const bool consecutive = *symbols.rbegin() - *symbols.begin() + 1U == length || length > 9;
  if (symbols.size() != length || !from_start || !consecutive ||
      (row.size() < length && (*symbols.begin() != '0' || length < 5)))
    return false;
  for (std::size_t i = 1; i < row.size(); ++i) {
    if (!std::ranges::is_permutation(row[i], row[0]) || row[i][0] == row[0][0]) return false;
  }
  return true;
}

bool looks_unspaced(const Row& row, const Expectation& expected) {
  const std::size_t length = row.characters();
  if (row.size() == 1 || length <= row.size() || length > 25) return row.size() == 1;
  const Fields fields = fields_of(row);
  if (std::ranges::any_of(fields, [&](auto field) { return field.size() != fields[0].size(); })) return false;
  if (std::ranges::any_of(fields, is_capitalised)) return false;  // "Mon Tue Wed"
  const auto has_blank = [](std::string_view field) {
    return field[0] == '0' || (!is_number(field) && !is_word(field) && field != "...");
  };
  return (expected.square && row.size() < 5 && fields[0].size() <= row.size() + 2 &&
          (row.size() < 4 || length == 16)) ||
         (row.size() * row.size() == length &&
          (expected.values == Values::latin || std::ranges::any_of(fields, has_blank)));
}

Layout choose_layout(const Rows& block, bool ended, bool table, const Expectation& expected, const LineSource& source) {
  const auto size = expected.size;
  if (expected.values != Values::mostly_different && is_square_of_words(block[0]) &&
      (!size || *size == size_of(block[0].size(), block[0][0].size()))) {
    return {size_of(block[0].size(), block[0][0].size()), true, true};
  }
  const bool unspaced = is_unspaced(block, ended, expected);
  Rows spread;
  for (std::size_t i = 0; unspaced && i < block.size(); ++i) spread.push_back(block[i].by_characters());
  const Rows& rows = unspaced ? spread : block;
  const std::size_t width = rows[0].size();
  if (size) return {*size, width == static_cast<std::size_t>(size->rows) * size->columns, unspaced};
  const auto each_is_a_grid = [&] {
    return choose<bool>({{true, lines_as_grids(rows, expected), tell("grid-per-line", "a grid on each line")},
                         {false, Evidence::possible, tell("rows-of-larger", "the rows of a larger one")}},
                        source, rows[0].line, ask_for_size());
  };
  // Nobody writes a Sudoku's 81 characters as one row of a larger grid.
  if (square_root(width) > 1 && !table &&
      ((unspaced && width > 36) || (!(ended && rows.size() == width) && each_is_a_grid())))
    return {size_of(square_root(width), square_root(width)), true, unspaced};
  if (std::max(width, table ? rows.size() : 0) > model::kLongestSide)
    source.reject(rows[0].line,
                  tell("grid-too-large", "a grid has at most {most} rows and columns", model::kLongestSide));
  const bool stacked =
      !table && width > 1 && (!ended || (rows.size() > width && (rows.size() % width == 0 || rows[width].all_empty())));
  if (!ended && width == 1)
    source.reject(rows[0].line,
                  tell("long-column", "a long column of values could be many things; {remedy}", ask_for_size()));
  return {size_of(stacked ? width : rows.size(), width), false, unspaced};
}

}  // namespace luoshu::reading
