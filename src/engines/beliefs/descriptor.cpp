#include <algorithm>
#include "analysis/candidates.hpp"

#include "engines/beliefs/beliefs.hpp"

namespace luoshu::engines::beliefs {
namespace {

constexpr std::size_t kMostFamilies = 5;  // more would take a product of messages outside a float's range
constexpr double kEvenRace = 400;         // open cells; with more, a complete method wins ever less often
constexpr int kWidestMatched = 10'000;
constexpr std::int64_t kMostCandidates = 16'000'000;

Offer<Solvers> solvers(const SharedProblem& problem, const PortfolioSettings& portfolio) {
  if (!portfolio.alone && (portfolio.small || portfolio.at_random))
    return tell("beliefs-for-large", "it is for large puzzles, and does not spread its answers");
  Solvers all;
  const auto form = analysis::latin_form(*problem);
  if (form && form->plain() && form->order <= kWidestMatched &&
      (std::ssize(form->givens) * 8 <= problem->cells() || !form->square()))
    all.push_back({row_matcher(problem, *form, portfolio.seed), 0.1, -2});
  if (analysis::is_exact_cover(*problem) && analysis::candidates_refusal(*problem).empty() &&
      analysis::families_of_groups(*problem).size() <= kMostFamilies &&
      problem->open_cells() * problem->domain().size() <= kMostCandidates)
    all.push_back({believer(problem, portfolio.seed),
                   portfolio.alone ? 1 : std::clamp(problem->open_cells() / kEvenRace, 1.0, 8.0)});
  if (all.empty())
    return tell("beliefs-for-latin",
                "it takes Latin squares and Sudoku up to order 250, and nearly empty Latin squares above");
  return all;
}

}  // namespace

Descriptor descriptor() {
  return {.engine = Engine::beliefs,
          .name = "beliefs",
          .limitation = tell("only-finds", "it only finds solutions"),
          .features = {Feature::distinct, Feature::repeats},
          .finders = solvers,
          .complete = false};
}

}  // namespace luoshu::engines::beliefs
