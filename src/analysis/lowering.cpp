#include "analysis/lowering.hpp"

#include <algorithm>

#include "model/rules/condition.hpp"

namespace luoshu::analysis {
namespace {

// With whole coefficients that have no common factor. Nothing if the engines' equations could not hold its numbers.
std::optional<LinearSum> whole_sum(const model::Relation& rule) {
  constexpr Value kLargestCoefficient = 1'000'000'000'000;
  const model::Condition* condition = condition_of(rule);
  auto sum = condition != nullptr ? linear_difference(condition->truth, rule.groups[0].size()) : std::nullopt;
  if (!sum) return std::nullopt;
  Integer above = 0;
  Integer below = 1;
  for (const Rational& coefficient : sum->coefficients) {
    above = gcd(above, coefficient.get_num());
    below = lcm(below, coefficient.get_den());
  }
  if (above == 0) return std::nullopt;
  for (Rational& coefficient : sum->coefficients) {
    coefficient *= ratio(below, above);
    if (abs(coefficient) > to_integer(kLargestCoefficient)) return std::nullopt;
  }
  sum->constant *= ratio(below, above);
  return to_value(sum->constant.get_num()) && to_value(sum->constant.get_den()) ? sum : std::nullopt;
}

model::Groups reversed(model::Groups groups) {
  groups.fill = [forwards = groups.fill](int group, model::Cells& cells) {
    forwards(group, cells);
    std::ranges::reverse(cells);
  };
  return groups;
}

}  // namespace

model::Rule simplest_form(const model::Relation& rule) {
  using enum model::Expression::Kind;
  const std::optional<LinearSum> linear = whole_sum(rule);
  if (!linear) return rule;
  const auto& [coefficients, constant] = *linear;
  const model::Expression::Kind kind = condition_of(rule)->truth.kind;
  const bool compares_two = coefficients.size() == 2 && coefficients[0] == -coefficients[1] && constant == 0;
  if (compares_two && kind == equal) return model::Equal{rule.groups};
  if (compares_two && kind == unequal) return model::Distinct{rule.groups};
  if (compares_two && kind == less) return model::Increasing{coefficients[0] > 0 ? rule.groups : reversed(rule.groups)};
  if (kind == equal) return model::WeightedSum{rule.groups, 1, {-constant}, coefficients};
  return rule;
}

std::optional<Inequality> inequality_of(const model::Relation& rule) {
  const std::optional<LinearSum> linear = whole_sum(rule);
  if (!linear) return std::nullopt;
  const model::Expression::Kind kind = condition_of(rule)->truth.kind;
  if (kind != model::Expression::Kind::less && kind != model::Expression::Kind::at_most) return std::nullopt;
  return Inequality{*linear, kind == model::Expression::Kind::less};
}

}  // namespace luoshu::analysis
