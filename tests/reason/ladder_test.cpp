#include "reason/ladder.hpp"

#include <set>

#include "make/generate.hpp"
#include "model/magic_sum.hpp"
#include "support.hpp"
#include "verbs/solve.hpp"

namespace luoshu::test {
namespace {

// The puzzles that `generate` poses, with their invented clues and their givens in place.
void for_each_posed(const Spec& spec, const Options& options, const auto& visit) {
  exec::Session session(options);
  making::History history;
  making::generate(model::build(spec), 1, session, history, [&](model::Puzzle whole, const making::Posed& posed) {
    for (model::Cell cell = 0; cell < whole.cells(); ++cell) {
      if (posed.start[cell] != kBlank) whole.givens[cell] = posed.start[cell];
    }
    visit(whole, posed);
    return true;
  });
}

void expect_sound(const reason::Deduction& step, const Solution& answer, std::set<reason::Technique>& seen) {
  seen.insert(step.technique);
  EXPECT_TRUE(step.cell < 0 || answer[step.cell] == step.value) << name(step.technique);
  for (const auto& [cell, value] : step.removed) EXPECT_NE(answer[cell], value) << name(step.technique);
  if (step.technique == reason::Technique::suppose) {
    EXPECT_EQ(step.then.back().technique, reason::Technique::contradiction);
  }
}

}  // namespace

TEST(Ladder, APosedPuzzleHasOneSolutionThatItsGradeFindsAndTheGradeBelowDoesNot) {
  std::set<reason::Technique> seen;
  for (const auto& [family, size] : {std::pair("sudoku", "9"),
                                     {"calcudoku", "6"},
                                     {"killer", "6"},
                                     {"jigsaw", "7"},
                                     {"futoshiki", "6"},
                                     {"star", "6"}}) {
    for (const Difficulty grade : {Difficulty::easy, Difficulty::medium, Difficulty::hard, Difficulty::expert}) {
      SCOPED_TRACE(fmt::format("{} {}", family, name(grade)));
      const auto visit = [&](const model::Puzzle& whole, const making::Posed& posed) {
        exec::Session session({.engine = Engine::search, .threads = 1, .unique = true});
        ASSERT_EQ(verbs::solve(whole, session, false).grid.value_or(Grid{}).cells, posed.answer);
        const auto shown = with_totals_shown(whole, whole.grid(posed.answer));
        const reason::Structure rules(shown.value_or(whole));
        const auto ladder = reason::Ladder::over(rules);
        EXPECT_TRUE(ladder->rate(posed.start, posed.answer, grade).solved);
        const auto below = static_cast<Difficulty>(std::max(0, static_cast<int>(grade) - 1));
        EXPECT_EQ(ladder->rate(posed.start, posed.answer, below).solved, grade == Difficulty::easy);
        for (const reason::Deduction& step : ladder->steps(posed.start, posed.answer, [] { return true; }, false))
          expect_sound(step, posed.answer, seen);
      };
      for_each_posed({.family = family, .size = size},
                     {.limit = cases(grade == Difficulty::hard ? 40 : 7), .difficulty = grade}, visit);
    }
  }
  EXPECT_FALSE(seen.contains(reason::Technique::guess));
  EXPECT_GE(seen.size(), kSlowed ? 10U : 14U);
}

TEST(Ladder, SymmetricGivensSurviveAHalfTurnAndNoAnswerIsATurnOfAnother) {
  std::set<Solution> answers;
  const auto visit = [&](const model::Puzzle& whole, const making::Posed& posed) {
    for (const auto& given : whole.givens) EXPECT_TRUE(whole.givens.contains(whole.cells() - 1 - given.first));
    EXPECT_FALSE(answers.contains(posed.answer));
    for (const model::Permutation& turn : whole.shape.symmetries()) {
      Solution image;
      for (const model::Cell cell : turn) image.push_back(posed.answer[cell]);
      answers.insert(image);
    }
  };
  for_each_posed({.family = "sudoku", .size = "4"}, {.limit = 30, .symmetric = true}, visit);
}

}  // namespace luoshu::test
