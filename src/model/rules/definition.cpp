#include "model/rules/definition.hpp"

#include "base/stop.hpp"

namespace luoshu::model {

Wide Measure::plain_sum(const Solution& values) const {
  Wide sum = 0;
  for (const Cell cell : cells) sum += values[cell];
  return sum;
}

Rational Measure::of(const Solution& values, Value denominator) const {
  Rational total = power == kProduct ? 1 : 0;
  for (const Cell cell : cells) {
    if (power == kProduct) total *= ratio(values[cell], denominator);
    if (power != kProduct) total += ratio(luoshu::power(values[cell], power), luoshu::power(denominator, power));
  }
  return total / share;
}

void Definition::add_totals(const std::vector<Measure>& measures, const std::vector<Rational>& totals) {
  if (measures.empty()) return;
  const Measure first = std::ranges::min(measures, {}, &Measure::last);
  for (int i = 0; i < std::ssize(measures); ++i) {
    const Rational* total = stated_total(totals, i);
    tests[measures[i].last()].push_back(total != nullptr ? has_total(measures[i], *total)
                                                         : matches(measures[i], first));
  }
}

void Definition::add_pairs(const Groups& groups, bool (*related)(Value, Value)) {
  for (int group = 0; group < groups.size; ++group) {
    const Cells cells = groups[group];
    for (std::size_t j = 0; j < cells.size(); ++j) {
      poll_for_stop();
      for (std::size_t i = 0; i < j; ++i) {
        tests[std::max(cells[i], cells[j])].emplace_back(
            [=, a = cells[i], b = cells[j]](const Solution& values) { return related(values[a], values[b]); });
      }
    }
  }
}

// Plain sums are nearly all of the work, so these two compare them without fractions.
Definition::Test Definition::has_total(const Measure& measure, const Rational& total) const {
  if (const auto sum = scale(total * measure.share, denominator); sum && measure.power == 1)
    return [=](const Solution& values) { return measure.plain_sum(values) == *sum; };
  return [=, below = denominator](const Solution& values) { return measure.of(values, below) == total; };
}

Definition::Test Definition::matches(const Measure& measure, const Measure& other) const {
  if (measure.power != 1)
    return [=, below = denominator](const Solution& values) {
      return measure.of(values, below) == other.of(values, below);
    };
  const Rational relative = measure.share / other.share;
  return [=, above = to_wide(relative.get_num()), below = to_wide(relative.get_den())](const Solution& values) {
    return measure.plain_sum(values) * below == other.plain_sum(values) * above;
  };
}

}  // namespace luoshu::model
