#include "model/rules/inspection.hpp"

namespace luoshu::model {

Inspection::Inspection(const Solution& its_values, const Notation& its_notation, const Domain& its_domain)
    : values(its_values),
      notation(its_notation),
      domain(its_domain),
      partial(std::ranges::find(values, kBlank) != values.end()) {}

Rational Inspection::sum_of_powers(int exponent) const {
  if (exponent == 1) return ratio(to_integer(plain_sum()), notation.denominator);
  Integer sum = 0;
  for (const Cell cell : cells) sum += power(at(cell), exponent);
  return ratio(sum, power(notation.denominator, exponent));
}

void Inspection::compare_totals(const Groups& groups, const std::vector<Rational>& stated, std::string_view kind,
                                const std::function<Rational()>& total,
                                const std::function<Diagnostic(Diagnostic, std::string, std::string)>& wording) {
  std::vector<Rational> votes;
  for (int group = 0; stated.empty() && group < groups.size && std::ssize(votes) < kVoters; ++group) {
    if (take(groups, group)) votes.push_back(total());
  }
  const Rational usual = commonest(votes);
  each_full(groups, [&](int group) {
    const Rational found = total();
    const Rational& wanted = stated.empty() ? usual : *stated_total(stated, group);
    if (found == wanted) return;
    report({fault_kind(groups, group, kind), wording(groups.label(group), spelled(found), spelled(wanted)), cells,
            spelled(found), spelled(wanted)});
  });
}

void Inspection::report(Fault fault) {
  if (!has_enough()) faults.push_back(std::move(fault));
}

Rational commonest(const std::vector<Rational>& totals) {
  if (totals.empty()) return 0;
  return *std::ranges::max_element(totals, {},
                                   [&](const Rational& total) { return std::ranges::count(totals, total); });
}

std::string fault_kind(const Groups& groups, int group, std::string_view what) {
  return fmt::format("{} {}", name(groups.role(group)), what);
}

}  // namespace luoshu::model
