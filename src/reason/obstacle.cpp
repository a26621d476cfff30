#include "reason/obstacle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/stop.hpp"
#include "base/words.hpp"

namespace luoshu::reason {
namespace {

using Reason = std::optional<Diagnostic>;

// Cheap enough to run before every search.
constexpr int kMostCellsForElimination = 400;

Diagnostic distinct_label(const Puzzle& puzzle, int index) {
  for (const model::Rule& rule : puzzle.rules) {
    if (!std::holds_alternative<model::Distinct>(rule)) continue;
    if (index < groups_of(rule).size) return groups_of(rule).label(index);
    index -= groups_of(rule).size;
  }
  return tell("some-group", "a group");
}

Reason overused_value(const Problem& problem) {
  if (problem.domain().repeats) return std::nullopt;
  std::map<Value, Cells> places;
  for (const auto& [cell, value] : problem.puzzle.givens) {
    Cells& cells = places[value];
    cells.push_back(cell);
    const int copies = problem.domain().finite() ? problem.domain().copies(problem.domain().lower_bound(value)) : 1;
    if (std::ssize(cells) <= copies) continue;
    return tell("value-overused", "{value} is given at {cell} and again at {other_cell}, but may be used only {times}",
                problem.puzzle.spell(value), problem.puzzle.shape.name(cells[0]), problem.puzzle.shape.name(cell),
                copies == 1 ? tell("once", "once") : tell("times", "{times#time}", copies));
  }
  return std::nullopt;
}

Reason broken_pair(const Problem& problem, const Solution& start) {
  const auto both = [&](CellPair pair) { return start[pair.first] != kBlank && start[pair.second] != kBlank; };
  const model::Shape& shape = problem.puzzle.shape;
  for (const CellPair pair : problem.equal) {
    if (both(pair) && start[pair.first] != start[pair.second])
      return tell("must-equal", "{cell} must equal {other_cell}", shape.name(pair.first), shape.name(pair.second));
  }
  for (const CellPair pair : problem.less) {
    if (both(pair) && start[pair.first] >= start[pair.second])
      return tell("must-be-less", "{cell} must be less than {other_cell}", shape.name(pair.first),
                  shape.name(pair.second));
  }
  return std::nullopt;
}

Reason repeat_in_group(const Problem& problem, const Solution& start) {
  std::vector<Value> held;
  for (int group = 0; group < std::ssize(problem.distinct); ++group) {
    const Cells& cells = problem.distinct[group];
    if (problem.domain().finite() && std::ssize(cells) > problem.domain().size()) {
      return tell("group-too-large", "{group} has more cells than there are values",
                  distinct_label(problem.puzzle, group));
    }
    held.clear();
    for (const Cell cell : cells) {
      if (start[cell] != kBlank) held.push_back(start[cell]);
    }
    std::ranges::sort(held);
    if (const auto twice = std::ranges::adjacent_find(held); twice != held.end()) {
      return tell("group-repeats", "{group} holds {value} twice", distinct_label(problem.puzzle, group),
                  problem.puzzle.spell(*twice));
    }
  }
  return std::nullopt;
}

// A cell that the givens leave no value, or a value that they leave no cell.
Reason nothing_left(const Problem& problem, const Solution& start) {
  const model::Domain& domain = problem.domain();
  const std::int64_t size = domain.size();
  if (problem.distinct.empty() || size > 64'000'000 / problem.cells()) return std::nullopt;
  std::vector<std::uint8_t> barred(size * problem.cells());
  std::vector<std::uint8_t> marked(size);
  const auto mark_givens = [&](const Cells& cells) {
    std::ranges::fill(marked, 0);
    for (const Cell cell : cells) {
      if (start[cell] != kBlank) marked[domain.lower_bound(start[cell])] = 1;
    }
  };
  const auto barred_at = [&](Cell cell) { return std::span(barred).subspan(cell * size, size); };
  for (const Cells& cells : problem.distinct) {
    mark_givens(cells);
    for (const Cell cell : cells)
      std::ranges::transform(barred_at(cell), marked, barred_at(cell).begin(), std::bit_or{});
  }
  for (Cell cell = 0; cell < problem.cells(); ++cell) {
    if (start[cell] == kBlank && std::ranges::count(barred_at(cell), 0) == 0)
      return tell("no-value-left", "{cell} has no value left", problem.puzzle.shape.name(cell));
  }
  for (int group = 0; group < std::ssize(problem.distinct); ++group) {
    const Cells& cells = problem.distinct[group];
    if (std::ssize(cells) != size) continue;
    mark_givens(cells);
    for (std::int64_t i = 0; i < size; ++i) {
      const auto takes = [&](Cell cell) { return start[cell] == kBlank && barred_at(cell)[i] == 0; };
      if (marked[i] == 0 && std::ranges::none_of(cells, takes)) {
        return tell("no-place-left", "{group} has no place left for {value}", distinct_label(problem.puzzle, group),
                    problem.puzzle.spell(domain[i]));
      }
    }
  }
  return std::nullopt;
}

// Entry k is the sum of the k least (or greatest) offsets that the givens leave.
std::vector<Wide> extreme_sums(const Problem& problem, bool greatest) {
  const model::Domain& domain = problem.domain();
  std::map<Value, int> used;
  for (const auto& [cell, value] : problem.puzzle.givens) ++used[value];
  std::vector<Wide> sums{0};
  for (std::int64_t n = 0; std::ssize(sums) <= problem.open_cells(); ++n) {
    const std::int64_t i = greatest ? domain.size() - 1 - n : n;
    const auto given = used.find(domain[i]);
    const int left =
        domain.repeats ? problem.open_cells() : domain.copies(i) - (given == used.end() ? 0 : given->second);
    for (int copy = 0; copy < left; ++copy) sums.push_back(sums.back() + problem.offset(domain[i]));
  }
  return sums;
}

Reason unreachable_sum(const Problem& problem, const Solution& start) {
  if (problem.equations.empty()) return std::nullopt;
  const std::vector<Wide> least = extreme_sums(problem, false);
  const std::vector<Wide> greatest = extreme_sums(problem, true);
  for (const Equation& equation : problem.equations) {
    if (equation.rule < 0) continue;
    Wide sum = 0;
    int open = 0;
    for (const Term& term : equation.terms) {
      open += start[term.cell] == kBlank ? 1 : 0;
      sum += start[term.cell] == kBlank ? 0 : problem.offset(start[term.cell]);
    }
    const bool too_high = sum + least[open] > equation.total;
    if (!too_high && sum + greatest[open] >= equation.total) continue;
    const Diagnostic label = groups_of(problem.puzzle.rules[equation.rule]).label(equation.group);
    const std::string wanted = problem.spell_sum(equation.total, equation.terms.size());
    const std::string reached = problem.spell_sum(sum + (too_high ? least : greatest)[open], equation.terms.size());
    if (open == 0)
      return tell("full-group-misses-sum", "{group} sums to {found}, not {wanted}", label, reached, wanted);
    return too_high ? tell("sum-cannot-fall", "{group} cannot reach its sum {wanted}: it comes to at least {least}",
                           label, wanted, reached)
                    : tell("sum-cannot-rise", "{group} cannot reach its sum {wanted}: it comes to at most {most}",
                           label, wanted, reached);
  }
  return std::nullopt;
}

Diagnostic cell_in_words(const model::Shape& shape, Cell cell) {
  const bool centre = shape.rectangular() && shape.cells() > 1 && 2 * cell == shape.cells() - 1;
  return centre ? tell("centre-cell", "the centre ({cell})", shape.name(cell)) : verbatim(shape.name(cell));
}

// Two cells that must differ, but that the equations make equal.
Reason forced_repeat(const Problem& problem, const Lattice& lattice) {
  const auto within = [&](const Cells& cells) -> Reason {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      poll_for_stop();
      if (problem.puzzle.givens.contains(cells[i])) continue;  // equal givens have been ruled out
      for (const Cell other : cells) {
        if (other == cells[i] || !lattice.ties(cells[i], other)) continue;
        return tell("forced-equal", "{cell} and {other_cell} would have to be equal",
                    problem.puzzle.shape.name(std::min(cells[i], other)),
                    problem.puzzle.shape.name(std::max(cells[i], other)));
      }
    }
    return std::nullopt;
  };
  for (const Cells& cells : problem.distinct) {
    if (auto reason = within(cells)) return reason;
  }
  if (!problem.domain().all_different()) return std::nullopt;
  Cells all(problem.cells());
  for (Cell cell = 0; cell < problem.cells(); ++cell) all[cell] = cell;
  return within(all);
}

Reason remainder_obstacle(const Problem& problem, const Lattice& lattice) {
  try {
    if (problem.remainders.empty() || meets_remainders(problem, lattice)) return std::nullopt;
  } catch (const OutOfReach&) {
    poll_for_stop();
    return std::nullopt;  // its numbers grew too large, and a search needs none of them
  }
  return tell("remainders-contradict", "the sums cannot leave the remainders that are asked for");
}

}  // namespace

