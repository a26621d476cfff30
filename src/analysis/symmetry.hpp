// Rearrangements of cells that keep the givens and the rules.
//
// There are two groups. The shape's turns and reflections (8 for a square) define `UpTo::symmetry`. The rules' own
// group is often larger (32 for a magic square of order 4). It defines `UpTo::rearrangement`, and also saves work.
#pragma once

#include "analysis/graph.hpp"
#include "analysis/problem.hpp"
#include "analysis/rule_forms.hpp"

#include <luoshu/options.hpp>

namespace luoshu::analysis {

// When all values differ, no rearrangement keeps a solution, and these inequalities leave exactly one
// of every `order` solutions (Puget, "Breaking symmetries in all different problems", 2005).
struct SymmetryBreak {
  std::vector<CellPair> less;
  Integer order = 1;
};

// The rules as written and the givens, as a graph whose first vertices are the cells.
class RuleGraph {
 public:
  explicit RuleGraph(const Puzzle& puzzle, Rules reading = Rules::as_written);

  // The solution kept is the least when its cells are read in the order of `base`.
  [[nodiscard]] SymmetryBreak break_along(const Cells& base) const;
  [[nodiscard]] Integer order() const;
  [[nodiscard]] std::vector<model::Permutation> generators() const;
  [[nodiscard]] const ColouredGraph& graph() const { return graph_; }

 private:
  ColouredGraph graph_;
  int cells_;
};

// Whether solutions are one when a group of rearrangements of the cells maps one to the other.
inline bool is_by_group(UpTo up_to) { return up_to == UpTo::symmetry || up_to == UpTo::rearrangement; }

// These throw BadInput. A free shape's own turns must keep its rules, and `UpTo::symmetry` needs them.
void require_turns_keep_rules(const Puzzle& puzzle);
void require_group(const Puzzle& puzzle, UpTo up_to);

// That group, the identity first.
std::vector<model::Permutation> symmetry_group(const Puzzle& puzzle, UpTo up_to, Rules reading = Rules::as_meant);
// The same group, leaving the least of each class in list order. It never lists all the rearrangements.
SymmetryBreak break_symmetry(const Puzzle& puzzle, UpTo up_to, Rules reading = Rules::as_meant);

// The puzzle whose solutions are those that `symmetry` leaves as they are.
Puzzle fixed_by(Puzzle puzzle, const model::Permutation& symmetry);

bool least_of_class(std::span<const Value> solution, const std::vector<model::Permutation>& group);

}  // namespace luoshu::analysis
