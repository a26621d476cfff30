// Backtracking for any puzzle with finitely many values: along a compiled schedule, or dynamically.
#pragma once

#include "engines/descriptor.hpp"
#include "engines/search/schedule.hpp"

namespace luoshu::engines::search {

Descriptor descriptor();

// The kinds of pruning. `explain --compare` switches them on one at a time.
struct Settings {
  bool fill_order = true;
  bool forced_cells = true;
  bool bit_masks = true;
  bool symmetry = true;
  bool mirrored = false;      // numbers the cells backwards, and so takes another order, to check a count
  std::uint64_t variant = 0;  // if set, this random fill order, untuned
  bool products_first = false;
};

// Why the engine cannot take the puzzle; empty if it can. The functions below assume that it can.
Diagnostic refusal(const Problem& problem);

Choice choose(const SharedProblem& problem, Settings settings = {});
// With symmetry on, it selects from only one solution of each class.
std::unique_ptr<Selector> counter(const SharedProblem& problem, Settings settings = {});
std::unique_ptr<Estimator> estimator(const SharedProblem& problem);
// Solutions must also satisfy `more_less`.
OrderedTrees ordered_trees(const SharedProblem& problem, const std::vector<analysis::CellPair>& more_less);
// One for each method that may be the best.
std::vector<std::unique_ptr<Finder>> finders(const SharedProblem& problem, std::uint64_t seed);

// The greedy schedule, without its tests, if the puzzle is small enough and its sums are consistent.
std::optional<Schedule> outline(const Problem& problem);

}  // namespace luoshu::engines::search
