// Every verb answers for random conditions as brute force with a direct evaluator does.
#include <set>

#include "model/random_condition.hpp"
#include "other_solvers.hpp"

namespace luoshu::test {
namespace {

// A small grid, with a condition on some of its cells or on all neighbours.
struct Conditioned {
  explicit Conditioned(std::uint64_t seed)
      : random(seed), on_neighbours(seed % 3 == 0), columns(on_neighbours && seed % 2 == 0 ? 3 : 2) {
    const std::vector<std::pair<std::string, std::vector<int>>> halves{
        {"1..6", {2, 4, 6, 8, 10, 12}}, {"-2..3", {-4, -2, 0, 2, 4, 6}}, {"-0.5,0,0.5,1,2,3", {-1, 0, 1, 2, 4, 6}}};
    const auto& [listed, doubled] = random.pick(halves);
    for (const int twice : doubled) values.emplace_back(mpq_class(twice) / 2);
    const std::vector<std::string> cells{"r1c1", "r1c2", "r2c1", "r2c2"};
    condition =
        RandomCondition(on_neighbours ? std::vector<std::string>{"x", "y"} : cells, random).truth(random.below(3));
    spec = {.family = "grid",
            .size = fmt::format("2x{}", columns),
            .values = listed,
            .repeats = columns == 2 && random.below(2) == 0,
            .rules = {luoshu::condition((on_neighbours ? "for x y in adjacent: " : "") + condition.text)}};
    denominator = listed.ends_with("3") && listed.starts_with("-0") ? 2 : 1;
    for (RandomCondition::Values filling; const mpq_class& first : values) extend(filling = {first});
  }

  void extend(RandomCondition::Values& filling) {
    if (std::ssize(filling) == 2 * columns) {
      Solution cells;
      for (const mpq_class& value : filling) cells.push_back(scale(value, denominator).value());
      return (allows(filling) ? solutions : others).push_back(cells);
    }
    for (const mpq_class& value : values) {
      if (!spec.repeats && std::ranges::count(filling, value) > 0) continue;
      filling.push_back(value);
      extend(filling);
      filling.pop_back();
    }
  }

  [[nodiscard]] bool allows(const RandomCondition::Values& filling) const {
    if (!on_neighbours) return RandomCondition::holds(condition, filling);
    for (int cell = 0; cell < 2 * columns; ++cell) {
      if ((cell + 1) % columns != 0 && !RandomCondition::holds(condition, {filling[cell], filling[cell + 1]}))
        return false;
      if (cell < columns && !RandomCondition::holds(condition, {filling[cell], filling[cell + columns]})) return false;
    }
    return true;
  }

  Random random;
  bool on_neighbours;
  int columns;
  Value denominator = 1;
  RandomCondition::Values values;
  RandomCondition::Part<bool> condition;
  Spec spec;
  std::vector<Solution> solutions, others;
};

std::string refusal_of(const std::string& text, const std::string& values = "0..9") {
  return message_of<BadInput>(
      [&] { Puzzle({.family = "cells", .size = "a b c", .values = values, .rules = {condition(text)}}); });
}

std::string count_with(const std::string& text, const std::string& values = "1..9") {
  return count_of({.family = "cells", .size = "a b", .values = values, .repeats = true, .rules = {condition(text)}});
}

}  // namespace

TEST(Condition, EveryVerbAgreesWithADirectEvaluator) {
  int undecided = 0;
  for (int seed = 1; seed <= cases(240); ++seed) {
    Conditioned drawn(seed);
    const auto& [spec, all] = std::tie(drawn.spec, drawn.solutions);
    SCOPED_TRACE(fmt::format("seed {}: {} over {}", seed, spec.rules[0].holds, spec.values));
    const Puzzle puzzle(spec);
    undecided += !all.empty() && !drawn.others.empty() ? 1 : 0;
    EXPECT_EQ(count(puzzle, {.double_check = true}), all.size());
    EXPECT_EQ(count(puzzle, {.engine = Engine::plain}), all.size());
    EXPECT_EQ(solutions_of(spec), all);
    for (const Engine engine : {Engine::automatic, Engine::sat})
      EXPECT_EQ(solve(puzzle, {.engine = engine, .unique = true}).several, all.size() > 1);
    EXPECT_FALSE(explain(puzzle).empty());
    Grid grid = puzzle.givens();
    for (const auto* list : {&drawn.solutions, &drawn.others}) {
      for (int trial = 0; trial < 5 && !list->empty(); ++trial) {
        grid.cells = drawn.random.pick(*list);
        EXPECT_EQ(check(spec, grid).passed(), list == &drawn.solutions);
      }
    }
    if (all.empty()) continue;
    EXPECT_EQ(solve(puzzle, {.least = true, .steps = true}).grid.value().cells, all[0]);
    EXPECT_TRUE(std::ranges::binary_search(all, random_solution(spec, seed).cells));
    const auto has_one_solution = [&](const Grid& givens, const Grid&) {
      const auto fits = [&](const Solution& solution) {
        return std::ranges::equal(givens.cells, solution,
                                  [](Value given, Value value) { return given == kBlank || given == value; });
      };
      EXPECT_EQ(std::ranges::count_if(all, fits), 1);
      return true;
    };
    generate(puzzle, has_one_solution, {.seed = 1});
  }
  EXPECT_GT(undecided, cases(240) / 4);
}

// Any condition on one pair, taken both ways round, is kept by every turn and flip.
TEST(Condition, KeepsTheSymmetriesThatItHas) {
  for (int seed = 3; seed <= cases(180); seed += 3) {
    const Conditioned drawn(seed);
    Spec spec = drawn.spec;
    spec.rules.push_back(condition("for y x in adjacent: " + drawn.condition.text));
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, spec.rules[0].holds));
    std::set<Solution> classes;
    for (const Solution& solution : solutions_of(spec)) {
      Solution least = solution;
      for (const model::Permutation& turn : model::Shape({2, drawn.columns}).symmetries()) {
        Solution image;
        for (const int cell : turn) image.push_back(solution[cell]);
        least = std::min(least, image);
      }
      classes.insert(least);
    }
    EXPECT_EQ(count_of(spec, {.up_to = UpTo::symmetry}), std::to_string(classes.size()));
  }
}

