// The conjugacy classes of a group that is too large to list, such as Sudoku's 3,359,232 rearrangements.
//
// Conjugate rearrangements keep equally many solutions, so Burnside's lemma needs only one of each class.
#pragma once

#include "analysis/symmetry.hpp"

namespace luoshu::analysis {

struct ConjugacyClass {
  model::Permutation member;
  Rational share;  // of the whole group
};

// The identity first. Throws OutOfReach if there are too many.
std::vector<ConjugacyClass> conjugacy_classes(const RuleGraph& rules, int cells);

}  // namespace luoshu::analysis
