// The automorphisms of a graph, and what follows from them.
#pragma once

#include <map>

#include "engines/latin/census/class_table.hpp"

namespace luoshu::engines::latin {

// Twins are rows, or columns, with the same neighbours.
struct Twins {
  int kinds = 0;            // of vertex, if twins count as one
  std::uint64_t swaps = 1;  // the automorphisms that only permute twins
};
Twins twins_of(const Bigraph& graph, int order);

// Sets the class's automorphisms, which it returns, and its numbers of colours, orbits and kinds.
std::uint64_t find_automorphisms(GraphClass& known, int order, const Colours& colours);

// `batch` holds the graph's switches. Adds the regular graphs that come of repeating one along an automorphism.
void add_symmetric_switches(const Bigraph& graph, int order, Batch& batch);

// Adds up the labelled graphs in some classes.
class ClassSizes {
 public:
  void add(std::uint64_t automorphisms) { ++classes_with_[automorphisms]; }
  [[nodiscard]] Integer graphs(int order) const;

 private:
  std::map<std::uint64_t, std::uint64_t> classes_with_;
};

}  // namespace luoshu::engines::latin
