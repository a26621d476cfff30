#include "model/rules/different_sums.hpp"

#include <map>

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

DifferentSums DifferentSums::parse(const TypedRule& typed) { return {typed.groups}; }

void DifferentSums::check(Inspection& grid) const {
  std::map<Wide, int> first_with;
  grid.each_full(groups, [&](int group) {
    const int first = first_with.emplace(grid.plain_sum(), group).first->second;
    if (first == group) return;
    grid.report({"different sums",
                 tell("same-sum-twice", "{first} and {second} both sum to {sum}", groups.label(first),
                      groups.label(group), grid.spelled(grid.sum_of_powers(1))),
                 grid.cells});
  });
}

void DifferentSums::define(Definition& definition) const {
  for (int j = 0; j < groups.size; ++j) {
    for (int i = 0; i < j; ++i) {
      const Measure a{groups[i]};
      const Measure b{groups[j]};
      definition.tests[std::max(a.last(), b.last())].emplace_back(
          [=](const Solution& values) { return a.plain_sum(values) != b.plain_sum(values); });
    }
  }
}

std::string DifferentSums::digest_text() const { return "different-sums"; }

Diagnostic DifferentSums::demand(const Subject& subject) const {
  return tell("must-have-different-sums", "{groups} must add up to a different total", subject.groups);
}

}  // namespace luoshu::model
