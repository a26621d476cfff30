// One sweep of belief propagation over constraints that each want exactly one of their candidates.
//
// A block is 16 constraints of one family, a lane each, whatever the vector width. Its slots stand in rows:
//
//   row 0   first candidate of constraint 0, 1, ..., 15
//   row 1   second candidate ...             (a constraint that is short has empty slots, whose odds are 0)
#pragma once

#include "base/vectors.hpp"

namespace luoshu::engines::beliefs {

inline constexpr int kBlockWidth = 16;

struct Beliefs {
  std::vector<int> block_ends;  // in slots; the cells' blocks come first
  std::size_t cell_blocks = 0;
  // By slot. A candidate's odds are its prior times its messages, and pass from each of its slots to the next.
  std::vector<std::int32_t> sources;
  std::vector<float> odds, messages;
  std::vector<float> priors;   // for the cells' slots
  std::vector<float> weights;  // by constraint: they rise while it stays unsatisfied
  float least_message = 0;
  std::vector<float> scratch;  // twice the largest block
};

// Priors are the odds to the power `gamma`. Returns the sum, over the cells, of the chance of their best candidates.
float sweep(Vectors vectors, Beliefs& beliefs, float gamma);

}  // namespace luoshu::engines::beliefs
