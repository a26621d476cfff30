#include "model/groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace luoshu::model {
namespace {

using Role = Groups::Role;

// `size` groups of `length` cells, where `cell(group, position)` says which.
template <class CellAt>
Groups pattern(int size, int length, CellAt cell, std::function<Diagnostic(int)> label) {
  const auto fill = [=](int group, Cells& cells) {
    cells.resize(length);
    for (int i = 0; i < length; ++i) cells[i] = cell(group, i);
  };
  return {size, fill, std::move(label)};
}

// Labels groups of one or two cells by those cells.
Groups named_by_cells(Groups groups, Size size) {
  groups.label = [unlabelled = groups, shape = Shape(size)](int index) {
    const Cells cells = unlabelled[index];
    if (cells.size() == 1) return tell("the-centre", "the centre");
    return tell("the-pair", "the pair {first}, {second}", shape.name(cells[0]), shape.name(cells[1]));
  };
  return groups;
}

// The same for pairs whose order matters.
Groups named_in_order(Groups groups, Size size) {
  groups.label = [unlabelled = groups, shape = Shape(size)](int index) {
    return tell("ordered-pair", "{first} with {second}", shape.name(unlabelled[index][0]),
                shape.name(unlabelled[index][1]));
  };
  return groups;
}

}  // namespace

Diagnostic noun(Role role) {
  switch (role) {
    case Role::listed:
      return tell("noun-group", "group");
    case Role::row:
      return tell("noun-row", "row");
    case Role::column:
      return tell("noun-column", "column");
    case Role::diagonal:
      return tell("noun-diagonal", "diagonal");
    case Role::broken_diagonal:
      return tell("noun-broken-diagonal", "diagonal that wraps round the edge");
    case Role::box:
      return tell("noun-box", "box");
    case Role::quadrant:
      return tell("noun-quadrant", "quadrant");
    case Role::block:
      return tell("noun-block", "block of 2 by 2 cells (also round the edges)");
    case Role::line:
      return tell("noun-line", "straight line");
    case Role::line_of_cube:
      return tell("noun-line-of-cube",
                  "row, column, pillar through the layers and diagonal through the centre of the cube");
    case Role::opposite_pair:
      return tell("noun-opposite-pair", "pair of cells opposite across the centre");
    case Role::diagonal_pair:
      return tell("noun-diagonal-pair", "pair of cells half a diagonal apart");
    case Role::mirrored_pair:
      return tell("noun-mirrored-pair", "pair of cells mirrored in the main diagonal");
    case Role::border_pair:
      return tell("noun-border-pair", "pair of cells facing across a border");
    case Role::with_mirror_image:
      return tell("noun-with-mirror-image", "cell and its mirror image in the main diagonal");
    case Role::with_next:
      return tell("noun-with-next", "cell and the next in its row");
    case Role::adjacent_pair:
      return tell("noun-adjacent-pair", "pair of cells that share a side");
    case Role::touching_pair:
      return tell("noun-touching-pair", "pair of cells that share a side or a corner");
    case Role::knight_pair:
      return tell("noun-knight-pair", "pair of cells a knight's move apart");
    case Role::region:
      return tell("noun-region", "region");
    case Role::cage:
      return tell("noun-cage", "cage");
    case Role::sign:
      return tell("noun-sign", "pair of cells with a sign between them");
  }
  return {};
}

std::string_view name(Role role) {
  return std::array{"group",    "row",  "column", "diagonal", "diagonal", "box",  "quadrant", "block",
                    "straight", "row",  "pair",   "pair",     "pair",     "pair", "cell",     "cell",
                    "pair",     "pair", "pair",   "region",   "cage",     "sign"}
      .at(static_cast<std::size_t>(role));
}

Groups listed_groups(std::vector<Cells> groups, std::vector<Diagnostic> labels) {
  const auto size = static_cast<int>(groups.size());
  return {size,
          [all = std::make_shared<std::vector<Cells>>(std::move(groups))](int i, Cells& cells) { cells = (*all)[i]; },
          [all = std::make_shared<std::vector<Diagnostic>>(std::move(labels))](int i) { return (*all)[i]; }};
}

Groups in_role(Role role, Groups groups) {
  groups.role = [role](int) { return role; };
  return groups;
}

Groups joined(std::vector<Groups> parts) {
  auto starts = std::make_shared<std::vector<int>>(1);
  for (const Groups& part : parts) starts->push_back(starts->back() + part.size);
  const int size = starts->back();
  const auto locate = [starts,
                       all = std::make_shared<std::vector<Groups>>(std::move(parts))](int& index) -> const Groups& {
    const auto start = std::ranges::upper_bound(*starts, index) - 1;
    index -= *start;
    return (*all)[start - starts->begin()];
  };
  const auto fill = [locate](int index, Cells& cells) {
    const Groups& part = locate(index);
    part.fill(index, cells);
  };
  const auto label = [locate](int index) {
    const Groups& part = locate(index);
    return part.label(index);
  };
  const auto role = [locate](int index) {
    const Groups& part = locate(index);
    return part.role(index);
  };
  return {size, fill, label, role};
}

