#include "model/families.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <luoshu/error.hpp>

#include "base/words.hpp"

namespace luoshu::model {
namespace {

using Extras = std::vector<std::string>;

constexpr auto kFamilies =
    std::to_array<std::string_view>({"magic", "semimagic", "latin", "sudoku", "star", "hexagon", "cube", "grid"});
constexpr auto kMagicExtras = std::to_array<std::string_view>(
    {"pandiagonal", "associative", "most-perfect", "bimagic", "concentric", "corners", "quadrants", "centre"});
constexpr auto kLatinExtras = std::to_array<std::string_view>(
    {"first-row", "reduced", "diagonal", "pandiagonal", "symmetric", "idempotent", "row-complete", "self-orthogonal"});
constexpr auto kSudokuExtras = std::to_array<std::string_view>({"diagonal"});

std::string_view name(Family family) { return kFamilies.at(static_cast<std::size_t>(family)); }

bool has(const Extras& extras, std::string_view word) { return std::ranges::find(extras, word) != extras.end(); }

void require(bool holds, std::string_view extra, std::string_view need, Size size) {
  if (!holds)
    throw BadInput(fmt::format("'{}' needs {}, and this grid is {}x{}", extra, need, size.rows, size.columns));
}

Groups four_cells(Size size, int top, int left, std::string label) {
  const auto at = [&](int r, int c) { return (r * size.columns) + c; };
  const int bottom = size.rows - 1 - top;
  const int right = size.columns - 1 - left;
  return listed_groups({{at(top, left), at(top, right), at(bottom, left), at(bottom, right)}}, {std::move(label)});
}

std::vector<Rule> magic_rules(Size size, bool with_diagonals, const Extras& extras) {
  const int n = size.columns;
  const bool even = size.rows % 2 == 0 && n % 2 == 0;
  std::vector<Rule> rules;
  const auto add = [&](Groups groups) {
    rules.emplace_back(Sum{.groups = std::move(groups), .magic = true, .per_cells = n});
  };
  std::vector lines{rows_of(size), columns_of(size)};
  if (size.square() && (with_diagonals || has(extras, "pandiagonal"))) lines.push_back(diagonals_of(n));
  for (const Groups& groups : lines) add(groups);

  for (const std::string& extra : extras) {
    if (extra == "associative") {
      add(opposite_pairs_of(size));
    } else if (extra == "corners") {
      require(size.rows > 1 && n > 1, extra, "four corners", size);
      add(four_cells(size, 0, 0, "the group of four corners"));
    } else if (extra == "quadrants") {
      require(even, extra, "an even order", size);
      add(boxes_of(size, {size.rows / 2, n / 2}, "quadrant"));
    } else if (extra == "centre") {
      require(even, extra, "an even order", size);
      add(four_cells(size, (size.rows / 2) - 1, (n / 2) - 1, "the centre"));
    } else {
      require(size.square(), extra, "a square", size);
    }
    if (extra == "pandiagonal") add(broken_diagonals_of(n));
    if (extra == "bimagic") rules.emplace_back(Sum{.groups = joined(lines), .power = 2});
    // At an odd order no cells lie half a diagonal apart, and the blocks alone make all cells equal.
    if (extra == "most-perfect" && n > 1) add(blocks_of(n));
    if (extra == "most-perfect" && even) add(diagonal_pairs_of(n));
    // The inner square is magic exactly when each of its lines loses the same amount.
    for (int depth = 0; extra == "concentric" && n - (2 * depth) > 4; ++depth) {
      rules.emplace_back(Sum{.groups = border_pairs_of(n, depth, with_diagonals)});
    }
  }
  return rules;
}

std::vector<Rule> latin_rules(Size size, const Extras& extras) {
  if (size.rows > size.columns) {
    throw BadInput(fmt::format("a Latin rectangle has no more rows than columns; try {}x{}", size.columns, size.rows));
  }
  for (const std::string& extra : extras) {
    require(size.square() || extra == "first-row" || extra == "reduced" || extra == "row-complete", extra, "a square",
            size);
  }
  std::vector<Rule> rules{Distinct{rows_of(size)}, Distinct{columns_of(size)}};
  if (has(extras, "diagonal") || has(extras, "pandiagonal")) rules.emplace_back(Distinct{diagonals_of(size.rows)});
  if (has(extras, "pandiagonal")) rules.emplace_back(Distinct{broken_diagonals_of(size.rows)});
  if (has(extras, "symmetric")) rules.emplace_back(Equal{mirrored_pairs_of(size.rows)});
  if (has(extras, "row-complete")) rules.emplace_back(DistinctPairs{neighbours_in_rows_of(size)});
  if (has(extras, "self-orthogonal")) rules.emplace_back(DistinctPairs{cells_with_mirror_images_of(size.rows)});
  return rules;
}

Size sudoku_box(Size size) {
  for (const Size box :
       {Size{2, 2}, Size{2, 3}, Size{2, 4}, Size{3, 3}, Size{2, 5}, Size{3, 4}, Size{4, 4}, Size{5, 5}}) {
    if (size.square() && box.rows * box.columns == size.rows) return box;
  }
  throw BadInput(fmt::format("sudoku has the sizes 4, 6, 8, 9, 10, 12, 16 and 25, not {}", spell(size)));
}

}  // namespace

Family parse_family(std::string_view word) { return static_cast<Family>(choose_word("family", word, kFamilies)); }

std::span<const std::string_view> extras_of(Family family) {
  if (family == Family::magic || family == Family::semimagic) return kMagicExtras;
  if (family == Family::latin) return kLatinExtras;
  if (family == Family::sudoku) return kSudokuExtras;
  return {};
}

Extras parse_extras(Family family, const std::vector<std::string>& with) {
  const std::span<const std::string_view> known = extras_of(family);
  std::vector<bool> wanted(known.size());
  for (const std::string& words : with) {
    for (const std::string_view word : split(words, ", ")) {
      if (known.empty())
        throw BadInput(fmt::format("{} takes no --with rule such as {}", name(family), in_quotes(word)));
      wanted[choose_word(fmt::format("{} rule", name(family)), word == "center" ? "centre" : word, known)] = true;
    }
  }
  Extras extras;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (wanted[i]) extras.emplace_back(known[i]);
  }
  return extras;
}

