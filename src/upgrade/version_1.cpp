#include "upgrade/version_1.hpp"

#include "base/words.hpp"
#include "plan/catalogue.hpp"
#include "plan/terms.hpp"

namespace luoshu::plan::v1 {
namespace {

using namespace engines;

class CounterSum final : public Counter {
 public:
  CounterSum(std::vector<std::unique_ptr<Counter>> counters, std::vector<Rational> weights)
      : counters_(std::move(counters)), weights_(std::move(weights)) {}

  Split prepare(Stages& stages) override {
    std::uint64_t digest = 0;
    Integer denominator = 1;
    for (std::size_t i = 0; i < counters_.size(); ++i) {
      const Split split = counters_[i]->prepare(stages);
      splits_.add(split);
      digest = combine(combine(digest, split.units), split.digest);
      weights_[i] *= split.reduction.scales[0];
      denominator = lcm(denominator, weights_[i].get_den());
    }
    for (Rational& weight : weights_) weight *= denominator;
    return {splits_.units(), {.scales = {ratio(1, denominator)}}, digest};
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const auto [term, own] = splits_.locate(unit);
    return {weights_[term].get_num() * counters_[term]->count(own, effort)[0]};
  }

 private:
  std::vector<std::unique_ptr<Counter>> counters_;
  std::vector<Rational> weights_;  // once prepared, whole
  Splits splits_;
};

Plan rederive_one(const SharedProblem& problem, std::string_view method) {
  for (const Descriptor& engine : catalogue()) {
    if (!engine.version_1 || !refusal(engine, *problem).empty()) continue;
    if (auto plan = engine.version_1(problem, method)) return std::move(*plan);
  }
  return {std::string(method)};
}

}  // namespace

Plans rederive(const model::Puzzle& puzzle, UpTo up_to, std::string_view methods) {
  if (!analysis::is_by_group(up_to)) return {rederive_one(analysis::flatten(puzzle), methods)};
  Integer symmetries;
  const std::vector<Term> terms = terms_by_group(puzzle, up_to, symmetries, analysis::Rules::as_written);
  const auto names = split(methods, "+");
  if (names.size() != terms.size()) throw BadInput("the journal's methods do not match this puzzle's symmetries");
  Plans plans;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    terms[i].write(plans.emplace_back(rederive_one(analysis::flatten(terms[i].of(puzzle)), names[i])));
    plans.back().set(kSummed, 1);
  }
  return plans;
}

std::unique_ptr<Counter> as_one(std::vector<std::unique_ptr<Counter>> counters, std::vector<Rational> weights) {
  return std::make_unique<CounterSum>(std::move(counters), std::move(weights));
}

}  // namespace luoshu::plan::v1
