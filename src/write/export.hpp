// A puzzle for other solvers.
#pragma once

#include "model/puzzle.hpp"

namespace luoshu::writing {

// The rules as they are written, with none of our own analysis, so that its solver is a check on ours.
std::string to_minizinc(const model::Puzzle& puzzle, const std::function<void(const Message&)>& on_note);

// DIMACS, with the clauses that the `sat` engine uses.
std::string to_cnf(const model::Puzzle& puzzle);

}  // namespace luoshu::writing
