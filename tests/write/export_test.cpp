// Solvers that we did not write check ours.
#include "other_solvers.hpp"
#include "random_puzzle.hpp"

namespace luoshu::test {

TEST(Export, GecodeCountsTheSame) {
  for (int seed = 0; seed < cases(60); ++seed) {
    const Puzzle puzzle(random_puzzle(seed, false));
    const std::string model = export_model(puzzle, "minizinc");
    EXPECT_EQ(std::to_string(solutions_by_gecode(model)), count(puzzle).digits) << model;
  }
}

TEST(Export, TheCadicalProgramGivesTheSameVerdict) {
  for (int seed = 0; seed < cases(30); ++seed) {
    Random random(seed);
    const int order = seed % 3 == 0 ? 20 : 6;
    Spec spec{.family = "latin", .grid = with_holes(make(latin(order))[0], order == 6 ? 17 : 30, random)};
    *std::ranges::find(spec.grid->cells, kBlank) = 1 + random.below(order);
    const Puzzle puzzle(spec);
    EXPECT_EQ(verdict_of_cadical(export_model(puzzle, "cnf")), solve(puzzle, {.engine = Engine::search}).grid ? 1 : 0)
        << seed;
  }
}

}  // namespace luoshu::test
