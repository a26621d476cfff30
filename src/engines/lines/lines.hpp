// Magic and semi-magic squares of order 5, by Hidetoshi Mino's method for order 6.
//
// Filling cell by cell finds the same rows and columns again in each of their 14,400 orders. This
// works with lines instead, which are sets of five values with the magic sum: it splits the values
// into rows, covers them with columns that cross each row once, and looks for two more lines that fit
// as diagonals. Only then, and only if it must, does it put anything in order.
#pragma once

#include "base/vectors.hpp"
#include "engines/descriptor.hpp"

namespace luoshu::engines::lines {

Descriptor descriptor();

// Why the engine cannot take the puzzle; empty if it can. The functions below assume that it can.
Diagnostic refusal(const Problem& problem);

struct Settings {
  Vectors vectors = best_vectors();
  bool halve = true;       // by transposing and complementing, where the givens and values allow
  bool prune = true;       // rows and columns by the givens; a few givens save less by that than they lose in halving
  std::optional<Cell> by;  // a count for each value of this cell
  bool sliced = true;      // where the values and the vectors allow; a list's order then depends on the vectors
};

// Whether it can count `by` a cell.
bool counts_by_cell(const Problem& problem);

std::unique_ptr<Selector> counter(const SharedProblem& problem, Settings settings = {});
// In these two, solutions must also satisfy `less`.
std::unique_ptr<Lister> lister(const SharedProblem& problem, const std::vector<analysis::CellPair>& less,
                               Settings settings = {});
// It branches on the cells in list order, and starts afresh below each node.
std::shared_ptr<const Tree> tree(const SharedProblem& problem, const std::vector<analysis::CellPair>& less);

// This one takes any order, whatever `refusal` says. The givens must not repeat a value.
Offer<Estimator> estimator(const Problem& problem);

}  // namespace luoshu::engines::lines
