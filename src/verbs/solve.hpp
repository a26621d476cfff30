// Finds one solution, or two to show that it is not unique.
#pragma once

#include "reason/unbounded.hpp"
#include "verbs/find.hpp"

namespace luoshu::verbs {

// Like the one in `analysis`, but it searches for an example if that found none, and never leaves in
// doubt whether an infinite family is empty.
reason::Unbounded solve_unbounded(const model::Puzzle& puzzle, Session& session);

inline Diagnostic no_solution(const Diagnostic& reason) { return tell("no-solution", "no solution: {reason}", reason); }

// "exactly one solution", "a family of 3 parameters"
Diagnostic describe(const reason::Unbounded& found);

struct Outcome {
  std::optional<Grid> grid;  // it has passed the checker
  bool several = false;      // asked to be unique, and it is not
  Diagnostic reason;         // why there is no grid
  Diagnostic remark;
  Engine engine = plan::descriptor_of(Engine::automatic).engine;
  std::string value;  // this and the next as in `Answer`
  Diagnostic bound;
};

// For a puzzle with an objective. At the time limit, it returns the best so far.
Outcome optimise(const model::Puzzle& puzzle, Session& session, bool alone);

// Honours `least`, `unique`, `up_to`, `engine` and `seed`. With `alone` off, other threads are using
// the session, so it works on the calling thread only.
Outcome solve(const model::Puzzle& puzzle, Session& session, bool alone);

}  // namespace luoshu::verbs
