// The sum over points for a magic rectangle. A point gives a root of unity to each long line.
#pragma once

#include "engines/roots/point.hpp"

namespace luoshu::engines::roots {

// The ways to share out the values among the short lines, as paths from the last node to node 0.
struct LineGraph {
  struct Edge {
    std::uint32_t line, to;
  };
  std::vector<std::vector<int>> lines;  // their values
  std::vector<Edge> edges;              // each leads to an earlier node
  std::vector<std::uint32_t> ends{0};   // of each node's edges
};

Quad sum_over_paths(Vectors vectors, const LineGraph& graph, std::span<const Point> points, int long_total,
                    const Field& field, Effort& effort);

}  // namespace luoshu::engines::roots
