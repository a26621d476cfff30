// Which magic sum a grid is held to.
#pragma once

#include "model/puzzle.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

// The magic sum, if the values decide it: where every value is used, and the first magic groups cover the cells evenly.
std::optional<Rational> usual_magic_sum(const Puzzle& puzzle);

// The puzzle as a sheet poses it: with the magic sum and any common product of this solution. Nothing if that adds
// nothing.
std::optional<Puzzle> with_totals_shown(const Puzzle& puzzle, const Grid& answer);

// Sets `grid.magic_sum`, and reports a sum that is outside the puzzle's range.
void settle_magic_sum(const Puzzle& puzzle, Inspection& grid);

// The sum that most of the grid's first full groups show.
Rational shown_magic_sum(const Puzzle& puzzle, Inspection& grid);

}  // namespace luoshu::model
