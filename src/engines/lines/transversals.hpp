// The ways in which two transversals of a 5×5 square can become its diagonals.
//
// A transversal takes one cell from each row and each column. Two of them can be made the diagonals, by reordering rows
// and columns, if they share one cell and differ by two swaps in the other four rows. So the transversals through one
// cell fall into six quartets, any two of which will do, and there are 25 × 6 quartets in all:
//
//   a b . c d
//   b a . d c
//   . . * . .
//   c d . a b
//   d c . b a
#pragma once

#include <algorithm>

#include "engines/lines/frames.hpp"

namespace luoshu::engines::lines {

// The column that it takes in each row.
using Transversal = std::array<int, kOrder>;

inline constexpr auto kTransversals = [] {
  std::array<Transversal, 120> all{};
  Transversal next{0, 1, 2, 3, 4};
  for (Transversal& one : all) {
    one = next;
    std::ranges::next_permutation(next);
  }
  return all;
}();

// For each cell of a square, the cell that it is taken from.
using Sources = std::array<std::uint8_t, kValues>;

struct Quartet {
  std::array<std::uint8_t, 4> members;  // as places in kTransversals
  // For members i < j, at 4i + j: an order of the cells that has those two as its diagonals.
  std::array<Sources, 12> orders;
};

inline constexpr int kQuartets = 150;
const std::array<Quartet, kQuartets>& quartets();

}  // namespace luoshu::engines::lines
