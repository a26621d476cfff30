#include "support.hpp"

namespace luoshu::test {

TEST(Values, ReadsEveryKind) {
  const auto read = [](const char* text) { return model::parse_domain(text).describe(); };
  EXPECT_EQ(read("-16..16:4"), "-16..16:4");
  EXPECT_EQ(read("29,5,17,18"), "5,17,18,29");
  EXPECT_EQ(read("1,1,2,2"), "1,1,2,2");
  EXPECT_EQ(read("1/8,0.25"), "1/8,0.25");
  EXPECT_EQ(read("0.10..0.9:0.1"), "0.1..0.9:0.1");
  EXPECT_EQ(read("primes:1..20"), "2,3,5,7,11,13,17,19");
  EXPECT_EQ(read("8..9,A..C"), "8,9,A,B,C");
}

TEST(Values, RefusesWhatIsUnclear) {
  for (const char* text : {"9..1", "1..9:0", "1..", "1,,2", "primes:24..28", "posative", "1e19,2", "A..7"}) {
    EXPECT_THROW(model::parse_domain(text), BadInput) << text;
  }
  EXPECT_TRUE(
      mentions(message_of<BadInput>([] { Puzzle({.family = "magic", .size = "1", .values = "1/0,2"}); }), "'1/0'"));
}

TEST(Build, NamesTheCauseOfBadInput) {
  const std::vector<std::pair<Spec, std::string>> cases{
      {{.family = "magik", .size = "4"}, "nearest is 'magic'"},
      {{.family = "magic", .size = "0"}, "size"},
      {{.family = "magic", .size = "4", .givens = {"5,1=1"}}, "no cell '5,1'"},
      {{.family = "magic", .size = "4", .givens = {"1,1=17"}}, "`values`"},
      {{.family = "magic", .size = "4", .givens = {"1,1=1", "1,1=2"}}, "both 1 and 2"},
      {{.family = "magic", .size = "4", .values = "1..9"}, "16 cells"},
      {{.family = "magic", .size = "5", .with = {"quadrants"}}, "even order"},
      {{.family = "magic", .size = "3", .values = "A..I"}, "need numbers"},
      {{.family = "latin", .size = "4", .sum = "10"}, "no single magic sum"},
      {{.family = "sudoku", .size = "5"}, "sizes"},
      {{.cells = "a b", .rules = {{.kind = "sum", .groups = {"a b"}}}}, "lone group"},
      {{.family = "latin", .grid = grid_of("0 1\n1 0")}, "`blank = 0`"},
  };
  for (const auto& [spec, part] : cases)
    EXPECT_TRUE(mentions(message_of<BadInput>([&own = spec] { Puzzle{own}; }), part));
  EXPECT_THROW(Puzzle({.family = "magic", .size = "99999999999"}), OutOfReach);
}

TEST(Build, ZeroIsABlankOnlyWhereItCannotBeAValue) {
  const Grid grid = grid_of("0 7 2\n0 5 0\n0 3 0");
  EXPECT_EQ(count_of({.family = "magic", .grid = grid}), "1");
  EXPECT_EQ(count_of({.family = "magic", .values = "0..8", .grid = grid}), "0");
}

TEST(Checker, BlamesTheOddLine) {
  const auto first_fault = [](const Spec& spec, const char* text) {
    const Verdict verdict = check(spec, grid_of(text));
    return verdict.passed() ? "" : verdict.faults[0];
  };
  EXPECT_EQ(first_fault({.family = "magic"}, "8 1 6\n3 5 7\n4 9 2"), "");
  EXPECT_EQ(first_fault({.family = "magic"}, "8 3 6\n3 5 7\n4 9 2"), "row 1 sums to 17, not 15");
  EXPECT_EQ(first_fault({.family = "magic", .sum = "16"}, "8 1 6\n3 5 7\n4 9 2"), "row 1 sums to 15, not 16");
  EXPECT_EQ(first_fault({.family = "magic"}, "5 5 5\n5 5 5\n5 5 5"), "5 is used more than once, again at r1c2");
  EXPECT_EQ(first_fault({.family = "latin"}, "A B\nA B"), "column 1 holds A more than once");
  EXPECT_EQ(first_fault({.family = "latin", .with = {"reduced"}}, "2 1\n1 2"), "r1c1 holds 2, not 1");
  EXPECT_EQ(first_fault({.family = "latin"}, "1 .\n2 1"), "r1c2 is blank");
}

TEST(Checker, SaysWhatHoldsOfOtherValues) {
  const Verdict verdict = check({.family = "magic"}, grid_of("17 89 71\n113 59 5\n47 29 101"));
  EXPECT_FALSE(verdict.passed());
  EXPECT_TRUE(mentions(verdict.remark, "177"));
  EXPECT_TRUE(mentions(verdict.remark, "`values`"));
}

TEST(Sanitizers, AreOnWhenAskedFor) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  EXPECT_EQ(LUOSHU_SANITIZED, 1);
#else
  EXPECT_EQ(LUOSHU_SANITIZED, 0);
#endif
}

}  // namespace luoshu::test
