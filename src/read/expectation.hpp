// What the caller already knows about the grids that it is reading.
#pragma once

#include <luoshu/io.hpp>

#include "model/shape.hpp"

namespace luoshu::reading {

struct Expectation {
  enum class Values : std::uint8_t { unknown, mostly_different, latin };

  Values values = Values::unknown;
  std::optional<model::Size> size;
  // For a shape that is no rectangle, whose lines do not matter: its cells, or 0 for a whole block.
  std::optional<std::size_t> cells;
  bool square = false;             // a Sudoku
  bool symbols = false;            // the values are known to be symbols, so words may stand among digits
  std::vector<std::string> names;  // those symbols, sorted
  std::string blank;
  ReadOptions options;
};

}  // namespace luoshu::reading
