#include "plan/open.hpp"

#include <fmt/format.h>

#include "plan/classes.hpp"
#include "plan/planner.hpp"
#include "plan/v1/sum_1.hpp"

namespace luoshu::plan {
namespace {

using namespace engines;

class NoUnits final : public Counter {
 public:
  Split prepare(Stages& /*stages*/) override { return {}; }
  [[nodiscard]] Counts count(std::uint64_t /*unit*/, Effort& /*effort*/) const override { return {}; }
};

std::unique_ptr<Counter> open_one(const model::Puzzle& puzzle, UpTo up_to, const Plan& plan) {
  if (plan.method == kContradiction) return std::make_unique<NoUnits>();
  for (const Descriptor& engine : catalogue()) {
    for (const Method& method : methods_for(engine, up_to)) {
      if (method.name != plan.method) continue;
      const SharedProblem problem = analysis::flatten(puzzle);
      const std::string unfit = refusal(engine, *problem);
      if (plan.has("by") && !method.tallies) plan.reject("by");
      Offer<Counter> offer = unfit.empty() ? method.open(problem, plan) : unfit;
      if (offer.taken) return std::move(offer.taken);
      throw BadInput(fmt::format("the method {} cannot take this puzzle: {}", plan.method, offer.refusal));
    }
  }
  throw BadInput(
      fmt::format("this Luoshu has no method {}; use the release that began the count, or a later one", plan.method));
}

}  // namespace

OpenCount::OpenCount(const model::Puzzle& puzzle, UpTo up_to, const Plans& plans) {
  for (const Plan& plan : plans) {
    const Term term = Term::read(plan, puzzle);
    counters_.push_back(open_one(term.of(puzzle), up_to, plan));
    weights_.push_back(term.weight);
    labels_.push_back(term.only.label);
  }
  if (plans.empty() || !plans[0].has(v1::kSummed)) return;
  auto sum = v1::as_one(std::exchange(counters_, {}), std::exchange(weights_, {1}));
  counters_.push_back(std::move(sum));
}

const Splits& OpenCount::prepare(Stages& stages) {
  for (std::size_t term = 0; term < counters_.size(); ++term) {
    Split split = counters_[term]->prepare(stages);
    for (Rational& scale : split.reduction.scales) scale *= weights_[term];
    if (!labels_[term].empty()) std::ranges::fill(split.reduction.labels, labels_[term]);
    splits_.add(std::move(split));
  }
  return splits_;
}

Counts OpenCount::count(std::uint64_t unit, Effort& effort) const {
  const auto [term, own] = splits_.locate(unit);
  return counters_[term]->count(own, effort);
}

}  // namespace luoshu::plan
