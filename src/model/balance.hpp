// Checks designs by counting, with no knowledge of how they were made. Each function says what is unbalanced, or
// nothing.
#pragma once

#include <luoshu/diagnostic.hpp>
#include <luoshu/grid.hpp>
#include <span>

#include "model/domain.hpp"

namespace luoshu::model {

// One factor of a design, with its levels numbered from 0.
class Factor {
 public:
  // The grids stand one below another, and are equally wide. The levels are those of `listed`, each as often as it is
  // listed; or if that is null, the different values that the grids show.
  Factor(std::span<const Grid> grids, const Domain* listed);

  // Each level is in every long line as often as it is listed, and in no short line more often.
  [[nodiscard]] Diagnostic why_not_latin() const;
  // Each row is one subject's sequence. Every treatment is equally often in each period, and after each other one.
  [[nodiscard]] Diagnostic why_not_williams() const;
  // These two are for factors that are Latin.
  [[nodiscard]] Diagnostic why_not_youden() const;
  [[nodiscard]] Diagnostic why_not_orthogonal_to(const Factor& other) const;

 private:
  [[nodiscard]] int levels() const { return static_cast<int>(names_.size()); }
  [[nodiscard]] int at(int row, int column) const {
    return cells_[(static_cast<std::size_t>(row) * columns_) + column];
  }
  [[nodiscard]] Diagnostic why_lines_repeat(bool rows, int length) const;
  // Two pairs of different levels whose counts differ, allowing for levels that are listed twice.
  [[nodiscard]] Diagnostic uneven_pairs(const std::vector<int>& counts, bool follows) const;

  int rows_ = 0;
  int columns_;
  std::vector<int> cells_;
  std::vector<std::string> names_;
  std::vector<int> copies_;
  Diagnostic stray_;  // a blank, or a value that is not listed
};

}  // namespace luoshu::model
