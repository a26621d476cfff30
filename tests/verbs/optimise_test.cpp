#include "random_puzzle.hpp"

#include <set>
#include <utility>

namespace luoshu::test {
namespace {

Rational value_of(const Objective& objective, const Solution& cells, Value denominator) {
  if (objective.of == "largest") return ratio(std::ranges::max(cells), denominator);
  if (!objective.grid) return ratio(cells[0], denominator);
  Rational total = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (objective.grid->cells[cell] == kBlank) continue;
    const Rational value = ratio(cells[cell], denominator);
    const Rational number = ratio(objective.grid->cells[cell], objective.grid->notation.denominator);
    total += objective.of == "weights" ? Rational(value * number) : Rational(abs(value - number));
  }
  return total;
}

Answer best(Spec spec, const std::string& of, bool maximise, const Options& options = {}) {
  spec.objective = {of, maximise};
  return solve(Puzzle(spec), options);
}

}  // namespace

TEST(Optimise, EveryCompleteEngineFindsTheBestOfTheList) {
  int compared = 0;
  for (int seed = 0; seed < cases(600); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Spec spec = random_puzzle(seed);
    const std::vector<Solution> all = solutions_of(spec);
    Objective objective{random.pick(std::array{"largest", "weights", "distance", "1,1"}), random.below(2) == 0};
    Grid grid = Puzzle(spec).givens();
    const Value denominator = std::exchange(grid.notation.denominator, 1 + random.below(3));
    for (Value& number : grid.cells) number = random.below(8) == 0 ? kBlank : random.below(15) - 5;
    if (objective.of == "weights" || objective.of == "distance") objective.grid = grid;
    std::set<Rational> values;
    for (const Solution& cells : all) values.insert(value_of(objective, cells, denominator));
    spec.objective = objective;
    for (const Engine engine : {Engine::automatic, Engine::search, Engine::sat, Engine::plain}) {
      if (engine != Engine::automatic &&
          (!plan::refusal(plan::descriptor_of(engine), *problem_of(spec)).empty() || seed % 3 != 0))
        continue;
      const Answer answer = solve(Puzzle(spec), {.engine = engine});
      ASSERT_EQ(answer.grid.has_value(), !all.empty());
      if (!answer.grid) continue;
      const Rational expected = objective.maximise ? *values.rbegin() : *values.begin();
      ASSERT_EQ(value_of(objective, answer.grid->cells, denominator), expected) << name(engine);
      ASSERT_EQ(parse_rational(answer.value), expected);
      ASSERT_EQ(answer.bound, "");
      compared += values.size() > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(compared, cases(100));
}

TEST(Optimise, FindsThePublishedLeastSumsOfPrimes) {
  EXPECT_EQ(best({.family = "magic", .size = "3", .values = "primes:1..200"}, "sum", false).value, "177");
  if (kSlowed) return;
  EXPECT_EQ(best({.family = "magic", .size = "4", .values = "primes:1..200"}, "sum", false).value, "120");
}

TEST(Optimise, DecidesInfinitelyManyValues) {
  const Spec positive{.family = "magic", .size = "3", .values = "positive", .distinct = true};
  EXPECT_EQ(best(positive, "sum", false).value, "15");
  EXPECT_EQ(best(positive, "largest", false).value, "9");
  EXPECT_EQ(best(positive, "1,2", false).value, "1");
  EXPECT_TRUE(mentions(best(positive, "largest", true).reason, "unbounded"));
  EXPECT_TRUE(mentions(best({.family = "magic", .size = "3", .values = "integers"}, "sum", false).reason, "unbounded"));
  EXPECT_EQ(best({.family = "magic", .size = "3", .values = "rationals", .sum = "1"}, "2,2", true).value, "1/3");
  EXPECT_EQ(best({.family = "magic", .size = "3", .values = "non-negative", .sum = "9"}, "1,1", true).value, "6");
}

TEST(Optimise, GivesTheBestSoFarAtTheTimeLimit) {
  Spec spec{.family = "latin", .size = "12"};
  Grid weights = Puzzle(spec).givens();
  Random random(1);
  for (Value& weight : weights.cells) weight = random.below(100);
  spec.objective = {"weights", true, weights};
  const Answer answer = solve(Puzzle(spec), {.time_limit = std::chrono::seconds(kSlowed ? 5 : 1)});
  ASSERT_TRUE(answer.grid);
  EXPECT_TRUE(answer.bound.starts_with("at most "));
  EXPECT_GT(std::stoi(answer.bound.substr(8)), std::stoi(answer.value));
  EXPECT_THROW(solve(Puzzle(spec), {.engine = Engine::local}), BadInput);
}

}  // namespace luoshu::test
