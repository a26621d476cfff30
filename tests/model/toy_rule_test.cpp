// Every verb answers for a new kind of rule as brute force does.
#include "model/toy_rule.hpp"

#include <set>

#include "other_solvers.hpp"
#include "support.hpp"

namespace luoshu::test {
namespace {

// A 3×3 grid of the values 1 to 9, or of 1 to 3 with repeats, in which each of these groups obeys the rule.
struct Toy {
  std::vector<std::vector<int>> groups;
  bool repeats = false;

  [[nodiscard]] Spec spec() const {
    Spec spec{
        .family = "grid", .size = "3", .values = repeats ? "1..3" : "1..9", .repeats = repeats, .distinct = !repeats};
    RuleSpec& rule = spec.rules.emplace_back(RuleSpec{.kind = "divides"});
    for (const auto& group : groups) {
      std::string& names = rule.groups.emplace_back();
      for (const int cell : group) names += fmt::format("r{}c{} ", (cell / 3) + 1, (cell % 3) + 1);
    }
    return spec;
  }

  [[nodiscard]] bool allows(const Solution& cells) const {
    return std::ranges::all_of(groups, [&](const auto& group) {
      Value sum = 0;
      for (const int cell : group) sum += cells[cell];
      return sum % cells[group[0]] == 0;
    });
  }

  [[nodiscard]] std::vector<Solution> brute_force() const {
    std::vector<Solution> all;
    Solution cells(9, 1);
    if (!repeats) std::iota(cells.begin(), cells.end(), 1);
    const auto next = [&] {
      if (!repeats) return std::ranges::next_permutation(cells).found;
      return std::any_of(cells.rbegin(), cells.rend(), [](Value& value) { return (value = (value % 3) + 1) != 1; });
    };
    for (bool more = true; more; more = next()) {
      if (allows(cells)) all.push_back(cells);
    }
    return all;
  }
};

// The rows and columns, which a transposition swaps. The last puzzle has a group that is too long for a table.
std::vector<Toy> toys() {
  const std::vector<std::vector<int>> lines{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}};
  auto longer = lines;
  longer.push_back({4, 0, 1, 2, 3, 5, 6, 7, 8});
  return {{lines}, {lines, true}, {longer}};
}

}  // namespace

TEST(ToyRule, CountsListsSolvesAndChecks) {
  for (const Toy& toy : toys()) {
    const std::vector<Solution> all = toy.brute_force();
    ASSERT_FALSE(all.empty());
    EXPECT_EQ(count_of(toy.spec()), std::to_string(all.size()));
    EXPECT_EQ(count_of(toy.spec(), {.engine = Engine::plain}), std::to_string(all.size()));
    EXPECT_EQ(solutions_of(toy.spec()), all);
    Grid grid = solve(Puzzle(toy.spec()), {.least = true, .steps = true}).grid.value();
    EXPECT_EQ(grid.cells, all[0]);
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
      EXPECT_EQ(check(toy.spec(), grid).passed(), toy.allows(grid.cells));
      grid.cells = all[random.below(all.size())];
      std::swap(grid.cells[random.below(9)], grid.cells[random.below(9)]);
    }
  }
}

TEST(ToyRule, CountsUpToTheSymmetriesThatKeepIt) {
  for (const Toy& toy : {toys()[0], toys()[1]}) {
    std::set<Solution> classes;
    for (const Solution& s : toy.brute_force())
      classes.insert(std::min(s, Solution{s[0], s[3], s[6], s[1], s[4], s[7], s[2], s[5], s[8]}));
    EXPECT_EQ(count_of(toy.spec(), {.up_to = UpTo::symmetry}), std::to_string(classes.size()));
  }
}

TEST(ToyRule, BothExportsAgree) {
  const Toy toy = toys()[1];
  const std::vector<Solution> all = toy.brute_force();
  EXPECT_EQ(solutions_by_gecode(export_model(Puzzle(toy.spec()), "minizinc")), std::ssize(all));
  for (const Value second : {1, 2, 3}) {
    Spec spec = toy.spec();
    spec.givens = {"1,1=3", fmt::format("1,2={}", second), "1,3=1"};
    const bool exists =
        std::ranges::any_of(all, [&](const Solution& s) { return s[0] == 3 && s[1] == second && s[2] == 1; });
    EXPECT_EQ(verdict_of_cadical(export_model(Puzzle(spec), "cnf")), exists ? 1 : 0) << second;
  }
}

}  // namespace luoshu::test
