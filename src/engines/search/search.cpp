#include "engines/search/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engines/search/few_blanks.hpp"
#include "engines/search/layout.hpp"

namespace luoshu::engines::search {
namespace {

std::shared_ptr<const Tree> greedy_tree(const SharedProblem& problem, const std::optional<analysis::Lattice>& lattice,
                                        const std::vector<analysis::CellPair>& more_less, int leading) {
  if (!lattice) return empty_tree();
  Schedule schedule = order_cells(*problem, *lattice, {.leading = leading});
  add_tests(schedule, *problem, more_less, false);
  return scheduled_tree(problem, std::move(schedule), true);
}

OrderedTrees trees_for(const SharedProblem& problem, const std::vector<analysis::CellPair>& more_less) {
  const OrderedTrees dynamic = [=](int leading) { return dynamic_tree(problem, more_less, leading); };
  if (!problem->contradiction.empty()) return [](int) { return empty_tree(); };
  if (!suits_schedule(*problem)) return dynamic;
  const OrderedTrees scheduled = [=, lattice = whole_solutions(*problem)](int leading) {
    return greedy_tree(problem, lattice, more_less, leading);
  };
  // Beyond one word, or with other rules, propagation refutes the barren starts of the list much sooner.
  const bool propagates = problem->open_cells() > 30 || !problem->distinct.empty();
  if (!fits_dynamic(*problem) || (!propagates && problem->only(analysis::kSumsAlone))) return scheduled;
  const OrderedTrees& usual = propagates ? dynamic : scheduled;
  const OrderedTrees& other = propagates ? scheduled : dynamic;
  // Unless the other is so quick that it must be what makes the count quick.
  constexpr double kQuick = 0.02;
  constexpr double kPatience = 2;
  const double seconds = survey(*usual(0), 16).seconds;
  return seconds > kQuick && survey(*other(0), 16).seconds < std::min(seconds / 10, kPatience) ? other : usual;
}

std::vector<std::unique_ptr<Finder>> finders_for(const SharedProblem& problem, std::uint64_t seed) {
  std::vector<std::unique_ptr<Finder>> all;
  if (!problem->contradiction.empty()) {
    all.push_back(tree_finder(empty_tree()));
    return all;
  }
  // A schedule's nodes are a hundred times cheaper. That wins while the values left fit a word, and
  // where the sums imply further rules.
  if (suits_schedule(*problem)) {
    auto lattice = whole_solutions(*problem);
    const bool wins =
        lattice && (problem->open_cells() <= 64 || lattice->basis.size() <= 40 || !fits_dynamic(*problem));
    if (!lattice) all.push_back(tree_finder(empty_tree()));
    if (wins) all.push_back(diving_finder(problem, std::move(*lattice), seed));
    if (wins && problem->only(analysis::kSumsAlone) && problem->open_cells() > 25 && problem->open_cells() <= 64)
      return all;
  }
  if (fits_dynamic(*problem)) all.push_back(restarting_finder(problem, seed));
  return all;
}

}  // namespace

Diagnostic refusal(const Problem& problem) {
  if (fits_schedule(problem) || fits_dynamic(problem)) return {};
  const SharedCondensed condensed = condensed_if_large(problem);
  if (condensed && (fits_schedule(*condensed->problem) || fits_dynamic(*condensed->problem))) return {};
  return tell("search-size",
              "it takes at most {cells} open cells and {values} values, or any values in {fewer_cells} open cells",
              kMostDynamicCells, kMostDynamicValues, kMostScheduledCells);
}

OrderedTrees ordered_trees(const SharedProblem& problem, const std::vector<analysis::CellPair>& more_less) {
  const SharedCondensed condensed = condensed_if_large(*problem, more_less);
  if (!condensed) return trees_for(problem, more_less);
  return [=, small = trees_for(condensed->problem, {})](int leading) { return expanding(small(leading), condensed); };
}

std::vector<std::unique_ptr<Finder>> finders(const SharedProblem& problem, std::uint64_t seed) {
  const SharedCondensed condensed = condensed_if_large(*problem);
  auto all = finders_for(condensed ? condensed->problem : problem, seed);
  for (auto& finder : all) {
    if (condensed) finder = expanding(std::move(finder), condensed);
  }
  return all;
}

std::optional<Schedule> outline(const Problem& problem) {
  const auto lattice = fits_schedule(problem) ? whole_solutions(problem) : std::nullopt;
  if (!lattice) return std::nullopt;
  return order_cells(problem, *lattice, {});
}

}  // namespace luoshu::engines::search
