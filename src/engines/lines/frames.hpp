// What the line method works on: lines as sets of values, and the frames that they make.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace luoshu::engines::lines {

inline constexpr int kOrder = 5;
inline constexpr int kValues = kOrder * kOrder;

// Five values with the magic sum: bit i stands for the value of rank i. The top bits are marks.
using Line = std::uint32_t;
using Lines = std::vector<Line>;

inline constexpr Line kAllValues = (Line{1} << kValues) - 1;
// The middle value, which complementing leaves alone. The first row and column are those that hold it.
inline constexpr int kPivot = kValues / 2;
inline constexpr int kNoColumn = 31;
inline constexpr int kNoDiagonal = 30;
// Marks a first column whose transposed frame is not met, so that this one stands for both.
inline constexpr int kAlsoTransposed = 29;

// A square by the ranks of its values; -1 where a cell is open.
using Ranks = std::array<std::int8_t, kValues>;

// Rows and columns in no particular order, and two lines that can be arranged as their diagonals.
struct Frame {
  std::array<Line, kOrder> rows{};
  std::array<Line, kOrder> columns{};
  std::array<Line, 2> diagonals{};
  bool also_transposed = false;
};

inline Line line_through(const std::array<Line, kOrder>& lines, Line value) {
  Line found = 0;
  for (const Line line : lines) found |= line & -static_cast<Line>((line & value) != 0);
  return found;
}

// Rearranging a frame moves a value only among the cells of one kind of place.
//
//   d e c e d
//   e d c d e      * centre, d diagonal, e elsewhere
//   r r * r r      r middle row, c middle column: transposing swaps these two
//   e d c d e
//   d e c e d
enum class Place : std::uint8_t { centre, diagonal, middle_row, middle_column, elsewhere };

// Which of some values must lie on the diagonals, and which in the middle row or column.
struct Pattern {
  Line values = 0;
  Line on_diagonals = 0;
  Line on_cross = 0;

  [[nodiscard]] bool fits(Line diagonals, Line cross) const {
    return (((diagonals ^ on_diagonals) | (cross ^ on_cross)) & values) == 0;
  }
};

// All that follows from the first two rows.
struct Task {
  std::array<Line, 2> rows{};
  Lines other_rows;  // the possible rows that avoid both
  Lines crossing;    // the marked lines that meet each of them once
  bool diagonals = true;
  std::array<Pattern, 2> patterns;  // a visitor needs only the frames that fit one of these
};

// A number for each rank.
using Histogram = std::array<std::uint64_t, kValues>;

}  // namespace luoshu::engines::lines
