// Each engine, given each feature, either refuses or agrees with trying every grid on the checker.
#include "model/checker.hpp"
#include "model/toy_rule.hpp"
#include "support.hpp"
#include "verbs/list.hpp"
#include "verbs/solve.hpp"

namespace luoshu::test {
namespace {

using analysis::Feature;

std::vector<Solution> by_the_checker(const model::Puzzle& puzzle) {
  std::vector<Solution> all;
  Solution cells = puzzle.start();
  const std::function<void(int)> fill = [&](int cell) {
    if (cell == puzzle.cells()) {
      if (model::check(puzzle, puzzle.grid(cells)).passed()) all.push_back(cells);
    } else if (puzzle.givens.contains(cell)) {
      fill(cell + 1);
    } else {
      for (std::int64_t i = 0; i < puzzle.domain.size(); ++i) {
        cells[cell] = puzzle.domain[i];
        fill(cell + 1);
      }
    }
  };
  fill(0);
  return all;
}

// Puzzles that specialists take, with few enough blanks to try everything.
std::vector<Spec> plain_puzzles() {
  const Spec latin{.family = "latin", .size = "4", .grid = grid_of(". . 3 4\n. . 4 3\n3 4 . 2\n4 3 2 1")};
  Spec magic{.family = "semimagic", .grid = make(luoshu::magic(5))[0]};
  magic.grid->cells[0] = magic.grid->cells[1] = kBlank;
  Spec sudoku{.family = "sudoku", .grid = make(Puzzle({.family = "sudoku", .size = "9"}))[0]};
  sudoku.grid->cells[0] = sudoku.grid->cells[1] = kBlank;
  return {latin, magic, sudoku, {.family = "grid", .size = "2", .values = "1..5"}};
}

model::Puzzle with_feature(Spec spec, Feature feature) {
  switch (feature) {
    case Feature::sums:
      spec.rules = {{"sum", {"r1c1 r2c2"}, {"4"}}};
      break;
    case Feature::powers:
      spec.rules = {{"sum", {"r1c1 r2c2"}, {"8"}, 2}};
      break;
    case Feature::products:
      spec.rules = {{"product", {"r1c1 r2c2"}, {"4"}}};
      break;
    case Feature::different_sums:
      spec.rules = {{"different-sums", {"r1c1", "r2c2"}}};
      break;
    case Feature::distinct:
      spec.rules = {{"distinct", {"r1c1 r2c2"}}};
      break;
    case Feature::increasing:
      spec.rules = {{"increasing", {"r1c2 r1c1"}}};
      break;
    case Feature::repeats:
      spec.repeats = true;
      break;
    case Feature::listed_twice:
      spec.values = spec.family == "semimagic" ? "1..25,17" : "1,1,1,1,2,2,2,2,3,3,3,3,4,4,4,4";
      break;
    case Feature::ranges:
      if (spec.family != "semimagic") spec.rules = {{"sum", {"r1c1 r1c2", "r2c1 r2c2"}}};
      spec.sum = spec.family == "semimagic" ? "60..70" : "3..5";
      break;
    case Feature::weights:
      spec.rules = {{"sum", {"r1c1 r2c2"}, {"3"}, 1, {"2", "-1"}}};
      break;
    case Feature::remainders:
      spec.rules = {{"sum", {"r1c1 r2c2"}, {"1"}, 1, {}, "3"}};
      break;
    case Feature::distinct_pairs:
      spec.rules = {{"distinct-pairs", {"r1c1 r1c2", "r2c2 r2c1"}}};
      break;
    case Feature::relations:
      spec.rules = {{"divides", {"r1c2 r1c1 r2c2"}}};
      break;
    case Feature::budget:
    case Feature::renaming:
    case Feature::equal:
    case Feature::unbounded:
      break;
  }
  model::Puzzle puzzle = model::build(spec);
  if (feature == Feature::equal)
    puzzle.rules.emplace_back(model::Equal{model::listed_groups({{0, 1}}, {verbatim("the pair")})});
  return puzzle;
}

// False if the engine refused.
bool answers(const std::function<void()>& verb) {
  try {
    verb();
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

int verbs_that_agree(const model::Puzzle& puzzle, const std::vector<Solution>& all, Engine engine) {
  exec::Session session({.engine = engine});
  const auto counts = [&] { EXPECT_EQ(verbs::count(puzzle, session).solutions, to_integer(all.size())); };
  const auto lists = [&] {
    std::vector<Solution> listed;
    verbs::list(puzzle, session.options, session, [&](std::span<const Value> batch) {
      return [&, batch] {
        for (auto at = batch.begin(); at != batch.end(); at += puzzle.cells())
          listed.emplace_back(at, at + puzzle.cells());
        return true;
      };
    });
    EXPECT_EQ(listed, all);
  };
  const auto finds = [&] {
    const verbs::Findings found = verbs::find_solutions(puzzle, {.engine = engine, .most_work = 30'000});
    for (const Solution& solution : found.solutions) EXPECT_EQ(std::ranges::count(all, solution), 1);
    EXPECT_TRUE(!found.no_others || found.solutions.size() == all.size());
    EXPECT_TRUE(all.empty() || !found.solutions.empty());
  };
  return static_cast<int>(answers(counts)) + static_cast<int>(answers(lists)) + static_cast<int>(answers(finds));
}

}  // namespace

TEST(Features, EachEngineRefusesOrAgreesWithTheChecker) {
  std::map<Engine, int> answered;
  for (const Spec& spec : plain_puzzles()) {
    for (std::size_t index = 0; index <= static_cast<std::size_t>(Feature::unbounded); ++index) {
      const auto feature = static_cast<Feature>(index);
      // Only an objective makes the one, and only a term of a count the other.
      if (feature == Feature::budget || feature == Feature::renaming) continue;
      if (feature == Feature::listed_twice && spec.family == "sudoku") continue;
      const model::Puzzle puzzle = with_feature(spec, feature);
      ASSERT_TRUE(feature == Feature::unbounded || analysis::Problem(puzzle).features.has(feature) ||
                  (feature == Feature::ranges && (spec.family == "semimagic" || spec.family == "sudoku")))
          << spec.family << ", feature " << index;
      const std::vector<Solution> all = by_the_checker(puzzle);
      for (const plan::Descriptor& engine : plan::catalogue()) {
        SCOPED_TRACE(fmt::format("{} on {} with {}", engine.name, spec.family, words(describe(feature))));
        answered[engine.engine] += verbs_that_agree(puzzle, all, engine.engine);
      }
    }
  }
  for (const plan::Descriptor& engine : plan::catalogue())
    EXPECT_EQ(answered[engine.engine] > 0, engine.engine != Engine::orbits) << engine.name;
}

TEST(Features, InfinitelyManyValuesAreSolvedExactlyOrRefused) {
  const Spec spec{.family = "semimagic", .size = "2", .values = "positive", .sum = "5"};
  for (const plan::Descriptor& engine : plan::catalogue())
    answers([&] { EXPECT_EQ(count_of(spec, {.engine = engine.engine}), "4"); });
  EXPECT_EQ(count_of(spec), "4");
}

}  // namespace luoshu::test
