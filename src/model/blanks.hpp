// Says which cells of a grid are blank.
//
// A dot or an empty cell is surely a blank. People also write NA, None, x, -1 or 0 for one, but each of those can be a
// value too. To take a value for a blank would drop a given, and answer another puzzle than the one that was asked.
#pragma once

#include <string_view>

#include "model/domain.hpp"

namespace luoshu::model {

// NA, None or x.
bool is_doubtful_word(std::string_view token);

// `tokens` is a grid as it was written, in which only the sure blanks are blank. If it has none, the surest of its
// doubtful marks that cannot be a value becomes blank. Every other mark stays, as a value.
//
// `values` are the puzzle's. They are null where the grid is to show them, as a Latin square's does.
Grid bind(Grid tokens, const Domain* values);

}  // namespace luoshu::model
