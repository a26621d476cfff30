#include "analysis/possible_sums.hpp"

#include <algorithm>
#include <numeric>

namespace luoshu::analysis {
namespace {

// If all values but one leave the same remainder, the row with that one would differ from every other row. So no magic
// square of primes holds a 2.
void drop_lone_remainder(std::vector<Value>& values) {
  // The greatest common divisor of the gaps among the values from each one on, and then among those before it.
  std::vector<Value> after(values.size() + 1);
  for (std::size_t i = values.size() - 1; i-- > 0;) after[i] = std::gcd(after[i + 1], values[i + 1] - values[i]);
  Value before = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Value across = i > 0 && i + 1 < values.size() ? values[i + 1] - values[i - 1] : 0;
    if (std::gcd(std::gcd(before, across), after[i + 1]) > after[0]) {
      values.erase(values.begin() + static_cast<std::ptrdiff_t>(i));
      return;
    }
    if (i > 0) before = std::gcd(before, values[i] - values[i - 1]);
  }
}

}  // namespace

std::optional<PossibleSums> PossibleSums::of(const model::Puzzle& puzzle) {
  constexpr std::int64_t kMostValues = 100'000;
  const model::Domain& domain = puzzle.domain;
  if (magic_rows(puzzle) == nullptr || puzzle.shape.size().rows < 2 || puzzle.magic_sum || puzzle.cases ||
      !domain.finite() || !domain.all_different() || domain.size() <= puzzle.cells() || domain.size() > kMostValues)
    return std::nullopt;
  return PossibleSums(puzzle);
}

PossibleSums::PossibleSums(model::Puzzle puzzle) : puzzle_(std::move(puzzle)) {
  for (std::int64_t i = 0; i < puzzle_.domain.size(); ++i) values_.push_back(puzzle_.domain[i]);
  drop_lone_remainder(values_);
  least_total_ = std::accumulate(values_.begin(), values_.begin() + puzzle_.cells(), Wide{0});
  greatest_total_ = std::accumulate(values_.end() - puzzle_.cells(), values_.end(), Wide{0});
  step_ = model::Domain::list(values_).step();
  some_sum_ = Wide{values_[0]} * puzzle_.shape.size().columns;
}

std::optional<Wide> PossibleSums::at_least(Wide from) const {
  const int rows = puzzle_.shape.size().rows;
  from = std::max(from, -divide_down<Wide>(-least_total_, rows));
  const Wide sum = some_sum_ - (divide_down<Wide>(some_sum_ - from, step_) * step_);
  return sum * rows <= greatest_total_ ? std::optional(sum) : std::nullopt;
}

std::optional<Wide> PossibleSums::at_most(Wide from) const {
  const int rows = puzzle_.shape.size().rows;
  from = std::min(from, divide_down<Wide>(greatest_total_, rows));
  const Wide sum = some_sum_ + (divide_down<Wide>(from - some_sum_, step_) * step_);
  return sum * rows >= least_total_ ? std::optional(sum) : std::nullopt;
}

std::optional<model::Puzzle> PossibleSums::with_sum(Wide sum) const {
  // A value must make the total together with some of the others, so at least with the least or the greatest of them.
  const Wide total = sum * puzzle_.shape.size().rows;
  const Wide highest = total - (least_total_ - values_[puzzle_.cells() - 1]);
  const Wide lowest = total - (greatest_total_ - values_[values_.size() - puzzle_.cells()]);
  std::vector<Value> usable = values_;
  std::erase_if(usable, [&](Value value) { return value < lowest || value > highest; });
  if (std::ssize(usable) < puzzle_.cells()) return std::nullopt;
  model::Puzzle fixed = puzzle_;
  fixed.domain = model::Domain::list(std::move(usable), puzzle_.domain.notation);
  fixed.magic_sum = ratio(sum, puzzle_.domain.notation.denominator);
  fixed.objective.reset();
  const auto is_usable = [&](const auto& given) { return fixed.domain.contains(given.second); };
  return std::ranges::all_of(fixed.givens, is_usable) ? std::optional(std::move(fixed)) : std::nullopt;
}

}  // namespace luoshu::analysis
