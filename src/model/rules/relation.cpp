#include "model/rules/relation.hpp"

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

void Relation::check(Inspection& grid) const {
  grid.each_full(groups, [&](int group) {
    grid.scratch.clear();
    for (const Cell cell : grid.cells) grid.scratch.push_back(grid.at(cell));
    if (predicate->holds(grid.scratch, grid.notation.denominator)) return;
    std::vector<std::string> values;
    for (const Cell cell : grid.cells) values.push_back(grid.spelled(cell));
    grid.report({fault_kind(groups, group, "conditions"),
                 tell("relation-fails", "{group} fails, with {values:and}", groups.label(group), values), grid.cells});
  });
}

void Relation::define(Definition& definition) const {
  for (int group = 0; group < groups.size; ++group) {
    const Cells cells = groups[group];
    definition.tests[std::ranges::max(cells)].emplace_back(
        [cells, test = predicate, denominator = definition.denominator](const Solution& values) {
          Solution own;
          for (const Cell cell : cells) own.push_back(values[cell]);
          return test->holds(own, denominator);
        });
  }
}

}  // namespace luoshu::model
