// Counts one puzzle again and again with more and more pruning, to show what each kind saves. The
// ablations are settings of the real engines.
#pragma once

#include "verbs/count.hpp"

namespace luoshu::verbs {

struct Ablation {
  Diagnostic name;
  std::optional<Integer> count;  // absent if it ran out of time or room
  std::uint64_t nodes = 0;
  double seconds = 0;
};

// Throws RunFailed if two ablations disagree.
std::vector<Ablation> run_ablations(const model::Puzzle& puzzle, const Session& session,
                                    std::chrono::duration<double> limit);

}  // namespace luoshu::verbs
