// Frozen: how release 1 named the terms of a count, and joined their units.
#pragma once

#include <luoshu/options.hpp>

#include "engines/plan.hpp"

namespace luoshu::plan::v1 {

// Marks Plans that are opened `as_one`.
inline constexpr const char* kSummed = "version-1-sum";

// The Plans behind a version 1 journal's `method`. Whoever opens them must check that journal's digest.
engines::Plans rederive(const model::Puzzle& puzzle, UpTo up_to, std::string_view methods);

// The terms' units one after another, each already times its weight over their common denominator.
std::unique_ptr<engines::Counter> as_one(std::vector<std::unique_ptr<engines::Counter>> counters,
                                         std::vector<Rational> weights);

}  // namespace luoshu::plan::v1
