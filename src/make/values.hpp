// The values of what is made.
#pragma once

#include "model/families.hpp"

namespace luoshu::making {

// A Latin square that is made or drawn holds every value in each row. Throws BadInput if there are more.
void require_all_values_used(const model::Puzzle& puzzle, std::string_view option = "values");

// A construction's square, whose values count from 0, in the puzzle's values.
Grid with_values(const model::Puzzle& puzzle, model::Square square);

// A solution of the puzzle as it is shown: in its treatments, if one of those is listed twice.
Grid in_treatments(Grid grid, const model::Puzzle& puzzle);

}  // namespace luoshu::making
