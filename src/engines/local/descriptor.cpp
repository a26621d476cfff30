#include "engines/local/local.hpp"

#include "analysis/candidates.hpp"

namespace luoshu::engines::local {

Descriptor descriptor() {
  return {.engine = Engine::local,
          .name = "local",
          .limitation = "it only finds solutions",
          .features = {Feature::sums, Feature::distinct, Feature::equal, Feature::repeats, Feature::listed_twice},
          .finders = [](const SharedProblem& problem, const Heat& heat) -> Offer<Racers> {
            if (analysis::is_exact_cover(*problem) && !heat.alone && !heat.at_random) return "beliefs are faster";
            const bool by_rows = problem->only(analysis::kLatinLike) && problem->domain().repeats;
            return lone_racer((by_rows ? tabu_search : annealer)(problem, heat.seed),
                              heat.small && !heat.alone ? 0.2 : 1);
          },
          .complete = false};
}

}  // namespace luoshu::engines::local
