// The search for 9×9 Sudoku, on digits alone.
#pragma once

#include "base/vectors.hpp"
#include "engines/engine.hpp"
#include "engines/lanes/digits.hpp"

namespace luoshu::engines::lanes {

// Gives each puzzle a lane of its own. `take` gets a puzzle's number with each of its solutions, and returns false if
// it wants no more of that one. A puzzle's solutions come in an order that depends on nothing else. It spends a node
// for each sweep of all the lanes, and returns false if the budget ended it.
using TakeSolution = std::function<bool(std::size_t puzzle, const Digits& solution)>;
bool search_each(Vectors vectors, std::span<const Digits> puzzles, Effort& effort, const TakeSolution& take);

// Shares one puzzle's subtrees among the lanes, so its solutions come in any order. `take` may be empty. It spends a
// node for each sweep of each lane, and returns the number of solutions that it found.
std::uint64_t search_all(Vectors vectors, const Digits& puzzle, Effort& effort, const TakeSolution& take);

// The digits that are left for one cell without any guess, as bits; none if there is no solution.
unsigned digits_left(Vectors vectors, const Digits& puzzle, int cell);

}  // namespace luoshu::engines::lanes
