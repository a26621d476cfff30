#include <algorithm>
#include <array>
#include <luoshu/luoshu.hpp>
#include <numeric>
#include <set>

#include "api/access.hpp"
#include "model/checker.hpp"
#include "model/families.hpp"

namespace luoshu {
namespace {

constexpr int kLargestOrderForTransversals = 13;
constexpr int kLargestOrderForIntercalates = 1000;

// Dudeney's twelve types ("Amusements in Mathematics", 1917), in one orientation each. Cells with the
// same letter hold values that sum to 17. The numbering was checked against Harvey Heinz's list of the 880.
constexpr std::array<std::string_view, 12> kDudeneyPatterns{"abcdefghcdabghef", "abcdbadcefghfehg", "abcdefghhgfedcba",
                                                            "aabbccddeeffgghh", "ababcdcdefefghgh", "abbacddceffeghhg",
                                                            "abbaccddeeffghhg", "ababcddceffeghgh", "aabbcddceffegghh",
                                                            "abbacdcdefefghhg", "aabbcdefgghhdcfe", "ababcdcdefghghef"};

// Whether the grid keeps the family's rules, with the values that it has.
bool holds(const Grid& grid, const model::Domain& values, std::string_view family,
           const std::vector<std::string>& extras) {
  try {
    const model::Size size{grid.rows, grid.columns};
    model::Puzzle puzzle = model::family_puzzle(model::parse_family(family), size, extras);
    puzzle.domain = values;
    for (const auto& [cell, index] : model::implied_givens(puzzle)) puzzle.givens[cell] = values[index];
    return model::check(puzzle, grid).passed();
  } catch (const BadInput&) {
    return false;  // there is no such rule at this size
  }
}

void add_extras(const Grid& grid, const model::Domain& values, std::string_view family, Classification& found) {
  for (const std::string_view extra : model::parse_family(family).extras) {
    if (holds(grid, values, family, {std::string(extra)})) found.properties.emplace_back(extra);
  }
}

std::vector<model::Solution> images_of(const Grid& grid) {
  std::vector<model::Solution> images;
  for (const model::Permutation& symmetry : model::Shape({grid.rows, grid.columns}).symmetries()) {
    model::Solution& image = images.emplace_back();
    for (const model::Cell cell : symmetry) image.push_back(grid.cells[cell]);
  }
  return images;
}

// The first cells nearly always decide, so a large square's images are never all made.
model::Solution least_image(const Grid& grid) {
  const int last_row = grid.rows - 1;
  const int last_column = grid.columns - 1;
  const auto at = [&](int turn, int r, int c) {
    if ((turn & 4) != 0) std::swap(r, c);
    return grid.at((turn & 1) != 0 ? last_row - r : r, (turn & 2) != 0 ? last_column - c : c);
  };
  const auto before = [&](int turn, int other) {
    for (int cell = 0; cell < std::ssize(grid.cells); ++cell) {
      const auto [r, c] = std::div(cell, grid.columns);
      if (at(turn, r, c) != at(other, r, c)) return at(turn, r, c) < at(other, r, c);
    }
    return false;
  };
  int best = 0;
  for (int turn = 1; turn < (last_row == last_column ? 8 : 4); ++turn) best = before(turn, best) ? turn : best;
  model::Solution image;
  for (int r = 0; r <= last_row; ++r) {
    for (int c = 0; c <= last_column; ++c) image.push_back(at(best, r, c));
  }
  return image;
}

std::optional<int> dudeney_type(const Grid& grid) {
  for (const model::Solution& image : images_of(grid)) {
    const auto fits = [&](std::string_view pattern) {
      return std::ranges::all_of(
          pattern, [&](char letter) { return image[pattern.find(letter)] + image[pattern.rfind(letter)] == 17; });
    };
    if (const auto type = std::ranges::find_if(kDudeneyPatterns, fits); type != kDudeneyPatterns.end())
      return static_cast<int>(type - kDudeneyPatterns.begin()) + 1;
  }
  return std::nullopt;
}

int frenicle_index(const model::Solution& standard_form) {
  static const std::vector<model::Solution> all = [] {
    std::vector<model::Solution> squares;
    list(magic(4), [&](const Grid& square) { return !squares.emplace_back(square.cells).empty(); },
         {.up_to = UpTo::symmetry, .threads = 1});
    return squares;
  }();
  return static_cast<int>(std::ranges::lower_bound(all, standard_form) - all.begin()) + 1;
}

void classify_magic(const Grid& grid, const model::Domain& values, Classification& found) {
  const bool magic = holds(grid, values, "magic", {});
  if (magic) found.properties.emplace_back("magic");
  found.properties.emplace_back("semimagic");
  add_extras(grid, values, magic ? "magic" : "semimagic", found);
  const Wide sum = std::accumulate(grid.cells.begin(), grid.cells.begin() + grid.columns, Wide{0});
  found.magic_sum = spell(ratio(to_integer(sum), grid.notation.denominator), grid.notation.decimals);
  Grid& standard = found.standard_form.emplace(
      Grid{.rows = grid.rows, .columns = grid.columns, .cells = least_image(grid), .notation = grid.notation});
  if (magic && grid.rows == 4 && grid.columns == 4 && found.values.empty()) {
    found.frenicle_index = frenicle_index(standard.cells);
    found.dudeney_type = dudeney_type(grid);
  }
}

std::uint64_t count_transversals(const std::vector<int>& square, int n, int row, unsigned columns, unsigned symbols) {
  if (row == n) return 1;
  if (row == 3) poll_for_stop();
  std::uint64_t total = 0;
  for (unsigned rest = ~columns & ((1U << n) - 1); rest != 0; rest &= rest - 1) {
    const unsigned symbol = 1U << square[(row * n) + std::countr_zero(rest)];
    if ((symbols & symbol) == 0)
      total += count_transversals(square, n, row + 1, columns | (rest & -rest), symbols | symbol);
  }
  return total;
}

std::uint64_t count_intercalates(const std::vector<int>& symbols, int rows, int n) {
  std::uint64_t corners = 0;
  std::vector<int> column_of(n);
  for (int r = 0; r < rows; ++r) {
    const auto upper = std::span(symbols).subspan(static_cast<std::size_t>(r) * n, n);
    poll_for_stop();
    for (int c = 0; c < n; ++c) column_of[upper[c]] = c;
    for (int below = r + 1; below < rows; ++below) {
      const auto lower = std::span(symbols).subspan(static_cast<std::size_t>(below) * n, n);
      for (int c = 0; c < n; ++c) corners += lower[column_of[lower[c]]] == upper[c] ? 1 : 0;
    }
  }
  return corners / 2;
}

void classify_latin(const Grid& grid, const model::Domain& values, Classification& found) {
  const int n = grid.columns;
  found.properties.emplace_back("latin");
  if (holds(grid, values, "sudoku", {})) found.properties.emplace_back("sudoku");
  add_extras(grid, values, "latin", found);
  std::vector<int> symbols;
  for (const Value value : grid.cells) symbols.push_back(static_cast<int>(values.lower_bound(value)));
  if (n <= kLargestOrderForIntercalates) found.intercalates = count_intercalates(symbols, grid.rows, n);
  if (grid.rows == n && n <= kLargestOrderForTransversals) found.transversals = count_transversals(symbols, n, 0, 0, 0);
  // Order the columns by the first row, then the rows by the first column.
  std::vector<model::Solution> rows(grid.rows, model::Solution(n));
  for (std::size_t cell = 0; cell < symbols.size(); ++cell) rows[cell / n][symbols[cell % n]] = grid.cells[cell];
  std::ranges::sort(rows);
  Grid& reduced = found.standard_form.emplace(Grid{.rows = grid.rows, .columns = n, .notation = grid.notation});
  for (const model::Solution& row : rows) reduced.cells.insert(reduced.cells.end(), row.begin(), row.end());
}

// So that a symbol's value is its place in the alphabet.
Grid with_sorted_symbols(Grid grid) {
  const std::vector<std::string> unsorted = grid.notation.symbols;
  std::vector<std::string>& sorted = grid.notation.symbols;
  std::ranges::sort(sorted);
  for (Value& value : grid.cells)
    value = sorted.empty() ? value : std::ranges::lower_bound(sorted, unsorted.at(value)) - sorted.begin();
  return grid;
}

Classification classification_of(const Grid& grid) {
  Classification found;
  if (grid.cells.empty() || std::ssize(grid.cells) != std::int64_t{grid.rows} * grid.columns)
    throw BadInput(tell("grid-not-whole", "a grid needs rows times columns cells, and at least one"));
  if (std::ranges::count(grid.cells, kBlank) > 0)
    throw BadInput(tell("blanks-to-classify", "only a grid without blanks can be classified").at(grid.origin));
  const Grid sorted = with_sorted_symbols(grid);
  model::Domain values = model::Domain::list(sorted.cells, sorted.notation);
  const bool all_differ = values.all_different();
  values.forbid_repeats();
  if (values != model::Domain::range(1, 1, values.size())) found.values = values.describe();
  values.repeats = true;
  const bool latin = values.size() == grid.columns && holds(sorted, values, "latin", {});
  // Every Latin square's lines agree, which is not worth saying.
  if ((all_differ || !latin) && grid.notation.symbols.empty() && holds(sorted, values, "semimagic", {})) {
    if (!all_differ) found.values = values.describe() + " with repeats";
    classify_magic(sorted, values, found);
  }
  if (latin) classify_latin(sorted, values, found);
  // At order 1, both kinds of square have some of the same names.
  std::set<std::string> seen;
  std::erase_if(found.properties, [&](const std::string& property) { return !seen.insert(property).second; });
  return found;
}

}  // namespace

Classification classify(const Grid& grid, const Options& options) {
  return in_session(options, [&](exec::Session&) { return classification_of(grid); });
}

std::string Classification::dudeney_numeral() const {
  constexpr std::array kRoman{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"};
  return kRoman.at(dudeney_type.value_or(0));
}

}  // namespace luoshu