Puzzle family_puzzle(Family family, Size size, const Extras& extras) {
  if (is_figure(family) && !size.square()) throw BadInput(fmt::format("the size of a {} is one number", name(family)));
  Puzzle puzzle{.shape = Shape(size)};
  if (family == Family::magic || family == Family::semimagic)
    puzzle.rules = magic_rules(size, family == Family::magic, extras);
  const Groups boxes = family == Family::sudoku ? boxes_of(size, sudoku_box(size), "box") : Groups{};
  if (is_latin(family)) puzzle.rules = latin_rules(size, extras);
  if (family == Family::sudoku) puzzle.rules.emplace_back(Distinct{boxes});
  for (int box = 0; box < boxes.size; ++box) puzzle.outlines.push_back(boxes[box]);
  if (family == Family::star) puzzle = star(size.rows);
  if (family == Family::hexagon) puzzle = hexagon(size.rows);
  if (family == Family::cube) puzzle = cube(size.rows);

  puzzle.domain = Domain::range(1, 1, is_latin(family) ? size.columns : puzzle.cells());
  puzzle.title = fmt::format("{} {}", name(family), spell(size));
  if (!extras.empty()) puzzle.title += fmt::format(" with {}", fmt::join(extras, ","));
  return puzzle;
}

std::optional<Rational> usual_magic_sum(const Puzzle& puzzle) {
  const Domain& domain = puzzle.domain;
  const auto* lines = puzzle.rules.empty() ? nullptr : std::get_if<Sum>(puzzle.rules.data());
  if (lines == nullptr || !lines->magic || !domain.finite() || domain.repeats ||
      domain.total_copies() != puzzle.cells())
    return std::nullopt;
  Wide total = 0;
  for (std::int64_t i = 0; i < domain.size(); ++i) total += Wide{domain[i]} * domain.copies(i);
  std::vector<int> covers(puzzle.cells());
  std::int64_t covered = 0;
  for (int group = 0; group < lines->groups.size; ++group) {
    for (const Cell cell : lines->groups[group]) ++covers[cell];
    covered += std::ssize(lines->groups[group]);
    if (covered % puzzle.cells() == 0 && std::ranges::count(covers, covers[0]) == puzzle.cells())
      return ratio(to_integer(total) * covers[0], to_integer(domain.notation.denominator) * (group + 1));
  }
  return std::nullopt;
}

std::map<Cell, int> implied_givens(Size size, const Extras& extras) {
  std::map<Cell, int> givens;
  for (int i = 0; i < size.columns; ++i) {
    if (has(extras, "first-row") || has(extras, "reduced")) givens[i] = i;
    if (has(extras, "reduced") && i < size.rows) givens[i * size.columns] = i;
    if (has(extras, "idempotent")) givens[(i * size.columns) + i] = i;
  }
  return givens;
}

}  // namespace luoshu::model
