#include "model/named_groups.hpp"

#include <algorithm>
#include <luoshu/error.hpp>

#include "base/stop.hpp"

namespace luoshu::model {
namespace {

// So many lines down, and so far to the right.
using Move = std::pair<int, int>;

// Each leads to a later cell, so that every pair is met once, with its earlier cell first.
std::vector<Move> moves_of(Groups::Role role, Shape::Tiling tiling) {
  if (tiling == Shape::Tiling::hexagons) return {{0, 2}, {1, -1}, {1, 1}};
  if (role == Groups::Role::adjacent_pair) return {{0, 1}, {1, 0}};
  if (role == Groups::Role::touching_pair) return {{0, 1}, {1, -1}, {1, 0}, {1, 1}};
  return {{1, -2}, {1, 2}, {2, -1}, {2, 1}};
}

Groups pairs_of(const Shape& shape, Groups::Role role) {
  constexpr int kMostCellsPaired = 1'000'000;
  if (shape.cells() > kMostCellsPaired)
    throw OutOfReach(
        tell("too-large-for-pairs", "pairs of neighbours are listed for at most {most} cells", kMostCellsPaired));
  std::vector<std::pair<int, int>> spots(shape.cells());  // sorted, as cells are in reading order
  for (Cell cell = 0; cell < shape.cells(); ++cell) spots[cell] = shape.spot(cell);
  const auto pairs = std::make_shared<std::vector<std::array<Cell, 2>>>();
  const std::vector<Move> moves = moves_of(role, shape.tiling());
  for (Cell cell = 0; cell < shape.cells(); ++cell) {
    for (const auto& [down, right] : moves) {
      const std::pair target(spots[cell].first + down, spots[cell].second + right);
      if (const auto found = std::ranges::lower_bound(spots, target); found != spots.end() && *found == target)
        pairs->push_back({cell, static_cast<Cell>(found - spots.begin())});
    }
  }
  const auto fill = [pairs](int index, Cells& cells) { cells = {(*pairs)[index][0], (*pairs)[index][1]}; };
  const auto label = [pairs, shape](int index) {
    return tell("the-pair", "the pair {first}, {second}", shape.name((*pairs)[index][0]),
                shape.name((*pairs)[index][1]));
  };
  return in_role(role, {static_cast<int>(pairs->size()), fill, label});
}

Groups lines_of_rectangle(std::string_view word, Size size) {
  if (word == "rows") return rows_of(size);
  if (word == "columns") return columns_of(size);
  if (!size.square()) throw BadInput(tell("no-diagonals", "only a square has 'diagonals'"));
  return diagonals_of(size.rows);
}

// The lines of the rectangle around the shape, with the cells that they have.
Groups lines_of_squares(std::string_view word, const Shape& shape) {
  if (shape.rectangular()) return lines_of_rectangle(word, shape.size());
  Size frame = shape.frame();
  for (Cell cell = 0; cell < shape.cells(); ++cell)
    frame = {std::max(frame.rows, shape.spot(cell).first + 1), std::max(frame.columns, shape.spot(cell).second + 1)};
  const Groups whole = lines_of_rectangle(word, frame);
  std::map<int, Cells> by_line;
  for (Cell cell = 0; cell < shape.cells(); ++cell) {
    const auto [row, column] = shape.spot(cell);
    if (word != "diagonals") by_line[word == "rows" ? row : column].push_back(cell);
    if (word == "diagonals" && row == column) by_line[0].push_back(cell);
    if (word == "diagonals" && row + column == frame.rows - 1) by_line[1].push_back(cell);
  }
  std::vector<Cells> groups;
  std::vector<Diagnostic> labels;
  for (auto& [line, cells] : by_line) {
    groups.push_back(std::move(cells));
    labels.push_back(whole.label(line));
  }
  return in_role(whole.role(0), listed_groups(std::move(groups), std::move(labels)));
}

}  // namespace

std::optional<Groups> named_groups(std::string_view word, const Shape& shape) {
  const bool lines = std::ranges::count(kLineWords, word) > 0;
  if (!lines && std::ranges::count(kPairWords, word) == 0) return std::nullopt;
  if (shape.tiling() == Shape::Tiling::none ||
      (shape.tiling() == Shape::Tiling::hexagons && (lines || word == "knight")))
    throw BadInput(tell("not-in-rows-and-columns", "'{word}' needs cells that stand in rows and columns", word));
  if (lines) return lines_of_squares(word, shape);
  using enum Groups::Role;
  return pairs_of(shape, word == "adjacent" ? adjacent_pair : word == "touching" ? touching_pair : knight_pair);
}

}  // namespace luoshu::model
