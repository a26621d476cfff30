#include <numeric>
#include <set>

#include "analysis/conjugacy.hpp"
#include "plan/terms.hpp"
#include "support.hpp"
#include "verbs/outwards.hpp"

namespace luoshu::test {
namespace {

// The least of each class, found by trying every rearrangement with every renaming.
std::vector<Solution> classes_by_brute_force(const Spec& spec) {
  const model::Puzzle puzzle = model::build(spec);
  model::Puzzle bare = puzzle;
  bare.givens.clear();
  const auto group = analysis::symmetry_group(bare, UpTo::rearrangement);
  const Solution start = puzzle.start();
  std::set<Solution> seen;
  std::vector<Solution> least;
  for (const Solution& solution : solutions_of(spec)) {
    if (seen.contains(solution)) continue;
    least.push_back(solution);
    std::vector<Value> names(puzzle.domain.size());
    std::iota(names.begin(), names.end(), 1);
    do {
      for (const model::Permutation& symmetry : group) {
        const auto image = [&](const Solution& cells) {
          Solution moved;
          for (const model::Cell cell : symmetry)
            moved.push_back(cells[cell] == kBlank ? kBlank : names[cells[cell] - 1]);
          return moved;
        };
        if (image(start) == start) seen.insert(image(solution));
      }
    } while (std::ranges::next_permutation(names).found);
  }
  return least;
}

Integer sum_of(const std::vector<plan::Term>& terms, const model::Puzzle& puzzle) {
  Rational total = 0;
  for (const plan::Term& term : terms) {
    exec::Session session({.engine = Engine::search});
    total += term.weight * verbs::count(term.of(puzzle), session).solutions.value_or(-1);
  }
  return total.get_den() == 1 ? total.get_num() : Integer(-1);
}

}  // namespace

TEST(Equivalence, CountsAndListsAsBruteForceDoes) {
  const std::vector<Spec> specs{{.family = "latin", .size = "4"},
                                {.family = "latin", .size = "2x4"},
                                {.family = "latin", .size = "4x3"},
                                {.family = "sudoku", .size = "4"},
                                {.family = "latin", .size = "5", .with = {"diagonal"}},
                                {.family = "latin", .size = "4", .with = {"symmetric"}},
                                {.family = "latin", .size = "4", .with = {"self-orthogonal"}},
                                {.family = "grid",
                                 .size = "2x3",
                                 .values = "1..4",
                                 .repeats = true,
                                 .rules = {condition("for x y in adjacent: x != y")}}};
  for (int seed = 0; seed < cases(64); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Spec spec = specs[seed % specs.size()];
    if (std::cmp_greater_equal(seed, specs.size()))
      spec.grid = with_holes(random_solution(spec, seed), random.below(4), random);
    if (spec.family != "grid") spec.values = fmt::format("1..{}", model::parse_size(spec.size).longer());
    const std::vector<Solution> expected = classes_by_brute_force(spec);
    ASSERT_EQ(solutions_of(spec, {.up_to = UpTo::equivalence}), expected);
    ASSERT_EQ(count_of(spec, {.up_to = UpTo::equivalence, .double_check = true}), std::to_string(expected.size()));
  }
}

TEST(Equivalence, ReproducesPublishedCounts) {
  EXPECT_EQ(count_of({.family = "sudoku", .size = "6"}, {.up_to = UpTo::equivalence}), "49");
  EXPECT_EQ(count_of({.family = "sudoku", .size = "6"}, {.up_to = UpTo::equivalence, .engine = Engine::search}), "49");
  EXPECT_EQ(count_of({.family = "latin", .size = "7", .with = {"diagonal"}}, {.up_to = UpTo::equivalence}), "972");
  EXPECT_EQ(count(magic(4), {.up_to = UpTo::equivalence}), 220U);
  EXPECT_THROW(count_of({.family = "latin", .size = "3", .rules = {condition("r1c1 = r2c2 or r1c1 = r3c3")}},
                        {.up_to = UpTo::equivalence}),
               BadInput);
}

TEST(Equivalence, ConjugacyClassesWeighAsTheWholeGroupDoes) {
  const model::Puzzle puzzle = model::build({.family = "latin", .size = "4"});
  const analysis::RuleGraph rules(puzzle);
  std::vector<plan::Term> terms;
  for (const auto& [member, share] : analysis::conjugacy_classes(rules, 16)) terms.push_back({member, share});
  EXPECT_EQ(terms.size(), 20U);  // those of the wreath product of S4 with S2
  EXPECT_EQ(sum_of(terms, puzzle),
            solutions_of({.family = "latin", .size = "4"}, {.up_to = UpTo::rearrangement}).size());
}

TEST(Equivalence, StartsAddUpToThePlainCountWhateverTheGivens) {
  const std::vector<Spec> specs{{.family = "latin", .size = "5", .with = {"self-orthogonal"}},
                                {.family = "latin", .size = "4", .with = {"row-complete"}},
                                {.family = "latin", .size = "5", .with = {"idempotent"}},
                                {.family = "sudoku", .size = "4"}};
  for (int seed = 0; seed < cases(40); ++seed) {
    Random random(seed);
    Spec spec = specs[seed % specs.size()];
    spec.grid = with_holes(random_solution(spec, seed), random.below(4), random);
    spec.values = "1.." + spec.size;
    const model::Puzzle puzzle = model::build(spec);
    ASSERT_EQ(sum_of(plan::terms_by_starts(analysis::Problem(puzzle)), puzzle), solutions_of(spec).size()) << seed;
  }
  if (kSlowed) return;
  EXPECT_EQ(count_of({.family = "latin", .size = "7", .with = {"idempotent", "self-orthogonal"}}), "3840");
}

TEST(ShortCuts, TwoRowsAgreeWithBandsOrStandAside) {
  for (const char* size : {"4", "6", "8"}) {
    for (const std::vector<std::string>& givens : {std::vector<std::string>{}, {"1,1=2", "2,2=3"}}) {
      const model::Puzzle puzzle = model::build({.family = "sudoku", .size = size, .givens = givens});
      exec::Session session({});
      EXPECT_EQ(verbs::run_plans(puzzle, UpTo::nothing, {{"graphs-two-rows/1"}}, session),
                verbs::run_plans(puzzle, UpTo::nothing, {{"graphs-bands/1"}}, session));
    }
  }
  exec::Session session({});
  const model::Puzzle scattered = model::build({.family = "sudoku", .size = "6", .givens = {"1,1=2", "4,5=3"}});
  EXPECT_THROW(verbs::run_plans(scattered, UpTo::nothing, {{"graphs-two-rows/1"}}, session), BadInput);
  if (kSlowed) return;
  EXPECT_EQ(count_of({.family = "sudoku", .size = "10"}), "1903816047972624930994913280000");
}

TEST(ShortCuts, TheMostPerfectFormulaAgreesWithSearchOrStandsAside) {
  const Spec plain{.family = "semimagic", .size = "4", .with = {"most-perfect", "quadrants"}};
  EXPECT_EQ(count(Puzzle(plain)).method, "roots-most-perfect/1");
  std::vector<Spec> specs(5, plain);
  specs[1].with.emplace_back("associative");
  specs[2].givens = {"1,2=5"};
  specs[3].rules = {condition("r1c1 + r1c2 = 9")};
  specs[4].values = "1..17";
  for (const Spec& spec : specs) EXPECT_EQ(count_of(spec), count_of(spec, {.engine = Engine::search}));
  for (const auto& [order, published] : {std::pair("8", "368640"), {"12", "22295347200"}})
    EXPECT_EQ(count_of({.family = "magic", .size = order, .with = {"most-perfect"}}, {.up_to = UpTo::symmetry}),
              published);
}

TEST(List, OutwardsFromOneSolutionGivesEachOnce) {
  for (const Spec& spec : std::vector<Spec>{{.family = "magic", .size = "4", .givens = {"2,2=3"}},
                                            {.family = "latin", .size = "4"},
                                            {.family = "magic", .size = "2"}}) {
    std::vector<Solution> all;
    exec::Session session({});
    verbs::list_outwards(
        model::build(spec), {}, plan::descriptor_of(Engine::search), {}, session,
        [&](std::span<const Value> cells) { return !all.emplace_back(cells.begin(), cells.end()).empty(); });
    std::ranges::sort(all);
    EXPECT_EQ(all, solutions_of(spec));
  }
  for (const UpTo up_to : {UpTo::nothing, UpTo::symmetry}) {
    const auto some = solutions_of({.family = "magic", .size = "6"}, {.up_to = up_to, .limit = 400, .unordered = true});
    EXPECT_EQ(std::set(some.begin(), some.end()).size(), 400U);
  }
}

}  // namespace luoshu::test
