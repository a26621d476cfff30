// A fill order, compiled.
//
// Trying every value in every cell wastes most of its time on cells that the sums already decide: a
// 4x4 magic square has 7 free cells and a 5x5 has 14. A schedule lists the free cells, and after each
// the cells that it forces and the tests that fall due, all as linear forms in the free cells.
#pragma once

#include "analysis/lattice.hpp"
#include "engines/tree.hpp"

namespace luoshu::engines::search {

// (constant + the weights times the offsets chosen at steps 1, 2, ...) / divisor
struct Form {
  Wide constant = 0;
  std::vector<Wide> weights;
  Wide divisor = 1;
};

struct Forced {
  Cell cell = 0;
  Form offset;
};

// low <= form <= high, with a divisor of 1.
struct Bound {
  Form form;
  Wide low = 0;
  Wide high = 0;
};

struct FullGroup {
  int constraint = 0;
  int group = 0;
  std::vector<int> before;
};

struct Step {
  Cell cell = -1;
  std::vector<Forced> forced;
  std::vector<Bound> bounds;
  std::vector<analysis::CellPair> differ;
  std::vector<FullGroup> full_groups;
  Cells budgeted;  // if there is a budget: all that are filled by now
};

// Step 0 chooses nothing: it holds the givens and what they force.
using Schedule = std::vector<Step>;

struct Ordering {
  int leading = 0;              // so many steps take the first open cell
  std::uint64_t variant = 0;    // 0 is the greedy order; others depart from it at random
  bool products_first = false;  // so that an estimator chooses their factors, and can lean to a zero
};

// Two open cells force each other exactly when their directions are proportional.
using Direction = std::pair<std::uint64_t, std::uint64_t>;
// Given the cells that are still open and their directions, names the next free cell.
using NextCell = std::function<Cell(const Cells& open, const std::vector<Direction>&)>;

Schedule schedule_by(const Problem& problem, const analysis::Lattice& lattice, const NextCell& next);

// Chooses the free cells so that forced cells fall due early.
Schedule order_cells(const Problem& problem, const analysis::Lattice& lattice, Ordering ordering);

// Every cell, in the order in which the schedule fills it.
Cells fill_order(const Schedule& schedule);

Cells free_cells(const Schedule& schedule);

// Adds the tests. Equations that the lattice did not eliminate must be `enforced` by bounds.
void add_tests(Schedule& schedule, const Problem& problem, const std::vector<analysis::CellPair>& more_less,
               bool enforced);

// How a search keeps the values that are left; see stock.hpp.
enum class StockKind : std::uint8_t { mask, rank, list };
StockKind best_stock(const Problem& problem, const Schedule& schedule);

// The search that a schedule describes. It uses bit masks if that is allowed and the values fit a word.
std::shared_ptr<const CellTree> scheduled_tree(SharedProblem problem, Schedule schedule, bool masks_allowed);

// Searches below random nodes of a scheduled tree, and keeps looking for a better schedule meanwhile.
std::unique_ptr<Finder> diving_finder(SharedProblem problem, analysis::Lattice lattice, std::uint64_t seed);

}  // namespace luoshu::engines::search
