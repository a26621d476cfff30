// Regular bipartite graphs with n + n vertices: which symbols each column of a Latin rectangle holds.
#pragma once

#include <array>
#include <bit>

#include "analysis/graph.hpp"

namespace luoshu::engines::latin {

inline constexpr int kLargestOrder = 16;

// The rows of its adjacency matrix, four to a word.
struct Bigraph {
  [[nodiscard]] unsigned row(int r) const { return static_cast<std::uint16_t>(words[r / 4] >> (16 * (r % 4))); }
  void flip(int r, unsigned columns) { words[r / 4] ^= std::uint64_t{columns} << (16 * (r % 4)); }
  friend Bigraph operator^(Bigraph a, const Bigraph& b) {
    for (std::size_t w = 0; w < a.words.size(); ++w) a.words[w] ^= b.words[w];
    return a;
  }

  std::array<std::uint64_t, kLargestOrder / 4> words{};
};

// Many graphs, stored word by word so that vectors can load one row of each.
class Batch {
 public:
  static constexpr std::size_t kPadding = 32;

  void clear() { size_ = 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  void reserve_more(std::size_t more) {
    if (size_ + more + kPadding <= planes_[0].size()) return;
    for (auto& plane : planes_) plane.resize(2 * (size_ + more + kPadding));
  }
  // After `reserve_more`.
  void push(const Bigraph& graph) {
    const std::size_t at = size_++;
    for (std::size_t w = 0; w < planes_.size(); ++w) planes_[w][at] = graph.words[w];
  }
  [[nodiscard]] Bigraph operator[](std::size_t i) const {
    return {{planes_[0][i], planes_[1][i], planes_[2][i], planes_[3][i]}};
  }
  [[nodiscard]] const std::uint64_t* plane(int word) const { return planes_[word].data(); }

 private:
  std::array<std::vector<std::uint64_t>, kLargestOrder / 4> planes_;
  std::size_t size_ = 0;
};

// The colours of a graph's rows, then from kLargestOrder on those of its columns.
using Colours = std::array<std::uint16_t, std::size_t{2} * kLargestOrder>;

Bigraph circulant(int order, int degree);
Bigraph complement(const Bigraph& graph, int order);
Bigraph transposed(const Bigraph& graph, int order);

// For nauty. Isomorphisms may swap the two sides, but only as wholes. `colours` must be invariant.
analysis::ColouredGraph for_nauty(const Bigraph& graph, int order, const Colours& colours);

// Adds every graph that differs from this one by swapping the ends of two edges.
void add_switches(const Bigraph& graph, int order, Batch& batch);

// The number of n x n matrices of 0s and 1s with `degree` ones in every row and column.
Integer labelled_graphs(int order, int degree);

// Rough sizes, for forecasts.
double estimated_classes(int order, int degree);
double estimated_matchings(int order, int degree);

}  // namespace luoshu::engines::latin