Reason linear_obstacle(const Problem& problem, const std::optional<Lattice>& lattice) {
  if (!lattice)
    return problem.puzzle.givens.empty() ? tell("sums-contradict", "the sums contradict each other")
                                         : tell("givens-contradict", "the sums and the givens contradict each other");
  const model::Domain& domain = problem.domain();
  if (domain.kind() != model::Domain::Kind::rationals) {
    for (Cell cell = 0; cell < problem.cells(); ++cell) {
      if (!lattice->fixes(cell)) continue;
      const Rational offset = ratio(to_integer(lattice->origin[cell]), to_integer(lattice->denominator));
      const Rational forced = offset * to_integer(problem.value(1) - problem.value(0)) + to_integer(problem.value(0));
      if (const auto value = scale(forced, 1);
          value ? domain.contains(*value) : !domain.finite() && forced.get_den() == 1)
        continue;
      return tell("forced-value", "{cell} would have to be {value}", cell_in_words(problem.puzzle.shape, cell),
                  spell(forced / to_integer(domain.notation.denominator), domain.notation.decimals));
    }
    if (lattice->denominator != 1)
      return tell("parity", "by parity: the sums can be met only with values that lie between those allowed");
  }
  return forced_repeat(problem, *lattice);
}

Reason find_obstacle(const Problem& problem) {
  const Solution start = problem.puzzle.start();
  if (auto reason = overused_value(problem)) return reason;
  if (!problem.contradiction.empty()) return problem.contradiction;
  if (auto reason = broken_pair(problem, start)) return reason;
  if (auto reason = repeat_in_group(problem, start)) return reason;
  if (!problem.domain().finite()) return std::nullopt;
  if (auto reason = nothing_left(problem, start)) return reason;
  if (auto reason = unreachable_sum(problem, start)) return reason;
  if ((problem.equations.empty() && problem.equal.empty() && problem.remainders.empty()) ||
      problem.cells() > kMostCellsForElimination)
    return std::nullopt;
  const std::optional<Lattice> lattice = eliminate(problem);
  if (auto reason = linear_obstacle(problem, lattice)) return reason;
  return remainder_obstacle(problem, lattice.value());
}

}  // namespace luoshu::reason
