#include <set>

#include "support.hpp"

namespace luoshu::test {
namespace {

std::vector<Grid> sampled(const Spec& spec, const Options& options) {
  std::vector<Grid> all;
  sample(Puzzle(spec), [&](const Grid& grid) { return !all.emplace_back(grid).cells.empty(); }, options);
  return all;
}

}  // namespace

TEST(Designs, EveryOrderButTwoHasAnOrthogonalPair) {
  for (int n = 1; n <= (kSlowed ? 34 : 100); ++n) {
    if (n == 2 || n == 6) continue;
    const std::vector<Grid> pair = make(latin(n), {.method = "orthogonal"});
    ASSERT_TRUE(check({.family = "latin", .orthogonal_to = {pair[0]}}, pair[1]).passed()) << n;
  }
}

TEST(Designs, EveryOrderFromThreeHasAMagicCube) {
  for (int n = 3; n <= (kSlowed ? 10 : 30); ++n) {
    const Spec spec{.family = "cube", .size = std::to_string(n)};
    ASSERT_TRUE(check(spec, make(Puzzle(spec))[0]).passed()) << n;
  }
}

TEST(Designs, RandomisingKeepsTheirProperty) {
  for (int n = 3; n <= 10; ++n) {
    const Spec spec{.family = "latin", .size = std::to_string(n)};
    std::map<std::pair<Value, Value>, int> follows;
    for (const Grid& square : sampled(spec, {.seed = n, .method = "williams"})) {
      for (int cell = 0; cell < n * n; ++cell)
        follows[{square.cells[cell], square.cells[cell - (cell % n > 0 ? 1 : 0)]}] += cell % n > 0 ? 1 : 0;
    }
    for (const auto& [pair, times] : follows) ASSERT_EQ(times, pair.first == pair.second ? 0 : 1 + (n % 2));
    if (n == 6) continue;
    const std::vector<Grid> two = sampled(spec, {.seed = n, .limit = 2, .method = "orthogonal"});
    EXPECT_TRUE(check({.family = "latin", .orthogonal_to = {two[2]}}, two[3]).passed());
    EXPECT_TRUE(n < 5 || two[0].cells != two[2].cells);
  }
}

TEST(Designs, SetsAreMutuallyOrthogonalOrSayWhyNot) {
  for (const auto& [order, squares] : {std::pair(4, 3), {9, 8}, {16, 15}, {20, 3}, {35, 4}, {6, 1}}) {
    std::vector<Grid> earlier;
    for (const Grid& square :
         sampled({.family = "latin", .size = std::to_string(order)}, {.method = "orthogonal", .squares = squares})) {
      ASSERT_TRUE(check({.family = "latin", .orthogonal_to = earlier}, square).passed()) << order;
      earlier.push_back(square);
    }
    EXPECT_EQ(std::ssize(earlier), squares);
  }
  for (const auto& [order, squares] : {std::pair(5, 5), {6, 3}, {10, 7}, {14, 13}})
    EXPECT_THROW(make(latin(order), {.method = "orthogonal", .squares = squares}), NoSolution) << order;
  for (const auto& [order, squares] : {std::pair(10, 3), {12, 11}, {18, 17}})
    EXPECT_THROW(make(latin(order), {.method = "orthogonal", .squares = squares}), OutOfReach) << order;
}

TEST(Designs, EveryYoudenSizeIsBalancedOrImpossibleOrOneThatIsKnownToBeHard) {
  std::vector<std::pair<int, int>> unmade;
  for (int n = 2; n <= 43; ++n) {
    for (int k = 1; k <= n; ++k) {
      try {
        const Grid plan = sampled({.family = "latin", .size = fmt::format("{}x{}", n, k)}, {.method = "youden"})[0];
        std::map<std::pair<Value, Value>, int> together;
        for (int cell = 0; cell < n * k; ++cell) {
          for (int other = cell / k * k; other < cell; ++other)
            ++together[std::minmax(plan.cells[cell], plan.cells[other])];
        }
        for (const auto& [pair, times] : together) ASSERT_EQ(times * (n - 1), k * (k - 1));
      } catch (const NoSolution&) {
        const std::set<std::pair<int, int>> by_theorem{{22, 7}, {29, 8}, {34, 12}, {43, 7}, {43, 15}};
        EXPECT_TRUE(k * (k - 1) % (n - 1) != 0 || by_theorem.contains({n, std::min(k, n - k)})) << n << 'x' << k;
      } catch (const OutOfReach&) {
        if (2 * k < n) unmade.emplace_back(n, k);
      }
    }
  }
  // No difference set has these sizes.
  EXPECT_EQ(unmade, (std::vector<std::pair<int, int>>{{25, 9}, {31, 10}, {39, 19}, {41, 16}}));
}

TEST(Designs, BimagicSquaresAreMadeAtPowersOfPrimes) {
  for (const char* order : {"8", "9", "16", "25", "27", "32"}) {
    const Spec spec{.family = "magic", .size = order, .with = {"bimagic"}};
    EXPECT_TRUE(check(spec, make(Puzzle(spec))[0]).passed()) << order;
  }
}

TEST(Designs, KeepNamesAsTypedAndAllOfThem) {
  const Spec spec{.family = "latin", .size = "4", .values = "None,5mg,-N,?"};
  std::ostringstream text;
  GridWriter writer(text, Format::long_table);
  const Grid square = make(Puzzle(spec))[0];
  writer.write(square);
  writer.finish();
  EXPECT_TRUE(check(spec, grid_of(text.str(), spec)).passed()) << text.str();
  EXPECT_TRUE(mentions(message_of<BadInput>([] { make(Puzzle({.family = "latin", .size = "3", .values = "A..D"})); }),
                       "4 values"));
  EXPECT_THROW(make(latin(3), {.method = "orthogonal", .second_values = "a..d"}), BadInput);
}

}  // namespace luoshu::test
