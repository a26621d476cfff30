// Turns sums with coefficients into equations in whole numbers, inequalities into ranges, and sums modulo a number into
// remainders.
#include "analysis/problem.hpp"

namespace luoshu::analysis {

void Problem::add(const model::WeightedSum& rule) {
  const auto& [groups, exponent, totals, coefficients, modulus] = rule;
  features.add(modulus == 0 ? Feature::weights : Feature::remainders);
  if (exponent != 1) features.add(Feature::powers);
  if (modulus != 0) add_remainders(rule);
  if (exponent != 1 || modulus != 0) return constraints.push_back(lowered(rule, domain()));
  const Integer denominator = rule.denominator();
  for (int group = totals.empty() ? 1 : 0; group < groups.size; ++group) {
    std::map<Cell, Value> whole;
    Rational total = totals.empty() ? 0 : *model::stated_total(totals, group);
    total *= denominator * to_integer(domain().notation.denominator);
    const auto add_terms = [&](const Cells& cells, int sign) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const Value coefficient = sign * scale(coefficients[i], denominator).value();
        whole[cells[i]] += coefficient;
        total -= to_integer(coefficient) * to_integer(origin_);
      }
    };
    add_terms(groups[group], 1);
    if (totals.empty()) add_terms(groups[0], -1);
    total /= to_integer(step_);
    if (total.get_den() != 1 && domain().kind() != model::Domain::Kind::rationals) {
      contradiction =
          tell("weighted-total-unreachable", "with its coefficients, {group} cannot make its total from these values",
               groups.label(group));
      continue;
    }
    for (auto& [cell, coefficient] : whole) {
      const auto multiplied = to_value(to_integer(coefficient) * total.get_den());
      if (!multiplied) refuse_overflow();
      coefficient = *multiplied;
    }
    equations.push_back(equation_of(whole, to_wide(total.get_num())));
  }
}

void Problem::add_inequality(const model::Groups& groups, const Inequality& inequality) {
  features.add(Feature::ranges);
  Rational limit = -inequality.sum.constant * to_integer(domain().notation.denominator);
  Integer least = 0;
  Integer most = 0;
  for (const Rational& coefficient : inequality.sum.coefficients) {
    limit -= coefficient * to_integer(origin_);
    (coefficient < 0 ? least : most) += coefficient.get_num() * to_integer(largest_offset());
  }
  limit /= to_integer(step_);
  const Integer high = std::min<Integer>(most, inequality.strict ? rounded_up(limit) - 1 : rounded_down(limit));
  if (high < least) {
    contradiction = tell("inequality-unreachable", "{group} cannot hold with these values", groups.label(0));
    return;
  }
  for (const Cells& cells : listed(groups)) {
    Range& range = ranges.emplace_back(Range{{}, to_wide(least), to_wide(high)});
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (const Value coefficient = scale(inequality.sum.coefficients[i], 1).value(); coefficient != 0)
        range.terms.push_back({cells[i], coefficient});
    }
  }
}

void Problem::add_remainders(const model::WeightedSum& rule) {
  constexpr Value kLargestModulus = 1'000'000'000;
  const Integer unit = rule.denominator() * to_integer(domain().notation.denominator);
  const Integer modulus = rule.modulus * unit;
  // Modulo 2, a whole number and its powers agree.
  if ((rule.power != 1 && (modulus != 2 || unit != 1)) || modulus > to_integer(kLargestModulus)) return;
  for (int group = rule.totals.empty() ? 1 : 0; group < rule.groups.size; ++group) {
    std::map<Cell, Value> whole;
    Rational total = rule.totals.empty() ? Rational(0) : *model::stated_total(rule.totals, group) * unit;
    const auto add_terms = [&](const Cells& cells, int sign) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const Integer coefficient(sign * rule.coefficient(i) * rule.denominator());
        whole[cells[i]] += to_value(coefficient * to_integer(step_) % modulus).value();
        total -= coefficient * to_integer(origin_);
      }
    };
    add_terms(rule.groups[group], 1);
    if (rule.totals.empty()) add_terms(rule.groups[0], -1);
    if (total.get_den() != 1)
      contradiction = tell("remainder-unreachable", "{group} cannot leave its remainder with these values",
                           rule.groups.label(group));
    remainders.push_back({equation_of(whole, to_wide(total.get_num() % modulus)), to_value(modulus).value()});
  }
}

}  // namespace luoshu::analysis
