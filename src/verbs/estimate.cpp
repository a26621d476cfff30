#include "verbs/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/equivalence.hpp"
#include "reason/obstacle.hpp"
#include "verbs/count.hpp"

namespace luoshu::verbs {
namespace {

using namespace engines;

constexpr double kFewestEffectiveDraws = 50;
// Shares of the time limit: for an exact count to be tried instead, and for each method's trial.
constexpr double kExactShare = 0.1;
constexpr double kTrialShare = 0.02;

std::string scientific(double logarithm, double (*round)(double)) {
  const double digits = logarithm / std::numbers::ln10;
  auto exponent = static_cast<std::int64_t>(std::floor(digits));
  double mantissa = round(1000 * std::pow(10, digits - static_cast<double>(exponent))) / 1000;
  if (mantissa >= 10) std::tie(mantissa, exponent) = std::pair(mantissa / 10, exponent + 1);
  return fmt::format("{:.3f}e{}", mantissa, exponent);
}

std::vector<std::unique_ptr<Estimator>> estimators_for(const model::Puzzle& puzzle, Engine engine) {
  const SharedProblem problem = analysis::flatten(puzzle);
  std::vector<std::unique_ptr<Estimator>> all;
  if (reason::find_obstacle(*problem)) return all;
  Diagnostic refusal;
  for (const Descriptor* row : plan::eligible(engine)) {
    if (!row->estimator) continue;
    const Diagnostic unfit = plan::feature_refusal(*row, *problem);
    Offer<Estimator> offer = unfit.empty() ? row->estimator(problem) : unfit;
    if (offer.taken) all.push_back(std::move(offer.taken));
    if (row == &plan::descriptor_of(engine)) refusal = offer.refusal;
  }
  if (all.empty() && engine != Engine::automatic) plan::refuse_engine(engine, plan::Task::estimate, refusal);
  if (all.empty())
    throw OutOfReach(
        tell("too-large-to-estimate", "{puzzle} is too large to estimate: {refusal}", puzzle.title, refusal));
  return all;
}

// Draws in the order of their seeds, so that stopping favours no kind of draw.
MeanOfDraws draw_until(double seconds, std::uint64_t seed, Session& session,
                       const std::function<double(std::uint64_t)>& draw) {
  MeanOfDraws mean;
  try {
    session.run(tell("stage-sampling", "sampling"), UINT64_MAX, [&](std::uint64_t index, Effort&) -> Session::Fold {
      return [&, logarithm = draw(combine(seed, index))] {
        mean.add(logarithm);
        if (session.seconds() >= seconds) session.finish_early();
      };
    });
  } catch (const Stopped&) {
    if (!session.timed_out()) throw;
  }
  return mean;
}

// The trials only choose; their draws are not used, since choosing has biased them.
std::unique_ptr<Estimator> best_of(std::vector<std::unique_ptr<Estimator>> all, double seconds, std::uint64_t seed,
                                   Session& session) {
  std::size_t best = 0;
  double most = -1;
  for (std::size_t i = 0; all.size() > 1 && i < all.size(); ++i) {
    const auto draw = [&](std::uint64_t own) { return all[i]->draw_logarithm(own); };
    const MeanOfDraws trial = draw_until(session.seconds() + seconds, ~seed, session, draw);
    const auto interval = trial.interval();
    const double worth =
        interval ? kFewestEffectiveDraws + (1 / (interval->high - interval->low + 1e-9)) : trial.effective_draws();
    if (worth > most) std::tie(best, most) = std::pair(i, worth);
  }
  return std::move(all[best]);
}

Approximation exactly(const std::optional<Integer>& count) {
  const std::string digits = count ? count->get_str() : "infinite";
  return {digits, digits, digits, tell("by-exact-count", "an exact count"), true};
}

std::optional<Integer> quick_count(const model::Puzzle& puzzle, double seconds, Session& session) {
  try {
    const plan::Proposal proposal = plan::propose(puzzle, session.options.up_to, session.options.engine, seconds);
    if (proposal.forecast() > seconds) return std::nullopt;
    // The forecast may be wrong, so leave time to sample.
    Session own({.threads = session.threads(), .time_limit = std::chrono::duration<double>(3 * seconds)},
                Session::Nesting::within);
    return run_plans(puzzle, session.options.up_to, proposal.plans(), own);
  } catch (const OutOfReach&) {
    return std::nullopt;
  }
}

}  // namespace

void MeanOfDraws::add(double logarithm) {
  ++draws_;
  if (std::isinf(logarithm)) return;
  if (sum_ == 0 || logarithm > scale_) {
    const double shrink = sum_ == 0 ? 0 : std::exp(scale_ - logarithm);
    sum_ *= shrink;
    squares_ *= shrink * shrink;
    scale_ = logarithm;
  }
  const double weight = std::exp(logarithm - scale_);
  sum_ += weight;
  squares_ += weight * weight;
}

std::optional<MeanOfDraws::Interval> MeanOfDraws::interval() const {
  if (effective_draws() < kFewestEffectiveDraws) return std::nullopt;
  const auto n = static_cast<double>(draws_);
  const double relative_error = std::sqrt(std::max(0.0, (n / effective_draws()) - 1) / (n - 1));
  // Student's quantile, roughly; on a logarithmic scale, which allows for the long upper tail.
  // Even if all draws agree, a few in all their paths could have differed unseen. Each draw has dozens.
  const double reach = std::max((1.96 + (2.4 / effective_draws())) * relative_error, 0.1 / n);
  const double middle = scale_ + std::log(sum_ / n);
  return Interval{middle - reach, middle, middle + reach};
}

Approximation estimate(const model::Puzzle& puzzle, std::uint64_t seed, Session& session) {
  const Options& options = session.options;
  const double limit = options.time_limit.value_or(std::chrono::seconds(1)).count();
  const auto finite = made_finite(puzzle, session);
  if (const auto* total = std::get_if<Total>(&finite)) return exactly(total->solutions);
  model::Puzzle bounded = std::get<model::Puzzle>(finite);
  // One sum forces a cell of each line, where a range only bounds it.
  if (bounded.cases && bounded.cases->size() == 1) bounded = bounded.in_case(bounded.cases->front());
  if (options.engine == Engine::automatic || !plan::descriptor_of(options.engine).estimator) {
    if (const auto count = quick_count(bounded, kExactShare * limit, session)) return exactly(count);
  }
  const UpTo up_to = analysis::as_it_applies(options.up_to, bounded);
  if (up_to != UpTo::nothing && !analysis::is_by_group(up_to))
    throw OutOfReach(
        tell("cannot-estimate-classes", "there is no way here to estimate classes up to {up_to}", name(options.up_to)));

  Integer symmetries;
  std::vector<std::pair<std::unique_ptr<Estimator>, double>> terms;  // each with the logarithm of its weight
  for (const plan::Term& term :
       analysis::is_by_group(up_to) ? plan::terms_by_group(bounded, up_to, symmetries) : std::vector<plan::Term>(1)) {
    auto all = estimators_for(analysis::fixed_by(bounded, term.symmetry), options.engine);
    if (!all.empty())
      terms.emplace_back(best_of(std::move(all), kTrialShare * limit, seed, session), logarithm(term.weight));
  }
  if (terms.empty()) return exactly(0);
  const MeanOfDraws mean = draw_until(limit, seed, session, [&](std::uint64_t own) {
    auto term = terms.begin();
    const auto next_term = [&] {
      const auto& [estimator, weight] = *term++;
      return weight + estimator->draw_logarithm(own++);
    };
    return std::log(static_cast<double>(terms.size())) + log_of_mean(static_cast<int>(terms.size()), next_term);
  });
  session.statistic("draws", fmt::format("{}, worth {:.0f} of equal weight", mean.draws(), mean.effective_draws()));
  const auto interval = mean.interval();
  if (!interval) {
    throw OutOfReach(tell("too-few-draws",
                          "too little was seen to give an interval: the draws are worth {worth} of equal weight, and "
                          "{needed} are needed; try a longer {@time_limit}",
                          fmt::format("{:.0f}", mean.effective_draws()), std::lround(kFewestEffectiveDraws)));
  }
  return {scientific(interval->middle, std::round), scientific(interval->low, std::floor),
          scientific(interval->high, std::ceil), terms[0].first->method()};
}

}  // namespace luoshu::verbs
