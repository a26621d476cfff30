// Squares by formula, in time linear in their cells. Values count from 0, row by row.
#pragma once

#include "base/large_grid.hpp"
#include "base/number.hpp"

namespace luoshu::model {

using Square = std::vector<Value>;

inline Square tabulate(int rows, int columns, const auto& value_at) {
  Square square = room_for_cells(static_cast<std::size_t>(rows) * columns);
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < columns; ++c) square.push_back(value_at(r, c));
  }
  return square;
}

// Odd orders; associative.
Square siamese(int n);
// Multiples of 4; associative.
Square doubly_even(int n);
// These two: 6, 10, 14, ...
Square lux(int n);
Square strachey(int n);
// Any order but 2; concentric.
Square bordered(int n);
// Multiples of 4; also pandiagonal.
Square most_perfect(int n);
// Odd orders from 5, and multiples of 4 from 8; pandiagonal and associative.
Square ultramagic(int n);

// Powers of a prime from its square on, but not 4.
std::optional<Square> bimagic(int n);

// Any order but 2, layer by layer.
Square magic_cube(int n);

Square cyclic(int rows, int columns);
// Any order but 2 and 3.
Square diagonal_latin(int n);
// Orders prime to 6.
Square pandiagonal_latin(int n);
// Every symbol follows every other equally often: in one square at even orders, in two at odd ones.
std::vector<Square> williams(int n);
// Any order but 2 and 6.
std::vector<Square> orthogonal_pair(int n);
// These two throw NoSolution for what is proved impossible, and OutOfReach for what they cannot make.
std::vector<Square> orthogonal_set(int n, int squares);
Square youden(int rows, int columns);
// With boxes of `height` rows.
Square sudoku(int n, int height);

}  // namespace luoshu::model
