// The rules in a normal form, in which moving the cells and comparing shows whether a rearrangement keeps them.
//
// The form does not depend on the order in which groups and cells were written. Nor does it depend on how an equation
// was scaled: a - b = 0 is the same rule as b - a = 0, and a - b = 0 modulo 3 the same as a + 2b = 0.
#pragma once

#include <map>
#include <set>

#include "analysis/problem.hpp"

namespace luoshu::analysis {

struct RuleForm {
  // One group of the rule.
  struct Member {
    std::string part;  // what sets it apart from the other groups, such as its share of a total
    std::map<std::string, Cells> cells_by_role;  // a cell's role is its coefficient, say; each list is sorted
    auto operator<=>(const Member&) const = default;
  };
  using Writing = std::set<Member>;

  std::string kind;
  std::set<Writing> writings;  // all the ways to write this one rule
  Outline outline;             // in their place, for a condition

  [[nodiscard]] RuleForm moved(const model::Permutation& rearrangement) const;
  auto operator<=>(const RuleForm&) const = default;
};

enum class Rules : std::uint8_t {
  as_written,  // quick, and enough where symmetry only saves work
  as_meant     // also with a shared total stated, where the other rules imply it
};

// Each form, with the label of a group that it came from. The givens are left out.
std::map<RuleForm, Diagnostic> rule_forms(const Puzzle& puzzle, Rules reading);

}  // namespace luoshu::analysis
