// Designs: squares by a named construction, and the same randomised.
#pragma once

#include "exec/session.hpp"
#include "model/puzzle.hpp"

namespace luoshu::making {

// The squares of one design, or with `Options::subjects`, each factor's one grid.
using Design = std::vector<Grid>;

// Whether the options ask for one, rather than for any solution.
bool asks_for_design(const Options& options);

// By the options' method. It is checked, from its definition.
Design make_design(const model::Puzzle& puzzle, const Options& options);

// Passes on randomised designs until the options' limit, or until `take` returns false.
void sample_designs(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session,
                    const std::function<bool(const Design&)>& take);

}  // namespace luoshu::making
