#include "engines/search/search.hpp"

#include <numeric>
#include <set>

#include "analysis/symmetry.hpp"
#include "engines/search/dynamic.hpp"
#include "model/checker.hpp"
#include "random_puzzle.hpp"

namespace luoshu::test {
namespace {

// The least of each class, by trying every rearrangement of the drawing on every solution.
std::vector<Solution> least_by_brute_force(const std::vector<Solution>& all,
                                           const std::vector<model::Permutation>& group) {
  std::set<Solution> least;
  for (const Solution& solution : all) {
    Solution best = solution;
    for (const model::Permutation& symmetry : group) {
      Solution image;
      for (const model::Cell cell : symmetry) image.push_back(solution[cell]);
      best = std::min(best, image);
    }
    least.insert(best);
  }
  return {least.begin(), least.end()};
}

}  // namespace

TEST(Search, AgreesWithPlainOnRandomPuzzles) {
  int solvable = 0;
  for (int seed = 0; seed < cases(600); ++seed) {
    SCOPED_TRACE(seed);
    const Spec spec = random_puzzle(seed);
    const std::vector<Solution> all = solutions_of(spec, {.engine = Engine::plain});
    const std::string size = std::to_string(all.size());
    solvable += all.empty() ? 0 : 1;
    ASSERT_TRUE(std::ranges::is_sorted(all));
    ASSERT_EQ(solutions_of(spec, {.threads = 1U + (seed % 3)}), all);
    ASSERT_EQ(count_of(spec, {.double_check = true}), size);
    ASSERT_EQ(solve(Puzzle(spec)).grid.has_value(), !all.empty());
    ASSERT_EQ(solve(Puzzle(spec), {.unique = true}).grid.has_value(), all.size() == 1);

    const auto problem = problem_of(spec);
    for (std::size_t i = 0; i < all.size(); i += 1 + (all.size() / 5))
      ASSERT_TRUE(model::check(problem->puzzle, problem->puzzle.grid(all[i])).passed());
    if (!problem->contradiction.empty()) continue;
    engines::Effort effort;
    ASSERT_EQ(engines::search::dynamic_tree(problem, {}, 0)->count({}, effort).get_str(), size);
    const engines::search::Settings some{
        .fill_order = seed % 2 == 0, .forced_cells = seed % 3 == 0, .bit_masks = seed % 5 == 0, .symmetry = false};
    ASSERT_EQ(total_of(*engines::search::counter(problem, some)), size);
  }
  EXPECT_GT(solvable, cases(600) / 4);
}

TEST(Search, CountsAndListsClassesAsBruteForceDoes) {
  for (int seed = 0; seed < cases(500); ++seed) {
    SCOPED_TRACE(seed);
    Spec spec = random_puzzle(seed);
    const UpTo up_to = spec.family.empty() || seed % 3 == 0 ? UpTo::rearrangement : UpTo::symmetry;
    const std::vector<Solution> classes = solutions_of(spec, {.up_to = up_to});
    ASSERT_EQ(count_of(spec, {.up_to = up_to}), std::to_string(classes.size()));
    ASSERT_EQ(solutions_of(spec, {.up_to = up_to, .engine = Engine::plain}), classes);
    // Whatever is taken for a symmetry maps solutions to solutions.
    const std::vector<Solution> all = solutions_of(spec, {.engine = Engine::plain});
    ASSERT_EQ(classes, least_by_brute_force(all, analysis::symmetry_group(model::build(spec), up_to)));
    for (const model::Permutation& symmetry : analysis::symmetry_group(model::build(spec), up_to)) {
      for (std::size_t i = 0; i < all.size(); i += 1 + (all.size() / 8)) {
        Solution image;
        for (const int cell : symmetry) image.push_back(all[i][cell]);
        ASSERT_TRUE(std::ranges::binary_search(all, image));
      }
    }
    // Without added rules, every turn of the shape that keeps the givens is a symmetry.
    if (spec.family.empty() || spec.family == "grid" || !spec.with.empty()) continue;
    spec.rules.clear();
    const model::Puzzle puzzle = model::build(spec);
    const Solution start = puzzle.start();
    auto group = puzzle.shape.symmetries();
    std::erase_if(group, [&](const model::Permutation& symmetry) {
      return !std::ranges::equal(symmetry, start, {}, [&](int cell) { return start[cell]; });
    });
    ASSERT_EQ(solutions_of(spec, {.up_to = UpTo::symmetry}),
              least_by_brute_force(solutions_of(spec, {.engine = Engine::plain}), group));
  }
}

TEST(Search, ReproducesPublishedCounts) {
  const std::vector<std::pair<Spec, std::string>> up_to_symmetry{
      {{.family = "magic", .size = "3"}, "1"},
      {{.family = "magic", .size = "4"}, "880"},
      {{.family = "semimagic", .size = "4"}, "68688"},
      {{.family = "magic", .size = "4", .with = {"most-perfect"}}, "48"},
      {{.family = "magic", .size = "5", .with = {"associative"}}, "48544"},
      {{.family = "magic", .size = "5", .with = {"pandiagonal"}}, "3600"},
      {{.family = "magic", .size = "5", .with = {"pandiagonal,associative"}}, "16"},
      {{.family = "magic", .size = "5", .with = {"concentric"}}, "174240"},
      {{.family = "star", .size = "6"}, "80"},
      {{.family = "star", .size = "7"}, "72"},
      {{.family = "hexagon", .size = "3"}, "1"},
      {{.family = "cube", .size = "3"}, "4"},
  };
  for (const auto& [spec, published] : up_to_symmetry)
    EXPECT_EQ(count_of(spec, {.up_to = UpTo::symmetry}), published) << spec.family << spec.size;
}

TEST(Search, ListsInOrderAcrossManyParts) {
  const Spec spec{.family = "semimagic", .size = "4", .givens = {"2,2=7"}};
  const std::vector<Solution> all = solutions_of(spec, {.threads = 5});
  EXPECT_EQ(all.size(), 549504U / 16);
  EXPECT_EQ(std::ranges::adjacent_find(all, std::greater_equal{}), all.end());
  EXPECT_EQ(solutions_of(spec, {.threads = 1, .limit = 5000}), std::vector(all.begin(), all.begin() + 5000));
}

TEST(Search, ListsAtOnceWhatItCountsAtOnce) {
  const Spec rising{.family = "grid", .size = "1x30", .values = "1..32", .rules = {{"increasing", {"rows"}}}};
  EXPECT_EQ(solutions_of(rising).size(), 496U);
  const std::vector<Solution> first = solutions_of({.family = "latin", .size = "1x300"}, {.limit = 7});
  Solution row(300);
  std::iota(row.begin(), row.end(), 1);
  for (std::size_t i = 0; i < 7; ++i, std::ranges::next_permutation(row)) EXPECT_EQ(first.at(i), row);
  EXPECT_EQ(solutions_of({.family = "grid", .size = "1x2", .values = "1..1000000000000"}, {.limit = 2}),
            (std::vector<Solution>{{1, 2}, {1, 3}}));
}

TEST(Search, ListsADeepTreeInOrderAfterItsStreamStalls) {
  for (int seed = 0; seed < cases(8); ++seed) {
    Random random(seed);
    Spec spec{.family = "latin", .size = "20"};
    spec.grid = with_holes(random_solution(spec, seed), 255, random);
    const std::vector<Solution> all = solutions_of(spec);
    EXPECT_EQ(std::to_string(all.size()), count_of(spec, {.engine = Engine::search}));
    EXPECT_EQ(std::ranges::adjacent_find(all, std::greater_equal{}), all.end());
  }
}

}  // namespace luoshu::test
