// Poses one puzzle of a grade.
#pragma once

#include "make/dig.hpp"

namespace luoshu::making {

class Poser {
 public:
  // Both must outlive it. Without a grade, it takes medium where that is quickly found, and otherwise what comes.
  Poser(const model::Puzzle& puzzle, const Options& options, std::optional<Difficulty> grade);

  // From random answers. Throws OutOfReach if none of its attempts fits.
  [[nodiscard]] Posed pose(std::uint64_t seed) const;
  // One attempt with that answer, which for a jigsaw is only a wish. Nothing unless the puzzle fits.
  [[nodiscard]] std::optional<Posed> pose_for(const model::Solution& answer, Random& random) const;
  // The puzzle with just these givens, if it fits.
  [[nodiscard]] std::optional<Posed> judge(const model::Solution& answer, const model::Solution& start) const;

  const int attempts;

 private:
  [[nodiscard]] std::optional<Posed> attempt(const model::Solution* answer, Difficulty most, Random& random) const;
  [[nodiscard]] std::optional<model::Solution> random_answer(const model::Clues& clues, Random& random) const;
  [[nodiscard]] bool fits(const Posed& posed) const;

  const model::Puzzle& puzzle_;
  const Options& options_;
  std::optional<Difficulty> grade_;
  model::ClueKind invents_;
  Aim aim_;
};

}  // namespace luoshu::making
