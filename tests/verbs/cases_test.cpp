#include "support.hpp"

namespace luoshu::test {
namespace {

using Tally = std::map<Value, int>;

Tally nonzero(const Count& count) {
  Tally tally;
  for (const auto& [label, digits] : count.by) {
    if (digits != "0") tally[std::stoll(label)] = std::stoi(digits);
  }
  return tally;
}

}  // namespace

TEST(Cases, CountsByCellAndBySumAsTheListShows) {
  for (const UpTo up_to : {UpTo::nothing, UpTo::symmetry}) {
    for (const Spec& spec : std::vector<Spec>{
             {.family = "magic", .size = "3", .values = "-3..9"},
             {.family = "semimagic", .size = "3", .values = "0..3", .repeats = true},
             {.family = "semimagic", .size = "3", .values = "0..3", .repeats = true, .givens = {"1,1=2"}}}) {
      Tally centres;
      Tally sums;
      int in_range = 0;
      for (const Solution& cells : solutions_of(spec, {.up_to = up_to})) {
        const Value sum = cells[0] + cells[1] + cells[2];
        ++centres[cells[4]];
        ++sums[sum];
        in_range += sum >= 3 && sum <= 6 ? 1 : 0;
      }
      EXPECT_EQ(nonzero(count(Puzzle(spec), {.up_to = up_to, .double_check = true, .by = "2,2"})), centres);
      const Count by_sum = count(Puzzle(spec), {.up_to = up_to, .by = "sum"});
      EXPECT_EQ(nonzero(by_sum), sums);
      EXPECT_EQ(std::ssize(by_sum.by), sums.rbegin()->first - sums.begin()->first + 1);
      Spec ranged = spec;
      ranged.sum = "3..6";
      EXPECT_EQ(count_of(ranged, {.up_to = up_to}), std::to_string(in_range));
      const std::vector<Solution> listed = solutions_of(ranged, {.up_to = up_to});
      EXPECT_EQ(std::ssize(listed), in_range);
      EXPECT_EQ(listed, solutions_of(ranged, {.up_to = up_to, .engine = Engine::plain}));
      EXPECT_EQ(solve(Puzzle(ranged)).grid.has_value(), in_range > 0);
    }
  }
}

TEST(Cases, RefusesWhatHasNoMeaning) {
  EXPECT_THROW(count(magic(4), {.up_to = UpTo::symmetry, .by = "1,1"}), BadInput);
  EXPECT_THROW(count(latin(4), {.by = "sum"}), BadInput);
  EXPECT_THROW(count(latin(4), {.by = "5,1"}), BadInput);
  EXPECT_THROW(count_of({.family = "magic", .size = "3", .sum = "16..15"}), BadInput);
  EXPECT_THROW(solutions_of({.family = "magic", .size = "3", .values = "integers", .sum = "1..5"}), OutOfReach);
}

TEST(Cases, ARangeOfSumsHoldsInEveryVerb) {
  const Spec ranged{.family = "magic", .size = "3", .values = "1..12", .sum = "18..21"};
  EXPECT_TRUE(mentions(export_model(Puzzle(ranged), "minizinc"), "x[1] + x[2] + x[3] in 18..21"));
  for (int seed = 0; seed < 8; ++seed) {
    const Solution cells = random_solution(ranged, seed).cells;
    EXPECT_TRUE(cells[4] == 6 || cells[4] == 7);
  }
  EXPECT_EQ(estimate(Puzzle(ranged)).estimate, count_of(ranged));
  EXPECT_TRUE(mentions(solve(Puzzle({.family = "magic", .size = "3", .sum = "16..20"})).reason, "only be 15"));
  EXPECT_EQ(solutions_of({.family = "semimagic", .size = "3", .values = "non-negative", .sum = "0..2"}).size(), 28U);
}

}  // namespace luoshu::test
