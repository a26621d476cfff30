// Sums and differences of lines, in which most blanks cancel: "this box makes 45, and its cages 38".
#pragma once

#include "reason/structure.hpp"

namespace luoshu::reason {

// Sums, and groups that hold every value, each by its number and with its multiple.
struct Combination {
  std::vector<std::pair<int, Value>> lines, groups;
};

// What a combination says: the coefficients times their cells make `added` less `taken`. A common total that is still
// unknown counts as a cell, numbered on after the real ones.
struct ExactSum {
  std::map<Cell, Rational> coefficients;
  Rational added, taken;
};

ExactSum sum_of(const Combination& combination, const Structure& rules, const Progress& progress);

// Offers those that a person would look for and that leave few blanks, each with the sum of those blanks, until `take`
// returns true.
bool find_short_combination(const Structure& rules, const Progress& progress,
                            const std::function<bool(const Combination&, const Line&)>& take);

// A blank, or a common total, that the sums decide whatever the values are.
struct Decided {
  Cell cell = 0;  // numbered as in ExactSum
  Combination proof;
};

// By elimination. The proof is worked out only if it is wanted, and then only the plainest is returned.
std::vector<Decided> decided_by_sums(const Structure& rules, const Progress& progress, bool with_proof);

}  // namespace luoshu::reason
