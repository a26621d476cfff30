#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace luoshu {

/// What a cell holds: a numerator over its grid's denominator, or an index into its symbols.
using Value = std::int64_t;

/// An empty cell. It is never a value.
inline constexpr Value kBlank = std::numeric_limits<Value>::min();

/// How values are written.
struct Notation {
  Value denominator = 1;
  bool decimals = false;             ///< 0.25 in place of 1/4, wherever the digits end.
  std::vector<Value> fractions;      ///< Sorted. Written as fractions despite `decimals`.
  std::vector<std::string> symbols;  ///< If there are any, value `i` is `symbols[i]`.
  /// Sorted. Numbers that were typed in another form than their plain one, such as "0.10", "2/8" or "007".
  std::vector<std::pair<Value, std::string>> typed;
  /// The numbers only name things, so `spell` gives them as they were typed. Otherwise only pictures do.
  bool names = false;

  /// Whether the value is written as text, and not as a number in its plain form.
  [[nodiscard]] bool is_name(Value value) const;
  /// As it was typed, where that is known.
  [[nodiscard]] std::string as_typed(Value value) const;

  /// "7", "3/8", "0.25" or "A"; "." for a blank.
  [[nodiscard]] std::string spell(Value value) const;
  bool operator==(const Notation&) const = default;
};

/// Where a cell is drawn, in cell widths from the top left. Cells of equal `y` share a line of text.
struct Place {
  double x = 0;
  double y = 0;
  bool operator==(const Place&) const = default;
};

/// Cells that have a clue in common.
struct Cage {
  std::vector<int> cells;
  std::string clue;  ///< As it is printed: "12×".
};

/// A filled or partly filled square, rectangle or other shape.
struct Grid {
  int rows = 0;  ///< A shape that is no rectangle counts as one row.
  int columns = 0;
  std::vector<Value> cells;  ///< Row by row.
  Notation notation;
  std::vector<Place> places;  ///< One for each cell, or none for a rectangle.
  /// For pictures: the cells of a rectangle's boxes or regions, or of another shape's lines.
  std::vector<std::vector<int>> outlines;
  std::string origin;  ///< "file:line", for messages, if it was read.
  /// Set for a rectangle from which cells were omitted. Its `places` are then whole numbers within this.
  int frame_rows = 0, frame_columns = 0;
  std::vector<Cage> cages;
  std::vector<std::pair<int, int>> signs;  ///< Cells that share a side, of which the first is the lesser.

  std::vector<Grid> factors;  ///< The further squares of a plan, if its reader was asked to keep them.

  [[nodiscard]] bool has_holes() const { return frame_rows > 0; }

  /// The cell in `row` and `column`, both counted from 0.
  [[nodiscard]] Value at(int row, int column) const {
    return cells.at((static_cast<std::size_t>(row) * columns) + column);
  }
};

/// Of a cell, both counted from 1. In a shape that is no rectangle, a row is a line of its text.
std::pair<int, int> row_and_column(const Grid& grid, int cell);

}  // namespace luoshu
