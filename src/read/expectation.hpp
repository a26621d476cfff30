// What the caller already knows about the grids that it is reading.
#pragma once

#include <luoshu/io.hpp>
#include <map>

#include "model/domain.hpp"
#include "model/shape.hpp"

namespace luoshu::reading {

struct Expectation {
  enum class Values : std::uint8_t { unknown, mostly_different, latin };

  Values values = Values::unknown;
  std::optional<model::Size> size;
  // For a shape that is no rectangle, whose lines do not matter: its cells, or 0 for a whole block.
  std::optional<std::size_t> cells;
  std::optional<model::Shape> holed;  // that shape, if it is a rectangle with holes, which are written as #
  bool square = false;                // a Sudoku
  bool symbols = false;               // the values are known to be symbols, so words may stand among digits
  // Those symbols, each under the form that it has once its look-alike characters are made plain.
  std::map<std::string, std::string, std::less<>> names;
  std::optional<model::Domain> domain;  // nothing where the grid is to show the values
  std::string blank;
  bool keeps_factors = false;
  ReadOptions options;
};

}  // namespace luoshu::reading
