// libFuzzer target for conditions; scripts/fuzz builds and runs it. Any bytes must give rules or a refusal, and the
// rules must survive being asked.
#include <luoshu/error.hpp>

#include "model/build.hpp"
#include "model/checker.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::vector<luoshu::Spec> specs{{.family = "cells", .size = "a b c 甲", .values = "0..9"},
                                  {.family = "grid", .size = "3", .values = "-4..4", .omit = {"2,2"}},
                                  {.family = "hexagon", .size = "2", .values = "0.5..4:0.5"}};
  luoshu::Spec& spec = specs[size % specs.size()];
  spec.rules = {luoshu::condition(std::string(data, data + size))};
  try {
    const luoshu::model::Puzzle puzzle = luoshu::model::build(spec);
    luoshu::model::Solution cells(puzzle.cells());
    for (int cell = 0; cell < puzzle.cells(); ++cell) cells[cell] = puzzle.domain[cell];
    luoshu::model::check(puzzle, puzzle.grid(cells));
  } catch (const luoshu::BadInput&) {
    return 0;
  } catch (const luoshu::OutOfReach&) {
    return 0;
  }
  return 0;
}
