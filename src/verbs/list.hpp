// Streams solutions, in bounded memory and in the same order on any number of threads.
#pragma once

#include "exec/session.hpp"

namespace luoshu::verbs {

using engines::Effort;
using exec::Session;

// Hands over what was prepared. These run one at a time, in order. Returns false to end the list.
using Delivery = std::function<bool()>;

// Prepares a batch of solutions, stored one after another, on any thread. The batch outlives its delivery.
using Preparation = std::function<Delivery(std::span<const Value>)>;

// The puzzle has finitely many values. Honours `up_to`, `engine`, `limit` and `unordered`. A `known` solution saves an
// unordered list the search for its first.
void list(const model::Puzzle& puzzle, const Options& options, Session& session, const Preparation& prepare,
          const model::Solution& known = {});

}  // namespace luoshu::verbs
