// The perfect matchings of a graph, listed by joining its even rows with its odd rows on their columns.
#pragma once

#include <span>

#include "engines/latin/common/bigraph.hpp"

namespace luoshu::engines::latin {

// Matching i joins row r to the column in the four bits from 4 (r / 2) on of halves[r % 2][i].
struct Matchings {
  static constexpr std::size_t kPadding = 64;  // entries past `size` that vectors may touch

  [[nodiscard]] Bigraph edges(std::size_t i, int order) const;

  std::array<std::vector<std::uint32_t>, 2> halves;
  std::size_t size = 0;
};

class MatchingLister {
 public:
  // Those through one edge of the first row: its first, or its last. Valid until the next call.
  const Matchings& through_edge(const Bigraph& graph, int order, bool last_edge);

 private:
  // Half a matching in the low 32 bits, and the set of its columns above them.
  using Partial = std::uint64_t;
  std::span<const Partial> half_matchings(const Bigraph& graph, int order, int half, unsigned first_column);

  std::array<std::vector<Partial>, 2> partials_;
  std::vector<std::uint32_t> sorted_, bucket_ends_;
  Matchings matchings_;
};

}  // namespace luoshu::engines::latin
