// Draws a grid, once for every format.
#pragma once

#include <luoshu/drawing.hpp>
#include <luoshu/io.hpp>

#include "write/instructions.hpp"

namespace luoshu::writing {

// What all the grids of a sheet share.
struct Style {
  double widest = 0;  // of their values, in ems
  bool fractions = false;
  const Instructions* instructions = nullptr;

  void fit(const Grid& grid);
};

struct Figure {
  Grid grid;                    // without cells if it is only a caption
  std::vector<bool> filled_in;  // empty if all are givens
  std::vector<int> faults;
  std::vector<LineTotal> totals;
  std::string caption;
  std::vector<std::string> steps;  // to print below it
};

Drawing draw(const Figure& figure, const Style& style);

// Roughly, in ems.
double text_width(std::string_view text);

}  // namespace luoshu::writing
