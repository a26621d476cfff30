// A puzzle as clauses: one value in each cell, each value at most once in a distinct group, or exactly once if the
// group is full, and sums through adders. Only candidates get a variable.
#pragma once

#include "analysis/candidates.hpp"
#include "analysis/clauses.hpp"

namespace luoshu::analysis {

inline constexpr Features kClausal{Feature::sums,    Feature::weights,        Feature::ranges,
                                   Feature::budget,  Feature::distinct,       Feature::increasing,
                                   Feature::equal,   Feature::distinct_pairs, Feature::relations,
                                   Feature::repeats, Feature::listed_twice};

struct Cnf : ClauseList {
  struct Meaning {
    Cell cell = 0;
    Value value = 0;
  };
  // Of variables 1, 2, ... Any others are helpers.
  std::vector<Meaning> meanings;
};

// Why the puzzle cannot be encoded; empty if it can.
Diagnostic cnf_refusal(const Problem& problem);

Cnf encode(const Problem& problem, const Candidates& left);

}  // namespace luoshu::analysis