TEST(Condition, LongOnesKeepTheirSymmetriesHoweverTheyAreWritten) {
  const auto classes = [](const std::vector<std::string>& texts, UpTo up_to = UpTo::symmetry) {
    Spec spec{.family = "grid", .size = "5", .values = "0..1", .repeats = true};
    for (const std::string& text : texts) spec.rules.push_back(condition(text));
    return count_of(spec, {.up_to = up_to});
  };
  // Five rooks on a board of five (OEIS A000903), and any number of them up to the order of rows and columns.
  EXPECT_EQ(classes({"for g in rows: sum(g)^2 = 1", "for line in columns: not 1 != sum(line)^2"}), "23");
  EXPECT_EQ(classes({"for g in rows: sum(g) * 2 <= 2", "for g in columns: 1 >= sum(g)"}),
            classes({"for g in rows: sum(g) <= 1", "for g in columns: sum(g) <= 1"}));
  EXPECT_EQ(count_of({.family = "grid",
                      .size = "3",
                      .values = "0..1",
                      .repeats = true,
                      .rules = {condition("for g in rows: sum(g) <= 1"), condition("for g in columns: sum(g) < 2")}},
                     {.up_to = UpTo::rearrangement}),
            "4");
  EXPECT_EQ(count_of({.family = "cells", .size = "a b c d e f", .rules = {condition("a * b * c > d + e + f")}},
                     {.up_to = UpTo::rearrangement}),
            "15");
}

TEST(Condition, BothExportsAgree) {
  for (int seed = 1; seed <= cases(30); ++seed) {
    const Conditioned drawn(seed);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, drawn.spec.rules[0].holds));
    const Puzzle puzzle(drawn.spec);
    EXPECT_EQ(solutions_by_gecode(export_model(puzzle, "minizinc")), std::ssize(drawn.solutions));
    EXPECT_EQ(verdict_of_cadical(export_model(puzzle, "cnf")), drawn.solutions.empty() ? 0 : 1);
  }
}

TEST(Condition, FollowsTheUsualPrecedence) {
  for (const char* truth : {"-2^2 = 0-4", "2^3^2 = 512", "2^-1 = 0.5", "-7 % 3 = 2", "7 % -3 = 1", "2 * 7 % 4 * 2 = 4",
                            "1 - 2 - 3 = -4", "8 / 4 / 2 = 1", "1 = 1 or 1 = 2 and 1 = 3", "not 1 = 2 and 1 = 1",
                            "0^0 = 1", "prime(2^61 - 1)", "not prime(7/2)", "a^40 / a^39 = a"})
    EXPECT_EQ(count_with(truth), "81") << truth;
  EXPECT_EQ(count_with("a = a or 1 / (a - b) = 0"), "72");
  EXPECT_EQ(count_with("[ab] < 10 or a = 0", "0..9"), "0");
  EXPECT_EQ(count_with("[a0b] = 3 * [ab] + 70", "0..9"), "1");
}

TEST(Condition, AMistakeIsPointedAt) {
  EXPECT_TRUE(mentions(refusal_of("a + q = 3"), "no cell 'q', at character 5:\n  a + q = 3\n      ^"));
  EXPECT_TRUE(mentions(refusal_of("（a）＋甲 = 3"), "\n  （a）＋甲 = 3\n         ^"));
  for (const auto& [text, cause] :
       std::vector<std::pair<std::string, std::string>>{{"", "missing"},
                                                        {"a + b", "only a number"},
                                                        {"(a < b) + 1 = 2", "true or false"},
                                                        {"2a = b", "missing before 'a'"},
                                                        {"ab = 12", "square brackets"},
                                                        {"(a = b", "expected ')'"},
                                                        {"a = b)", "cannot stand here"},
                                                        {"sin(a) = 1", "no function"},
                                                        {"abs(a, b) = 1", "expected ')'"},
                                                        {"for g in rows: g = 1", "whole line"},
                                                        {"for x in adjacent: x = 1", "after one name"},
                                                        {"for x x in adjacent: x = 1", "before 'x'"},
                                                        {"a = 1 / 0", "division by zero"},
                                                        {"a = 9^9^9", "too large"},
                                                        {"a = 1.2.3", "not a number"},
                                                        {"a² = 4", "no cell"},
                                                        {std::string(65, '(') + "a", "64"},
                                                        {std::string(100'000, '-') + "a = 1", "64"}})
    EXPECT_TRUE(mentions(refusal_of(text), cause)) << text.substr(0, 30);
  EXPECT_TRUE(mentions(refusal_of("[ab] = 12", "1..12"), "digits"));
  EXPECT_TRUE(mentions(refusal_of("a + b = c", "A..C"), "need numbers"));
  EXPECT_EQ(count_with(std::string(64, '(') + "a" + std::string(64, ')') + "< b", "A..C"), "3");
  EXPECT_THROW(count_with("a^(b^9) > 1"), OutOfReach);
}

}  // namespace luoshu::test
