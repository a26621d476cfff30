#include "model/objective.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <luoshu/error.hpp>

#include "base/words.hpp"
#include "model/givens.hpp"

namespace luoshu::model {
namespace {

// What is no cell may as well be a slip for one of the other objectives.
Cell named_cell(const Puzzle& puzzle, std::string_view name, std::string_view option) {
  try {
    return find_cell(puzzle, name, {});
  } catch (const BadInput& error) {
    throw BadInput(tell("unknown-objective", "{@} takes sum, largest, weights:FILE, distance:FILE or a cell: {reason}",
                        error.diagnostic())
                       .about(option));
  }
}

}  // namespace

Objective::Objective(const luoshu::Objective& asked, const Puzzle& puzzle)
    : maximise(asked.maximise),
      numbers(puzzle.cells()),
      notation_(puzzle.domain.notation),
      unit_(ratio(1, notation_.denominator)) {
  const std::string_view option = maximise ? "maximise" : "minimise";
  const bool by_grid = asked.of == "weights" || asked.of == "distance";
  if (by_grid && !asked.grid)
    throw BadInput(
        tell("objective-needs-grid", "{@=$objective} needs a grid, as in {@=$example}", asked.of, asked.of + ":FILE")
            .about(option));
  if (by_grid && (!notation_.symbols.empty() || !asked.grid->notation.symbols.empty()))
    throw BadInput(
        tell("objective-needs-numbers", "{@=$objective} needs numbers, both as values and in its grid", asked.of)
            .about(option));
  if (asked.of == "sum") {
    name = tell("objective-sum", "magic sum");
    magic_sum = true;
    weigh_magic_sum(puzzle);
  } else if (asked.of == "largest") {
    name = tell("objective-largest", "largest value");
    kind = Kind::largest;
    is_a_value_ = true;
  } else if (by_grid) {
    kind = asked.of == "weights" ? Kind::linear : Kind::distance;
    name = kind == Kind::linear ? tell("objective-weights", "weighted sum") : tell("objective-distance", "distance");
    take_grid(*asked.grid, puzzle);
  } else {
    const Cell cell = named_cell(puzzle, trim(asked.of), option);
    name = tell("objective-cell", "value of {cell}", puzzle.shape.name(cell));
    numbers[cell] = 1;
    is_a_value_ = true;
  }
}

void Objective::weigh_magic_sum(const Puzzle& puzzle) {
  for (const Rule& rule : puzzle.rules) {
    const auto* sum = std::get_if<Sum>(&rule);
    if (sum == nullptr || !sum->magic || sum->groups.size == 0) continue;
    for (const Cell cell : sum->groups[0]) numbers[cell] = 1;
    unit_ /= share_of(*sum, sum->groups[0].size());
    return;
  }
  throw BadInput(
      tell("no-sum-to-optimise", "{puzzle} has no single magic sum to make least or greatest", puzzle.title));
}

void Objective::take_grid(const Grid& grid, const Puzzle& puzzle) {
  require_same_size(puzzle, grid);
  numbers = grid.cells;
  if (kind == Kind::linear) std::ranges::replace(numbers, kBlank, 0);
  targets_denominator = grid.notation.denominator;
  notation_.decimals |= grid.notation.decimals;
  unit_ /= to_integer(targets_denominator);
}

Wide Objective::part(Cell cell, Value value) const {
  Wide own = value;
  if (kind == Kind::linear) own *= numbers[cell];
  if (kind == Kind::distance) {
    own = numbers[cell] == kBlank
              ? 0
              : magnitude((own * targets_denominator) - (Wide{numbers[cell]} * notation_.denominator));
  }
  return maximise ? -own : own;
}

Wide Objective::cost(std::span<const Value> solution) const {
  assert(solution.size() == numbers.size());
  if (kind == Kind::largest) return part(0, std::ranges::max(solution));
  Wide total = 0;
  for (Cell cell = 0; cell < std::ssize(solution); ++cell) total = checked_add(total, part(cell, solution[cell]));
  return total;
}

// A part is least at an end, or beside its target.
Wide Objective::least_part(Cell cell, const Domain& domain) const {
  assert(domain.finite());
  const std::int64_t last = domain.size() - 1;
  const bool aims = kind == Kind::distance && numbers[cell] != kBlank;
  const std::int64_t near =
      aims ? domain.lower_bound(Wide{numbers[cell]} * notation_.denominator / targets_denominator) : 0;
  Wide least = std::min(part(cell, domain[0]), part(cell, domain[last]));
  for (const std::int64_t index : {near - 1, near, near + 1})
    least = std::min(least, part(cell, domain[std::clamp<std::int64_t>(index, 0, last)]));
  return least;
}

bool Objective::is_first_row(const Puzzle& puzzle) const {
  Solution first_row(puzzle.cells());
  std::fill_n(first_row.begin(), puzzle.shape.size().columns, 1);
  return magic_sum && numbers == first_row && unit_ == ratio(1, notation_.denominator);
}

Wide Objective::floor(const Puzzle& puzzle) const {
  assert(puzzle.domain.finite());
  const Domain& domain = puzzle.domain;
  if (kind == Kind::largest && !maximise && domain.all_different()) return domain[puzzle.cells() - 1];
  if (kind == Kind::largest) return least_part(0, domain);
  Wide total = 0;
  for (Cell cell = 0; cell < puzzle.cells(); ++cell) {
    const auto given = puzzle.givens.find(cell);
    total = checked_add(total, given != puzzle.givens.end() ? part(cell, given->second) : least_part(cell, domain));
  }
  return total;
}

std::string Objective::spell(const Rational& cost) const {
  const Rational value = (maximise ? -cost : cost) * unit_;
  const auto one = notation_.names && is_a_value_ ? scale(value, notation_.denominator) : std::nullopt;
  if (one) return notation_.spell(*one);
  if (notation_.symbols.empty()) return luoshu::spell(value, notation_.decimals);
  return notation_.spell(static_cast<Value>(to_wide(value.get_num())));
}

}  // namespace luoshu::model