Groups rows_of(Size size) {
  return in_role(Role::row, pattern(
                                size.rows, size.columns, [=](int r, int c) { return (r * size.columns) + c; },
                                [](int r) { return tell("row", "row {number}", r + 1); }));
}

Groups columns_of(Size size) {
  return in_role(Role::column, pattern(
                                   size.columns, size.rows, [=](int c, int r) { return (r * size.columns) + c; },
                                   [](int c) { return tell("column", "column {number}", c + 1); }));
}

Groups diagonals_of(int order) {
  return in_role(Role::diagonal,
                 pattern(
                     2, order, [=](int which, int r) { return (r * order) + (which == 0 ? r : order - 1 - r); },
                     [](int which) {
                       return which == 0 ? tell("main-diagonal", "the main diagonal")
                                         : tell("other-diagonal", "the other diagonal");
                     }));
}

Groups broken_diagonals_of(int order) {
  const auto rightward = [=](int d) { return d < order - 1; };
  const auto start = [=](int d) { return rightward(d) ? d + 1 : d - (order - 1); };
  return in_role(Role::broken_diagonal,
                 pattern(
                     2 * (order - 1), order,
                     [=](int d, int r) { return (r * order) + ((start(d) + (rightward(d) ? r : order - r)) % order); },
                     [=](int d) {
                       const std::string top = Shape({order, order}).name(start(d));
                       return rightward(d)
                                  ? tell("broken-diagonal-right", "the broken diagonal down and right from {cell}", top)
                                  : tell("broken-diagonal-left", "the broken diagonal down and left from {cell}", top);
                     }));
}

Groups boxes_of(Size size, Size box) {
  const int across = size.columns / box.columns;
  const auto cell = [=](int b, int i) {
    return ((b / across * box.rows + i / box.columns) * size.columns) + (b % across * box.columns) + (i % box.columns);
  };
  return in_role(Role::box, pattern(size.rows / box.rows * across, box.rows * box.columns, cell,
                                    [](int b) { return tell("box", "box {number}", b + 1); }));
}

Groups quadrants_of(Size size) {
  Groups quadrants = in_role(Role::quadrant, boxes_of(size, {size.rows / 2, size.columns / 2}));
  quadrants.label = [](int q) { return tell("quadrant", "quadrant {number}", q + 1); };
  return quadrants;
}

Groups blocks_of(int order) {
  return in_role(Role::block,
                 pattern(
                     order * order, 4,
                     [=](int at, int i) { return ((at / order + i / 2) % order * order) + ((at + i % 2) % order); },
                     [=](int at) { return tell("block", "the 2x2 block at {cell}", Shape({order, order}).name(at)); }));
}

Groups opposite_pairs_of(Size size) {
  const int last = (size.rows * size.columns) - 1;
  const auto fill = [=](Cell cell, Cells& cells) {
    cells.assign(1, cell);
    if (cell != last - cell) cells.push_back(last - cell);
  };
  return in_role(Role::opposite_pair, named_by_cells({(last / 2) + 1, fill, {}}, size));
}

Groups diagonal_pairs_of(int order) {
  const int half = order / 2;
  const auto cell = [=](int at, int i) { return i == 0 ? at : ((at / order + half) * order) + ((at + half) % order); };
  return in_role(Role::diagonal_pair, named_by_cells(pattern(half * order, 2, cell, {}), {order, order}));
}

Groups mirrored_pairs_of(int order) {
  // Pair p joins index p mod n with the index 1 + p / n places on, which reaches every pair once.
  const auto cell = [=](int pair, int i) {
    const auto [r, c] = std::minmax({pair % order, (pair + 1 + pair / order) % order});
    return i == 0 ? (r * order) + c : (c * order) + r;
  };
  return in_role(Role::mirrored_pair, named_by_cells(pattern(order * (order - 1) / 2, 2, cell, {}), {order, order}));
}

Groups cells_with_mirror_images_of(int order) {
  const auto fill = [=](int i, Cells& cells) { cells = {i, (i % order * order) + (i / order)}; };
  return in_role(Role::with_mirror_image, named_in_order({order * order, fill, {}}, {order, order}));
}

Groups neighbours_in_rows_of(Size size) {
  const int in_a_row = size.columns - 1;
  const auto fill = [=](int i, Cells& cells) { cells = {i + (i / in_a_row), i + (i / in_a_row) + 1}; };
  return in_role(Role::with_next, named_in_order({size.rows * in_a_row, fill, {}}, size));
}

Groups border_pairs_of(int order, int depth, bool with_diagonals) {
  const int inner = order - (2 * depth) - 2;
  const auto cell = [=](int line, int end) {
    const int edge = end == 0 ? depth : order - 1 - depth;
    if (line < inner) return ((depth + 1 + line) * order) + edge;
    if (line < 2 * inner) return (edge * order) + depth + 1 + line - inner;
    return (edge * order) + (line == 2 * inner ? edge : order - 1 - edge);
  };
  return in_role(Role::border_pair,
                 named_by_cells(pattern((2 * inner) + (with_diagonals ? 2 : 0), 2, cell, {}), {order, order}));
}

}  // namespace luoshu::model
