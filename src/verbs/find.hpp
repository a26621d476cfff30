// Looks for a few solutions, by several methods in turn.
#pragma once

#include "exec/session.hpp"
#include "plan/catalogue.hpp"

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

inline Diagnostic search_found_none() { return tell("search-found-none", "a complete search found none"); }

}  // namespace luoshu::verbs
