// A run of different puzzles, as for a sheet.
#pragma once

#include <set>

#include "exec/session.hpp"
#include "make/dig.hpp"

namespace luoshu::making {

// The puzzles of one sheet or book so far, which later ones should not repeat.
struct History {
  std::set<std::pair<model::Solution, model::Clues>> puzzles;
  std::set<model::Solution> answers;
  std::set<model::Solution> classes;  // the least of each answer's turns and flips
};

// Takes the puzzle with its clues but without its new givens. Returns false to stop.
using TakePosed = std::function<bool(const model::Puzzle&, const Posed&)>;

// As many as the session's options say. If there are fewer, it passes on those and then throws OutOfReach.
void generate(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session, History& history,
              const TakePosed& take);

}  // namespace luoshu::making
