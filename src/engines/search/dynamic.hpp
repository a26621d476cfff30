// Search that decides where to go next from what is left: it narrows every cell's values by the rules,
// then branches on the cell with the fewest. A node costs far more than a scheduled one, but it wins
// where givens are scattered, where groups must be distinct, and on grids too large to schedule.
#pragma once

#include "engines/tree.hpp"

namespace luoshu::engines::search {

inline constexpr int kMostDynamicValues = 1024;
inline constexpr int kMostDynamicCells = 4096;

// A choice is its cell times kMostDynamicValues, plus the index of its value. Any path will do for any such tree.
std::shared_ptr<const CellTree> dynamic_tree(SharedProblem problem, const std::vector<analysis::CellPair>& more_less,
                                             int leading);

// Random values, restarts, and first the cells whose rules failed most (Boussemart et al., 2004).
std::unique_ptr<Finder> restarting_finder(SharedProblem problem, std::uint64_t seed);

}  // namespace luoshu::engines::search
