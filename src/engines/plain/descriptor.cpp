#include <fmt/format.h>

#include "analysis/latin_form.hpp"
#include "engines/plain/plain.hpp"
#include "engines/sifter.hpp"
#include "engines/tree_units.hpp"

namespace luoshu::engines::plain {
namespace {

constexpr int kMostCells = 2500;
constexpr std::int64_t kMostValues = 1'000'000;

Diagnostic refusal(const Problem& problem) {
  const auto too_many = [](const analysis::SharedConstraint& rule) {
    return rule->feature == Feature::distinct_pairs && rule->groups.size() > 1000;
  };
  if (std::ranges::any_of(problem.constraints, too_many))
    return tell("plain-pairs", "it takes at most 1000 pairs that must differ");
  if (problem.cells() <= kMostCells && problem.domain().size() <= kMostValues) return {};
  return tell("plain-size", "it takes at most {cells} cells and {values} values", kMostCells, kMostValues);
}

Offer<Choice> choose(const SharedProblem& problem) {
  const auto whole = tree(problem);
  const double seconds = survey(*whole).seconds;
  return Choice{seconds,
                [=](std::size_t terms) {
                  Plan plan;
                  set_units(plan, *whole, cut_into_units(*whole, seconds, terms), 1);
                  return plan;
                },
                [=](double spent) { return patient_forecast(*whole, spent); }};
}

Offer<Counter> open(const SharedProblem& problem, const Plan& plan) {
  return open_units(plan, *problem, tree(problem));
}

std::vector<Ablation> ablations(const SharedProblem& problem) {
  const auto counting = [](const SharedProblem& part, const Rational& scale) {
    return [=]() -> Offer<Counter> {
      const auto whole = tree(part);
      return tree_selector(whole, survey(*whole).seconds, scale);
    };
  };
  const auto form = analysis::latin_form(*problem);
  std::vector<Ablation> all{{form ? tell("pruning-checks-at-each-cell", "checks at each cell")
                                  : tell("pruning-checks-at-line-ends", "checks at line ends"),
                             counting(problem, 1)}};
  if (const auto share = form ? analysis::relabelling_share(*form) : std::nullopt) {
    all.push_back({tell("pruning-first-column-fixed", "first column fixed"),
                   counting(analysis::flatten(analysis::with_ordered_start(problem->puzzle, true)),
                            *share * analysis::rectangles_per_reduced(form->rows, form->order))});
  }
  return all;
}

}  // namespace

Descriptor descriptor() {
  return {.engine = Engine::plain,
          .name = "plain",
          .standing = Descriptor::Standing::oracle,
          .features = analysis::kEveryFiniteKind,
          .refusal = refusal,
          .methods = {{"plain/2", Role::main, choose, open}},
          .class_methods = {{"plain-classes/1", Role::main,
                             [](const SharedProblem& problem, UpTo up_to) { return sifter(problem, up_to, tree); }}},
          .ablations = ablations,
          .finders = [](const SharedProblem& problem,
                        const PortfolioSettings&) { return lone_solver(tree_finder(tree(problem))); },
          // An oracle is given no inequalities.
          .trees = [](const SharedProblem& problem,
                      const std::vector<CellPair>&) { return same_at_any_depth(tree(problem)); },
          .estimator = [](const SharedProblem& problem) -> Offer<Estimator> {
            if (Diagnostic why_not = refusal(*problem); !why_not.empty()) return why_not;
            return tree_estimator(tree(problem), *problem, 1);
          }};
}

}  // namespace luoshu::engines::plain
