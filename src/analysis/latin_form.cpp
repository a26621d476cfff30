#include "analysis/latin_form.hpp"

#include <algorithm>
#include <set>

namespace luoshu::analysis {
namespace {

// Given the symbol where row r and column c meet, the rest of the row is any arrangement of the
// other symbols, all equally likely, and so, independently, is the rest of the column.
std::optional<Rational> share_within_cross(const LatinForm& form, int r, int c) {
  std::set<int> symbols;
  int in_row = 0;
  int in_column = 0;
  bool meeting_given = false;
  for (const auto& [row, column, symbol] : form.givens) {
    if (row != r && column != c) return std::nullopt;
    in_row += column != c ? 1 : 0;
    in_column += row != r ? 1 : 0;
    meeting_given |= row == r && column == c;
    symbols.insert(symbol);
  }
  const int n = form.order;
  return ratio(meeting_given ? 1 : n - std::ssize(symbols),
               n * arrangements(n - 1, in_row) * arrangements(n - 1, in_column));
}

bool givens_clash(const LatinForm& form) {
  std::set<Triple> seen;  // a symbol in a row, or in a column
  return !std::ranges::all_of(form.givens, [&](const Triple& given) {
    return seen.insert({given[0], -1, given[2]}).second && seen.insert({-1, given[1], given[2]}).second;
  });
}

}  // namespace

LatinForm LatinForm::conjugate(int first) const {
  LatinForm image = *this;
  for (Triple& given : image.givens) std::ranges::rotate(given, given.begin() + first);
  return image;
}

std::optional<std::set<Cells>> beyond_latin_lines(const Problem& problem) {
  const model::Size size = problem.puzzle.shape.size();
  const model::Domain& domain = problem.domain();
  if (!problem.puzzle.shape.rectangular() || !domain.finite() || domain.size() != size.columns ||
      size.rows > size.columns)
    return std::nullopt;
  std::set<Cells> groups;
  for (Cells cells : problem.distinct) {
    std::ranges::sort(cells);
    groups.insert(std::move(cells));
  }
  const model::Groups lines = model::joined({model::rows_of(size), model::columns_of(size)});
  for (int line = 0; line < lines.size; ++line) {
    if (groups.erase(lines[line]) == 0 && lines[line].size() > 1) return std::nullopt;
  }
  return groups;
}

std::optional<LatinForm> latin_form(const Problem& problem) {
  const model::Size size = problem.puzzle.shape.size();
  const model::Domain& domain = problem.domain();
  const auto groups = problem.only(kLatinLike) && domain.repeats ? beyond_latin_lines(problem) : std::nullopt;
  if (!groups || !std::ranges::all_of(*groups, [&](const Cells& cells) { return std::ssize(cells) == size.columns; }))
    return std::nullopt;
  LatinForm form{.rows = size.rows,
                 .order = size.columns,
                 .more_groups = {groups->begin(), groups->end()},
                 .equal = problem.equal};
  for (const auto& [cell, value] : problem.puzzle.givens) {
    form.givens.push_back({cell / size.columns, cell % size.columns, static_cast<int>(domain.lower_bound(value))});
  }
  return form;
}

std::optional<LatinForm> latin_form_either_way(const Problem& problem) {
  const auto [rows, columns] = problem.puzzle.shape.size();
  if (rows <= columns || !problem.puzzle.shape.rectangular()) return latin_form(problem);
  if (!problem.only({Feature::distinct, Feature::repeats})) return std::nullopt;
  const auto transposed = [&, r = rows, c = columns](Cell cell) { return ((cell % c) * r) + (cell / c); };
  Puzzle wide{.shape = model::Shape(model::Size{columns, rows}), .domain = problem.domain()};
  std::vector<Cells> groups = problem.distinct;
  for (Cells& cells : groups) std::ranges::transform(cells, cells.begin(), transposed);
  const std::vector<Diagnostic> labels(groups.size());
  wide.rules.emplace_back(model::Distinct{model::listed_groups(std::move(groups), labels)});
  for (const auto& [cell, value] : problem.puzzle.givens) wide.givens[transposed(cell)] = value;
  return latin_form(Problem(std::move(wide)));
}

std::optional<int> box_height(const LatinForm& form) {
  const int n = form.order;
  for (int height = 2; height < n && form.square() && form.equal.empty(); ++height) {
    if (n % height != 0) continue;
    const model::Groups boxes = model::boxes_of({n, n}, {height, n / height});
    std::set<Cells> wanted;
    for (int box = 0; box < boxes.size; ++box) wanted.insert(boxes[box]);
    if (std::ranges::equal(wanted, form.more_groups)) return height;
  }
  return std::nullopt;
}

std::optional<Rational> relabelling_share(const LatinForm& form) {
  if (!form.plain() || givens_clash(form)) return std::nullopt;
  if (form.givens.empty()) return 1;
  for (int role = 0; role < (form.square() ? 3 : 1); ++role) {
    const LatinForm image = form.conjugate(role);
    // The first given lies in the cross's row or in its column.
    for (int other = 0; other < form.order; ++other) {
      if (auto share = share_within_cross(image, image.givens[0][0], other)) return share;
      if (auto share = share_within_cross(image, std::min(other, form.rows - 1), image.givens[0][1])) return share;
    }
  }
  return std::nullopt;
}

std::optional<Rational> naming_share(const LatinForm& form) {
  const model::Size size{form.rows, form.order};
  const model::Groups lines = model::joined({model::rows_of(size), model::columns_of(size)});
  std::vector<Cells> groups = form.more_groups;
  for (int line = 0; line < lines.size; ++line) groups.push_back(lines[line]);
  const auto holds_all = [&](const Cells& cells) {
    return std::ranges::all_of(form.givens, [&](const Triple& given) {
      return std::ranges::count(cells, (given[0] * form.order) + given[1]) > 0;
    });
  };
  std::set<int> symbols;
  for (const Triple& given : form.givens) symbols.insert(given[2]);
  if (symbols.size() < form.givens.size() || std::ranges::none_of(groups, holds_all)) return std::nullopt;
  return ratio(1, arrangements(form.order, static_cast<int>(form.givens.size())));
}

bool names_are_free(const Problem& problem) {
  return problem.puzzle.givens.empty() && problem.contradiction.empty() && problem.domain().repeats &&
         problem.only({Feature::distinct, Feature::equal, Feature::distinct_pairs, Feature::repeats}) &&
         beyond_latin_lines(problem);
}

bool has_few_patterns(const Problem& problem) {
  const model::Size size = problem.puzzle.shape.size();
  return problem.only(kPatterned) && problem.domain().repeats && problem.puzzle.givens.empty() &&
         problem.cells() <= 128 && beyond_latin_lines(problem) && arrangements(size.columns, size.rows) <= factorial(9);
}

Puzzle with_ordered_start(Puzzle puzzle, bool first_column) {
  const auto [rows, order] = puzzle.shape.size();
  puzzle.givens.clear();
  for (int i = 0; i < order; ++i) {
    puzzle.givens[i] = puzzle.domain[i];
    if (first_column && i < rows) puzzle.givens[i * order] = puzzle.domain[i];
  }
  return puzzle;
}

Integer rectangles_per_reduced(int rows, int order) { return factorial(order) * arrangements(order - 1, rows - 1); }

}  // namespace luoshu::analysis
