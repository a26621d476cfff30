#include "analysis/latin_form.hpp"
#include "engines/search/layout.hpp"
#include "engines/search/search.hpp"
#include "engines/sifter.hpp"

namespace luoshu::engines::search {
namespace {

Offer<Solvers> solvers(const SharedProblem& problem, const PortfolioSettings& portfolio) {
  Solvers all;
  // In a large puzzle search seldom wins, but only a complete method can ever say "none".
  for (auto& finder : finders(problem, portfolio.seed))
    all.push_back({std::move(finder), portfolio.small ? 1 : 0.1, portfolio.small ? -1 : 2});
  return all;
}

std::vector<Ablation> ablations(const SharedProblem& problem) {
  const auto with = [=](Settings settings) { return [=] { return counter(problem, settings); }; };
  if (analysis::latin_form(*problem)) return {{tell("pruning-last-row-forced", "last row forced"), with({})}};
  return {
      {tell("pruning-bounds", "bounds"),
       with({.fill_order = false, .forced_cells = false, .bit_masks = false, .symmetry = false})},
      {tell("pruning-fill-order", "fill order"), with({.forced_cells = false, .bit_masks = false, .symmetry = false})},
      {tell("pruning-forced-cells", "forced cells"), with({.bit_masks = false, .symmetry = false})},
      {tell("pruning-bit-masks", "bit masks"), with({.symmetry = false})},
      {tell("pruning-symmetry", "symmetry"), with({})}};
}

Offer<ClassFinder> sift(const SharedProblem& problem, UpTo up_to) {
  return sifter(problem, up_to, [](const SharedProblem& fewer) { return ordered_trees(fewer, {})(0); });
}

}  // namespace

Descriptor descriptor() {
  return {.engine = Engine::search,
          .name = "search",
          .standing = Descriptor::Standing::general,
          .features = analysis::kEveryFiniteKind,
          .refusal = refusal,
          .methods = {{"search/2", Role::main, [](const SharedProblem& problem) { return choose(problem); }, open},
                      {"search-mirrored/2", Role::variant,
                       [](const SharedProblem& problem) { return choose(problem, {.mirrored = true}); }, open}},
          .class_methods = {{"search-classes/1", Role::main, sift}},
          .ablations = ablations,
          .finders = solvers,
          .trees = ordered_trees,
          .selector = [](const SharedProblem& problem) { return counter(problem, {.symmetry = false}); },
          .estimator = [](const SharedProblem& problem) -> Offer<Estimator> {
            if (Diagnostic why_not = refusal(*problem); !why_not.empty()) return why_not;
            return estimator(problem);
          }};
}

}  // namespace luoshu::engines::search
