// The named families. Each is one row of a table, from which help and completion are made too.
#pragma once

#include <deque>

#include "model/family.hpp"

namespace luoshu::model {

// Only tests change it. Puzzles point into it, which is why it is a deque.
std::deque<Family>& families();
const Family& parse_family(std::string_view word);

// `with` words split at commas, spelled one way, and checked against the family.
Extras parse_extras(const Family& family, const std::vector<std::string>& with);

// The shape, rules and default values. Extras that are givens come from `implied_givens`.
Puzzle family_puzzle(const Family& family, Size size, const Extras& extras);
std::map<Cell, int> implied_givens(const Puzzle& puzzle);
Diagnostic known_impossible(const Puzzle& puzzle);

// Whether its family has regions, cages or signs, and it has none yet, for `generate` to invent.
bool awaits_clues(const Puzzle& puzzle);
// Throws BadInput if it lacks its regions or cages. Without them, an answer would be to another puzzle.
void require_clues(const Puzzle& puzzle);

// The size at which a figure has so many cells.
int figure_size(const Family& family, std::size_t cells);

// Throws BadInput if it has a treatment that is listed twice.
void require_values_differ(const Puzzle& puzzle);

}  // namespace luoshu::model
