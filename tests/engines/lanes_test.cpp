// `lanes` against `search`, under each vector target.
#include "engines/lanes/lanes.hpp"

#include "model/checker.hpp"
#include "model/quick_check.hpp"
#include "support.hpp"

namespace luoshu::test {
namespace {

const Spec kSudoku{.family = "sudoku", .size = "9"};

// With one solution or many; and for every third seed, with one given changed, which often clashes or leaves none.
Grid random_sudoku(int seed) {
  Random random(seed);
  Grid grid = with_holes(random_solution(kSudoku, 1 + (seed % 5)), 30 + random.below(20), random);
  if (seed % 3 == 0) *std::ranges::find(grid.cells, kBlank) = 1 + static_cast<Value>(random.below(9));
  return grid;
}

std::vector<Solution> visited(const std::function<void(const engines::Visitor&)>& search) {
  std::vector<Solution> all;
  search([&](std::span<const Value> cells) { return !all.emplace_back(cells.begin(), cells.end()).empty(); });
  std::ranges::sort(all);
  return all;
}

}  // namespace

TEST(Lanes, FindsCountsAndListsAsSearchDoes) {
  std::map<std::size_t, int> kinds;
  for (int seed = 0; seed < 12 + cases(60); ++seed) {
    const Spec spec{.family = "sudoku", .grid = random_sudoku(seed)};
    const std::vector<Solution> all = solutions_of(spec, {.engine = Engine::search});
    ++kinds[std::min<std::size_t>(all.size(), 2)];
    ASSERT_EQ(solutions_of(spec, {.engine = Engine::lanes}), all) << seed;
    ASSERT_EQ(count_of(spec, {.engine = Engine::lanes}), std::to_string(all.size())) << seed;
    for (const Vectors vectors : supported_vectors()) {
      const engines::Descriptor engine = engines::lanes::descriptor(vectors);
      const auto problem = problem_of(spec);
      engines::Effort effort;
      ASSERT_EQ(visited([&](const auto& visit) { engine.trees(problem, {})(0)->visit({}, effort, visit); }), all)
          << seed;
      ASSERT_EQ(visited([&](const auto& visit) {
                  EXPECT_TRUE(engine.finders(problem, {}).taken->at(0).finder->advance(effort, visit));
                }),
                all)
          << seed;
    }
  }
  EXPECT_EQ(kinds.size(), 3U);
}

TEST(Lanes, ABatchHasTheSameAnswersUnderEachTarget) {
  std::vector<Value> puzzles(81, kBlank);
  std::vector<int> expected{2};
  for (int seed = 0; seed < 40; ++seed) {
    const Grid grid = random_sudoku(seed);
    puzzles.insert(puzzles.end(), grid.cells.begin(), grid.cells.end());
    expected.push_back(static_cast<int>(
        solutions_of({.family = "sudoku", .grid = grid}, {.engine = Engine::search, .limit = 2}).size()));
  }
  std::vector<Value> first;
  for (const Vectors vectors : supported_vectors()) {
    std::vector<Value> grids = puzzles;
    engines::Effort effort;
    EXPECT_EQ(engines::lanes::descriptor(vectors).batch_solver(*problem_of(kSudoku))(grids, 2, effort), expected);
    if (first.empty()) first = grids;
    EXPECT_EQ(grids, first);
  }
}

TEST(Lanes, AStreamIsAnsweredInOrderAsEachPuzzleIsAlone) {
  std::string text;
  std::vector<Answer> expected;
  for (int seed = 0; seed < 30; ++seed) {
    const Grid grid = random_sudoku(seed);
    expected.push_back(solve(Puzzle({.family = "sudoku", .grid = grid}), {.unique = true}));
    for (const Value value : grid.cells) text += value != kBlank ? static_cast<char>('0' + value) : ".0"[seed % 2];
    text += '\n';
  }
  std::istringstream input(text + text + text + text + text);
  GridReader reader(input, "puzzles", kSudoku);
  std::size_t number = 0;
  const auto take = [&](const Grid& givens, const Answer& answer) {
    const Answer& alone = expected[number++ % expected.size()];
    EXPECT_EQ(givens.origin, fmt::format("puzzles:{}", number));
    EXPECT_EQ(answer.reason, alone.reason);
    EXPECT_EQ(answer.grid.value_or(Grid{}).cells, alone.grid.value_or(Grid{}).cells);
  };
  solve_each(kSudoku, reader, take, {.unique = true});
  EXPECT_EQ(number, 5 * expected.size());
}

TEST(Lanes, IsChosenByStructure) {
  const auto takes = [](const Spec& spec) {
    return plan::searcher_for(*problem_of(spec), Engine::automatic).engine == Engine::lanes;
  };
  EXPECT_TRUE(takes({.family = "sudoku", .size = "9", .values = "A..I"}));
  EXPECT_FALSE(takes({.family = "sudoku", .size = "9", .with = {"diagonal"}}));
  EXPECT_FALSE(takes({.family = "sudoku", .size = "9", .values = "1..10"}));
  EXPECT_FALSE(takes({.family = "latin", .size = "9"}));
  const Spec odd_values{.family = "sudoku", .size = "9", .values = "2,3,5,7,11,13,17,19,23", .givens = {"1,1=13"}};
  EXPECT_EQ(solutions_of(odd_values, {.limit = 30}), solutions_of(odd_values, {.engine = Engine::search, .limit = 30}));
}

TEST(Lanes, ALargeCountIsCutIntoUnits) {
  Spec spec{.family = "sudoku", .grid = random_solution(kSudoku, 1)};
  std::fill(spec.grid->cells.begin() + (kSlowed ? 45 : 40), spec.grid->cells.end(), kBlank);
  EXPECT_EQ(count_of(spec, {.engine = Engine::lanes}), count_of(spec, {.engine = Engine::search}));
}

TEST(QuickCheck, AgreesWithTheChecker) {
  for (const Spec& spec :
       {kSudoku, Spec{.family = "magic", .size = "4"}, Spec{.family = "latin", .size = "4", .with = {"diagonal"}}}) {
    const model::Puzzle puzzle = model::build(spec);
    const model::QuickCheck quick(puzzle);
    const Grid solution = random_solution(spec, 1);
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
      Grid grid = solution;
      Value& cell = grid.cells[random.below(grid.cells.size())];
      if (trial % 4 == 1) std::swap(cell, grid.cells[random.below(grid.cells.size())]);
      if (trial % 4 == 2) cell = static_cast<Value>(random.below(18));
      if (trial % 4 == 3) cell = trial % 8 == 3 ? kBlank : cell + 64;
      ASSERT_EQ(quick.surely_solves(grid.cells), model::check(puzzle, grid).passed()) << trial;
    }
  }
}

}  // namespace luoshu::test
