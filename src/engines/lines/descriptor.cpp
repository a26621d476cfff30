#include "engines/lines/lines.hpp"

namespace luoshu::engines::lines {
namespace {

Method method(std::string name, Role role, Settings settings) {
  return {.name = std::move(name),
          .role = role,
          .choose = [=](const SharedProblem& problem) -> Offer<Choice> {
            if (!settings.prune && problem->puzzle.givens.size() < 2)
              return tell("nothing-to-prune", "there is nothing to prune");
            return Choice{counter(problem, settings)->forecast()};
          },
          .open = [=](const SharedProblem& problem, const Plan& plan) -> Offer<Counter> {
            Settings own = settings;
            own.by = plan.by_cell(*problem);
            if (own.by && !counts_by_cell(*problem)) plan.reject("by");
            return counter(problem, own);
          },
          .counts_by_cell = counts_by_cell};
}

}  // namespace

Descriptor descriptor() {
  return {
      .engine = Engine::lines,
      .name = "lines",
      .limitation = tell("lines-for-magic", "it takes magic and semi-magic squares"),
      .features = {Feature::sums},
      .refusal = refusal,
      .methods = {method("lines/1", Role::main, {}), method("lines-unpruned/1", Role::main, {.prune = false}),
                  method("lines-unhalved/1", Role::variant, {.halve = false})},
      .ablations =
          [](const SharedProblem& problem) {
            return std::vector<Ablation>{{tell("pruning-lines", "lines"), [=] { return counter(problem); }}};
          },
      .finders = [](const SharedProblem& problem, const PortfolioSettings& portfolio) -> Offer<Solvers> {
        if (!portfolio.alone) return tell("slow-to-first", "it is slow to find the first");
        return lone_solver(tree_finder(tree(problem, {})));
      },
      .trees = [](const SharedProblem& problem,
                  const std::vector<CellPair>& less) { return same_at_any_depth(tree(problem, less)); },
      .lister = [](const SharedProblem& problem, const std::vector<CellPair>& less) { return lister(problem, less); },
      .selector = [](const SharedProblem& problem) { return counter(problem); },
      .estimator = [](const SharedProblem& problem) { return estimator(*problem); },
      .unrivalled =
          [](const Problem& problem) { return problem.puzzle.givens.size() < 2 && problem.domain().evenly_spaced(); }};
}

}  // namespace luoshu::engines::lines
