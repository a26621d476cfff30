// What arithmetic says about the magic sum, where all values differ and the rows share them out.
//
// Search is slow to refute a sum that is only a little too small or too large, since every branch fails late. These
// arguments rule most such sums out at once.
#pragma once

#include "model/puzzle.hpp"

namespace luoshu::analysis {

class PossibleSums {
 public:
  // Nothing unless the puzzle has at least two rows with the magic sum, and leaves that sum open.
  static std::optional<PossibleSums> of(const model::Puzzle& puzzle);

  // Sums are over the values' denominator. These give the nearest that is not ruled out, at or beyond `from`.
  [[nodiscard]] std::optional<Wide> at_least(Wide from) const;
  [[nodiscard]] std::optional<Wide> at_most(Wide from) const;

  // The puzzle with that sum, and with only the values that could be part of it. Nothing if a given is not among them.
  [[nodiscard]] std::optional<model::Puzzle> with_sum(Wide sum) const;

 private:
  explicit PossibleSums(model::Puzzle puzzle);

  model::Puzzle puzzle_;
  std::vector<Value> values_;  // rising
  Wide least_total_ = 0;       // of as many values as there are cells
  Wide greatest_total_ = 0;
  Value step_ = 1;     // between one possible sum and the next
  Wide some_sum_ = 0;  // with the right remainder
};

}  // namespace luoshu::analysis
