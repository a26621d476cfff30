#include "engines/search/search.hpp"
#include "support.hpp"

namespace luoshu::test {

TEST(Count, IsRefusedWhereSamplesOfAHopelessTreeDieEarly) {
  if (kSlowed) GTEST_SKIP();
  for (const char* family : {"magic", "semimagic"}) {
    const Spec bimagic{.family = family, .size = "8", .with = {"bimagic"}};
    EXPECT_TRUE(mentions(message_of<OutOfReach>([&] { count_of(bimagic, {.threads = 1}); }), "forecast"));
  }
}

TEST(Count, SaysWhenItRunsFarPastItsForecast) {
  const std::vector<plan::Descriptor> before = plan::catalogue();
  plan::catalogue()[0].methods[0].choose = [](const analysis::SharedProblem&) { return engines::Choice{0.001}; };
  plan::catalogue()[0].methods[0].open = [](const analysis::SharedProblem&, const engines::Plan&) {
    return engines::search::counter(problem_of({.family = "magic", .size = "7"}));
  };
  std::stop_source stop;
  std::string note;
  const auto on_note = [&](std::string_view text) {
    note = text;
    stop.request_stop();
  };
  EXPECT_THROW(count(latin(3), {.force = true, .stop = stop.get_token(), .on_note = on_note}), OutOfReach);
  plan::catalogue() = before;
  EXPECT_TRUE(mentions(note, "far past its forecast"));
}

TEST(Count, SaysThatTwoAgreeOnlyIfItCountedTwice) {
  const auto note_on = [](const Spec& spec) {
    std::string note;
    count_of(spec, {.double_check = true, .on_note = [&](std::string_view text) { note = text; }});
    return note;
  };
  EXPECT_TRUE(mentions(note_on({.family = "magic", .size = "4"}), "agree"));
  EXPECT_TRUE(mentions(note_on({.family = "magic", .size = "4", .givens = {"2,1=1", "2,2=2", "2,3=3"}}), "agree"));
  EXPECT_TRUE(mentions(note_on({.family = "magic", .size = "6", .with = {"associative"}}), "not counted again"));
  EXPECT_TRUE(mentions(note_on({.family = "magic", .size = "70", .with = {"pandiagonal"}}), "not counted again"));
}

TEST(Count, StopsInTheMiddleOfSettingUp) {
  std::string names;
  for (int cell = 0; cell < 3000; ++cell) names += fmt::format("c{} ", cell);
  const Options briefly{.up_to = UpTo::rearrangement, .time_limit = std::chrono::milliseconds(100)};
  EXPECT_TRUE(mentions(message_of<OutOfReach>([&] { count_of({.cells = names}, briefly); }), "time limit"));
  EXPECT_EQ(count_of({.cells = names.substr(0, names.find("c90 "))}, {.up_to = UpTo::rearrangement}), "1");
}

}  // namespace luoshu::test
