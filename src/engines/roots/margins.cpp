#include "engines/roots/margins.hpp"

#include <algorithm>
#include <numeric>

#include "engines/roots/field.hpp"

namespace luoshu::engines::roots {
namespace {

using Matrix = std::vector<std::vector<int>>;
using analysis::Equation;

constexpr std::size_t kMostExtras = 6;
constexpr int kLongestLine = 200;
constexpr Value kLargestCoefficient = 1000;

Matrix flipped(const Matrix& matrix) {
  Matrix flip(matrix[0].size());
  for (const auto& row : matrix) {
    for (std::size_t c = 0; c < row.size(); ++c) flip[c].push_back(row[c]);
  }
  return flip;
}

bool sums_cells(const Equation& equation, Cell first, int stride, int length) {
  Cells cells;
  for (const auto [cell, coefficient] : equation.terms) cells.push_back(coefficient == 1 ? cell : -1);
  std::ranges::sort(cells);
  for (int i = 0; i < std::ssize(cells); ++i) {
    if (cells[i] != first + (i * stride)) return false;
  }
  return std::ssize(cells) == length;
}

Wide open_total(const Equation& equation, const Problem& problem) {
  Wide total = equation.total;
  for (const auto [cell, coefficient] : equation.terms) {
    if (const auto given = problem.puzzle.givens.find(cell); given != problem.puzzle.givens.end())
      total -= Wide{coefficient} * problem.offset(given->second);
  }
  return total;
}

void add_extra(const Equation& equation, std::int64_t total, Margins& margins) {
  const std::size_t width = margins.columns.size();
  Margins::Extra extra{Matrix(margins.rows.size(), std::vector<int>(width)), total};
  std::int64_t least = 0;
  std::int64_t most = 0;
  for (const auto [cell, coefficient] : equation.terms) {
    const std::size_t r = cell / width;
    const std::size_t c = cell % width;
    extra.coefficients[r][c] += static_cast<int>(coefficient);
    (coefficient < 0 ? least : most) +=
        coefficient * std::min({margins.caps[r][c], margins.rows[r], margins.columns[c]});
  }
  extra.furthest = std::max(std::abs(total - least), std::abs(most - total));
  margins.extras.push_back(std::move(extra));
}

}  // namespace

Margins Margins::transposed() const {
  Margins other{columns, rows, flipped(caps), extras, impossible};
  for (Extra& extra : other.extras) extra.coefficients = flipped(extra.coefficients);
  return other;
}

bool Margins::semi_magic() const {
  const auto uncapped = [&](const auto& row) { return std::ranges::count(row, kNoCap) == std::ssize(row); };
  return !impossible && extras.empty() && rows.size() > 1 && rows == columns &&
         std::ranges::count(rows, rows[0]) == std::ssize(rows) && std::ranges::all_of(caps, uncapped);
}

// A row of k cells can make its total r in at most C(r + k - 1, k - 1) ways, and the other rows fix any one.
Integer Margins::bound() const {
  const int width = static_cast<int>(columns.size());
  Integer product = 1;
  for (const int total : rows) product *= binomial(total + width - 1, width - 1);
  return product / binomial(std::ranges::max(rows) + width - 1, width - 1);
}

Offer<Margins> margins_of(const Problem& problem) {
  const auto [height, width] = problem.puzzle.shape.size();
  const model::Domain& domain = problem.domain();
  if (!domain.repeats)
    return tell("roots-different-values", "of different values, it takes only magic rectangles and concentric squares");
  if (!problem.puzzle.shape.rectangular() || !domain.evenly_spaced())
    return tell("roots-shape", "it needs a rectangle, and evenly spaced values");
  if (std::max(height, width) > kLongestLine) return tell("roots-lines", "it takes at most 200 rows and columns");
  Margins margins{.impossible = !problem.contradiction.empty()};
  std::vector<const Equation*> left;
  for (const Equation& equation : problem.equations) left.push_back(&equation);
  for (int line = 0; line < height + width; ++line) {
    const auto found = std::ranges::find_if(left, [&, h = height, w = width](const Equation* equation) {
      return line < h ? sums_cells(*equation, line * w, 1, w) : sums_cells(*equation, line - h, w, h);
    });
    if (found == left.end()) return tell("roots-known-totals", "it needs a known total for every row and column");
    const Wide total = open_total(**found, problem);
    if (total > Margins::kLargestTotal) return tell("roots-largest-total", "its totals are at most a billion");
    margins.impossible |= total < 0;
    (line < height ? margins.rows : margins.columns).push_back(static_cast<int>(std::max<Wide>(total, 0)));
    left.erase(found);
  }
  const auto sum = [](const std::vector<int>& all) { return std::reduce(all.begin(), all.end(), std::int64_t{0}); };
  margins.impossible |= sum(margins.rows) != sum(margins.columns);

  const int reach = std::min(std::ranges::max(margins.rows), std::ranges::max(margins.columns));
  const int cap = problem.largest_offset() < reach ? static_cast<int>(problem.largest_offset()) : Margins::kNoCap;
  margins.caps.assign(height, std::vector(width, cap));
  for (const auto& [cell, value] : problem.puzzle.givens) {
    margins.caps[cell / width][cell % width] = 0;
    margins.impossible |= !domain.contains(value);
  }
  if (left.size() > kMostExtras) return tell("roots-extra-sums", "it takes at most 6 sums beside the rows and columns");
  for (const Equation* equation : left) {
    const Wide total = open_total(*equation, problem);
    const auto large = [](const analysis::Term& term) { return std::abs(term.coefficient) > kLargestCoefficient; };
    if (magnitude(total) > Margins::kLargestTotal || std::ranges::any_of(equation->terms, large))
      return tell("roots-largest-total", "its totals are at most a billion");
    add_extra(*equation, static_cast<std::int64_t>(total), margins);
  }
  return margins;
}

}  // namespace luoshu::engines::roots
