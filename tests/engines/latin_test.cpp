#include "engines/latin/latin.hpp"

#include <numeric>

#include "engines/latin/formulas/doyle.hpp"
#include "engines/latin/placements/placements.hpp"
#include "reason/obstacle.hpp"
#include "support.hpp"
#include "upgrade/latin.hpp"

namespace luoshu::test {
namespace {

using namespace engines::latin;

LatinForm form_of(const Spec& spec) { return analysis::latin_form(*problem_of(spec)).value_or(LatinForm{}); }

std::string reduced(int rows, int order, const Options& options = {}) {
  return count_of({.family = "latin", .size = fmt::format("{}x{}", rows, order), .with = {"reduced"}}, options);
}

}  // namespace

TEST(Graphs, ReproducesTheTableOfReducedRectangles) {
  const std::map<int, std::vector<std::string>> from_two_rows{
      {6, {"53", "1064", "6552", "9408", "9408"}},
      {7, {"309", "35792", "1293216", "11270400", "16942080", "16942080"}},
      {8, {"2119", "1673792", "420909504", "27206658048", "335390189568", "535281401856", "535281401856"}},
      {9,
       {"16687", "103443808", "207624560256", "112681643083776", "12952605404381184", "224382967916691456",
        "377597570964258816", "377597570964258816"}},
      {10, {"148329", "8154999232"}}};
  for (const auto& [order, counts] : from_two_rows) {
    for (int i = 0; i < std::ssize(counts) && (order < 9 || !kSlowed); ++i)
      EXPECT_EQ(reduced(i + 2, order, {.engine = Engine::graphs}), counts[i]);
  }
}

TEST(Graphs, TakesThinRectanglesOfAnyWidth) {
  EXPECT_EQ(reduced(1, 30, {.double_check = true}), "1");
  EXPECT_EQ(reduced(2, 14, {.double_check = true}), "2467007773");
  EXPECT_EQ(reduced(3, 11), "798030483328");
  for (int order = 3; order <= 40; ++order) {
    for (int rows = 1; rows <= 3; ++rows) {
      const LatinForm form = form_of({.family = "latin", .size = fmt::format("{}x{}", rows, order)});
      const std::string total = total_of(*thin_counter(form).taken);
      ASSERT_EQ(total_of(*thin_counter(form, true).taken), total);
      if (rows == 1 || order > 10) continue;
      ASSERT_EQ(total_of(*census_counter(form).taken), total);
    }
  }
}

TEST(Graphs, DoylesFormulaAgreesWithTheCensusHoweverItIsDealt) {
  for (int order = 4; order <= (kSlowed ? 7 : 9); ++order) {
    for (int rows = 3; rows <= std::min(order, order < 8 ? 7 : 14 - order); ++rows) {
      const Spec spec{.family = "latin", .size = fmt::format("{}x{}", rows, order), .givens = {"2,2=1"}};
      const std::string expected = total_of(*census_counter(form_of(spec)).taken);
      for (const engines::Role role : {engines::Role::main, engines::Role::variant}) {
        engines::Plan plan;
        plan.set("dealt", 1 + (order % (std::min(rows, order - 1) - 2)));
        plan.set("shares", order);
        EXPECT_EQ(total_of(*doyle_method("", role).open(problem_of(spec), plan).taken), expected) << spec.size;
      }
    }
  }
  EXPECT_EQ(reduced(4, 13, {.double_check = true}), "320510030393570671051776");
}

TEST(Graphs, FindsTheClassesThatRelease1Found) {
  exec::Session session({});
  const auto groups = [](const std::deque<GraphClass>& classes) {
    std::multiset<std::uint64_t> sizes;
    for (const GraphClass& known : classes) sizes.insert(known.automorphisms);
    return sizes;
  };
  for (int order = 4; order <= (kSlowed ? 8 : 11); ++order) {
    for (int degree = 2; degree <= (order < 10 ? order / 2 : 3); ++degree) {
      EXPECT_EQ(groups(generate_classes(order, degree, {}, true, order, session)),
                groups(upgrade::classes_in_order(order, degree, {}, session)));
    }
  }
}

TEST(Graphs, AgreesWithSearchOnEverySmallSize) {
  for (int order = 1; order <= 7; ++order) {
    for (int rows = 1; rows <= (order < 7 ? order : 3); ++rows) {
      EXPECT_EQ(reduced(rows, order, {.engine = Engine::graphs}), reduced(rows, order, {.engine = Engine::search}))
          << rows << 'x' << order;
    }
  }
}

TEST(Graphs, AgreesWithBacktrackingUnderRandomGivens) {
  for (int seed = 0; seed < cases(400); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int order = 4 + (seed % 3);
    Spec spec{.family = "latin", .size = std::to_string(order)};
    const Grid square = random_solution(spec, seed);
    spec.grid = with_holes(square, order == 6 ? 7 + random.below(4) : random.below(2 * order), random);
    // Or whole rows, columns or symbols, or a cross, or other rules.
    const int pattern = random.below(8);
    const int chosen = random.below(order);
    for (int cell = 0; cell < order * order && pattern < 4; ++cell) {
      const std::array<std::int64_t, 3> triple{cell / order, cell % order, square.cells[cell] - 1};
      const bool kept = pattern < 3 ? triple[pattern] == chosen || triple[pattern] == (chosen + 2) % order
                                    : (triple[0] == chosen || triple[2] == 1) && (order == 6 || random.below(3) > 0);
      spec.grid->cells[cell] = kept ? square.cells[cell] : kBlank;
    }
    if (pattern == 4) spec.with = {random.pick(std::array{"diagonal", "symmetric", "pandiagonal"})};
    if (pattern == 4) spec.grid = with_holes(square, 1 + random.below(3) + (order == 6 ? 2 : 0), random);
    const std::string expected = count_of(spec, {.engine = order < 6 ? Engine::plain : Engine::search});
    ASSERT_EQ(count_of(spec, {.engine = Engine::graphs}), expected);
    ASSERT_EQ(count_of(spec, {.engine = Engine::search}), expected);
    if (reason::find_obstacle(*problem_of(spec))) continue;
    ASSERT_EQ(total_of(*placement_counter(form_of(spec), {.role = pattern == 4 ? 0 : seed % 3,
                                                          .mirrored = seed % 2 == 0,
                                                          .merged = seed % 5,
                                                          .sliced = seed % 7 < 3})),
              expected);
    if (pattern < 4) {
      ASSERT_EQ(total_of(*census_counter(form_of(spec)).taken), expected);
    }
  }
}

TEST(Graphs, ASketchDependsOnlyOnWhatIsLeft) {
  for (int seed = 0; seed < cases(56); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int order = 3 + (seed % 14);
    Bigraph graph = circulant(order, order < 12 ? std::min(order - 1, 4) : 3);
    for (int step = 0; step < 40; ++step) {
      Batch switches;
      add_switches(graph, order, switches);
      graph = switches[random.below(static_cast<int>(switches.size()))];
    }
    std::vector<int> rows(order);
    std::iota(rows.begin(), rows.end(), 0);
    random.shuffle(rows);
    const auto shuffled = [&](const Bigraph& rest) {
      Bigraph result;
      for (int r = 0; r < order; ++r) result.flip(r, rest.row(rows[r]));
      return transposed(result, order);
    };
    MatchingLister lister;
    const Matchings& matchings = lister.through_edge(graph, order, seed % 2 == 0);
    ASSERT_GT(matchings.size, 0U);
    std::vector<Sketch> sketches;
    Sketcher().apply(graph, order, matchings, sketches);
    for (std::size_t i = 0; i < matchings.size; ++i) {
      const Bigraph relabelled = shuffled(shuffled(graph ^ matchings.edges(i, order)));
      ASSERT_EQ(sketches[i], Sketcher{Vectors::portable}.of_whole(relabelled, order));
    }
  }
}

TEST(Graphs, AWeakInvariantIsSettledByNauty) {
  const LatinForm form = form_of({.family = "latin", .size = "7", .with = {"reduced"}});
  for (const Vectors vectors : supported_vectors()) {
    for (const std::uint64_t kept_bits : {std::uint64_t{0}, std::uint64_t{0x300}, UINT64_MAX}) {
      EXPECT_EQ(total_of(*census_counter(form, {.invariant = {.vectors = vectors, .kept_bits = kept_bits}}).taken),
                "16942080");
    }
  }
}

TEST(Graphs, UnitsOfTheCensusDoNotDependOnTheOrderOfItsClasses) {
  const auto units = [](int detour) {
    const auto counter = census_counter(form_of({.family = "latin", .size = "8"}), {.detour = detour}).taken;
    exec::Session session({});
    engines::Effort effort;
    std::vector<engines::Counts> all(counter->prepare(session).units);
    for (std::size_t unit = 0; unit < all.size(); ++unit) all[unit] = counter->count(unit, effort);
    return all;
  };
  EXPECT_EQ(units(0), units(17));
}

TEST(Graphs, AnIncompleteListEndsTheRun) {
  const auto counter =
      census_counter(form_of({.family = "latin", .size = "7"}), {.invariant = {.kept_bits = 0x300}, .thorough = false});
  EXPECT_TRUE(mentions(message_of<RunFailed>([&] { total_of(*counter.taken); }), "completeness"));
}

TEST(Graphs, ReproducesPublishedCountsWithMoreRules) {
  const auto first_row = [](const char* order, const char* extra) {
    return count_of({.family = "latin", .size = order, .with = {"first-row", extra}});
  };
  EXPECT_EQ(first_row("7", "diagonal"), "171200");
  EXPECT_EQ(first_row("8", "symmetric"), "10936320");
  EXPECT_EQ(first_row("7", "pandiagonal"), "4");
  EXPECT_EQ(count_of({.family = "sudoku", .size = "4"}, {.double_check = true}), "288");
  EXPECT_EQ(count_of({.family = "sudoku", .size = "6"}, {.double_check = true}), "28200960");
  if (kSlowed) return;
  EXPECT_EQ(first_row("8", "diagonal"), "7447587840");
  EXPECT_EQ(first_row("13", "pandiagonal"), "12386");
  EXPECT_EQ(count_of({.family = "sudoku", .size = "9"}), "6670903752021072936960");
}

TEST(Graphs, FindsIsotopyAndMainClasses) {
  const std::array<std::pair<int, int>, 7> published{{{1, 1}, {1, 1}, {1, 1}, {2, 2}, {2, 2}, {22, 12}, {564, 147}}};
  for (int order = 1; order <= (kSlowed ? 6 : 7); ++order) {
    EXPECT_EQ(count(latin(order), {.up_to = UpTo::isotopy, .double_check = true}), published[order - 1].first);
    EXPECT_EQ(count(latin(order), {.up_to = UpTo::main_class}), published[order - 1].second);
  }
  const Spec spec{.family = "latin", .size = "6", .givens = {"2,3=4", "2,5=1", "6,3=1"}};
  const std::vector<Solution> members = solutions_of(spec, {.up_to = UpTo::isotopy});
  EXPECT_EQ(members.size(), 22U);
  for (const Solution& member : members) EXPECT_TRUE(check(spec, {.rows = 6, .columns = 6, .cells = member}).passed());
}

TEST(Graphs, RefusesWhatIsOutOfReach) {
  EXPECT_TRUE(mentions(message_of<OutOfReach>([] { count(latin(13)); }), "forecast"));
  EXPECT_TRUE(
      mentions(message_of<OutOfReach>([] { count(latin(12), {.engine = Engine::graphs, .force = true}); }), "GiB"));
}

TEST(Graphs, FurtherRulesOnlyDecideWhichClassesOccur) {
  Spec spec{.family = "latin", .size = "4", .rules = {{"sum", {"diagonals"}, {"7"}}}};
  EXPECT_EQ(count_of(spec, {.up_to = UpTo::isotopy}), "1");
  spec.rules = {{"increasing", {"r1c2 r1c1"}}, {"distinct", {"r1c1 r2c2"}}};
  EXPECT_EQ(solutions_of(spec, {.up_to = UpTo::main_class}).size(), 2U);
  EXPECT_TRUE(solutions_of(spec, {.up_to = UpTo::isotopy, .limit = 0}).empty());
}

}  // namespace luoshu::test
