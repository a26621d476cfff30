#include "model/groups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace luoshu::model {
namespace {

// `size` groups of `length` cells, where `cell(group, position)` says which.
template <class CellAt>
Groups pattern(int size, int length, CellAt cell, std::function<std::string(int)> label) {
  const auto fill = [=](int group, Cells& cells) {
    cells.resize(length);
    for (int i = 0; i < length; ++i) cells[i] = cell(group, i);
  };
  return {size, fill, std::move(label)};
}

auto numbered(std::string noun) {
  return [noun = std::move(noun)](int index) { return fmt::format("{} {}", noun, index + 1); };
}

// Labels groups of one or two cells by those cells.
Groups named_by_cells(Groups groups, Size size) {
  groups.label = [unlabelled = groups, shape = Shape(size)](int index) {
    const Cells cells = unlabelled[index];
    if (cells.size() == 1) return std::string("the centre");
    return fmt::format("the pair {}, {}", shape.name(cells[0]), shape.name(cells[1]));
  };
  return groups;
}

}  // namespace

Groups listed_groups(std::vector<Cells> groups, std::vector<std::string> labels) {
  const auto size = static_cast<int>(groups.size());
  return {size,
          [all = std::make_shared<std::vector<Cells>>(std::move(groups))](int i, Cells& cells) { cells = (*all)[i]; },
          [all = std::make_shared<std::vector<std::string>>(std::move(labels))](int i) { return (*all)[i]; }};
}

Groups called(std::string_view noun, Groups groups) {
  groups.noun = [noun](int) { return noun; };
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
  const auto noun = [locate](int index) {
    const Groups& part = locate(index);
    return part.noun(index);
  };
  return {size, fill, label, noun};
}

Groups rows_of(Size size) {
  return called(
      "row", pattern(size.rows, size.columns, [=](int r, int c) { return (r * size.columns) + c; }, numbered("row")));
}

Groups columns_of(Size size) {
  return called(
      "column",
      pattern(size.columns, size.rows, [=](int c, int r) { return (r * size.columns) + c; }, numbered("column")));
}

Groups diagonals_of(int order) {
  return called("diagonal",
                pattern(
                    2, order, [=](int which, int r) { return (r * order) + (which == 0 ? r : order - 1 - r); },
                    [](int which) { return which == 0 ? "the main diagonal" : "the other diagonal"; }));
}

Groups broken_diagonals_of(int order) {
  const auto rightward = [=](int d) { return d < order - 1; };
  const auto start = [=](int d) { return rightward(d) ? d + 1 : d - (order - 1); };
  return called("diagonal that wraps round the edge",
                pattern(
                    2 * (order - 1), order,
                    [=](int d, int r) { return (r * order) + ((start(d) + (rightward(d) ? r : order - r)) % order); },
                    [=](int d) {
                      return fmt::format("the broken diagonal down and {} from r1c{}", rightward(d) ? "right" : "left",
                                         start(d) + 1);
                    }));
}

Groups boxes_of(Size size, Size box, std::string_view noun) {
  const int across = size.columns / box.columns;
  const auto cell = [=](int b, int i) {
    return ((b / across * box.rows + i / box.columns) * size.columns) + (b % across * box.columns) + (i % box.columns);
  };
  return called(noun,
                pattern(size.rows / box.rows * across, box.rows * box.columns, cell, numbered(std::string(noun))));
}

Groups blocks_of(int order) {
  return called("block of 2 by 2 cells (also round the edges)",
                pattern(
                    order * order, 4,
                    [=](int at, int i) { return ((at / order + i / 2) % order * order) + ((at + i % 2) % order); },
                    [=](int at) { return "the 2x2 block at " + Shape({order, order}).name(at); }));
}

Groups opposite_pairs_of(Size size) {
  const int last = (size.rows * size.columns) - 1;
  const auto fill = [=](Cell cell, Cells& cells) {
    cells.assign(1, cell);
    if (cell != last - cell) cells.push_back(last - cell);
  };
  return called("pair of cells opposite across the centre", named_by_cells({(last / 2) + 1, fill, {}}, size));
}

Groups diagonal_pairs_of(int order) {
  const int half = order / 2;
  const auto cell = [=](int at, int i) { return i == 0 ? at : ((at / order + half) * order) + ((at + half) % order); };
  return called("pair of cells half a diagonal apart",
                named_by_cells(pattern(half * order, 2, cell, {}), {order, order}));
}

Groups mirrored_pairs_of(int order) {
  // Pair p joins index p mod n with the index 1 + p / n places on, which reaches every pair once.
  const auto cell = [=](int pair, int i) {
    const auto [r, c] = std::minmax({pair % order, (pair + 1 + pair / order) % order});
    return i == 0 ? (r * order) + c : (c * order) + r;
  };
  return called("pair of cells mirrored in the main diagonal",
                named_by_cells(pattern(order * (order - 1) / 2, 2, cell, {}), {order, order}));
}

Groups cells_with_mirror_images_of(int order) {
  return called("cell and its mirror image in the main diagonal",
                Groups{order * order, [=](int i, Cells& cells) { cells = {i, (i % order * order) + (i / order)}; },
                       [=](int i) { return fmt::format("r{0}c{1} with r{1}c{0}", (i / order) + 1, (i % order) + 1); }});
}

Groups neighbours_in_rows_of(Size size) {
  const int in_a_row = size.columns - 1;
  return called(
      "cell and the next in its row",
      Groups{size.rows * in_a_row, [=](int i, Cells& cells) { cells = {i + (i / in_a_row), i + (i / in_a_row) + 1}; },
             [=](int i) {
               return fmt::format("r{0}c{1} with r{0}c{2}", (i / in_a_row) + 1, (i % in_a_row) + 1, (i % in_a_row) + 2);
             }});
}

Groups border_pairs_of(int order, int depth, bool with_diagonals) {
  const int inner = order - (2 * depth) - 2;
  const auto cell = [=](int line, int end) {
    const int edge = end == 0 ? depth : order - 1 - depth;
    if (line < inner) return ((depth + 1 + line) * order) + edge;
    if (line < 2 * inner) return (edge * order) + depth + 1 + line - inner;
    return (edge * order) + (line == 2 * inner ? edge : order - 1 - edge);
  };
  return called("pair of cells facing across a border",
                named_by_cells(pattern((2 * inner) + (with_diagonals ? 2 : 0), 2, cell, {}), {order, order}));
}

}  // namespace luoshu::model
