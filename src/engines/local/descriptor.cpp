#include "engines/local/local.hpp"

#include "analysis/candidates.hpp"

namespace luoshu::engines::local {

Descriptor descriptor() {
  return {.engine = Engine::local,
          .name = "local",
          .limitation = tell("only-finds", "it only finds solutions"),
          .features = {Feature::sums, Feature::distinct, Feature::equal, Feature::repeats, Feature::listed_twice},
          .finders = [](const SharedProblem& problem, const PortfolioSettings& portfolio) -> Offer<Solvers> {
            if (analysis::is_exact_cover(*problem) && !portfolio.alone && !portfolio.at_random)
              return tell("beliefs-faster", "beliefs are faster");
            const bool by_rows = problem->only(analysis::kLatinLike) && problem->domain().repeats;
            return lone_solver((by_rows ? tabu_search : annealer)(problem, portfolio.seed),
                               portfolio.small && !portfolio.alone ? 0.2 : 1);
          },
          .complete = false};
}

}  // namespace luoshu::engines::local
