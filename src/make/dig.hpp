// From a solution to a puzzle that has no other.
#pragma once

#include "base/random.hpp"
#include "reason/deduction.hpp"

namespace luoshu::making {

struct Posed {
  model::Solution answer;
  std::vector<bool> given;
  Difficulty difficulty = Difficulty::easy;

  [[nodiscard]] int clues() const;
  // With blanks.
  [[nodiscard]] model::Solution start() const;
};

class Digger {
 public:
  explicit Digger(const model::Puzzle& puzzle) : problem_(puzzle), reasoner_(problem_) {}

  // Empties cells in random order, down to `fewest` clues, for as long as that difficulty suffices.
  [[nodiscard]] Posed dig(model::Solution answer, Difficulty most, int fewest, Random& random) const;
  // The least difficulty that proves the solution unique, if one up to `most` does.
  [[nodiscard]] std::optional<Difficulty> grade(const Posed& posed, Difficulty most) const;
  // Those that the puzzle itself does not give.
  [[nodiscard]] model::Cells open_cells() const;

 private:
  analysis::Problem problem_;
  reason::Reasoner reasoner_;
};

}  // namespace luoshu::making
