// The cells of a puzzle: their names, where they are drawn, and how the drawing can be turned.
#pragma once

#include <cstdlib>
#include <luoshu/grid.hpp>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace luoshu::model {

using Cell = int;
using Cells = std::vector<Cell>;
// Cell `c` moves to cell `permutation[c]`.
using Permutation = std::vector<Cell>;

inline constexpr int kLongestSide = 10'000;

struct Size {
  int rows = 0;
  int columns = 0;
  [[nodiscard]] int longer() const { return rows > columns ? rows : columns; }
  [[nodiscard]] bool square() const { return rows == columns; }
  bool operator==(const Size&) const = default;
};

// "4" or "3x5".
Size parse_size(std::string_view text);
std::string spell(Size size);

class Shape {
 public:
  // How its cells fit together, which is what gives "adjacent" a meaning.
  enum class Tiling : std::uint8_t { none, squares, hexagons };

  Shape() = default;
  explicit Shape(Size size) : size_(size), tiling_(Tiling::squares) {}
  // Cells in reading order at `places`. `turns` generate its rotations and reflections.
  Shape(std::vector<Place> places, std::vector<Permutation> turns, Tiling tiling = Tiling::none);
  // A rectangle without some of its cells. The others keep their names, but are numbered without gaps.
  static Shape with_holes(Size frame, const std::set<Cell>& omitted);
  // A free shape: names laid out as text.
  static Shape from_names(std::string_view drawing);
  // Gives a free shape a turn or flip: its names, as they stand after that.
  void add_turn(std::string_view names);

  [[nodiscard]] int cells() const { return size_.rows * size_.columns; }
  // A shape that is no rectangle counts as one row.
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool rectangular() const { return places_.empty(); }
  [[nodiscard]] bool free() const { return !names_.empty(); }
  [[nodiscard]] bool has_holes() const { return frame_.rows > 0; }
  // The whole rectangle of a shape with holes.
  [[nodiscard]] Size frame() const { return frame_; }
  [[nodiscard]] Tiling tiling() const { return tiling_; }
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }

  [[nodiscard]] Place place(Cell cell) const {
    const auto [row, column] = std::div(cell, size_.columns);
    return rectangular() ? Place{1.0 * column, 1.0 * row} : places_[cell];
  }

  // In a tiled shape: the cell's line, and its place along that, from 0. Hexagons count in half cells.
  [[nodiscard]] std::pair<int, int> spot(Cell cell) const;

  // Its own name, or "r2c3": the third cell on the second line.
  [[nodiscard]] std::string name(Cell cell) const;
  [[nodiscard]] std::optional<Cell> find(std::string_view name) const;
  // Only as "r2c3", even in a free shape.
  [[nodiscard]] std::optional<Cell> find_by_place(std::string_view name) const;
  // Both count from 1.
  [[nodiscard]] std::optional<Cell> find(std::int64_t line, std::int64_t position) const;

  // The rotations and reflections that generate the rest, for a shape that is no rectangle.
  [[nodiscard]] const std::vector<Permutation>& turns() const { return turns_; }
  // Every rotation and reflection, each once, the identity first.
  [[nodiscard]] std::vector<Permutation> symmetries() const;

 private:
  Size size_;
  Size frame_;
  Tiling tiling_ = Tiling::none;
  std::vector<Place> places_;
  Cells line_starts_;  // with the number of cells at the end
  std::vector<std::string> names_;
  std::map<std::string, Cell, std::less<>> cells_by_name_;
  std::vector<Permutation> turns_;
};

// The group that `generators` make, the identity first. Throws OutOfReach if it is too large to list.
std::vector<Permutation> generate_group(int cells, const std::vector<Permutation>& generators);

}  // namespace luoshu::model
