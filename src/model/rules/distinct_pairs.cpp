#include "model/rules/distinct_pairs.hpp"

#include <luoshu/error.hpp>
#include <map>

#include "model/rules/definition.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

DistinctPairs DistinctPairs::parse(const TypedRule& typed) {
  for (int group = 0; group < typed.groups.size; ++group) {
    if (typed.groups[group].size() == 2) continue;
    throw BadInput(tell("not-a-pair", "each must be a pair, but {group} has {cells#cell}", typed.groups.label(group),
                        typed.groups[group].size())
                       .about("groups"));
  }
  return {typed.groups};
}

void DistinctPairs::check(Inspection& grid) const {
  std::map<std::pair<Value, Value>, int> first_with;
  const Cells& pair = grid.cells;
  grid.each_full(groups, [&](int group) {
    const int first = first_with.emplace(std::pair(grid.at(pair[0]), grid.at(pair[1])), group).first->second;
    if (first == group) return;
    grid.report({"pairs",
                 tell("pair-twice", "the pair {left} {right} occurs twice: in {first} and in {second}",
                      grid.spelled(pair[0]), grid.spelled(pair[1]), groups.label(first), groups.label(group)),
                 {groups[first][0], groups[first][1], pair[0], pair[1]}});
  });
}

void DistinctPairs::define(Definition& definition) const {
  for (int j = 0; j < groups.size; ++j) {
    poll_for_stop();
    for (int i = 0; i < j; ++i) {
      const Cells a = groups[i];
      const Cells b = groups[j];
      definition.tests[std::max({a[0], a[1], b[0], b[1]})].emplace_back(
          [=](const Solution& values) { return values[a[0]] != values[b[0]] || values[a[1]] != values[b[1]]; });
    }
  }
}

std::string DistinctPairs::digest_text() const { return "distinct-pairs"; }

Diagnostic DistinctPairs::demand(const Subject& subject) const {
  return tell("must-be-different-pairs", "{groups} must make a different ordered pair", subject.groups);
}

}  // namespace luoshu::model
