#include "engines/lines/lines.hpp"

#include <numeric>

#include "support.hpp"

namespace luoshu::test {
namespace {

// A square of order 5 whose values are a * high + b * low for its two digits in base 5, which keeps it magic.
Spec random_partial_square(int seed) {
  Random random(seed);
  Grid square =
      make(Puzzle({.family = "magic", .size = "5", .with = {seed % 2 == 0 ? "pandiagonal" : "associative"}}))[0];
  std::array<Value, 5> high{0, 5, 10, 15, 20};
  std::array<Value, 5> low{1, 2, 3, 4, 5};
  if (seed % 4 == 0) high = {0, 6, 12, 20, 27};
  if (seed % 3 == 0 && seed % 2 == 0) low = {-1, 0, 1, 3, 4};
  if (seed % 4 == 2 && seed % 3 == 0) high = {0, 7, 14, 21, 28};
  if (seed % 2 == 0) random.shuffle(high);
  for (Value& value : square.cells) value = high[(value - 1) / 5] + low[(value - 1) % 5];
  const bool magic = seed % 5 != 0;
  return {.family = magic ? "magic" : "semimagic",
          .values = fmt::format("{}", fmt::join(square.cells, ",")),
          .grid = with_holes(square, (magic ? 6 : 10) + random.below(3), random)};
}

}  // namespace

TEST(Lines, AgreesWithSearchUnderRandomGivensAndValues) {
  for (int seed = 0; seed < cases(24); ++seed) {
    SCOPED_TRACE(seed);
    const Spec spec = random_partial_square(seed);
    const std::vector<Solution> all = solutions_of(spec, {.engine = Engine::search});
    ASSERT_FALSE(all.empty());
    for (const Vectors vectors : supported_vectors()) {
      ASSERT_EQ(total_of(*engines::lines::counter(problem_of(spec), {.vectors = vectors})), std::to_string(all.size()));
    }
    const Count by_cell = count(Puzzle(spec), {.engine = Engine::lines, .by = "2,3"});
    for (const auto& [value, times] : by_cell.by)
      ASSERT_EQ(std::stoi(times),
                std::ranges::count(all, std::stoi(value), [](const Solution& one) { return one[7]; }));
    std::vector<Solution> unordered = solutions_of(spec, {.engine = Engine::lines, .unordered = true});
    std::ranges::sort(unordered);
    ASSERT_EQ(unordered, all);
    if (seed % 6 == 1) {
      ASSERT_EQ(solutions_of(spec, {.engine = Engine::lines}), all);
    }
  }
}

TEST(Lines, HalvingKeepsTheCountOfSymmetricValues) {
  for (int seed = 0; seed < (kSlowed ? 2 : 6); ++seed) {
    Random random(seed);
    std::vector<Value> values(36);
    std::iota(values.begin(), values.end(), 1);
    random.shuffle(values);
    values.resize(12);
    for (int i = 0; i < 12; ++i) values.push_back(-values[i]);
    const auto problem =
        problem_of({.family = seed % 2 == 0 ? "magic" : "semimagic",
                    .size = "5",
                    .values = fmt::format("0,{}", fmt::join(values, ",")),
                    .givens = seed % 3 == 2 ? std::vector<std::string>{"3,3=0"} : std::vector<std::string>{}});
    const std::string total = total_of(*engines::lines::counter(problem, {.halve = false}));
    ASSERT_NE(total, "0");
    ASSERT_EQ(total_of(*engines::lines::counter(problem)), total) << seed;
  }
}

TEST(Lines, TalliesAndSiftsFramesAsItListsThem) {
  Random random(1);
  exec::Session session({});
  engines::Effort effort;
  const auto free = problem_of({.family = "magic", .size = "5"});
  for (Value cell = 0; cell < 25; cell += kSlowed ? 6 : 1) {
    const engines::lines::Settings settings{.vectors = random.pick(supported_vectors()), .halve = cell % 4 != 3};
    const auto by = engines::lines::counter(free, {settings.vectors, settings.halve, true, cell});
    const std::uint64_t unit = random.below(by->prepare(session).units);
    const Value other = (cell + 1 + random.below(24)) % 25;
    const auto given = [](Value at, int value) { return fmt::format("{},{}={}", (at / 5) + 1, (at % 5) + 1, value); };
    engines::Counts expected(25);
    int with_both = 0;
    engines::lines::lister(free, {}, settings)->list(unit, effort, [&](std::span<const Value> batch) {
      for (; !batch.empty(); batch = batch.subspan(25)) {
        ++expected[batch[cell] - 1];
        with_both += batch[cell] == 9 && batch[other] == 20 ? 1 : 0;
      }
      return true;
    });
    EXPECT_EQ(by->count(unit, effort), expected) << cell;
    const auto two = problem_of({.family = "magic", .size = "5", .givens = {given(cell, 9), given(other, 20)}});
    EXPECT_EQ(engines::lines::counter(two, {settings.vectors, settings.halve, false})->count(unit, effort)[0],
              with_both);
  }
}

TEST(Lines, EveryVectorPathCountsTheSameUnits) {
  const auto problem = problem_of({.family = "magic", .size = "5"});
  const auto best = engines::lines::counter(problem);
  const auto portable = engines::lines::counter(problem, {.vectors = Vectors::portable, .sliced = false});
  exec::Session session({});
  const engines::Split split = best->prepare(session);
  ASSERT_EQ(portable->prepare(session).digest, split.digest);
  engines::Effort effort;
  for (const Vectors vectors : supported_vectors()) {
    const auto other = engines::lines::counter(problem, {.vectors = vectors});
    for (std::uint64_t unit = 0; unit < split.units; unit += split.units / cases(100))
      ASSERT_EQ(other->count(unit, effort), portable->count(unit, effort));
  }
}

TEST(Lines, SlicedUnitsHaveTheSameValuesInEachKindOfPlace) {
  const auto problem = problem_of({.family = "magic", .size = "5", .values = "-36..36:3"});
  engines::Effort effort;
  for (const model::Cell cell : {0, 1, 2, 10, 12}) {
    const auto plain = engines::lines::counter(problem, {.by = cell, .sliced = false});
    exec::Session session({});
    const std::uint64_t units = plain->prepare(session).units;
    for (const Vectors vectors : supported_vectors()) {
      const auto sliced = engines::lines::counter(problem, {.vectors = vectors, .by = cell});
      for (std::uint64_t unit = cell; unit < units; unit += units / cases(24))
        ASSERT_EQ(sliced->count(unit, effort), plain->count(unit, effort)) << cell << ' ' << unit;
    }
  }
}

TEST(Lines, AVisitorMayStartAnotherSearch) {
  const auto lister = engines::lines::lister(problem_of({.family = "magic", .size = "5", .givens = {"3,3=1"}}), {});
  const auto counter = engines::lines::counter(problem_of({.family = "magic", .size = "5"}));
  const auto listed = [&](bool also_counts) {
    std::vector<Value> all;
    engines::Effort effort;
    for (std::uint64_t unit = 0; unit < lister->units(); unit += lister->units() / 8) {
      lister->list(unit, effort, [&](std::span<const Value> batch) {
        all.insert(all.end(), batch.begin(), batch.end());
        return !also_counts || !counter->count(100, effort).empty();
      });
    }
    return all;
  };
  EXPECT_EQ(listed(true), listed(false));
}

TEST(Lines, ReproducesPublishedCounts) {
  if (kSlowed) GTEST_SKIP();
  EXPECT_EQ(count_of({.family = "magic", .size = "5"}, {.up_to = UpTo::symmetry}), "275305224");
  EXPECT_EQ(count_of({.family = "semimagic", .size = "5"}, {.up_to = UpTo::symmetry}), "579043051200");
  EXPECT_EQ(count_of({.family = "magic", .size = "5", .givens = {"3,3=24"}},
                     {.up_to = UpTo::symmetry, .engine = Engine::lines}),
            "5464716");
}

TEST(Lines, ListsOneOfEachClass) {
  const Spec spec{.family = "magic", .size = "5", .givens = {"3,3=1", "1,1=25", "2,2=2"}};
  std::vector<Solution> unordered =
      solutions_of(spec, {.up_to = UpTo::symmetry, .engine = Engine::lines, .unordered = true});
  std::ranges::sort(unordered);
  EXPECT_EQ(unordered, solutions_of(spec, {.up_to = UpTo::symmetry, .engine = Engine::search}));
  EXPECT_FALSE(unordered.empty());
}

TEST(Lines, SaysWhyItCannotTakeAPuzzle) {
  EXPECT_TRUE(mentions(message_of<BadInput>([] { count(magic(4), {.engine = Engine::lines}); }), "order 5"));
}

}  // namespace luoshu::test
