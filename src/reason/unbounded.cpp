// Elimination gives the solutions as a lattice. Linear programs then say whether any of its points are
// positive, and whether finitely many. If the positive region has no end and holds one lattice point,
// it holds infinitely many, and far enough out they keep different values different.
#include "reason/unbounded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>
#include <set>

#include "analysis/simplex.hpp"
#include "base/random.hpp"
#include "base/stop.hpp"
#include "reason/obstacle.hpp"

namespace luoshu::reason {
namespace {

constexpr int kMostCellsForPrograms = 144;
constexpr int kMostCellsBoundedSingly = 36;

// Each cell's value in terms of the lattice's parameters.
std::vector<Affine> cells_of(const Problem& problem, const Lattice& lattice) {
  const Value denominator = problem.domain().notation.denominator;
  std::vector<Affine> cells(problem.cells());
  for (Cell cell = 0; cell < problem.cells(); ++cell) {
    cells[cell].constant =
        ratio(to_integer(lattice.origin[cell]), to_integer(lattice.denominator) * to_integer(denominator));
    if (lattice.fixes(cell)) continue;  // so that a large grid with few blanks stays small
    for (const auto& vector : lattice.basis)
      cells[cell].weights.push_back(ratio(to_integer(vector[cell]), denominator));
  }
  return cells;
}

// The parameters that make the least open cell greatest, up to `enough`; and that cell's value.
std::pair<Point, Rational> most_even(const std::vector<Affine>& cells, const Lattice& lattice, const Rational& enough) {
  Point start(lattice.basis.size());
  start.push_back(enough);
  std::vector<Affine> constraints{{enough, Point(start.size())}};
  constraints[0].weights.back() = -1;
  for (Cell cell = 0; cell < std::ssize(cells); ++cell) {
    if (lattice.fixes(cell)) continue;
    constraints.push_back(cells[cell]);
    constraints.back().weights.emplace_back(-1);
    start.back() = std::min(start.back(), cells[cell].constant);
  }
  Point gain(start.size());
  gain.back() = 1;
  Point best = maximise(gain, constraints, start).value_or(start);
  const Rational least = best.back();
  best.pop_back();
  return {best, least};
}

std::optional<Grid> as_grid(const Problem& problem, const std::vector<Rational>& values) {
  Integer denominator = 1;
  for (const Rational& value : values) denominator = lcm(denominator, value.get_den());
  Grid grid = problem.puzzle.grid({});
  for (const Rational& value : values) grid.cells.push_back(scale(value, denominator).value_or(kBlank));
  if (!to_value(denominator) || std::ranges::count(grid.cells, kBlank) > 0) return std::nullopt;
  grid.notation.denominator = to_value(denominator).value();
  return grid;
}

// Tries lattice points ever further from `centre`.
std::optional<Grid> example_near(const Problem& problem, const std::vector<Affine>& cells, const Point& centre) {
  Random random(0);
  const int attempts = centre.empty() ? 1 : std::max(60, 400'000 / static_cast<int>(cells.size() * centre.size()));
  for (int attempt = 0; attempt < attempts; ++attempt) {
    poll_for_stop();
    const std::int64_t reach =
        attempt < attempts / 2 ? (attempt + 7) / 8 : std::int64_t{attempt} * problem.cells() * problem.cells() / 16;
    Point point;
    for (const Rational& coordinate : centre)
      point.emplace_back(Integer(coordinate) + to_integer(random.below((2 * reach) + 1) - reach));
    std::vector<Rational> values;
    values.reserve(cells.size());
    for (const Affine& cell : cells) values.push_back(cell.at(point));
    if (const auto least = problem.domain().floor(); least && std::ranges::min(values) < ratio(*least, 1)) continue;
    if (!problem.domain().repeats && std::set(values.begin(), values.end()).size() < values.size()) continue;
    if (auto grid = as_grid(problem, values)) return grid;
  }
  return std::nullopt;
}

// No positive solution has a larger value. Nothing if there is no such bound.
std::optional<Rational> largest_value(const std::vector<Affine>& cells, const Point& inside, const Rational& least) {
  std::vector<Affine> constraints;
  Affine sum{.weights = Point(inside.size())};
  for (const Affine& cell : cells) {
    sum.constant += cell.constant;
    for (std::size_t i = 0; i < cell.weights.size(); ++i) sum.weights[i] += cell.weights[i];
    if (!cell.weights.empty()) constraints.push_back({cell.constant - least, cell.weights});
  }
  Rational largest = 1;
  for (const Affine& target : std::ssize(cells) <= kMostCellsBoundedSingly ? cells : std::vector{sum}) {
    const auto best = target.weights.empty() ? inside : maximise(target.weights, constraints, inside);
    if (!best) return std::nullopt;
    largest = std::max(largest, target.at(*best));
  }
  return largest;
}

}  // namespace

Unbounded solve_unbounded(const Problem& problem) {
  if (!problem.only({Feature::sums, Feature::weights, Feature::equal, Feature::repeats, Feature::unbounded})) {
    throw BadInput(tell("unbounded-rules",
                        "{@values=$values} takes only plain sums; for other rules, list finitely many values",
                        problem.domain().describe()));
  }
  if (auto reason = find_obstacle(problem)) return {.reason = std::move(*reason)};
  const std::optional<Lattice> lattice = eliminate(problem);
  if (auto reason = linear_obstacle(problem, lattice); reason || !lattice)
    return {.reason = reason.value_or(Diagnostic())};

  const std::vector<Affine> cells = cells_of(problem, *lattice);
  const bool positive = problem.domain().floor().has_value();
  const Rational floor = ratio(problem.domain().floor().value_or(0), 1);
  Unbounded result{.kind = lattice->basis.empty() ? Unbounded::Kind::one : Unbounded::Kind::infinite,
                   .parameters = static_cast<int>(lattice->basis.size())};
  Point centre(lattice->basis.size());
  if (!centre.empty() && problem.open_cells() <= kMostCellsForPrograms) {
    Rational least;
    std::tie(centre, least) = most_even(cells, *lattice, problem.domain().repeats ? 5 : 4 * problem.cells());
    if (positive && least < floor)
      return {.reason = tell("below-floor", "the sums leave some cell below {floor}", floor.get_str())};
  } else if (positive && !centre.empty()) {
    throw OutOfReach(tell("unbounded-too-open", "{@values=$values} is decided for at most {most} open cells",
                          problem.domain().describe(), kMostCellsForPrograms));
  }
  result.example = example_near(problem, cells, centre);
  if (!result.example && (!positive || centre.empty()))
    throw OutOfReach(tell("solution-too-large", "the solution's values do not fit within 4e18 over one denominator"));
  if (const auto largest = positive && !centre.empty() ? largest_value(cells, centre, floor) : std::nullopt) {
    if (!to_value(Integer(*largest))) throw OutOfReach(tell("bound-too-large", "the values could exceed 4e18"));
    result.kind = Unbounded::Kind::finite;
    result.largest = to_value(Integer(*largest)).value();
  }
  return result;
}

Relaxation relax(const Problem& problem, const std::vector<Rational>& weights, const Grid& example) {
  // The parameters are steps from the example.
  std::vector<Affine> cells = cells_of(problem, eliminate(problem).value());
  std::size_t parameters = 0;
  for (const Affine& cell : cells) parameters = std::max(parameters, cell.weights.size());
  const Point start(parameters);
  Affine saving{0, start};
  Rational cost = 0;
  std::vector<Affine> constraints;
  for (Cell cell = 0; cell < problem.cells(); ++cell) {
    cells[cell].constant = ratio(example.cells[cell], example.notation.denominator);
    cells[cell].weights.resize(parameters);
    cost += weights[cell] * cells[cell].constant;
    for (std::size_t i = 0; i < parameters; ++i) saving.weights[i] -= weights[cell] * cells[cell].weights[i];
    if (const auto floor = problem.domain().floor())
      constraints.push_back({cells[cell].constant - to_integer(*floor), cells[cell].weights});
  }
  const auto best = maximise(saving.weights, constraints, start);
  if (!best) return {};
  Relaxation found{cost - saving.at(*best), 0};
  constraints.push_back(saving);
  for (const Affine& cell : cells) {
    const auto furthest = maximise(cell.weights, constraints, start);
    if (!furthest) return {found.least};
    found.largest = std::max(*found.largest, cell.at(*furthest));
  }
  return found;
}

std::optional<Value> evident_cap(const Problem& problem, bool divided) {
  if (!problem.domain().floor()) return std::nullopt;
  std::vector<Wide> caps(problem.cells(), Wide{kLargestValue});
  for (const Equation& equation : problem.equations) {
    if (std::ranges::any_of(equation.terms, [](const Term& term) { return term.coefficient < 1; })) continue;
    for (const Term& term : equation.terms)
      caps[term.cell] = std::min(caps[term.cell], equation.total / (divided ? term.coefficient : 1));
  }
  const Wide largest = std::max<Wide>(std::ranges::max(caps), 1);
  return largest < kLargestValue ? std::optional(static_cast<Value>(largest)) : std::nullopt;
}

model::Puzzle Unbounded::finite_puzzle(model::Puzzle puzzle) const {
  if (kind == Kind::finite && all.empty()) return capped(std::move(puzzle), largest);
  const std::vector<Grid> solutions = kind == Kind::one ? std::vector{example.value()} : all;
  std::vector<Value> values;
  for (const Grid& solution : solutions) values.insert(values.end(), solution.cells.begin(), solution.cells.end());
  for (auto& [cell, value] : puzzle.givens) value = solutions[0].cells[cell];  // over its denominator
  const bool repeats = puzzle.domain.repeats;
  puzzle.domain = model::Domain::list(std::move(values), solutions[0].notation);
  puzzle.domain.forbid_repeats();
  puzzle.domain.repeats = repeats;
  return puzzle;
}

model::Puzzle capped(model::Puzzle puzzle, Value largest) {
  const bool repeats = puzzle.domain.repeats;
  for (const auto& [cell, value] : puzzle.givens) largest = std::max(largest, value);
  const Value least = puzzle.domain.floor().value_or(1);
  const Value size = largest + 1 - least;
  puzzle.domain = model::Domain::range(least, 1, repeats ? size : std::max<Value>(size, puzzle.cells()));
  puzzle.domain.repeats = repeats;
  return puzzle;
}

}  // namespace luoshu::reason
