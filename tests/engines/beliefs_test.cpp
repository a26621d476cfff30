#include "engines/beliefs/beliefs.hpp"

#include "analysis/candidates.hpp"
#include "random_puzzle.hpp"

namespace luoshu::test {
namespace {

Spec with_holes_in(const char* family, int order, int percent_given, int seed) {
  Random random(seed);
  Spec spec{.family = family, .size = std::to_string(order)};
  spec.grid = with_holes(random_solution(spec, seed), order * order * percent_given / 100, random);
  return spec;
}

std::vector<Solution> found_by(engines::Finder& finder, std::size_t most) {
  std::vector<Solution> found;
  engines::Effort effort(100'000'000);
  finder.advance(effort, [&](std::span<const Value> cells) {
    found.emplace_back(cells.begin(), cells.end());
    return found.size() < most;
  });
  return found;
}

}  // namespace

TEST(Beliefs, GiveOneAnswerOnEveryTargetAndNumberOfThreads) {
  for (const Spec& spec : {with_holes_in("latin", kSlowed ? 20 : 40, 68, 1), with_holes_in("sudoku", 16, 40, 2)}) {
    const auto problem = problem_of(spec);
    const std::vector<Solution> first = found_by(*engines::beliefs::believer(problem, 5, Vectors::portable), 1);
    ASSERT_EQ(first.size(), 1U);
    EXPECT_TRUE(check(spec, problem->puzzle.grid(first[0])).passed());
    for (const Vectors vectors : supported_vectors())
      EXPECT_EQ(found_by(*engines::beliefs::believer(problem, 5, vectors), 1), first);
    EXPECT_EQ(solve(Puzzle(spec), {.threads = 1, .seed = 3}).grid->cells,
              solve(Puzzle(spec), {.threads = 3, .seed = 3}).grid->cells);
  }
}

TEST(Beliefs, NeverSayNoneOrUnique) {
  const Spec impossible{.family = "latin", .size = "3", .grid = grid_of("1 . .\n. 1 .\n. . 2")};
  EXPECT_THROW(solve(Puzzle(with_holes_in("latin", 6, 50, 1)), {.engine = Engine::beliefs, .unique = true}), BadInput);
  EXPECT_TRUE(found_by(*engines::beliefs::believer(problem_of(impossible), 1), 1).empty());
}

TEST(Beliefs, CompleteANearlyEmptyGridAtAnyOrder) {
  const std::string order = kSlowed ? "70" : "400";
  EXPECT_TRUE(
      solve(Puzzle({.family = "latin", .size = order, .givens = {"3,7=50", "9,9=50", "3,8=1", "60,7=2"}})).grid);
  EXPECT_TRUE(
      solve(Puzzle({.family = "latin", .size = "30x70", .givens = {"3,7=50"}}), {.engine = Engine::beliefs}).grid);
}

TEST(MatchingFilter, KeepsEverySolutionAndDropsMoreThanSinglesDo) {
  std::size_t dropped = 0;
  for (int seed = 0; seed < cases(60); ++seed) {
    const Spec spec = seed % 2 == 0 ? with_holes_in("latin", 8, 45, seed) : with_holes_in("sudoku", 9, 36, seed);
    const analysis::Candidates left = analysis::matched_candidates(*problem_of(spec));
    for (const Solution& cells : solutions_of(spec, {.limit = 300})) {
      for (std::size_t cell = 0; cell < cells.size(); ++cell)
        ASSERT_EQ(std::ranges::count(left[cell], cells[cell] - 1), 1) << seed;
    }
    dropped += left != analysis::candidates(*problem_of(spec)) ? 1 : 0;
  }
  EXPECT_GT(dropped, 0U);
}

TEST(Clauses, HaveExactlyThePuzzlesSolutions) {
  int compared = 0;
  for (int seed = 0; seed < cases(500); ++seed) {
    Spec spec = random_puzzle(seed);
    if (seed % 5 == 0 && spec.family.ends_with("magic")) spec.sum = "1..9";
    const auto problem = problem_of(spec);
    const plan::Descriptor& sat = plan::descriptor_of(Engine::sat);
    const std::vector<Solution> all = solutions_of(spec, {.limit = 200});
    if (!plan::refusal(sat, *problem).empty() || all.size() == 200) continue;
    std::vector<Solution> found = found_by(*sat.finders(problem, {.alone = true}).taken->at(0).finder, 200);
    std::ranges::sort(found);
    ASSERT_EQ(found, all) << seed;
    compared += all.empty() ? 0 : 1;
  }
  EXPECT_GT(compared, cases(50));
}

TEST(NewerRules, ReproducePublishedCounts) {
  EXPECT_EQ(count_of({.family = "latin", .size = "6", .with = {"reduced,row-complete"}}), "2");
  EXPECT_EQ(count_of({.family = "latin", .size = "4", .with = {"self-orthogonal"}}, {.double_check = true}), "48");
  Spec mates{.family = "latin", .with = {"first-row"}, .orthogonal_to = make(latin(7), {.method = "cyclic"})};
  EXPECT_EQ(count_of(mates), "635");
  mates.orthogonal_to[0].cells[0] = 2;
  EXPECT_TRUE(mentions(message_of<BadInput>([&] { count_of(mates); }), "not a Latin square"));
}

TEST(NewerRules, AMirrorKeepsPairsThatMustDiffer) {
  const Spec spec{.family = "latin", .size = "4", .with = {"row-complete"}};
  std::set<Solution> classes;
  for (const Solution& cells : solutions_of(spec)) {
    std::set<Solution> images;
    for (const int flips : {0, 3, 12, 15}) {
      Solution image;
      for (int cell = 0; cell < 16; ++cell) image.push_back(cells[cell ^ flips]);
      images.insert(image);
    }
    classes.insert(*images.begin());
  }
  EXPECT_EQ(count_of(spec, {.up_to = UpTo::symmetry}), std::to_string(classes.size()));
}

}  // namespace luoshu::test
