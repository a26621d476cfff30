#include "verbs/estimate.hpp"

#include <cmath>

#include "engines/lines/lines.hpp"
#include "engines/search/search.hpp"
#include "support.hpp"

namespace luoshu::test {
namespace {

// The share of seeded runs whose interval holds the truth.
double coverage(const engines::Estimator& estimator, double truth, int draws) {
  constexpr int kRuns = 200;
  int covered = 0;
  for (int run = 0; run < kRuns; ++run) {
    verbs::MeanOfDraws mean;
    for (int i = 0; i < draws || !mean.interval(); ++i) mean.add(estimator.draw_logarithm(combine(run, i)));
    const auto [low, middle, high] = mean.interval().value_or(verbs::MeanOfDraws::Interval{});
    covered += low <= std::log(truth) && std::log(truth) <= high ? 1 : 0;
  }
  return covered / double{kRuns};
}

}  // namespace

TEST(Estimate, IntervalsCoverTheTruthAbout95TimesIn100) {
  if (kSlowed) GTEST_SKIP();
  // With 200 runs, 0.95 has a standard error of 0.015.
  EXPECT_NEAR(
      coverage(*engines::lines::estimator(*problem_of({.family = "semimagic", .size = "5"})).taken, 4632344409600, 60),
      0.95, 0.04);
  EXPECT_NEAR(coverage(*engines::search::estimator(problem_of({.family = "latin", .size = "6"})), 812851200, 60), 0.95,
              0.04);
}

TEST(Estimate, GivesNoIntervalFromAFewHeavyDraws) {
  verbs::MeanOfDraws mean;
  for (int i = 0; i < 10000; ++i) mean.add(i % 1000 == 0 ? 20 : 0);
  EXPECT_FALSE(mean.interval());
  EXPECT_THROW(estimate(Puzzle({.family = "magic", .size = "9", .with = {"pandiagonal"}}),
                        {.time_limit = std::chrono::milliseconds(300), .seed = 1}),
               OutOfReach);
}

TEST(Estimate, IsExactWhenCountingIsQuick) { EXPECT_EQ(estimate(magic(4)).low, "7040"); }

TEST(Estimate, SeesARareValueThatFreesTheRest) {
  // With a = 0 the rest are free, and otherwise they are equal.
  const double truth = std::log((300.0 * 300 * 300 * 300) + (299 * 300));
  const auto estimator = engines::search::estimator(problem_of({.values = "0..299",
                                                                .repeats = true,
                                                                .cells = "a b c d e",
                                                                .rules = {{"product", {"a b", "a c", "a d", "a e"}}}}));
  verbs::MeanOfDraws mean;
  for (int i = 0; i < 400; ++i) mean.add(estimator->draw_logarithm(i));
  ASSERT_TRUE(mean.interval());
  const auto [low, middle, high] = *mean.interval();
  EXPECT_NEAR(middle, truth, high - low);
  EXPECT_LT(high - low, 0.5);
}

TEST(Estimate, SeesAZeroThatASumForces) {
  const auto estimator = engines::search::estimator(
      problem_of({.values = "0..299",
                  .repeats = true,
                  .cells = "s a b c d e",
                  .rules = {{"sum", {"s a"}, {"277"}}, {"product", {"a b", "a c", "a d", "a e"}}}}));
  verbs::MeanOfDraws mean;
  for (int i = 0; i < 400; ++i) mean.add(estimator->draw_logarithm(i));
  ASSERT_TRUE(mean.interval());
  EXPECT_NEAR(mean.interval()->middle, 4 * std::log(300), 0.3);
}

TEST(Estimate, AnIntervalAlwaysHasAWidth) {
  verbs::MeanOfDraws mean;
  for (int i = 0; i < 100; ++i) mean.add(5);
  EXPECT_LT(mean.interval()->low, 4.9999);
}

}  // namespace luoshu::test
