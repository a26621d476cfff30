#pragma once

#include <luoshu/grid.hpp>
#include <string_view>

namespace luoshu {

/// A grid as shapes, which SVG, LaTeX or a screen then only have to spell. Lengths are in points, from the top left.
struct Drawing {
  enum class Ink : std::uint8_t { given, filled_in, faint, wrong };
  struct Box {
    Place corner;
    double width, height;
    std::string_view fill;  ///< A colour, or empty for a heavy outline.
    bool round = false;
  };
  struct Stroke {
    Place from, to;
    enum class Style : std::uint8_t { link, dotted, bar, heavy, dashed, sign } style;
  };
  struct Text {
    Place at;  ///< On its baseline.
    double size;
    std::string text;
    Ink ink;
    bool centred = true;
  };

  std::vector<Box> boxes;  ///< The first are the cells, in their order.
  std::vector<Stroke> strokes;
  std::vector<Text> texts;
  double width = 0;
  double height = 0;
};

}  // namespace luoshu
