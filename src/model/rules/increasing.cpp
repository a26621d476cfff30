#include "model/rules/increasing.hpp"

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

Increasing Increasing::parse(const TypedRule& typed) { return {typed.groups}; }

void Increasing::check(Inspection& grid) const {
  grid.each_as_filled(groups, [&](int group) {
    const auto fall = std::ranges::adjacent_find(grid.cells, [&](Cell a, Cell b) { return grid.at(a) >= grid.at(b); });
    if (fall == grid.cells.end()) return;
    grid.report({"order",
                 tell("does-not-rise", "{group} does not rise from {first} to {second}", groups.label(group),
                      grid.spelled(fall[0]), grid.spelled(fall[1])),
                 grid.cells});
  });
}

void Increasing::define(Definition& definition) const {
  definition.add_pairs(groups, [](Value a, Value b) { return a < b; });
}

std::string Increasing::digest_text() const { return "increasing"; }

Diagnostic Increasing::demand(const Subject& subject) const {
  return tell("must-rise", "{groups} must rise from its first cell to its last", subject.groups);
}

}  // namespace luoshu::model
