// Turns a limit on the objective into ranges, or where it is not linear, into a budget.
#include <algorithm>
#include <cassert>

#include "analysis/problem.hpp"
#include "model/objective.hpp"

namespace luoshu::analysis {

// Rows that each sum to at most so much bound the total too, and with that the values that can be used.
void Problem::limit_total(Wide most_in_a_row) {
  const model::Sum* rows = magic_rows(puzzle);
  if (rows == nullptr) return;
  const Wide total = checked_add(checked_multiply(most_in_a_row, rows->groups.size), -Wide{origin_} * cells());
  Range& range = ranges.emplace_back(Range{.high = divide_down<Wide>(total, step_)});
  for (Cell cell = 0; cell < cells(); ++cell) range.terms.push_back({cell, 1});
}

void Problem::limit_cost(Wide most) {
  using Kind = model::Objective::Kind;
  assert(domain().finite() && puzzle.objective);
  const auto objective = puzzle.objective;
  most_cost = most;
  const bool by_ranges = objective->kind == Kind::linear || (objective->kind == Kind::largest && !objective->maximise);
  features.add(by_ranges ? Feature::ranges : Feature::budget);
  if (objective->kind == Kind::linear) {
    if (objective->magic_sum && !objective->maximise) limit_total(most);
    Range range;
    for (Cell cell = 0; cell < cells(); ++cell) {
      const auto weight = static_cast<Value>(objective->part(cell, 1));
      if (weight != 0) range.terms.push_back({cell, weight});
      range.low = checked_add(range.low, Wide{std::min<Value>(weight, 0)} * largest_offset());
      most = checked_add(most, -objective->part(cell, origin_));
    }
    range.high = divide_down<Wide>(most, step_);
    ranges.push_back(std::move(range));
  } else if (by_ranges) {
    for (Cell cell = 0; cell < cells(); ++cell)
      ranges.push_back({{{cell, 1}}, 0, divide_down<Wide>(most - origin_, step_)});
  } else if (objective->kind == Kind::largest) {
    budget = {[=](Cell, Value value) { return value < -most ? 1 : 0; }, cells() - 1};
  } else {
    std::vector<Wide> least(cells());
    for (Cell cell = 0; cell < cells(); ++cell) most -= least[cell] = objective->least_part(cell, domain());
    budget = {[=](Cell cell, Value value) { return objective->part(cell, value) - least[cell]; }, most};
  }
}

}  // namespace luoshu::analysis
