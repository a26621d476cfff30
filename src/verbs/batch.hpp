// Solves many sets of givens to one puzzle, where an engine can take them together. That spares building and analysing
// a puzzle for each, which would take several times as long as solving it.
#pragma once

#include "model/quick_check.hpp"
#include "verbs/solve.hpp"

namespace luoshu::verbs {

class Batch {
 public:
  // The outcome and the givens last only for the call.
  using Take = std::function<void(const Grid& givens, Outcome& outcome)>;

  // Null if no engine takes this puzzle in batches, or if the options ask for more than a solution or its uniqueness.
  static std::unique_ptr<Batch> for_puzzle(model::Puzzle blank, Session& session, Take take);
  Batch(model::Puzzle blank, const plan::Descriptor& engine, Session& session, Take take);

  // Whether the grid is plainly one of this puzzle's.
  [[nodiscard]] bool takes(const Grid& grid) const;
  void add(const Grid& grid);
  // Answers those that are waiting, in order.
  void flush();

 private:
  Session::Fold solve_part(std::size_t first, std::size_t size, Effort& effort);

  model::Puzzle blank_;
  model::QuickCheck check_;
  Engine engine_;
  engines::BatchSolver solver_;
  Session& session_;
  Take take_;
  std::vector<Value> givens_;  // one grid after another
  std::vector<Value> solutions_;
  std::vector<std::string> origins_;
};

}  // namespace luoshu::verbs
