// Short proofs that a puzzle has no solution, in words that point at the place.
#pragma once

#include "analysis/lattice.hpp"

namespace luoshu::reason {

using namespace analysis;

// From the givens and single rules, then from all the linear rules together. Nothing proves nothing.
// It takes any features, since leaving a rule out can only lose a proof.
std::optional<Diagnostic> find_obstacle(const Problem& problem);

// Only the second part, given what `eliminate` returned.
std::optional<Diagnostic> linear_obstacle(const Problem& problem, const std::optional<Lattice>& lattice);

}  // namespace luoshu::reason
