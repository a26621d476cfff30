#include "plan/open.hpp"

#include <fmt/format.h>

#include "plan/classes.hpp"
#include "plan/planner.hpp"

namespace luoshu::plan {
namespace {

using namespace engines;

class NoUnits final : public Counter {
 public:
  Split prepare(Stages& /*stages*/) override { return {}; }
  [[nodiscard]] Counts count(std::uint64_t /*unit*/, Effort& /*effort*/) const override { return {}; }
};

// Passes the early stages on, and notes whether there were any.
class NotedStages final : public Stages {
 public:
  explicit NotedStages(Stages* stages) : stages_(stages) {}
  void run(const Diagnostic& name, std::uint64_t units, const Work& work) override { use().run(name, units, work); }
  void keep(const std::string& name, const std::function<void(Block&)>& next) override { use().keep(name, next); }
  bool recall(const std::string& name, const std::function<void(const Block&)>& take) override {
    return use().recall(name, take);
  }
  [[nodiscard]] double memory() const override { return stages_ == nullptr ? HUGE_VAL : stages_->memory(); }

  bool used = false;

 private:
  Stages& use() {
    used = true;
    return *stages_;
  }

  Stages* stages_;
};

}  // namespace

std::unique_ptr<Counter> open_plan(const model::Puzzle& puzzle, UpTo up_to, const Plan& plan) {
  if (plan.method == kContradiction) return std::make_unique<NoUnits>();
  for (const Descriptor& engine : catalogue()) {
    // Equivalence may be counted class by class, or by terms that are plain counts.
    std::vector<Method> methods = methods_for(engine, up_to);
    if (up_to == UpTo::equivalence) methods.insert(methods.end(), engine.methods.begin(), engine.methods.end());
    for (const Method& method : methods) {
      if (method.name != plan.method) continue;
      const SharedProblem problem = analysis::flatten(puzzle);
      const Diagnostic unfit = refusal(engine, *problem);
      if (plan.has("by") && !method.counts_by_cell) plan.reject("by");
      Offer<Counter> offer = unfit.empty() ? method.open(problem, plan) : unfit;
      if (offer.taken) return std::move(offer.taken);
      throw BadInput(
          tell("method-refuses", "the method {method} cannot take this puzzle: {refusal}", plan.method, offer.refusal));
    }
  }
  throw BadInput(tell("no-such-method",
                      "this Luoshu has no method {method}; use the release that began the count, or a later one",
                      plan.method));
}

OpenCount::OpenCount(const model::Puzzle& puzzle, UpTo up_to, const Plans& plans)
    : puzzle_(puzzle), up_to_(up_to), plans_(plans) {}

std::unique_ptr<Counter> OpenCount::open_term(std::size_t term) const {
  return open_plan(Term::read(plans_[term], puzzle_).of(puzzle_), up_to_, plans_[term]);
}

const Splits& OpenCount::prepare(Stages& stages) {
  constexpr std::size_t kMostKeptOpen = 64;
  if (!counters_.empty()) splits_.add(counters_[0]->prepare(stages));
  for (const Plan& plan : plans_) {
    const Term term = Term::read(plan, puzzle_);
    NotedStages noted(&stages);
    Split split = counters_.emplace_back(open_term(counters_.size()))->prepare(noted);
    if (counters_.size() > kMostKeptOpen && split.units <= 1 && !noted.used) counters_.back().reset();
    for (Rational& scale : split.reduction.scales) scale *= term.weight;
    if (!term.only.label.empty()) std::ranges::fill(split.reduction.labels, term.only.label);
    splits_.add(std::move(split));
  }
  return splits_;
}

Counts OpenCount::count(std::uint64_t unit, Effort& effort) const {
  const auto [term, own] = splits_.locate(unit);
  if (counters_[term]) return counters_[term]->count(own, effort);
  const std::unique_ptr<Counter> counter = open_term(term);
  NotedStages none(nullptr);
  counter->prepare(none);
  return counter->count(own, effort);
}

}  // namespace luoshu::plan
