// 9×9 Sudoku, with one search in each lane of a vector.
//
// The fastest solvers spread one grid over a vector, and spend much of their time moving bits between its lanes. Here a
// lane holds a whole search, so propagation needs only shifts and logic, and serves 16 searches at once. They are 16
// puzzles of a stream, or 16 subtrees of one puzzle.
#pragma once

#include "base/vectors.hpp"
#include "engines/descriptor.hpp"

namespace luoshu::engines::lanes {

Descriptor descriptor(Vectors vectors = best_vectors());

}  // namespace luoshu::engines::lanes
