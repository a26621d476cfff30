// Frozen: a version 1 journal names its method but does not hold its split, so this repeats release 1's choice of a
// search. Never tune it.
//
// It shares with the live engine only exact deductions: elimination, symmetry, the tests of a schedule and propagation.
// Before you make one of those prune more, copy it here as it is. The fixtures fail until you do.
#pragma once

#include "engines/plan.hpp"

namespace luoshu::engines::search::v1 {

std::optional<Plan> rederive(const SharedProblem& whole, std::string_view method);

}  // namespace luoshu::engines::search::v1
