// A grid as shapes, which SVG and LaTeX then only have to spell. Lengths are in points of a screen, from the top left.
#pragma once

#include <luoshu/io.hpp>

#include "write/instructions.hpp"

namespace luoshu::writing {

struct Drawing {
  enum class Ink : std::uint8_t { given, filled_in, faint, wrong };
  struct Box {
    Place corner;
    double width, height;
    std::string_view fill;  // empty for a heavy outline
    bool round = false;
  };
  struct Stroke {
    Place from, to;
    enum class Style : std::uint8_t { link, dotted, bar, heavy, dashed, sign } style;
  };
  struct Text {
    Place at;  // on its baseline
    double size;
    std::string text;
    Ink ink;
    bool centred = true;
  };

  std::vector<Box> boxes;
  std::vector<Stroke> strokes;
  std::vector<Text> texts;
  double width = 0;
  double height = 0;
};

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
