#include "model/rules/equal.hpp"

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

void Equal::check(Inspection& grid) const {
  grid.each_full(groups, [&](int group) {
    const auto change =
        std::ranges::adjacent_find(grid.cells, [&](Cell a, Cell b) { return grid.at(a) != grid.at(b); });
    if (change == grid.cells.end()) return;
    grid.report({"equal cells",
                 tell("not-equal", "{group} should be equal, but holds {first} and {second}", groups.label(group),
                      grid.spelled(change[0]), grid.spelled(change[1])),
                 grid.cells});
  });
}

void Equal::define(Definition& definition) const {
  definition.add_pairs(groups, [](Value a, Value b) { return a == b; });
}

std::string Equal::digest_text() const { return "equal"; }

Diagnostic Equal::demand(const Subject& subject) const {
  return tell("must-be-equal", "{groups} must hold the same", subject.groups);
}

}  // namespace luoshu::model
