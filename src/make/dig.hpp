// From a solution to a puzzle that has no other.
#pragma once

#include "reason/ladder.hpp"

namespace luoshu::making {

// What is asked of one puzzle.
struct Aim {
  Difficulty most = Difficulty::medium;
  std::optional<int> givens;  // exactly so many
  bool symmetric = false;
  std::string operations;  // that cages may have, from + - * /
};

struct Posed {
  model::Solution answer;
  model::Solution start;  // with blanks
  model::Clues clues;
  Difficulty difficulty = Difficulty::easy;

  [[nodiscard]] int givens() const { return static_cast<int>(std::ssize(start) - std::ranges::count(start, kBlank)); }
};

// The cells that the puzzle itself does not give, alone or in the pairs that a half turn swaps. Throws BadInput if the
// shape has no half turn.
std::vector<model::Cells> removable_cells(const model::Puzzle& puzzle, bool symmetric);

// Judges the puzzles that have one answer, as a sheet would show them. Each thread needs its own.
class Digger {
 public:
  // The puzzle must outlive it.
  Digger(const model::Puzzle& puzzle, model::Solution answer);
  Digger(const Digger&) = delete;
  Digger& operator=(const Digger&) = delete;

  void set_clues(model::Clues clues);
  // Empties cells in random order, for as long as the aim's grade suffices.
  void dig(const Aim& aim, Random& random);
  // Whether the techniques up to that grade solve `posed`, and if they do, sets its difficulty.
  bool grade(Difficulty most);
  // What the last attempt left blank.
  [[nodiscard]] const model::Solution& reached() const { return ladder_->reached(); }

  const model::Puzzle& puzzle;
  Posed posed;

 private:
  [[nodiscard]] bool is_unique_without_totals(const model::Cells& goal) const;

  std::optional<model::Puzzle> shown_;
  reason::Structure structure_;
  std::unique_ptr<reason::Ladder> ladder_;
};

}  // namespace luoshu::making
