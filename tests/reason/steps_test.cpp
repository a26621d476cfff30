#include <set>

#include "random_puzzle.hpp"

namespace luoshu::test {
namespace {

std::vector<std::pair<Grid, Grid>> generated(const Spec& spec, const Options& options) {
  std::vector<std::pair<Grid, Grid>> all;
  generate(
      Puzzle(spec),
      [&](const Grid& givens, const Grid& answer) { return !all.emplace_back(givens, answer).first.cells.empty(); },
      options);
  return all;
}

// As a child would: the sum, less the rest of a line.
Solution by_single_lines(const model::Puzzle& puzzle, Solution cells, const Solution& answer) {
  const auto& first = std::get<model::Sum>(puzzle.rules[0]);
  Rational sum = 0;
  for (const int cell : first.groups[0]) sum += to_integer(answer[cell]);
  for (int round = 0; round < puzzle.cells(); ++round) {
    for (const model::Rule& rule : puzzle.rules) {
      for (int group = 0; group < groups_of(rule).size; ++group) {
        model::Cells blanks = groups_of(rule)[group];
        Rational rest = sum * share_of(std::get<model::Sum>(rule), blanks.size());
        for (const int cell : blanks) rest -= cells[cell] == kBlank ? 0 : to_integer(cells[cell]);
        std::erase_if(blanks, [&](int cell) { return cells[cell] != kBlank; });
        if (blanks.size() == 1) cells[blanks[0]] = scale(rest, 1).value();
      }
    }
  }
  return cells;
}

Value value_of(const std::string& text, const Grid& grid) {
  return scale(parse_rational(text).value(), grid.notation.denominator).value();
}

}  // namespace

TEST(Steps, EachOneThatIsNoGuessHoldsInEverySolutionLeft) {
  std::map<std::string, int> seen;
  for (int seed = 0; seed < cases(1500); ++seed) {
    SCOPED_TRACE(seed);
    Spec spec = random_puzzle(seed);
    if (seed % 50 == 0)
      spec = {.family = "sudoku",
              .size = "6",
              .grid = generated({.family = "sudoku", .size = "6"}, {.seed = seed})[0].first};
    const Answer answer = solve(Puzzle(spec), {.seed = seed, .steps = true});
    if (!answer.grid) continue;
    std::vector<Solution> left = solutions_of(spec);
    const bool several = left.size() > 1;
    Grid replayed = Puzzle(spec).givens();
    for (const Step& step : answer.steps) {
      ++seen[step.technique];
      ASSERT_EQ(step.text.starts_with("guess"), step.technique == "guess");
      for (const auto& [cell, value] : step.removed) {
        for (const Solution& cells : left) ASSERT_NE(cells[cell], value_of(value, replayed)) << step.text;
      }
      ASSERT_TRUE(several || step.technique != "guess");
      if (step.cell < 0) continue;
      ASSERT_EQ(replayed.cells[step.cell], kBlank);
      const Value value = replayed.cells[step.cell] = value_of(step.value, replayed);
      const std::size_t lost = std::erase_if(left, [&](const Solution& cells) { return cells[step.cell] != value; });
      ASSERT_TRUE(lost == 0 || step.technique == "guess") << step.text;
    }
    ASSERT_EQ(replayed.cells, answer.grid->cells);
  }
  EXPECT_GE(seen.size(), 8U);
}

TEST(Steps, ShowTheirWorking) {
  const Answer answer = solve(Puzzle({.family = "magic", .grid = grid_of("2 . .\n. 5 .\n4 . .")}), {.steps = true});
  EXPECT_EQ(answer.steps[0].text, "column 1: 15 − 2 − 4 = 9, so r2c1 is 9");
}

TEST(Steps, AChildsSquareTakesOneForEachBlank) {
  const Answer answer = solve(Puzzle({.family = "magic", .grid = grid_of("8 1 .\n. . .\n. . .")}), {.steps = true});
  ASSERT_EQ(answer.steps.size(), 7U);
  EXPECT_EQ(answer.steps[1].text, "the centre is a third of the sum: 15 ÷ 3 = 5, so r2c2 is 5");
}

TEST(Hint, NamesTheFirstWrongEntryOrElseTheNextStep) {
  const Puzzle puzzle({.family = "magic", .grid = grid_of("8 1 .\n. . .\n. . .")});
  EXPECT_EQ(hint(puzzle, grid_of("8 1 6\n3 7 .\n. . 9")).wrong, 4);
  EXPECT_EQ(hint(puzzle, grid_of(". . 60\n. . .\n. . .")).wrong, 2);
  const Hint next = hint(puzzle, grid_of(". . 6\n. . .\n. . ."));
  EXPECT_EQ(next.wrong, -1);
  EXPECT_EQ(std::pair(next.steps.at(0).cell, next.steps.at(0).value), std::pair(4, std::string("5")));
  EXPECT_TRUE(hint(puzzle, grid_of("8 1 6\n3 5 7\n4 9 2")).steps.empty());
}

TEST(Generating, AnEasyPuzzleNeedsOnlyOneLineAtATime) {
  for (const Spec& spec : std::vector<Spec>{{.family = "magic", .size = "3", .values = "-9..12"},
                                            {.family = "magic", .size = "4", .values = "1/8..2:1/8"},
                                            {.family = "semimagic", .size = "3", .values = "0..4", .repeats = true},
                                            {.family = "magic", .size = "3x5"},
                                            {.family = "star", .size = "6"},
                                            {.family = "hexagon", .size = "3"},
                                            {.family = "cube", .size = "3"}}) {
    for (const auto& [givens, answer] :
         generated(spec, {.seed = 1, .limit = cases(16), .difficulty = Difficulty::easy}))
      ASSERT_EQ(by_single_lines(model::build(spec), givens.cells, answer.cells), answer.cells) << spec.family;
  }
}

TEST(Generating, RepeatsNoPuzzleAndAnAnswerOnlyAfterAll) {
  Options options{.seed = 2, .limit = 72, .difficulty = Difficulty::easy, .clues = 8};
  const auto all = generated({.family = "magic", .size = "3"}, options);
  std::set<Solution> puzzles;
  std::set<Solution> answers;
  for (const auto& [givens, answer] : all) {
    ASSERT_EQ(std::ranges::count(givens.cells, kBlank), 1);
    ASSERT_TRUE(puzzles.insert(givens.cells).second);
    ASSERT_EQ(answers.insert(answer.cells).second, puzzles.size() <= 8);
  }
  EXPECT_EQ(all.size(), 8U * 9);
  options.limit = 73;
  EXPECT_TRUE(mentions(message_of<OutOfReach>([&] { generated({.family = "magic", .size = "3"}, options); }), "is 72"));
  EXPECT_THROW(generated({.family = "magic", .size = "3"}, {.clues = 1}), OutOfReach);
}

}  // namespace luoshu::test
