// A puzzle's rules as plain tests on filled cells, straight from what each rule means. `plain` backtracks with these,
// so it shares no analysis with the engines that it is the oracle for.
#pragma once

#include "model/domain.hpp"
#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// A group's total, exactly.
struct Measure {
  static constexpr int kProduct = 0;

  Cells cells;
  int power = 1;       // to which each value is raised before they are added, or kProduct
  Rational share = 1;  // the part of the rule's total that this group makes

  [[nodiscard]] Wide plain_sum(const Solution& values) const;
  // The rule's total, as this group would make it.
  [[nodiscard]] Rational of(const Solution& values, Value denominator) const;
  [[nodiscard]] Cell last() const { return std::ranges::max(cells); }
};

class Definition {
 public:
  using Test = std::function<bool(const Solution&)>;

  Definition(int cells, Value its_denominator) : denominator(its_denominator), tests(cells) {}

  // The measures have the stated totals, or if there are none, the same one.
  void add_totals(const std::vector<Measure>& measures, const std::vector<Rational>& totals);
  // Within each group, every value stands in this relation to each later one.
  void add_pairs(const Groups& groups, bool (*related)(Value, Value));

  Value denominator;
  std::vector<std::vector<Test>> tests;  // by the last cell that they read
  std::vector<Measure> magic;            // the groups that have the magic sum, from all rules

 private:
  [[nodiscard]] Test has_total(const Measure& measure, const Rational& total) const;
  [[nodiscard]] Test matches(const Measure& measure, const Measure& other) const;
};

}  // namespace luoshu::model
