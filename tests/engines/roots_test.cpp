#include "engines/roots/closed_squares.hpp"
#include "engines/roots/core_kernel.hpp"
#include "engines/roots/table_kernel.hpp"
#include "plan/catalogue.hpp"
#include "support.hpp"

namespace luoshu::test {
namespace {

namespace roots = engines::roots;

// The margins of a random table, so that most have solutions.
Spec random_table(Random& random) {
  const int height = 1 + random.below(4);
  const int width = random.below(2) == 0 ? height : 1 + random.below(4);
  const int least = random.below(4) - 1;
  const int step = 1 + random.below(2);
  const int kinds = 2 + random.below(3);
  Spec spec{.family = "grid",
            .size = fmt::format("{}x{}", height, width),
            .values = fmt::format("{}..{}:{}", least, least + (step * (kinds - 1 + (random.below(2) * 9))), step),
            .repeats = true};
  std::vector<int> rows(height);
  std::vector<int> columns(width);
  std::vector<int> diagonals(2);
  const bool givens = random.below(2) == 0;
  for (int r = 0; r < height; ++r) {
    for (int c = 0; c < width; ++c) {
      const int value = least + (step * random.below(kinds));
      rows[r] += value;
      columns[c] += value;
      diagonals[0] += r == c ? value : 0;
      diagonals[1] += r + c + 1 == width ? value : 0;
      if (givens && random.below(5) == 0) spec.givens.push_back(fmt::format("{},{}={}", r + 1, c + 1, value));
    }
  }
  if (random.below(10) == 0) rows[0] += step;
  const auto add = [&](const char* groups, const std::vector<int>& totals) {
    RuleSpec& rule = spec.rules.emplace_back(RuleSpec{.kind = "sum", .groups = {groups}});
    for (const int total : totals) rule.totals.push_back(std::to_string(total));
  };
  add("rows", rows);
  add("columns", columns);
  if (height == width && height > 1 && random.below(2) == 0) add("diagonals", diagonals);
  return spec;
}

// By each method of the engine that takes the puzzle.
std::map<std::string, std::string> counts_by_roots(const Spec& spec) {
  const model::Puzzle puzzle = model::build(spec);
  const Options options;
  exec::Session session(options);
  std::map<std::string, std::string> counts;
  for (const engines::Method& method : plan::descriptor_of(Engine::roots).methods) {
    const auto choice = method.choose(analysis::flatten(puzzle)).taken;
    if (!choice) continue;
    engines::Plan plan = choice->plan(1);
    plan.method = method.name;
    if (plan.has("units")) plan.set("units", 3);
    counts[method.name] = verbs::run_plans(puzzle, UpTo::nothing, {plan}, session).get_str();
  }
  return counts;
}

Spec semi_magic(int n, const std::string& sum = "") {
  return {.family = "semimagic", .size = std::to_string(n), .values = "non-negative", .sum = sum};
}

}  // namespace

TEST(Roots, CountsRandomTablesAsSearchDoes) {
  int compared = 0;
  for (int seed = 0; seed < cases(400); ++seed) {
    Random random(seed);
    const Spec spec = random_table(random);
    const std::string searched = count_of(spec, {.engine = Engine::search});
    for (const auto& [method, found] : counts_by_roots(spec)) {
      EXPECT_EQ(found, searched) << method << ", seed " << seed;
      ++compared;
    }
  }
  EXPECT_GT(compared, cases(400));
}

TEST(Roots, AllItsMethodsAgreeOnSemiMagicSquares) {
  for (int n = 2; n <= (kSlowed ? 5 : 7); ++n) {
    for (int sum = 0; sum <= 17; ++sum) {
      Spec spec = semi_magic(n, std::to_string(sum));
      spec.values = "0..20";
      spec.repeats = true;
      const auto counts = counts_by_roots(spec);
      EXPECT_EQ(counts.size(), sum > ((n - 1) * (n - 2) / 2) + 1 ? 5 : 3);
      const std::string wanted = n < 4 ? count_of(spec, {.engine = Engine::search}) : counts.at("roots-table-wider/1");
      for (const auto& [method, found] : counts) EXPECT_EQ(found, wanted) << method << ' ' << n << ' ' << sum;
    }
  }
}

TEST(Roots, CountsDifferentValuesAsSearchDoes) {
  for (const Spec& spec : std::vector<Spec>{{.family = "magic", .size = "2x4"},
                                            {.family = "magic", .size = "8x2"},
                                            {.family = "magic", .size = "3x5", .values = "-4..24:2"},
                                            {.family = "semimagic", .size = "3"},
                                            {.family = "semimagic", .size = "4"},
                                            {.family = "magic", .size = "3", .with = {"associative"}},
                                            {.family = "magic", .size = "5", .with = {"associative"}},
                                            {.family = "magic", .size = "5", .with = {"concentric"}}}) {
    const auto counts = counts_by_roots(spec);
    EXPECT_FALSE(counts.empty()) << spec.size;
    for (const auto& [method, found] : counts) EXPECT_EQ(found, count_of(spec, {.engine = Engine::search})) << method;
  }
  EXPECT_TRUE(counts_by_roots({.family = "magic", .size = "3x5", .with = {"associative"}}).empty());
  EXPECT_TRUE(counts_by_roots({.family = "magic", .size = "3x5", .givens = {"1,1=1"}}).empty());
}

TEST(Roots, CountsTheInsideOfAConcentricSquareAsSearchDoes) {
  for (int seed = 0; seed < cases(24); ++seed) {
    Random random(seed);
    std::vector<int> sizes(8 + (seed / 3));
    for (int i = 0; i < std::ssize(sizes); ++i) sizes[i] = (2 * i) + 1;
    random.shuffle(sizes);
    sizes.resize(8);
    std::ranges::sort(sizes);
    const std::string values = fmt::format("{},-{}", fmt::join(sizes, ","), fmt::join(sizes, ",-"));
    EXPECT_EQ(std::to_string(roots::count_closed_squares(std::span(sizes).first<8>())),
              count_of({.family = "magic", .size = "4", .values = values}, {.engine = Engine::search}));
  }
}

TEST(Roots, MultipliesExactlyAtTheExtremesOnEveryTarget) {
  const roots::Field field = roots::fields_of(roots::reduction_for(1, 6, 0), 6)[0];
  Random random(1);
  for (const Vectors vectors : supported_vectors()) {
    for (int turn = 0; turn < cases(4000); ++turn) {
      roots::Quad a{};
      roots::Quad b{};
      for (std::size_t i = 0; i < a.size(); ++i) {
        a[i] = ((5 * field.primes[i]) - random.below(1 << (turn % 30))) * (turn % 2 == 0 ? 1 : -1);
        b[i] = (field.primes[i] - random.below(1 << (turn % 29))) * (turn % 3 == 0 ? 1 : -1);
      }
      const roots::Quad found = roots::product(vectors, field, a, b);
      for (std::size_t i = 0; i < a.size(); ++i) {
        EXPECT_EQ((Integer(a[i]) * Integer(b[i]) - Integer(found[i])) % Integer(field.primes[i]), 0);
        EXPECT_LE(std::abs(found[i]), field.primes[i]);
      }
    }
    engines::Effort effort;
    engines::Counts residues;
    field.append(roots::sum_over_cores(vectors, 4, field, {0, 1}, effort), ratio(24, 216), residues);
    EXPECT_EQ(residues, engines::Counts(4, 40176));
  }
}

TEST(Roots, FindsThePublishedCounts) {
  // MacMahon; Beck and Pixton (2003)
  EXPECT_EQ(count(Puzzle(semi_magic(3)), {.formula = true}).coefficients,
            (std::vector<std::string>{"1", "9/4", "15/8", "3/4", "1/8"}));
  EXPECT_EQ(count(Puzzle(semi_magic(5)), {.double_check = true, .formula = true}).volume, "4718075");
  EXPECT_EQ(count_of(semi_magic(2, "1000000")), "1000001");
  if (!kSlowed) {
    EXPECT_EQ(count_of({.family = "magic", .size = "6", .with = {"concentric"}}, {.up_to = UpTo::symmetry}),
              "736347893760");
  }
  EXPECT_THROW(count(magic(4), {.formula = true}), BadInput);
  EXPECT_THROW(count_of(semi_magic(40, "500")), OutOfReach);
}

}  // namespace luoshu::test
