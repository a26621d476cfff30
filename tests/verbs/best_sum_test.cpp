// The shortcuts to a best solution, against looking at every one.
#include "analysis/possible_sums.hpp"
#include "support.hpp"

namespace luoshu::test {

TEST(BestSum, IsThatOfTheBestListedSolution) {
  int solvable = 0;
  for (int seed = 0; seed < cases(80); ++seed) {
    Random random(seed);
    std::vector<Value> values{static_cast<Value>(random.below(30)) - 9};
    for (int i = 0; i < 20; ++i) {
      if (random.below(4) > 0) values.push_back(((1 + (seed % 3)) * i) - 5);
    }
    Spec spec{.family = seed % 2 == 0 ? "magic" : "semimagic",
              .size = seed % 4 == 1 ? "2x4" : "3",
              .values = fmt::format("{}", fmt::join(values, ",")),
              .distinct = true};
    if (seed % 5 == 0) spec.givens = {fmt::format("1,2={}", values[random.below(2)])};
    std::vector<Value> sums;
    for (const Solution& one : solutions_of(spec))
      sums.push_back(one[0] + one[1] + one[2] + (seed % 4 == 1 ? one[3] : 0));
    solvable += sums.empty() ? 0 : 1;
    for (const bool maximise : {false, true}) {
      spec.objective = Objective{"sum", maximise};
      const std::string best =
          sums.empty() ? "" : std::to_string(maximise ? std::ranges::max(sums) : std::ranges::min(sums));
      ASSERT_EQ(solve(Puzzle(spec)).value, best) << seed;
    }
  }
  EXPECT_GT(solvable, cases(80) / 4);
}

TEST(BestSum, ArithmeticLeadsStraightToThePrimeSquareOfOrder5) {
  const Spec spec{.family = "magic", .size = "5", .values = "primes:1..300"};
  const analysis::PossibleSums sums = analysis::PossibleSums::of(model::build(spec)).value();
  EXPECT_TRUE(sums.at_least(0) == 233);
  EXPECT_TRUE(sums.at_least(234) == 235);
  EXPECT_FALSE(sums.with_sum(233).value().domain.contains(2));
}

}  // namespace luoshu::test
