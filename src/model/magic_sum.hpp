// Which magic sum a grid is held to.
#pragma once

#include "model/puzzle.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

// The magic sum, if the values decide it: where every value is used, and the first magic groups cover the cells evenly.
std::optional<Rational> usual_magic_sum(const Puzzle& puzzle);

// Sets `grid.magic_sum`, and reports a sum that is outside the puzzle's range.
void settle_magic_sum(const Puzzle& puzzle, Inspection& grid);

// The sum that most of the grid's first full groups show.
Rational shown_magic_sum(const Puzzle& puzzle, Inspection& grid);

}  // namespace luoshu::model
