// Says whether a grid solves a puzzle. It shares no code with the engines, whose answers it checks.
#pragma once

#include <span>

#include "model/puzzle.hpp"
#include "model/rules/inspection.hpp"

namespace luoshu::model {

struct Report {
  std::vector<Fault> faults;  // the first few
  Diagnostic remark;          // what does hold, if only the values are wrong
  [[nodiscard]] bool passed() const { return faults.empty(); }
};

// The grid has the puzzle's number of cells, in any notation. If it has blanks, they are the last fault.
Report check(const Puzzle& puzzle, const Grid& grid);

// Throws RunFailed unless the grid passes: for everything that is about to be given out.
void certify(const Puzzle& puzzle, const Grid& grid);

}  // namespace luoshu::model
