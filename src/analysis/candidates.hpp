// What distinct groups and equal cells make of the givens: the values left to each cell.
#pragma once

#include "analysis/problem.hpp"

namespace luoshu::analysis {

using Candidates = std::vector<std::vector<int>>;

// Why the puzzle has other rules, or is too large; empty if it is fine.
Diagnostic candidates_refusal(const Problem& problem);

// By cell, the indices of its values, after filling in every cell that has one value left and every
// value that has one cell left. If there is no solution, some cell may have none.
Candidates candidates(const Problem& problem);

// Its only rules are groups that hold every value once, as in Latin squares and Sudoku.
bool is_exact_cover(const Problem& problem);

// Those groups, by their numbers, dealt into families that share no cell: the rows, the columns, the boxes.
std::vector<std::vector<int>> families_of_groups(const Problem& problem);

// The same as `candidates`, and then without those that lie in no perfect matching of a group or of a symbol (Regin,
// 1994).
Candidates matched_candidates(const Problem& problem);

}  // namespace luoshu::analysis
