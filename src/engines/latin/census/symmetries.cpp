#include "engines/latin/census/symmetries.hpp"

#include <algorithm>

#include "base/bits.hpp"

namespace luoshu::engines::latin {
namespace {

bool is_regular(const Bigraph& graph, int order, int degree) {
  for (int r = 0; r < order; ++r) {
    if (count_bits(graph.row(r)) != degree) return false;
  }
  return true;
}

// Rows are the first vertices, and `images` may swap the sides.
Bigraph orbit_of(const Bigraph& edges, int order, const std::vector<int>& images) {
  Bigraph orbit;
  for (int row = 0; row < order; ++row) {
    for (unsigned rest = edges.row(row); rest != 0; rest &= rest - 1) {
      for (int r = row, c = std::countr_zero(rest); ((orbit.row(r) >> c) & 1) == 0;) {
        orbit.flip(r, 1U << c);
        std::tie(r, c) = std::minmax({images[r], images[order + c]});
        c -= order;
      }
    }
  }
  return orbit;
}

}  // namespace

Twins twins_of(const Bigraph& graph, int order) {
  Twins twins;
  for (const Bigraph& side : {graph, transposed(graph, order)}) {
    for (int r = 0; r < order; ++r) {
      int alike = 1;
      for (int s = 0; s < r; ++s) alike += side.row(s) == side.row(r) ? 1 : 0;
      twins.kinds += alike == 1 ? 1 : 0;
      twins.swaps *= alike;  // at most half the vertices of a side are alike, and 8!^4 is below 2^64
    }
  }
  return twins;
}

std::uint64_t find_automorphisms(GraphClass& known, int order, const Colours& colours) {
  Colours used = colours;
  std::copy_n(colours.begin() + kLargestOrder, order, used.begin() + order);
  const auto own = std::span(used).first(std::size_t{2} * order);
  std::ranges::sort(own);
  known.colours = known.orbits = known.kinds =
      static_cast<std::uint8_t>(std::ranges::unique(own).begin() - own.begin());
  // An automorphism keeps colours, so if only twins share one, it only moves those.
  const Twins twins = known.colours == 2 * order ? Twins{2 * order} : twins_of(known.graph, order);
  if (known.colours == twins.kinds) return known.automorphisms = twins.swaps;
  const analysis::Automorphisms group = for_nauty(known.graph, order, colours).automorphisms();
  if (group.order > to_integer(UINT64_MAX))
    throw OutOfReach(tell("too-many-automorphisms", "a graph has more than 2^64 automorphisms"));
  known.kinds = static_cast<std::uint8_t>(twins.kinds);
  known.orbits = 0;
  for (int v = 0; v < 2 * order; ++v) known.orbits += group.orbits[v] == v ? 1 : 0;
  return known.automorphisms = low_word(group.order);
}

void add_symmetric_switches(const Bigraph& graph, int order, Batch& batch) {
  const std::size_t switches = batch.size();
  const int degree = count_bits(graph.row(0));
  for (const std::vector<int>& images : for_nauty(graph, order, {}).automorphisms().generators) {
    // An involution's graphs are common enough to be met anyway.
    if (std::ranges::all_of(images, [&](int image) { return images[images[image]] == image; })) continue;
    batch.reserve_more(switches);
    for (std::size_t i = 0; i < switches; ++i) {
      const Bigraph other = graph ^ orbit_of(graph ^ batch[i], order, images);
      if (is_regular(other, order, degree) && is_regular(transposed(other, order), order, degree)) batch.push(other);
    }
  }
}

Integer ClassSizes::graphs(int order) const {
  const Integer relabellings = 2 * factorial(order) * factorial(order);
  Integer total = 0;
  for (const auto& [automorphisms, classes] : classes_with_)
    total += relabellings / to_integer(automorphisms) * to_integer(classes);
  return total;
}

}  // namespace luoshu::engines::latin
