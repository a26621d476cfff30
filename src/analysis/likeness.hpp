// Knows a family of puzzles by its equations, however they were stated.
#pragma once

#include "analysis/problem.hpp"
#include "model/families.hpp"

namespace luoshu::analysis {

// Whether it has no givens, and just the sums that this family has with the same values and magic sum.
bool is_like(const Problem& problem, std::string_view family, const std::vector<std::string>& extras = {});

// Its values are evenly spaced, and each is used once.
inline bool is_normal(const Problem& problem) {
  return problem.uses_every_value() && problem.domain().all_different() && problem.domain().evenly_spaced();
}

}  // namespace luoshu::analysis
