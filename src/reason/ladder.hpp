// Reasoning as a person does it. One ladder of techniques grades puzzles, gives hints, writes steps and drives posing.
#pragma once

#include <luoshu/options.hpp>

#include "base/random.hpp"
#include "reason/deduction.hpp"
#include "reason/structure.hpp"

namespace luoshu::reason {

struct Rating {
  bool solved = false;
  Difficulty difficulty = Difficulty::easy;  // of the hardest technique that it used
  Technique hardest = Technique::none;
};

// It keeps room for its work between calls, so each thread needs its own. Throughout, `start` has blanks, and `answer`
// is a solution that agrees with it.
class Ladder {
 public:
  // The structure must outlive it. Its clues may change between calls.
  static std::unique_ptr<Ladder> over(const Structure& rules);
  virtual ~Ladder() = default;

  // Reasons with the techniques up to that grade, where `expert` does not nest. With a `goal`, filling those cells
  // counts as solving.
  virtual Rating rate(const model::Solution& start, const model::Solution& answer, Difficulty most,
                      const Cells& goal = {}) = 0;
  // What that left blank.
  [[nodiscard]] virtual const model::Solution& reached() const = 0;

  // The steps to the answer, or with `only_next`, to one more entry. `is_unique` is asked only if the techniques run
  // out. It then supposes, or if there are several solutions, guesses.
  virtual std::vector<Deduction> steps(const model::Solution& start, const model::Solution& answer,
                                       const std::function<bool()>& is_unique, bool only_next) = 0;

  // By filling cells at random and backtracking. Nothing if it has not found one after so many tries.
  virtual std::optional<model::Solution> random_solution(const model::Solution& start, Random& random, int tries) = 0;
};

}  // namespace luoshu::reason
