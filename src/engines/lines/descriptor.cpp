#include "engines/lines/lines.hpp"

namespace luoshu::engines::lines {
namespace {

Method method(std::string name, Role role, Settings settings) {
  return {.name = std::move(name),
          .role = role,
          .choose = [=](const SharedProblem& problem) -> Offer<Choice> {
            if (!settings.prune && problem->puzzle.givens.size() < 2) return "there is nothing to prune";
            return Choice{counter(problem, settings)->forecast()};
          },
          .open = [=](const SharedProblem& problem, const Plan& plan) -> Offer<Counter> {
            Settings own = settings;
            own.by = plan.tallied_cell(*problem);
            if (own.by && !tallies(*problem)) plan.reject("by");
            return counter(problem, own);
          },
          .tallies = tallies};
}

}  // namespace

Descriptor descriptor() {
  return {
      .engine = Engine::lines,
      .name = "lines",
      .limitation = "it takes magic and semi-magic squares",
      .features = {Feature::sums},
      .refusal = refusal,
      .methods = {method("lines/1", Role::main, {}), method("lines-unpruned/1", Role::main, {.prune = false}),
                  method("lines-unhalved/1", Role::variant, {.halve = false})},
      .rungs =
          [](const SharedProblem& problem) { return std::vector<Rung>{{"lines", [=] { return counter(problem); }}}; },
      .finders = [](const SharedProblem& problem, const Heat& heat) -> Offer<Racers> {
        if (!heat.alone) return "it is slow to find the first";
        return lone_racer(tree_finder(tree(problem, {})));
      },
      .trees = [](const SharedProblem& problem,
                  const std::vector<CellPair>& less) { return same_at_any_depth(tree(problem, less)); },
      .lister = [](const SharedProblem& problem, const std::vector<CellPair>& less) { return lister(problem, less); },
      .selector = [](const SharedProblem& problem) { return counter(problem); },
      .estimator = [](const SharedProblem& problem) { return estimator(*problem); }};
}

}  // namespace luoshu::engines::lines
