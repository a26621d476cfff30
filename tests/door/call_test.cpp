#include <luoshu/json.hpp>

#include "support.hpp"

namespace luoshu::test {

TEST(Call, DrawsABoardWithItsGivensAndRules) {
  const std::string board = call(R"({"verb": "draw", "family": "magic", "grid": "8 . .; . . .; . . ."})");
  EXPECT_TRUE(mentions(board, R"("row":1,"column":1,"given":"8")"));
  EXPECT_TRUE(mentions(board, "Sum: 15"));
  EXPECT_TRUE(mentions(call(R"({"verb": "families", "lang": "zh"})"), R"("name":"killer","heading":"杀手数独")"));
}

TEST(Call, MakesABookOfPuzzlesThatItPosedBefore) {
  const std::string posed =
      call(R"({"verb": "generate", "family": "killer", "size": 4, "seed": 1, "whole_puzzles": true})");
  const std::string puzzles = posed.substr(posed.find("\"results\":") + 10);
  const std::string book =
      call(R"({"verb": "book", "format": "html", "sections": [{"title": "Ours", "puzzles": )" + puzzles + "]}");
  EXPECT_TRUE(mentions(book, "<h2>Ours</h2>"));
  EXPECT_TRUE(mentions(book, "answer key"));
}

TEST(Call, TakesEachItemOfAListAsOneValue) {
  EXPECT_TRUE(mentions(call(R"({"verb": "make", "family": "latin", "size": 3, "values": ["1,000", "1..3", "007"]})"),
                       R"(["1,000","1..3","007"])"));
  EXPECT_TRUE(mentions(call(R"({"verb": "show", "format": "fieldbook", "plans": [[[["+N", "b"], ["b", "+N"]]]]})"),
                       R"(4,1,2,2,\"'+N\")"));
}

TEST(Call, RefusesARequestThatIsMalformed) {
  for (const std::string& request :
       {std::string(R"({"verb": "book"})"), std::string(R"({"verb": "book", "sections": [3]})"),
        std::string(R"({"verb": "show", "plans": [[[["a"], ["a", "b"]]]]})"),
        std::string(R"({"verb": "count", "family": "magic", "size": 3, "share": [3, 2]})"), std::string(100, '['),
        std::string("{")})
    EXPECT_TRUE(mentions(call(request), R"("status":2)")) << request;
}

}  // namespace luoshu::test
