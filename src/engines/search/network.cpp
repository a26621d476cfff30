#include "engines/search/network.hpp"

#include "base/stop.hpp"

namespace luoshu::engines::search {

Network::Network(SharedProblem source, const std::vector<analysis::CellPair>& more_less)
    : problem(std::move(source)),
      values(static_cast<int>(problem->domain().size())),
      equations(problem->linear_system()),
      less(problem->less),
      peers(problem->cells()),
      rules_at(problem->cells()),
      constraint_groups_at(problem->cells()) {
  const model::Domain& domain = problem->domain();
  for (int i = 0; i < values; ++i) offsets.push_back(problem->offset(domain[i]));
  for (Cell cell = 0; problem->budget && cell < problem->cells(); ++cell) {
    for (int i = 0; i < values; ++i) costs.push_back(problem->budget->cost(cell, domain[i]));
  }
  less.insert(less.end(), more_less.begin(), more_less.end());

  std::vector<std::vector<const Cells*>> groups_at(problem->cells());
  for (const Cells& cells : problem->distinct) {
    for (const Cell cell : cells) groups_at[cell].push_back(&cells);
    if (std::ssize(cells) != values) continue;
    for (const Cell cell : cells) rules_at[cell].push_back(static_cast<int>(full_groups.size()));
    full_groups.push_back(cells);
  }
  Cells last_seen_from(problem->cells(), -1);
  for (Cell cell = 0; cell < problem->cells() && !domain.all_different(); ++cell) {
    poll_for_stop();
    last_seen_from[cell] = cell;
    if (!groups_at[cell].empty()) peers[cell].reserve(groups_at[cell].size() * groups_at[cell][0]->size());
    for (const Cells* cells : groups_at[cell]) {
      for (const Cell peer : *cells) {
        if (std::exchange(last_seen_from[peer], cell) != cell) peers[cell].push_back(peer);
      }
    }
  }
  if (domain.all_different() && values == problem->cells()) {
    Cells& all = full_groups.emplace_back(values);
    std::iota(all.begin(), all.end(), 0);
  }
  for (std::size_t i = 0; i < equations.size(); ++i) {
    for (const analysis::Term& term : equations[i].terms)
      rules_at[term.cell].push_back(static_cast<int>(full_groups.size() + i));
  }
  for (int index = 0; index < std::ssize(problem->constraints); ++index) {
    const std::vector<Cells>& groups = problem->constraints[index]->groups;
    for (int group = 0; group < std::ssize(groups); ++group) {
      for (const Cell cell : groups[group]) constraint_groups_at[cell].emplace_back(index, group);
    }
  }
}

}  // namespace luoshu::engines::search
