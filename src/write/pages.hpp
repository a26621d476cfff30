// A sheet as pages of blocks, which HTML, SVG and LaTeX then only have to spell. Lengths are in millimetres.
#pragma once

#include "write/drawing.hpp"

namespace luoshu::writing {

inline constexpr double kPageWidth = 180;
inline constexpr double kGapBetweenDrawings = 7;

struct Block {
  enum class Kind : std::uint8_t { title, seed, name_line, section_title, paragraph, row, step };

  Kind kind = Kind::paragraph;
  std::string text;
  std::vector<Drawing> drawings;  // side by side
  double scale = 0;               // what one of their units measures

  // A step that belongs to a supposition stands further in.
  [[nodiscard]] std::size_t indent() const { return std::min(text.find_first_not_of(' '), text.size()) / 2; }
};

using Page = std::vector<Block>;

// All at one scale. Answers may be smaller than puzzles, in which a child must be able to write.
std::vector<Block> in_rows(std::vector<Drawing> drawings, const Style& style, bool are_answers, bool one_by_one);

// They are filled evenly, so that the last is not nearly empty, and no heading ends one. Where there are steps, it is
// all one page, for the printer to break.
std::vector<Page> paginated(std::vector<Block> blocks);

}  // namespace luoshu::writing
