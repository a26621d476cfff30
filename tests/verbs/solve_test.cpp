#include "support.hpp"

namespace luoshu::test {

TEST(Solve, VerdictsAgreeWithCountsAfterHolesAndContradictions) {
  std::array<int, 3> verdicts{};  // none, one, several
  for (int seed = 0; seed < cases(150); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto [family, order, kept] = random.pick(
        std::array<std::tuple<const char*, int, int>, 3>{{{"latin", 8, 30}, {"sudoku", 9, 36}, {"magic", 6, 19}}});
    Spec spec{.family = family, .size = std::to_string(order)};
    Grid grid = with_holes(random_solution(spec, seed), kept + random.below(4), random);
    if (seed % 2 == 0) *std::ranges::find(grid.cells, kBlank) = 1 + random.below(order);
    spec.grid = grid;
    const int solutions = std::min(2, std::stoi(count_of(spec, {.engine = Engine::search})));
    ++verdicts[solutions];
    for (const Engine engine :
         {Engine::automatic, Engine::search, spec.family == "magic" ? Engine::automatic : Engine::sat}) {
      const Answer answer = solve(Puzzle(spec), {.engine = engine, .seed = seed, .unique = true});
      ASSERT_EQ(answer.grid.has_value(), solutions == 1);
      ASSERT_EQ(answer.several, solutions == 2);
    }
    if (solutions > 0 && spec.family == "latin") {
      ASSERT_TRUE(solve(Puzzle(spec), {.engine = Engine::local}).grid);
    }
  }
  if (!kSlowed) {
    EXPECT_GT(std::ranges::min(verdicts), 10);
  }
}

TEST(Solve, CompletesLargeGridsTheSameWayOnAnyThreads) {
  for (const auto& [family, order, kept] : {std::tuple("magic", 16, 90), {"latin", 24, 330}, {"sudoku", 16, 110}}) {
    Random random(order);
    Spec spec{.family = family, .size = std::to_string(order)};
    spec.grid = with_holes(random_solution(spec, 1), kept, random);
    const Grid alone = solve(Puzzle(spec), {.threads = 1, .seed = 7}).grid.value_or(Grid{});
    EXPECT_TRUE(check(spec, alone).passed());
    EXPECT_EQ(solve(Puzzle(spec), {.threads = 3, .seed = 7}).grid.value_or(Grid{}).cells, alone.cells);
  }
}

TEST(Solve, LocalSearchNeverSaysNone) {
  const Puzzle impossible({.family = "star", .size = "5"});
  EXPECT_THROW(solve(impossible, {.engine = Engine::local, .time_limit = std::chrono::milliseconds(100)}), OutOfReach);
  EXPECT_FALSE(solve(impossible).grid);
}

TEST(Solve, AnswersManyGridsInOrder) {
  std::istringstream input("1 .\n. .\n\n1 .\n. 2\n\n2 .\n. .\n");
  const Spec spec{.family = "latin"};
  GridReader grids(input, "text", spec);
  std::vector<Solution> answers;
  solve_each(spec, grids,
             [&](const Grid&, const Answer& answer) { answers.push_back(answer.grid.value_or(Grid{}).cells); },
             {.threads = 3});
  EXPECT_EQ(answers, (std::vector<Solution>{{1, 2, 2, 1}, {}, {2, 1, 1, 2}}));
}

TEST(Session, StopsWhenAskedAndReportsProgress) {
  std::stop_source stop;
  const auto on_progress = [&](const Progress&) { stop.request_stop(); };
  EXPECT_THROW(count(magic(6), {.force = true, .stop = stop.get_token(), .on_progress = on_progress}), OutOfReach);
  EXPECT_TRUE(mentions(message_of<OutOfReach>([] { count(magic(6)); }), "estimate"));
}

}  // namespace luoshu::test
