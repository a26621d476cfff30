// Groups of cells that a rule speaks of. They are computed when asked for, so a square of order
// 5000 stores none of its lines or its twelve million opposite pairs.
#pragma once

#include <functional>

#include "model/shape.hpp"

namespace luoshu::model {

struct Groups {
  int size = 0;
  std::function<void(int, Cells&)> fill;  // replaces the vector's contents with one group
  std::function<std::string(int)> label;  // "row 2"
  // "row". Empty where only showing its cells can say which group is meant.
  std::function<std::string_view(int)> noun = [](int) { return std::string_view(); };

  [[nodiscard]] Cells operator[](int index) const {
    Cells cells;
    fill(index, cells);
    return cells;
  }
};

Groups listed_groups(std::vector<Cells> groups, std::vector<std::string> labels);
// `noun` is a literal.
Groups called(std::string_view noun, Groups groups);
Groups joined(std::vector<Groups> parts);

Groups rows_of(Size size);
Groups columns_of(Size size);
// The main diagonal, then the other.
Groups diagonals_of(int order);
// The diagonals that wrap around an edge.
Groups broken_diagonals_of(int order);
// `box`-sized tiles.
Groups boxes_of(Size size, Size box, std::string_view noun);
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
