#include "model/rules/weighted_sum.hpp"

#include <luoshu/error.hpp>

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"
#include "model/rules/sum.hpp"

namespace luoshu::model {

Rational WeightedSum::reduced(const Rational& sum) const {
  if (modulus == 0) return sum;
  return sum - (rounded_down(sum / modulus) * modulus);
}

Integer WeightedSum::denominator() const {
  Integer common = 1;
  for (const Rational& each : coefficients) common = lcm(common, each.get_den());
  return common;
}

WeightedSum WeightedSum::parse(const TypedRule& typed) {
  constexpr Value kLargestCoefficient = 1'000'000'000'000;
  const RuleSpec& spec = typed.spec;
  Sum plain = Sum::parse(typed);
  WeightedSum sum{std::move(plain.groups), plain.power, std::move(plain.totals)};
  for (const std::string& text : spec.coefficients) sum.coefficients.push_back(number_in(text, "coefficients"));
  for (int group = 0; !sum.coefficients.empty() && group < sum.groups.size; ++group) {
    if (sum.groups[group].size() == sum.coefficients.size()) continue;
    throw BadInput(tell("coefficients-for-cells", "the list has {listed}, but {group} has {cells#cell}",
                        sum.coefficients.size(), sum.groups.label(group), sum.groups[group].size())
                       .about("coefficients"));
  }
  const Rational largest = ratio(kLargestCoefficient, sum.denominator());
  if (std::ranges::any_of(sum.coefficients, [&](const Rational& each) { return abs(each) > largest; }))
    throw BadInput(
        tell("coefficients-too-large", "over one denominator, they may be at most 1e12 in size").about("coefficients"));
  const Rational modulus = parse_rational(trim(spec.modulo)).value_or(0);
  if (!spec.modulo.empty() && (modulus < 1 || modulus.get_den() != 1))
    throw BadInput(
        tell("bad-modulus", "expected a whole number from 1, not {text}", in_quotes(spec.modulo)).about("modulo"));
  sum.modulus = modulus.get_num();
  return sum;
}

void WeightedSum::check(Inspection& grid) const {
  const auto total = [&] {
    Rational sum = 0;
    for (std::size_t place = 0; const Cell cell : grid.cells)
      sum += coefficient(place++) *
             ratio(luoshu::power(grid.at(cell), power), luoshu::power(grid.notation.denominator, power));
    return reduced(sum);
  };
  const auto wording = [&](const Diagnostic& group, const std::string& found, const std::string& wanted) {
    if (modulus == 0)
      return tell("wrong-weighted-sum", "{group}, with its coefficients, sums to {found}, not {wanted}", group, found,
                  wanted);
    if (coefficients.empty())
      return tell("wrong-remainder", "{group} sums to {found} modulo {modulus}, not {wanted}", group, found,
                  modulus.get_str(), wanted);
    return tell("wrong-weighted-remainder",
                "{group}, with its coefficients, sums to {found} modulo {modulus}, not {wanted}", group, found,
                modulus.get_str(), wanted);
  };
  std::vector<Rational> stated = totals;
  for (Rational& each : stated) each = reduced(each);
  grid.compare_totals(groups, stated, "sums", total, wording);
}

void WeightedSum::define(Definition& definition) const {
  const auto rule = std::make_shared<const WeightedSum>(*this);
  const auto total = [rule, denominator = definition.denominator](int group, const Solution& values) {
    Rational sum = 0;
    for (std::size_t place = 0; const Cell cell : rule->groups[group])
      sum += rule->coefficient(place++) * Measure{{cell}, rule->power}.of(values, denominator);
    return sum;
  };
  for (int group = 0; group < groups.size; ++group) {
    const Cell last = std::max(std::ranges::max(groups[group]), totals.empty() ? std::ranges::max(groups[0]) : 0);
    definition.tests[last].emplace_back([=](const Solution& values) {
      const Rational off =
          total(group, values) - (rule->totals.empty() ? total(0, values) : *stated_total(rule->totals, group));
      return rule->modulus == 0 ? off == 0 : Rational(off / rule->modulus).get_den() == 1;
    });
  }
}

std::string WeightedSum::digest_text() const {
  return fmt::format("weighted {} {}{} by{}", power, modulus.get_str(), digest_of(totals), digest_of(coefficients));
}

Diagnostic WeightedSum::demand(const Subject& subject) const {
  Diagnostic rule = Sum{groups, power, totals}.demand(subject);
  std::vector<std::string> factors;
  factors.reserve(coefficients.size());
  for (const Rational& each : coefficients) factors.push_back(subject.number(each));
  if (!factors.empty())
    rule = tell("with-coefficients", "{rule}, when its numbers are multiplied in turn by {factors:and}", rule, factors);
  return modulus == 0 ? rule
                      : tell("with-modulus", "{rule}, give or take a multiple of {modulus}", rule, modulus.get_str());
}

}  // namespace luoshu::model
