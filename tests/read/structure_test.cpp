// Files whose grid stands among other things: labels, totals, titles and further fields.
#include <fstream>

#include "read_all.hpp"

namespace luoshu::test {
namespace {

std::string form(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(std::string(LUOSHU_FIXTURES "/forms/") + name, std::ios::binary).rdbuf();
  return text.str();
}

std::string note_on(const std::string& text) {
  std::istringstream input(text);
  GridReader reader(input, "in");
  EXPECT_TRUE(reader.next());
  return reader.note();
}

std::string refusal(const std::string& text, const Spec& spec = {}, const ReadOptions& options = {}) {
  try {
    return "read as " + read_all(text, spec, options);
  } catch (const BadInput& error) {
    return error.what();
  }
}

bool holds_words(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST(Structure, FindsTheGridInEachSample) {
  const std::vector<std::pair<std::string, std::string>> samples{
      {"dash-row.txt", "4x4 16 9 4 5 7 2 11 14 . . . . 10 15 6 3"},
      {"stars-at-row-ends.txt", "4x4 . 3 2 . . 2 3 . . 4 1 . . 1 4 ."},
      {"cayley-sage.txt", "5x5 a b c d e b d a e c c a e b d d e b c a e c d a b"},
      {"plan-sas-print.txt", "4x4 50 120 0 20 120 50 20 0 20 0 120 50 0 20 50 120"},
      {"plan-ids.csv", "4x4 1 3 4 2 4 2 1 3 3 4 2 1 2 1 3 4"},
      {"plan-numbered-lines.txt", "3x3 p q r r p q q r p"},
      {"r-id-on-the-right.txt", "4x4 3 4 1 2 2 1 3 4 4 3 2 1 1 2 4 3"},
      {"first-row-counts-up.csv", "4x4 1 2 3 4 6 8 -3 -1 -11 -5 10 16 14 5 0 -9"},
      {"sheet-worked.csv", "4x4 14 1 8 11 4 15 10 5 9 6 3 16 7 12 13 2"},
      {"last-lines-unnamed.csv", "4x4 8 1 6 15 3 5 7 15 4 9 2 15 15 15 15 45"},
      {"sheet-with-gap.csv", "5x5 9 18 10 25 3 16 11 22 2 14 8 5 23 17 12 19 24 6 1 15 13 7 4 20 21"},
      {"double-spaced.txt", "4x4 5 14 3 12 10 11 6 7 4 1 16 13 15 8 9 2"},
      {"line-below.csv", "4x4 A B C D B A D C C D B A D C A B"},
      {"long-list.csv", "5x5 . 5 1 . . 3 2 . . . . . 3 5 1 5 . 2 3 . 1 . . . 2"},
      {"field-book-agricolae.txt",
       "4x4 spelt rye barley oats oats spelt rye barley barley oats spelt rye rye barley oats spelt"},
      {"field-book-yields.tsv", "4x4 B D C A D B A C A C B D C A D B"},
      {"five-by-three.txt", "5x3 1 2 3 2 1 4 3 4 5 4 5 1 5 3 2"},
      {"json-escapes.json", "3x3 丙 甲 乙 乙 丙 甲 甲 乙 丙"}};
  for (const auto& [name, grid] : samples) EXPECT_EQ(read_all(form(name)), grid + '\n') << name;
}

TEST(Structure, SeesThroughWhatSpreadsheetsAdd) {
  for (const char* text :
       {",,,,,\n,Magic,,,,\n,,A,B,C,Total\n,1,8,1,6,15\n,2,3,5,7,15\n,3,4,9,2,15\n,Total,15,15,15,\n",
        ",,,,\n,Magic square,,,\n,,,,\n,,A,B,C\n,R1,8,1,6\n,R2,3,5,7\n,R3,4,9,2\n",
        ",V1,V2,V3,Remarks\n1,8,1,6,seen\n2,3,5,7,seen\n3,4,9,2,seen\n",
        ",V1,V2,V3\n-,-,-,-\n1,8,1,6\n2,3,5,7\n3,4,9,2\n", "-  -  -\n8  1  6\n3  5  7\n4  9  2\n-  -  -\n"})
    EXPECT_EQ(read_all(text), "3x3 8 1 6 3 5 7 4 9 2\n") << text;
  EXPECT_EQ(read_all("Our trial,,\n,,\nrow,column,value\n1.0,2,5\n2.0,1,7\n3,3,Total\n"), "2x2 . 5 7 .\n");
}

TEST(Structure, NamesAllThatItLeavesOut) {
  for (const char* part : {"a title", "column labels", "row labels", "totals"})
    EXPECT_PRED2(holds_words, note_on(form("sheet-worked.csv")), part);
  EXPECT_PRED2(holds_words, note_on(form("field-book-yields.tsv")), "yield");
  EXPECT_PRED2(holds_words, note_on(form("sudoku-rated.txt")), "field");
  EXPECT_EQ(note_on(form("first-row-counts-up.csv")), "");
}

TEST(Structure, AsksWhereTwoReadingsFit) {
  const Spec latin{.family = "latin"};
  const std::string table = form("border-or-margin.csv");
  EXPECT_PRED2(holds_words, refusal(table, latin), "`labels");
  EXPECT_TRUE(read_all(table, latin, {.labels = Labels::both}).starts_with("3x3"));
  EXPECT_TRUE(read_all(table, latin, {.labels = Labels::none}).starts_with("4x4"));
  EXPECT_PRED2(holds_words, refusal(",,,\n,1,,\n,,2,\n,,,3\n", latin), "`size`");
}

TEST(Structure, TakesTheFirstSudokuOfALineOrNone) {
  std::string quizzes = form("sudoku-quizzes.csv");
  EXPECT_TRUE(read_all(quizzes, {.family = "sudoku"}).starts_with("9x9 0 6 3 0 0 0 0 0 1 "));
  quizzes.erase(quizzes.find('\n') + 1, 1);
  EXPECT_PRED2(holds_words, refusal(quizzes, {.family = "sudoku"}), "80");
}

TEST(Structure, RefusesOtherFormatsByName) {
  EXPECT_PRED2(holds_words, refusal(form("table-a.txt")), "Wiki");
  EXPECT_PRED2(holds_words, refusal(form("table-b.txt")), "HTML");
  EXPECT_PRED2(holds_words, refusal(form("collection.txt")), "XML");
  EXPECT_PRED2(holds_words, refusal("[table]\n[tr][td]1[/td][/tr]\n[/table]\n"), "BBCode");
}

TEST(Structure, GuessesNoEncoding) {
  const std::string text = "gr\xFCn,\nros\xE9,gr\xFCn\n";
  EXPECT_EQ(read_all(text, {}, {.encoding = "CP1252"}), "2x2 grün . rosé grün\n");
  EXPECT_PRED2(holds_words, refusal(text), "`encoding`");
  EXPECT_EQ(read_all("Gr\xF6\xDF"
                     "ere Aufgabe\n1 2 3\n2 3 1\n3 1 2\n"),
            "3x3 1 2 3 2 3 1 3 1 2\n");
  EXPECT_EQ(read_all("\xC1,\xC2\n\xC2,\xC1\n", {}, {.encoding = "CP1253"}), "2x2 Α Β Β Α\n");
  EXPECT_PRED2(holds_words, refusal("1", {}, {.encoding = "no-such"}), "no-such");
}

}  // namespace luoshu::test
