// All solutions of a puzzle's linear rules, found once and exactly.
//
// Elimination uses only whole-number column operations, so it also shows when no solution is whole:
// the parity proofs that order 6 has no associative and no pandiagonal square come out of it.
#pragma once

#include "analysis/problem.hpp"

namespace luoshu::analysis {

// Above this many open cells, elimination is skipped.
inline constexpr int kMostEliminatedCells = 1024;

// The offsets origin / denominator + any mix of the basis vectors. If the denominator is 1, the
// whole solutions are exactly the whole mixes; otherwise there is none.
struct Lattice {
  std::vector<Wide> origin;
  Wide denominator = 1;
  std::vector<std::vector<Wide>> basis;

  // Whether the cell has the same value in every solution.
  [[nodiscard]] bool fixes(Cell cell) const;
  // Whether two cells are equal in every solution.
  [[nodiscard]] bool ties(Cell a, Cell b) const;
};

// Nothing if the equations and givens contradict each other, even in fractions.
std::optional<Lattice> eliminate(const Problem& problem);

// Whether whole solutions are left once the sums modulo a number are required too.
bool meets_remainders(const Problem& problem, Lattice lattice);

}  // namespace luoshu::analysis
