#include "analysis/condense.hpp"

#include "engines/search/layout.hpp"
#include "random_puzzle.hpp"

namespace luoshu::test {

TEST(Condensing, KeepsTheSolutionsOfRandomPuzzles) {
  int solvable = 0;
  for (int seed = 0; seed < cases(1500); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Spec spec = random_puzzle(seed / 3);
    const std::vector<Solution> some = solutions_of(spec, {.limit = 50});
    if (some.empty()) continue;
    // Most of a solution, now and then with a wrong value.
    Grid grid = Puzzle(spec).givens();
    const Solution& solution = random.pick(some);
    for (std::size_t cell = 0; cell < solution.size(); ++cell) {
      if (grid.cells[cell] == kBlank && random.below(5) < 3)
        grid.cells[cell] = random.below(12) == 0 ? random.pick(solution) : solution[cell];
    }
    spec.grid = grid;
    const analysis::Features features = problem_of(spec)->features;
    using enum analysis::Feature;
    if (features.has(weights) || features.has(remainders) || features.has(distinct_pairs)) {
      ASSERT_FALSE(analysis::condense(*problem_of(spec)));
      continue;
    }
    const std::vector<Solution> all = solutions_of(spec, {.engine = Engine::plain});
    solvable += all.empty() ? 0 : 1;
    const analysis::Condensed small = analysis::condense(*problem_of(spec)).value();
    if (!small.problem->contradiction.empty()) {
      ASSERT_TRUE(all.empty());
      continue;
    }
    std::vector trees{engines::search::dynamic_tree(small.problem, {}, 9), engines::search::empty_tree()};
    if (const auto lattice = engines::search::whole_solutions(*small.problem)) {
      auto schedule = engines::search::order_cells(*small.problem, *lattice, {.leading = 9});
      add_tests(schedule, *small.problem, {}, false);
      trees[1] = scheduled_tree(small.problem, schedule, true);
    }
    for (const auto& tree : trees) {
      std::vector<Solution> found;
      engines::Effort effort;
      tree->visit({}, effort,
                  [&](std::span<const Value> part) { return !found.emplace_back(small.expanded(part)).empty(); });
      ASSERT_EQ(found, all);
    }
  }
  EXPECT_GT(solvable, cases(1500) / 8);
}

TEST(Condensing, MakesALargeGridWithFewBlanksEasyForEveryVerb) {
  Spec spec{.family = "latin", .grid = make(latin(66), {.method = "cyclic"})[0]};
  for (const int cell : {0, 33, 33 * 66, (33 * 66) + 33}) spec.grid->cells[cell] = kBlank;
  EXPECT_EQ(count_of(spec, {.double_check = true}), "2");
  EXPECT_EQ(count_of(spec, {.up_to = UpTo::symmetry}), "2");
  EXPECT_EQ(solutions_of(spec).size(), 2U);
  EXPECT_TRUE(solve(Puzzle(spec), {.unique = true}).several);
  EXPECT_TRUE(check(spec, random_solution(spec, 1)).passed());

  const Grid whole = make(magic(65))[0];
  Random random(1);
  spec = {.family = "magic", .grid = with_holes(whole, (65 * 65) - 60, random)};
  for (const char* values : {"", "1..100000000", "positive"}) {
    spec.values = values;
    spec.distinct = true;
    const Answer answer = solve(Puzzle(spec), {.unique = true});
    EXPECT_EQ(answer.grid.value_or(Grid{}).cells, whole.cells) << values;
  }
}

TEST(Condensing, AWideRangeOfValuesDoesNotOverflow) {
  const Spec spec{.family = "latin", .size = "3", .values = "1..2000000000000000000"};
  EXPECT_TRUE(check(spec, solve(Puzzle(spec)).grid.value_or(Grid{})).passed());
}

}  // namespace luoshu::test
