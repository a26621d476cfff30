// The sum over points for an associative square of order 2k + 1. A point gives a root of unity to each of the k left
// columns, and its inverse to the column opposite.
#pragma once

#include "engines/roots/point.hpp"

namespace luoshu::engines::roots {

// Small enough that a double holds ten products of residues, each at most 0.51p in size.
inline constexpr std::int64_t kSmallPrimesBelow = 58'000'000;

// One column's part in the weight of a line. With that column's root x, a node weighs the sum over its edges of
// (x^power + x^-power) times the weight of a node of the layer before. Before the first layer stands one node, of
// weight 1.
struct Layer {
  struct Edge {
    std::uint32_t power : 8;
    std::uint32_t from : 24;
  };
  std::vector<Edge> edges;
  std::vector<std::uint32_t> ends;  // of each node's edges
};

// k layers each. The nodes of the last are all the sets of pairs that the line could take, by rising bit mask.
struct AssociativeLines {
  std::vector<Layer> row, middle;
};

// At each point, 2^(pairs - 4) times the weight of all ways in which k rows and half the middle one share the pairs.
Quad sum_over_signs(Vectors vectors, const AssociativeLines& lines, std::span<const Point> points, const Field& field,
                    Effort& effort);

}  // namespace luoshu::engines::roots
