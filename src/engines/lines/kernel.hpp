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

// What the sliced search is to find, and where it puts that.
struct Findings {
  // If set, it takes one square of each frame, a batch at a time, and returns false to stop.
  std::function<bool(std::span<const Ranks> squares, bool also_transposed)> visitor;
  // Otherwise, if this is set, `by_value` is filled as by `frames_by_value`.
  std::optional<Place> place;
  Histogram by_value{};
  // Otherwise this is, as by `find_frames`.
  std::uint64_t frames = 0;
};

// Several times as fast as those two, for a task with diagonals and evenly spaced values. It takes no notice of
// patterns or of which lines may be diagonals, and the order of its frames depends on the vectors. Null where those
// have one lane.
using SlicedSearch = void (*)(const Task&, Effort&, Findings&);
SlicedSearch sliced_search(Vectors vectors);

}  // namespace luoshu::engines::lines
