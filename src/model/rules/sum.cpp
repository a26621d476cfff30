#include "model/rules/sum.hpp"

#include <luoshu/error.hpp>

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {
namespace {

Diagnostic wrong_sum(const Diagnostic& group, const std::string& found, const std::string& wanted) {
  return tell("wrong-sum", "{group} sums to {found}, not {wanted}", group, found, wanted);
}

// A line with blanks is wrong if even the least or the greatest value in each would miss its sum.
void check_reach(const Sum& rule, Inspection& grid) {
  const Domain& domain = grid.domain;
  const auto least = domain.finite() ? domain[0] : domain.floor();
  if (!least || (rule.totals.empty() && !(rule.magic && grid.magic_sum.least))) return;
  grid.each_as_filled(rule.groups, [&](int group) {
    const std::size_t size = rule.groups[group].size();
    const int blanks = static_cast<int>(size - grid.cells.size());
    const auto wanted = [&](const std::optional<Rational>& magic) -> Rational {
      return rule.totals.empty() ? *magic * share_of(rule, size) : *stated_total(rule.totals, group);
    };
    const Rational sum = grid.sum_of_powers(1);
    const Rational lowest = sum + (ratio(*least, domain.notation.denominator) * blanks);
    const Rational highest = sum + (ratio(domain[domain.size() - 1], domain.notation.denominator) * blanks);
    const bool over = lowest > wanted(grid.magic_sum.most);
    if (blanks == 0 || !(over || (domain.finite() && highest < wanted(grid.magic_sum.least)))) return;
    const std::string found = grid.spelled(sum);
    const std::string missed = grid.spelled(wanted(over ? grid.magic_sum.most : grid.magic_sum.least));
    const Diagnostic label = rule.groups.label(group);
    grid.report({fault_kind(rule.groups, group, "sums"),
                 over ? tell("sum-too-high",
                             "{group} sums to {found} so far, and once it is full to at least {least}, not {wanted}",
                             label, found, grid.spelled(lowest), missed)
                      : tell("sum-too-low",
                             "{group} sums to {found} so far, and once it is full to at most {most}, not {wanted}",
                             label, found, grid.spelled(highest), missed),
                 grid.cells, found, missed});
  });
}

void check_magic(const Sum& rule, Inspection& grid) {
  grid.each_full(rule.groups, [&](int group) {
    const Rational sum = grid.sum_of_powers(1);
    const Rational share = grid.magic_sum.value * share_of(rule, grid.cells.size());
    if (sum == share) return;
    const std::string found = grid.spelled(sum);
    const std::string wanted = grid.spelled(share);
    grid.report({fault_kind(rule.groups, group, "sums"), wrong_sum(rule.groups.label(group), found, wanted), grid.cells,
                 found, wanted});
  });
}

}  // namespace

Sum Sum::parse(const TypedRule& typed) {
  constexpr int kHighestPower = 64;
  const RuleSpec& spec = typed.spec;
  if (spec.power < 1 || spec.power > kHighestPower)
    throw BadInput(tell("power-out-of-range", "it runs from 1 to {most}", kHighestPower).about("power"));
  const bool plain = spec.power == 1 && spec.coefficients.empty() && spec.modulo.empty();
  const bool magic = typed.in_magic_family && plain && spec.totals.empty();
  return {typed.groups, spec.power, typed.totals(magic), magic};
}

void Sum::check(Inspection& grid) const {
  const auto wording = [&](const Diagnostic& group, const std::string& found, const std::string& wanted) {
    if (power == 1) return wrong_sum(group, found, wanted);
    return tell("wrong-sum-of-powers", "{group}, with each value to the power {power}, sums to {found}, not {wanted}",
                group, power, found, wanted);
  };
  if (magic && !grid.magic_sum.holds) check_magic(*this, grid);
  if (!magic) grid.compare_totals(groups, totals, "sums", [&] { return grid.sum_of_powers(power); }, wording);
  if (grid.partial && power == 1) check_reach(*this, grid);
}

void Sum::define(Definition& definition) const {
  std::vector<Measure> own;
  for (int i = 0; i < groups.size; ++i)
    (magic ? definition.magic : own).push_back({groups[i], power, share_of(*this, groups[i].size())});
  definition.add_totals(own, totals);
}

std::string Sum::digest_text() const {
  return fmt::format("sum {} {} {}{}", power, magic, per_cells, digest_of(totals));
}

Diagnostic Sum::demand(const Subject& subject) const {
  if (magic) {
    const Rational share = share_of(*this, groups[subject.group].size());
    const Diagnostic sum =
        subject.sum_is_shown ? tell("sum-shown", "the sum that is shown") : tell("magic-sum", "the magic sum");
    if (share == 1) return tell("must-add-up", "{groups} must add up to {total}", subject.groups, sum);
    return tell("must-add-up-to-share", "{groups} must add up to {share} of {total}", subject.groups, share.get_str(),
                sum);
  }
  const Diagnostic total = totals.empty() ? tell("same-total", "the same total")
                                          : verbatim(subject.number(*stated_total(totals, subject.group)));
  if (power == 1) return tell("must-add-up", "{groups} must add up to {total}", subject.groups, total);
  if (power == 2)
    return tell("squares-must-add-up", "{groups} must add up to {total}, once each number is squared", subject.groups,
                total);
  return tell("powers-must-add-up", "{groups} must add up to {total}, with each number to the power {power}",
              subject.groups, total, power);
}

}  // namespace luoshu::model
