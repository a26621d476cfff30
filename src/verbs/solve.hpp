// Finds one solution, or two to show that it is not unique.
#pragma once

#include "exec/session.hpp"
#include "plan/catalogue.hpp"
#include "reason/unbounded.hpp"

namespace luoshu::verbs {

using engines::Effort;
using exec::Session;

struct Findings {
  std::vector<model::Solution> solutions;  // all different
  bool no_others = false;                  // shown by a complete method
  Diagnostic reason;                       // if there is none
  Engine engine = Engine::automatic;       // the one that settled it
};

struct Query {
  std::size_t wanted = 1;
  Engine engine = Engine::automatic;
  std::uint64_t seed = 0;
  bool at_random = false;                // so that another seed is likely to give another solution
  std::uint64_t most_work = UINT64_MAX;  // in microseconds, roughly; then it returns what it has
  Session* threads = nullptr;            // to run methods side by side; the result is the same without
  std::optional<Wide> most_cost;         // of the puzzle's objective
};

// Complete and local methods take turns by work done, never by the clock, so one seed gives one answer.
// The puzzle has finitely many values.
Findings find_solutions(const model::Puzzle& puzzle, const Query& query);

// Like the one in `analysis`, but it searches for an example if that found none, and never leaves in
// doubt whether an infinite family is empty.
reason::Unbounded solve_unbounded(const model::Puzzle& puzzle, Session& session);

inline Diagnostic no_solution(const Diagnostic& reason) { return tell("no-solution", "no solution: {reason}", reason); }
inline Diagnostic search_found_none() { return tell("search-found-none", "a complete search found none"); }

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
