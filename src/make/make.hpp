// Makes solutions and puzzles, where any will do.
#pragma once

#include <luoshu/spec.hpp>

#include "exec/session.hpp"
#include "make/values.hpp"

namespace luoshu::making {

// A solution by the family's usual construction, if there is one and the checker passes it.
std::optional<Grid> construct(const model::Puzzle& puzzle);

// By the options' method, or else by construction, or else by a short search.
std::vector<Grid> make(const model::Puzzle& puzzle, exec::Session& session);

// Passes on random solutions until the options' limit, or until `take` returns false.
Uniformity sample(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session,
                  const std::function<bool(const Grid&)>& take);

// One solution by randomised search, with no promise about its distribution.
model::Solution find_at_random(const model::Puzzle& puzzle, std::uint64_t seed, Engine engine);

}  // namespace luoshu::making
