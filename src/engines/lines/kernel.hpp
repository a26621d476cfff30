// The inner loops of the line method, on sets of values alone.
#pragma once

#include "base/vectors.hpp"
#include "engines/engine.hpp"
#include "engines/lines/frames.hpp"

namespace luoshu::engines::lines {

// Takes frames, a batch at a time. Returns false to stop.
using FrameVisitor = std::function<bool(std::span<const Frame>)>;

// The number of frames, with those that are also transposed counted twice. If there is a visitor, it
// gets the frames instead.
std::uint64_t find_frames(Vectors vectors, const Task& task, Effort& effort, const FrameVisitor& visitor);

// By rank, the number of frames with that value at such a place, counted in the same way. The task has diagonals.
Histogram frames_by_value(Vectors vectors, const Task& task, Place place, Effort& effort);

}  // namespace luoshu::engines::lines
