// One example of each kind of file, and of what must not be taken for it.
#include "read_all.hpp"

namespace luoshu::test {
namespace {

const std::string kMagic = "3x3 8 1 6 3 5 7 4 9 2\n";
const std::string kLatin = "3x3 A B C B C A C A B\n";

void expect_each(std::initializer_list<const char*> texts, const std::string& grids, const Spec& spec = {},
                 const ReadOptions& options = {}) {
  for (const char* text : texts) EXPECT_NO_THROW(EXPECT_EQ(read_all(text, spec, options), grids) << text) << text;
}

std::string refusal_of(const char* text, const Spec& spec = {}, const ReadOptions& options = {}) {
  return message_of<BadInput>([&] { read_all(text, spec, options); });
}

Range range_of(std::string_view text) {
  Range range;
  parse(text, range);
  return range;
}

}  // namespace

TEST(Kinds, RowsAndValuesPartedInOtherWays) {
  expect_each(
      {"8 1 6/3 5 7/4 9 2", "816/357/492", "816 357 492", "8-1-6\n3-5-7\n4-9-2", "8 → 1 → 6\n3 → 5 → 7\n4 → 9 → 2"},
      kMagic);
  expect_each({"A -> B -> C\nB -> C -> A\nC -> A -> B", "A - B - C\nB - C - A\nC - A - B",
               "Subject,Order\n1,ABC\n2,BCA\n3,CAB"},
              kLatin);
  expect_each({"8\n1\n6\n3\n5\n7\n4\n9\n2"}, kMagic, {.size = "3"});
  expect_each({"1/2 1/3 1/4"}, "1x3 1/2 1/3 1/4\n");
  expect_each({"1-2\n-3-\n4-5"}, "3x3 1 . 2 . 3 . 4 . 5\n");
}

TEST(Kinds, MarksAroundEachRow) {
  expect_each(
      {"- 8 1 6\n- 3 5 7\n- 4 9 2", "- 8, 1, 6\n- 3, 5, 7\n- 4, 9, 2", "> 8 1 6\n> 3 5 7\n> 4 9 2",
       "#>      [,1] [,2] [,3]\n#> [1,] 8 1 6\n#> [2,] 3 5 7\n#> [3,] 4 9 2", "8 1 6 = 15\n3 5 7 = 15\n4 9 2 = 15",
       "8 + 1 + 6 = 15\n3 + 5 + 7 = 15\n4 + 9 + 2 = 15", "⑧ ① ⑥\n③ ⑤ ⑦\n④ ⑨ ②", "८ १ ६\n३ ५ ७\n४ ९ २"},
      kMagic);
  expect_each({"A (1.5) B (2) C (3)\nB (4) C (5) A (6)\nC (7) A (8) B (9)", "Ann: A, B, C\nBob: B, C, A\nCy: C, A, B"},
              kLatin);
  expect_each({"(-1) 2\n3 (-4)"}, "2x2 -1 2 3 -4\n");
  expect_each({"- 7 2\n- 5 9\n- 3 4"}, "3x3 . 7 2 . 5 9 . 3 4\n");
}

TEST(Kinds, RemarksAndTotals) {
  expect_each({"8 1 6\n3 5 7\n4 9 2\nMagic constant: 15", "8 1 6\n3 5 7\n4 9 2\n\n15",
               ";a;b;c;Razem\n1;8;1;6;15\n2;3;5;7;15\n3;4;9;2;15\nRazem;15;15;15;45",
               "Square;;;;\n;;;;\n;8;1;6;\n;3;5;7;\n;4;9;2;\n;;;;\n;Constant;15;;"},
              kMagic);
  expect_each({"A,B,C\nB,C,A\nC,A,B\n,,\nA,control,\nB,low dose,\nC,high dose,",
               "A\tB\tC\t\tKey\nB\tC\tA\t\tA is the control\nC\tA\tB\t\t",
               "Day 1,Day 2,Day 3,Who\nA,B,C,Ann\nB,C,A,Bob\nC,A,B,Cy"},
              kLatin);
  expect_each({"8 1 6 15\n3 5 7 15\n4 9 2 15"}, "3x4 8 1 6 15 3 5 7 15 4 9 2 15\n");
}

TEST(Kinds, SeveralGrids) {
  expect_each({"8,1,6,,8,1,6\n3,5,7,,3,5,7\n4,9,2,,4,9,2", "8 1 6     8 1 6\n3 5 7     3 5 7\n4 9 2     4 9 2",
               "8,1,6\n3,5,7\n4,9,2\n,,\n8,1,6\n3,5,7\n4,9,2", "3\n8 1 6\n3 5 7\n4 9 2\n3\n8 1 6\n3 5 7\n4 9 2\n0",
               "2\nCase 1\n816\n357\n492\nCase 2\n816\n357\n492"},
              kMagic + kMagic);
  expect_each({"2\n3\n8 1 6\n3 5 7\n4 9 2\n1\n1"}, kMagic + "1x1 1\n");
}

TEST(Kinds, NumberedRowsGoOnBeyondAnEmptyLine) {
  expect_each({"Exercise,,,\nPlot 1,oat,NA,rye\nPlot 2,NA,rye,oat\n\nPlot 3,rye,oat,pea"},
              "3x3 oat . rye . rye oat rye oat pea\n");
}

TEST(Kinds, AGridFarToTheRight) {
  const std::string margin(300, ',');
  expect_each({(margin + "8,1,6\n" + margin + "3,5,7\n" + margin + "4,9,2").c_str()}, kMagic);
}

TEST(Kinds, BlanksAndUnknowns) {
  expect_each({"8 a 6\nb 5 c\n4 9 2", "8 [ ] 6\n[ ] 5 [ ]\n4 9 2", "8 X 6\nX 5 X\n4 9 2", "8 × 6\n× 5 ×\n4 9 2",
               "8,n/a,6\nn/a,5,n/a\n4,9,2"},
              "3x3 8 . 6 . 5 . 4 9 2\n", {.family = "magic"});
  EXPECT_TRUE(mentions(refusal_of("8 l 6\n3 5 7\n4 9 2", {.family = "magic"}), "not a number"));
  expect_each({"Ann,,\n,Bob,\n,,Cy"}, "3x3 Ann . . . Bob . . . Cy\n", {.family = "latin"});
}

TEST(Kinds, ARowOfABrokenGridIsNoRemark) {
  for (const char* text : {"red green blue\ngreen blue\nblue red green", "red green\ngreen red\n\nred green\ngreen",
                           "BADC\nA  D\nD  A\nCDAB", "1 2 3\n4 15\n7 8 9"})
    EXPECT_TRUE(mentions(refusal_of(text, {.family = "latin"}), "`range`")) << text;
}

TEST(Kinds, ARangeOrNamedColumnsSettleTheRest) {
  expect_each({"Week 3\n9,9,9,9\n0,8,1,6,x\n0,3,5,7,y\n0,4,9,2,z\n1"}, kMagic, {}, {.range = range_of("b3:D5")});
  expect_each({"1,2\n\n"}, "2x3 1 2 . . . .\n", {}, {.range = range_of("A1:C2")});
  EXPECT_TRUE(mentions(refusal_of("1 2\n3 4", {}, {.range = range_of("A1:B3")}), "ends"));
  for (const char* text : {"B2", "2:5", "B2:A5", "B0:C4", "B2:ZZZZ9"}) EXPECT_THROW(range_of(text), BadInput) << text;
  const char* const list = "who,when,what,score\nu,am,B,3\nu,pm,A,4\nv,am,A,5\nv,pm,B,6";
  expect_each({list}, "2x2 B A A B\n", {}, {.columns = {"Who", "when", "3"}});
  expect_each({"B,1,1\nA,1,2\nA,2,1\nB,2,2"}, "2x2 B A A B\n", {}, {.columns = {"2", "3", "1"}});
  expect_each({"Cow,Period,Treatment,Milk\n1,1,B,7\n1,2,A,8\n2,1,A,9\n2,2,B,6"}, "2x2 B A A B\n");
  EXPECT_TRUE(mentions(refusal_of(list, {}, {.columns = {"who", "when", "which"}}), "`columns`"));
}

}  // namespace luoshu::test
