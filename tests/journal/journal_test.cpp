#include <sys/stat.h>

#include "files.hpp"

namespace luoshu::test {

class Journals : public WithFiles {
 protected:
  std::string whole_journal() {
    count(magic(4), {.threads = 1, .journal = file("whole")});
    return contents(file("whole"));
  }
};

TEST_F(Journals, ResumeFromAnyCut) {
  const std::string whole = whole_journal();
  for (std::size_t length = 0; length <= whole.size(); length += kSlowed ? 901 : 41) {
    const std::string path = file("cut", whole.substr(0, length));
    ASSERT_EQ(count(magic(4), {.journal = path}), 7040) << length;
    ASSERT_EQ(merge({path}), 7040) << length;
  }
}

TEST_F(Journals, DamageIsReportedAndNothingIsOverwritten) {
  const std::string whole = whole_journal();
  for (std::size_t at = 0; at + 1 < whole.size(); at += kSlowed ? 301 : 11) {
    std::string damaged = whole;
    damaged[at] = damaged[at] == '1' ? '2' : '1';
    const std::string path = file("damaged", damaged);
    ASSERT_THROW(count(magic(4), {.journal = path}), BadInput) << at;
    ASSERT_EQ(contents(path), damaged);
  }
}

TEST_F(Journals, BelongToOneCountAndOneWriter) {
  const std::string whole = whole_journal();
  EXPECT_THROW(count(magic(3), {.journal = file("whole")}), BadInput);
  EXPECT_THROW(count(magic(4), {.up_to = UpTo::symmetry, .journal = file("whole")}), BadInput);
  EXPECT_THROW(count(magic(4), {.journal = file("notes", "my notes")}), BadInput);
  EXPECT_EQ(contents(file("notes")), "my notes");
  const journal::Journal first(file("whole"), verbs::read_header);
  EXPECT_TRUE(mentions(message_of<BadInput>([&] { count(magic(4), {.journal = file("whole")}); }), "another run"));
  EXPECT_EQ(contents(file("whole")), whole);
}

TEST_F(Journals, ShardsMergeInAnyOrder) {
  const Puzzle puzzle = latin(6);
  for (std::uint64_t i = 1; i <= 3; ++i)
    count_shard(puzzle, {i, 3}, {.up_to = UpTo::symmetry, .journal = file(std::to_string(i))});
  EXPECT_EQ(merge({file("3"), file("1"), file("2"), file("1")}), count(puzzle, {.up_to = UpTo::symmetry}));
  EXPECT_TRUE(mentions(message_of<OutOfReach>([&] { merge({file("3"), file("1")}); }), "2/3"));
}

TEST_F(Journals, TwoResultsForAUnitEndTheMerge) {
  whole_journal();
  const journal::JournalContents held = journal::read_journal(file("whole"), verbs::read_header);
  const journal::JournalLines lines(held.header.value_or(journal::JournalHeader{}));
  const std::string faulty = file("faulty", lines.header() + lines.unit(0, {held.counts.at(0)[0] + 1}));
  EXPECT_THROW(merge({file("whole"), faulty}), RunFailed);
  // A double check catches it even when there is no second record.
  std::string wrong = lines.header();
  for (const auto& [unit, count] : held.counts) wrong += lines.unit(unit, {count[0] + (unit == 0 ? 1 : 0)});
  EXPECT_THROW(count(magic(4), {.double_check = true, .journal = file("wrong", wrong)}), RunFailed);
}

TEST_F(Journals, OfDifferentSplitsDoNotMerge) {
  count_shard(latin(5), {1, 2}, {.engine = Engine::search, .journal = file("a")});
  count_shard(latin(5), {2, 2}, {.engine = Engine::graphs, .journal = file("b")});
  EXPECT_TRUE(mentions(message_of<BadInput>([&] { merge({file("a"), file("b")}); }), "copy"));
  count_shard(latin(5), {2, 2}, {.engine = Engine::graphs, .journal = file("c", contents(file("a")))});
  EXPECT_EQ(merge({file("a"), file("c")}), 161280);
}

TEST_F(Journals, OfALaterReleaseMergeButDoNotResume) {
  whole_journal();
  journal::JournalContents held = journal::read_journal(file("whole"), verbs::read_header);
  held.header->plans[0].method = "search/99";
  held.header->text.clear();
  const journal::JournalLines lines(*held.header);
  EXPECT_TRUE(mentions(message_of<BadInput>([&] { count(magic(4), {.journal = file("begun", lines.header())}); }),
                       "search/99"));
  std::string text = lines.header();
  for (const auto& [unit, counts] : held.counts) text += lines.unit(unit, counts);
  EXPECT_EQ(merge({file("later", text)}), 7040);
}

TEST_F(Journals, AreSaidToKeepWorkOnlyIfTheyDo) {
  const auto stopped = [&](const Puzzle& puzzle, const std::string& path) {
    return message_of<OutOfReach>(
        [&] { count(puzzle, {.time_limit = std::chrono::milliseconds(200), .journal = path}); });
  };
  EXPECT_FALSE(mentions(stopped(latin(11), file("empty")), "journal"));
  const std::string begun = contents(fmt::format("{}/journals/begun-1/order-10-graphs.journal", LUOSHU_FIXTURES));
  EXPECT_TRUE(mentions(stopped(Puzzle({.family = "latin", .size = "10", .with = {"reduced"}}), file("begun", begun)),
                       "journal keeps"));
}

TEST_F(Journals, AreNeverPipes) {
  ASSERT_EQ(mkfifo(file("pipe").c_str(), 0600), 0);
  EXPECT_THROW(count(magic(3), {.journal = file("pipe")}), BadInput);
}

TEST_F(Journals, ResumeWithOrWithoutAnEngine) {
  const Puzzle impossible({.family = "magic", .size = "10", .with = {"associative"}});
  EXPECT_EQ(count(impossible, {.journal = file("theorem")}), 0);
  EXPECT_EQ(count(impossible, {.engine = Engine::search, .journal = file("theorem")}), 0);
  count_shard(latin(5), {2, 2}, {.up_to = UpTo::isotopy, .engine = Engine::search, .journal = file("classes")});
  EXPECT_EQ(count(latin(5), {.up_to = UpTo::isotopy, .journal = file("classes")}), 2);
}

}  // namespace luoshu::test
