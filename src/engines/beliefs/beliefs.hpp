// Completes Latin squares and Sudoku by belief propagation, and nearly empty ones by matchings. It only finds.
#pragma once

#include "analysis/latin_form.hpp"
#include "base/vectors.hpp"
#include "engines/descriptor.hpp"

namespace luoshu::engines::beliefs {

Descriptor descriptor();

// For an exact cover. What it finds does not depend on `vectors`.
std::unique_ptr<Finder> believer(SharedProblem problem, std::uint64_t seed, Vectors vectors = best_vectors());

// For a plain form.
std::unique_ptr<Finder> row_matcher(SharedProblem problem, analysis::LatinForm form, std::uint64_t seed);

}  // namespace luoshu::engines::beliefs
