// Groups of cells that a rule speaks of. They are computed when asked for, so a square of order
// 5000 stores none of its lines or its twelve million opposite pairs.
#pragma once

#include <functional>

#include "base/words.hpp"
#include "model/shape.hpp"

namespace luoshu::model {

struct Groups {
  // What kind of group one is. For a `listed` one, only showing its cells can say which is meant.
  enum class Role : std::uint8_t {
    listed,
    row,
    column,
    diagonal,
    broken_diagonal,
    box,
    quadrant,
    block,
    line,
    line_of_cube,
    opposite_pair,
    diagonal_pair,
    mirrored_pair,
    border_pair,
    with_mirror_image,
    with_next,
    adjacent_pair,
    touching_pair,
    knight_pair,
    region,
    cage,
    sign,
  };

  int size = 0;
  std::function<void(int, Cells&)> fill;  // replaces the vector's contents with one group
  std::function<Diagnostic(int)> label;   // "row 2"
  std::function<Role(int)> role = [](int) { return Role::listed; };

  [[nodiscard]] Cells operator[](int index) const {
    Cells cells;
    fill(index, cells);
    return cells;
  }
};

// "row", as in "every row"; and the same as one fixed word, for data.
Diagnostic noun(Groups::Role role);
std::string_view name(Groups::Role role);

Groups listed_groups(std::vector<Cells> groups, std::vector<Diagnostic> labels);
Groups in_role(Groups::Role role, Groups groups);
Groups joined(std::vector<Groups> parts);

Groups rows_of(Size size);
Groups columns_of(Size size);
// The main diagonal, then the other.
Groups diagonals_of(int order);
// The diagonals that wrap around an edge.
Groups broken_diagonals_of(int order);
// Tiles of that size.
Groups boxes_of(Size size, Size box);
Groups quadrants_of(Size size);
// Every 2x2 block, wrapping around the edges.
Groups blocks_of(int order);
// Cells that a half turn swaps. The middle cell, if there is one, stands alone.
Groups opposite_pairs_of(Size size);
// Cells half a diagonal apart.
Groups diagonal_pairs_of(int order);
// Cells that transposing swaps.
Groups mirrored_pairs_of(int order);
// Every cell, with the one that transposing puts there, which may be itself.
Groups cells_with_mirror_images_of(int order);
// Each cell with the next in its row.
Groups neighbours_in_rows_of(Size size);
// The cells that each inner line loses when border number `depth` is peeled off.
Groups border_pairs_of(int order, int depth, bool with_diagonals);

}  // namespace luoshu::model
