#include "model/rules/distinct.hpp"

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

Distinct Distinct::parse(const TypedRule& typed) { return {typed.groups}; }

void Distinct::check(Inspection& grid) const {
  Solution& values = grid.scratch;
  grid.each_as_filled(groups, [&](int group) {
    values.clear();
    for (const Cell cell : grid.cells) values.push_back(grid.at(cell));
    std::ranges::sort(values);
    const auto twice = std::ranges::adjacent_find(values);
    if (twice == values.end()) return;
    grid.report(
        {fault_kind(groups, group, "repeats"),
         tell("value-twice", "{group} holds {value} more than once", groups.label(group), grid.notation.spell(*twice)),
         grid.cells});
  });
}

void Distinct::define(Definition& definition) const {
  definition.add_pairs(groups, [](Value a, Value b) { return a != b; });
}

std::string Distinct::digest_text() const { return "distinct"; }

Diagnostic Distinct::demand(const Subject& subject) const {
  return subject.notation.symbols.empty()
             ? tell("must-have-no-number-twice", "{groups} must have no number twice", subject.groups)
             : tell("must-have-no-symbol-twice", "{groups} must have no symbol twice", subject.groups);
}

}  // namespace luoshu::model
