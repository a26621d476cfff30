#include "analysis/symmetry.hpp"
#include "reason/obstacle.hpp"
#include "support.hpp"

namespace luoshu::test {
namespace {

std::string obstacle(const Spec& spec) {
  return words(reason::find_obstacle(*problem_of(spec)).value_or(Diagnostic()));
}

}  // namespace

TEST(Elimination, LeavesTheKnownNumbersOfFreeCells) {
  for (const auto& [order, free] : {std::pair("3", 2U), {"4", 7U}, {"5", 14U}}) {
    EXPECT_EQ(
        analysis::eliminate(*problem_of({.family = "magic", .size = order})).value_or(analysis::Lattice{}).basis.size(),
        free);
  }
}

TEST(Obstacles, PointAtThePlace) {
  EXPECT_TRUE(mentions(obstacle({.family = "magic", .size = "6", .with = {"associative"}}), "parity"));
  EXPECT_TRUE(mentions(obstacle({.family = "magic", .size = "6", .with = {"pandiagonal"}}), "parity"));
  EXPECT_TRUE(mentions(obstacle({.family = "magic", .size = "4", .givens = {"2,1=1", "2,2=2", "2,3=3"}}),
                       "row 2 cannot reach its sum 34"));
  EXPECT_TRUE(mentions(obstacle({.family = "latin", .size = "3", .givens = {"1,1=1", "1,2=2", "2,3=3"}}),
                       "r1c3 has no value left"));
  EXPECT_EQ(obstacle({.family = "magic", .size = "6"}), "");
}

TEST(Symmetry, TheRulesHaveMoreThanTheShape) {
  const model::Puzzle puzzle = model::build({.family = "magic", .size = "4"});
  EXPECT_EQ(analysis::symmetry_group(puzzle, UpTo::symmetry).size(), 8U);
  EXPECT_EQ(analysis::RuleGraph(puzzle).order(), 32);
  EXPECT_EQ(analysis::symmetry_group(model::build({.family = "sudoku", .size = "6"}), UpTo::symmetry).size(), 4U);
  EXPECT_EQ(analysis::symmetry_group(model::build({.family = "cube", .size = "3"}), UpTo::symmetry).size(), 48U);
}

TEST(Unbounded, SaysWhichCaseItIs) {
  const auto magic3 = [](const char* values, const char* sum) {
    return Spec{.family = "magic", .size = "3", .values = values, .sum = sum};
  };
  EXPECT_TRUE(mentions(solve(Puzzle(magic3("integers", "25"))).reason, "the centre (r2c2) would have to be 25/3"));
  EXPECT_EQ(count_of(magic3("rationals", "25")), "infinite");
  EXPECT_EQ(count_of(magic3("positive", "")), "infinite");
  EXPECT_EQ(count_of(magic3("positive", "0")), "0");
  EXPECT_EQ(count_of({.family = "magic", .values = "integers", .grid = grid_of("25 . 30\n. . .\n. 21 .")}), "1");
  EXPECT_THROW(count_of({.family = "latin", .size = "3", .values = "integers"}), BadInput);
}

TEST(Unbounded, PositiveAgreesWithAWideRange) {
  for (int seed = 0; seed < cases(40); ++seed) {
    Random random(seed);
    Spec spec{.family = seed % 2 == 0 ? "magic" : "semimagic",
              .size = "3",
              .values = "positive",
              .distinct = seed % 3 == 0,
              .sum = std::to_string(9 + random.below(13)),
              .givens = {fmt::format("1,{}={}", 1 + random.below(3), 1 + random.below(9))}};
    const std::string unbounded = count_of(spec);
    EXPECT_EQ(solve(Puzzle(spec)).grid.has_value(), unbounded != "0") << seed;
    spec.values = "1..22";
    spec.repeats = !spec.distinct;
    EXPECT_EQ(unbounded, count_of(spec, {.engine = Engine::plain})) << seed;
  }
}

}  // namespace luoshu::test
