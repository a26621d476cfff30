#include "analysis/symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

using model::Permutation;

// The label of a rule that the rearrangement does not keep; null if it keeps them all.
const Diagnostic* first_broken(const std::map<RuleForm, Diagnostic>& forms, const Permutation& rearrangement) {
  for (const auto& [form, label] : forms) {
    if (!forms.contains(form.moved(rearrangement))) return &label;
  }
  return nullptr;
}

Cells in_list_order(int cells) {
  Cells order(cells);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

}  // namespace

// Below the cells hang the rules: a vertex for each role, member, writing and rule, where there is more than one to
// tell apart. An automorphism of this graph moves the cells so that the rules stay the same.
RuleGraph::RuleGraph(const Puzzle& puzzle, Rules reading) : cells_(puzzle.cells()) {
  std::map<std::string, ColouredGraph::Colour> colours;
  const auto vertex_below = [&](int above, const std::string& kind) {
    const int vertex = graph_.add(colours.emplace(kind, colours.size() + 1).first->second);
    if (above >= 0) graph_.connect(above, vertex);
    return vertex;
  };
  const auto hang_below = [&](const auto& self, int above, const Outline& outline) -> void {
    const int vertex = vertex_below(above, "outline " + outline.kind);
    if (outline.cell >= 0) graph_.connect(vertex, outline.cell);
    for (const Outline& part : outline.parts) self(self, vertex, part);
  };
  graph_.add(0, cells_);
  for (const auto& [cell, value] : puzzle.givens) vertex_below(cell, fmt::format("given {}", value));
  for (const auto& [form, label] : rule_forms(puzzle, reading)) {
    poll_for_stop();
    if (!form.outline.kind.empty()) hang_below(hang_below, vertex_below(-1, form.kind), form.outline);
    const int rule = form.writings.size() > 1 ? vertex_below(-1, "rule " + form.kind) : -1;
    for (const RuleForm::Writing& members : form.writings) {
      const int writing = members.size() > 1 ? vertex_below(rule, form.kind) : rule;
      for (const auto& [part, cells_by_role] : members) {
        const int member = vertex_below(writing, form.kind + '/' + part);
        for (const auto& [role, cells] : cells_by_role) {
          const int holder = role.empty() ? member : vertex_below(member, "role " + role);
          for (const Cell cell : cells) graph_.connect(holder, cell);
        }
      }
    }
  }
}

SymmetryBreak RuleGraph::break_along(const Cells& base) const {
  SymmetryBreak result;
  ColouredGraph graph = graph_;
  std::vector<int> orbits = graph.automorphisms().orbits;
  for (const Cell fixed : base) {
    poll_for_stop();
    const std::size_t before = result.less.size();
    for (Cell cell = 0; cell < cells_; ++cell) {
      if (cell != fixed && orbits[cell] == orbits[fixed]) result.less.push_back({fixed, cell});
    }
    if (result.less.size() == before) continue;
    result.order *= result.less.size() - before + 1;
    graph.recolour(fixed, ~static_cast<ColouredGraph::Colour>(fixed));
    orbits = graph.automorphisms().orbits;
  }
  return result;
}

Integer RuleGraph::order() const { return break_along(in_list_order(cells_)).order; }

std::vector<Permutation> RuleGraph::generators() const {
  std::vector<Permutation> generators = graph_.automorphisms().generators;
  for (Permutation& generator : generators) generator.resize(cells_);
  return generators;
}

void require_turns_keep_rules(const Puzzle& puzzle) {
  if (!puzzle.shape.free() || puzzle.shape.turns().empty()) return;
  const auto forms = rule_forms(puzzle, Rules::as_meant);
  for (int entry = 1; const Permutation& turn : puzzle.shape.turns()) {
    if (const Diagnostic* broken = first_broken(forms, turn)) {
      throw BadInput(tell("not-a-symmetry",
                          "symmetries: entry {entry} is no symmetry, since it breaks the rule for {group}", entry,
                          *broken));
    }
    ++entry;
  }
}

void require_group(const Puzzle& puzzle, UpTo up_to) {
  if (up_to != UpTo::symmetry || !puzzle.shape.free()) return;
  if (puzzle.shape.turns().empty()) {
    throw BadInput(
        tell("symmetries-not-listed",
             "{@up_to=symmetry} means turns and reflections, so a free shape must list its own under the key "
             "`symmetries`. For every rearrangement of the cells that keeps the rules, say {@up_to=rearrangement}"));
  }
  require_turns_keep_rules(puzzle);
}

std::vector<Permutation> symmetry_group(const Puzzle& puzzle, UpTo up_to, Rules reading) {
  if (up_to == UpTo::rearrangement) {
    auto group = model::generate_group(puzzle.cells(), RuleGraph(puzzle, reading).generators());
    std::ranges::sort(group);  // so that nauty's choice of generators leaves no trace
    return group;
  }
  require_group(puzzle, up_to);
  std::vector<Permutation> group = puzzle.shape.symmetries();
  const Solution start = puzzle.start();
  std::erase_if(group, [&](const Permutation& symmetry) {
    return !std::ranges::equal(symmetry, start, {}, [&](Cell cell) { return start[cell]; });
  });
  if (group.size() == 1 || puzzle.shape.free()) return group;
  const auto forms = rule_forms(puzzle, reading);
  std::erase_if(group, [&](const Permutation& symmetry) { return first_broken(forms, symmetry) != nullptr; });
  return group;
}

SymmetryBreak break_symmetry(const Puzzle& puzzle, UpTo up_to, Rules reading) {
  if (up_to == UpTo::rearrangement) return RuleGraph(puzzle, reading).break_along(in_list_order(puzzle.cells()));
  std::vector<Permutation> group = symmetry_group(puzzle, up_to, reading);
  SymmetryBreak result{.order = group.size()};
  for (Cell fixed = 0; group.size() > 1; ++fixed) {
    std::set<Cell> orbit;
    for (const Permutation& symmetry : group) orbit.insert(symmetry[fixed]);
    orbit.erase(fixed);
    for (const Cell cell : orbit) result.less.push_back({fixed, cell});
    std::erase_if(group, [&](const Permutation& symmetry) { return symmetry[fixed] != fixed; });
  }
  return result;
}

Puzzle fixed_by(Puzzle puzzle, const Permutation& symmetry) {
  std::vector<Cells> cycles;
  std::vector<bool> seen(symmetry.size());
  for (Cell first = 0; first < std::ssize(symmetry); ++first) {
    Cells cycle;
    for (Cell cell = first; !seen[cell]; cell = symmetry[cell]) {
      seen[cell] = true;
      cycle.push_back(cell);
    }
    std::ranges::sort(cycle);
    if (cycle.size() > 1) cycles.push_back(cycle);
  }
  const std::vector labels(cycles.size(), tell("cycle", "a cycle of the symmetry"));
  if (!cycles.empty()) puzzle.rules.emplace_back(model::Equal{model::listed_groups(std::move(cycles), labels)});
  return puzzle;
}

bool least_of_class(std::span<const Value> solution, const std::vector<Permutation>& group) {
  return std::ranges::none_of(group, [&](const Permutation& symmetry) {
    std::size_t cell = 0;
    while (cell < solution.size() && solution[symmetry[cell]] == solution[cell]) ++cell;
    return cell < solution.size() && solution[symmetry[cell]] < solution[cell];
  });
}

}  // namespace luoshu::analysis
