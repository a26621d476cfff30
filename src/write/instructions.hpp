// A puzzle's rules as a sheet says and shows them.
#pragma once

#include "model/puzzle.hpp"

namespace luoshu::writing {

struct Instructions {
  Instructions() = default;
  // On a sheet, each puzzle's sum stands above it.
  explicit Instructions(const model::Puzzle& puzzle, bool with_sum_above = true);

  [[nodiscard]] std::string paragraph(Language language) const;

  bool sum_is_above = true;
  std::vector<Diagnostic> sentences;        // without their capitals and full stops
  std::map<model::Cell, std::string> tags;  // the letters of the marked groups that hold each cell
  std::vector<model::Cells> diagonals;
};

// "Sum: 15", or nothing if the puzzle has no one total to state.
std::vector<Diagnostic> totals_of(const model::Puzzle& puzzle, const Grid& answer);

}  // namespace luoshu::writing
