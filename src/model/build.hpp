// From the user's words to a Puzzle.
#pragma once

#include <luoshu/spec.hpp>

#include "model/puzzle.hpp"
#include "model/quick_check.hpp"

namespace luoshu::model {

// The puzzle that `spec` describes, with the givens of `spec.grid`.
Puzzle build(const Spec& spec);

// The drawing of a free shape, from `cells` or from the size of the family of that name. Otherwise it is empty.
std::string names_of_cells(const Spec& spec);

// The rectangle without the cells of `omit`, which is not empty.
Shape shape_with_holes(const Spec& spec);

// "magic 4, values 1..16, 1 given r1c1=1"
Diagnostic describe(const Puzzle& puzzle);

// Builds one spec's puzzle for grid after grid, and starts again only when a grid needs that.
class Builder {
 public:
  explicit Builder(Spec spec);

  // The puzzle with the grid's cells as more givens.
  Puzzle with_givens(const Grid& grid);
  // The puzzle that a finished grid is checked against. Valid until the next call.
  const Puzzle& to_check(const Grid& grid);

  // For the grid that was last given to `to_check`. False says nothing.
  bool surely_solved_by(const Grid& grid);

 private:
  const Puzzle& sized_for(const Grid& grid, bool finished);

  Spec spec_;
  bool symbols_from_grid_ = false;
  Size size_;
  std::optional<Domain> shown_;
  std::optional<Puzzle> puzzle_;
  std::optional<QuickCheck> quick_check_;
};

// Where `Spec::origins` keeps the place of a key with its present setting, which an option may replace.
std::string key_origin(const Spec& spec, std::string_view key);
// The same for one key of a rule.
std::string rule_origin(std::size_t index, std::string_view key);

}  // namespace luoshu::model
