// Symmetries that rearrange the cells and rename the values together. They define `UpTo::equivalence`, and save work in
// a plain count.
#pragma once

#include "analysis/symmetry.hpp"

namespace luoshu::analysis {

// Whether its rules only ask which values are the same.
bool may_rename(const Problem& problem);

// `up_to`, except that where rules do arithmetic, equivalence is just rearrangement. Throws BadInput where it cannot
// tell what equivalence would mean.
UpTo as_it_applies(UpTo up_to, const Puzzle& puzzle);

// Some cells filled in, on behalf of all the equivalent ways to fill them.
struct Start {
  Solution cells;
  Integer ways = 1;
};

class Equivalence {
 public:
  // With `keeps_givens`, no symmetry may exchange a given with another cell. The problem must outlive it.
  Equivalence(const Problem& problem, bool keeps_givens);

  // The same exactly for equivalent grids, which may have blanks.
  [[nodiscard]] std::string form_of(std::span<const Value> cells) const;

  // One start of each class with these cells filled too, where they rise the least in list order. It leaves out those
  // with a value twice in a group. Nothing if there would be over `most` on the way.
  [[nodiscard]] std::optional<std::vector<Start>> extended(std::vector<Start> starts, const Cells& cells,
                                                           std::size_t most) const;

 private:
  const Problem& problem_;
  ColouredGraph graph_;
  int first_value_;  // as a vertex
};

}  // namespace luoshu::analysis
