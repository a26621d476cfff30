// A journal means the same whatever the live heuristics are. If a fixture fails, a released split has changed: restore
// it, and give the new one a new method number.
#include "base/words.hpp"
#include "engines/search/search.hpp"
#include "files.hpp"

namespace luoshu::test {

class Resuming : public WithFiles {
 protected:
  struct Fixture {
    std::string name, total, text;
    Spec spec;
    UpTo up_to = UpTo::nothing;
  };

  static std::vector<Fixture> fixtures(const std::string& folder) {
    std::vector<Fixture> all;
    std::ifstream index(fmt::format("{}/journals/{}/index", LUOSHU_FIXTURES, folder));
    for (std::string line; std::getline(index, line);) {
      const auto views = split(line);
      const std::vector<std::string> words(views.begin(), views.end());
      Fixture& fixture = all.emplace_back(
          Fixture{words[0],
                  words[1],
                  contents(fmt::format("{}/journals/{}/{}.journal", LUOSHU_FIXTURES, folder, words[0])),
                  {words[2], words[3]}});
      for (std::size_t i = 4; i < words.size(); ++i) {
        if (words[i] == "--with") fixture.spec.with.push_back(words[i + 1]);
        if (words[i] == "--given") fixture.spec.givens.push_back(words[i + 1]);
        if (words[i] == "--values") fixture.spec.values = words[i + 1];
        if (words[i] == "--sum") fixture.spec.sum = words[i + 1];
        if (words[i] == "--repeats") fixture.spec.repeats = true;
        if (words[i] == "--up-to") parse(words[i + 1], fixture.up_to);
      }
    }
    return all;
  }

  // Search takes a random fill order, and the rest choose nonsense.
  static void scramble_heuristics(std::uint64_t seed) {
    for (plan::Descriptor& engine : plan::catalogue()) {
      for (engines::Method& method : engine.methods) {
        method.choose = [seed, searches = engine.engine == Engine::search](const analysis::SharedProblem& problem) {
          return searches ? engines::search::choose(problem, {.mirrored = seed % 2 == 0, .variant = seed})
                          : engines::Choice{1e99};
        };
      }
    }
  }

  // Resumes from every other record, and merges with the whole: so each unit that is counted anew must match its own.
  void resume_half(const Fixture& fixture) {
    const std::string whole = file("whole", fixture.text);
    const journal::JournalContents held = journal::read_journal(whole, verbs::read_header);
    const journal::JournalLines lines(*held.header);
    std::string half = lines.header();
    for (const auto& [unit, counts] : held.counts) half += unit % 2 == 1 ? lines.unit(unit, counts) : "";
    const std::string path = file("half", half);
    EXPECT_EQ(count_of(fixture.spec, {.up_to = fixture.up_to, .journal = path}), fixture.total);
    EXPECT_TRUE(contents(path).starts_with(half));
    EXPECT_EQ(merge({path, whole}).digits, fixture.total);
  }

  static bool slow(const Fixture& fixture) {
    return kSlowed && (fixture.name == "classes-mirrored" || fixture.name == "placements-sliced" ||
                       fixture.name == "halved-lines" || fixture.name == "order-10-graphs");
  }
};

TEST_F(Resuming, EveryMethodOfRelease1KeepsItsUnits) {
  scramble_heuristics(7);
  const auto all = fixtures("whole-1");
  ASSERT_GE(all.size(), 18U);
  for (const Fixture& fixture : all) {
    SCOPED_TRACE(fixture.name);
    if (!slow(fixture)) resume_half(fixture);
  }
}

TEST_F(Resuming, MethodsOfVersion2KeepTheirUnits) {
  scramble_heuristics(10);
  const auto all = fixtures("whole-2");
  ASSERT_FALSE(all.empty());
  for (const Fixture& fixture : all) {
    SCOPED_TRACE(fixture.name);
    resume_half(fixture);
  }
}

TEST_F(Resuming, LongCountsOfRelease1GoOn) {
  scramble_heuristics(8);
  const auto all = fixtures("begun-1");
  ASSERT_FALSE(all.empty());
  for (const Fixture& fixture : all) {
    if (slow(fixture)) continue;
    const std::string path = file(fixture.name, fixture.text);
    EXPECT_TRUE(mentions(message_of<OutOfReach>([&] { merge({path}); }), "missing")) << fixture.name;
    EXPECT_EQ(count_of(fixture.spec, {.journal = path}), fixture.total);
  }
}

TEST_F(Resuming, Version2KeepsItsUnitsWhenTheHeuristicsChange) {
  auto all = fixtures("whole-1");
  std::erase_if(all, slow);
  for (Fixture& fixture : all) {
    count(Puzzle(fixture.spec), {.up_to = fixture.up_to, .journal = file(fixture.name)});
    fixture.text = contents(file(fixture.name));
    ASSERT_TRUE(fixture.text.starts_with("luoshu journal 2\n"));
  }
  scramble_heuristics(9);
  for (const Fixture& fixture : all) {
    SCOPED_TRACE(fixture.name);
    resume_half(fixture);
  }
  // The scrambling is real: a new journal has another split, and the same total.
  EXPECT_EQ(count_of({.family = "magic", .size = "4", .givens = {"1,3=16"}}, {.journal = file("new")}), "464");
  EXPECT_THROW(merge({file("new"), file("search")}), BadInput);
}

TEST_F(Resuming, ShardsOfRelease1AreFinishedFromACopy) {
  const Fixture fixture = fixtures("begun-1")[0];
  for (std::uint64_t shard = 1; shard <= 2; ++shard)
    count_shard(Puzzle(fixture.spec), {shard, 2}, {.journal = file(std::to_string(shard), fixture.text)});
  EXPECT_EQ(merge({file("1"), file("2")}).digits, fixture.total);
}

TEST_F(Resuming, AVersion1RecordThatNoLongerFitsEndsTheRun) {
  const Fixture fixture = fixtures("begun-1")[0];
  const journal::JournalContents held = journal::read_journal(file("begun", fixture.text), verbs::read_header);
  const journal::JournalLines lines(*held.header);
  const std::string wrong = lines.header() + lines.unit(0, {held.counts.at(0)[0] + 1});
  EXPECT_THROW(count(Puzzle(fixture.spec), {.journal = file("wrong", wrong)}), RunFailed);
  EXPECT_EQ(contents(file("wrong")), wrong);
}

}  // namespace luoshu::test
