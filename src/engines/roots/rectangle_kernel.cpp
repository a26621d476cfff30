#include "engines/roots/rectangle_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/roots/rectangle_kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include "engines/roots/residues.hpp"

#include <memory>

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::roots::HWY_NAMESPACE {
namespace {

// The permanent of root^value: the sum over all orders of the line. `partial` has room for each set of its places.
Number line_weight(const Ring& ring, const std::vector<int>& values, const Point& point, const Field& field,
                   std::vector<Quad>& partial) {
  partial[0] = field.powers[0];
  for (unsigned places = 1; places < partial.size(); ++places) {
    const int value = values[std::popcount(places) - 1];
    Number sum = Ring::constant(0);
    for (unsigned rest = places; rest != 0; rest &= rest - 1) {
      const int place = std::countr_zero(rest);
      const Quad& root = field.powers[static_cast<unsigned>(point.exponents[place] * value) % field.powers.size()];
      sum = sum + ring.times(Ring::load(partial[places ^ (1U << place)]), Ring::load(root));
    }
    Ring::store(ring.reduced(sum), partial[places]);
  }
  return Ring::load(partial.back());
}

// A walk waits for memory and mispredicts the ends of short loops. Two points fill a cache line, and share both costs.
struct ForTwoPoints {
  Quad first, second;
};

// An aligned allocation for every unit would fragment glibc's heap, so this aligns a plain one that has room to spare.
std::span<ForTwoPoints> on_cache_lines(std::vector<ForTwoPoints>& room) {
  void* start = room.data();
  std::size_t bytes = room.size() * sizeof(ForTwoPoints);
  return {static_cast<ForTwoPoints*>(std::align(sizeof(ForTwoPoints), sizeof(ForTwoPoints), start, bytes)),
          room.size() - 1};
}

// Each node gets the sum, over its paths to node 0, of the product of their lines' weights.
void sum_paths(const Ring& ring, const LineGraph& graph, const std::vector<ForTwoPoints>& weights,
               std::span<ForTwoPoints> below) {
  constexpr std::size_t kExactTerms = 16;
  for (std::size_t node = 1, edge = 0; node < below.size(); ++node) {
    Number first = Ring::constant(0);
    Number second = Ring::constant(0);
    while (edge < graph.ends[node]) {
      for (const std::size_t end = std::min<std::size_t>(graph.ends[node], edge + kExactTerms); edge < end; ++edge) {
        const ForTwoPoints& weight = weights[graph.edges[edge].line];
        const ForTwoPoints& rest = below[graph.edges[edge].to];
        first = first + ring.times(Ring::load(weight.first), Ring::load(rest.first));
        second = second + ring.times(Ring::load(weight.second), Ring::load(rest.second));
      }
      first = ring.reduced(first);
      second = ring.reduced(second);
    }
    Ring::store(first, below[node].first);
    Ring::store(second, below[node].second);
  }
}

}  // namespace

Quad walk_paths(const LineGraph& graph, std::span<const Point> points, int long_total, const Field& field,
                Effort& effort) {
  const Ring ring(field.primes);
  const auto order = static_cast<int>(field.powers.size());
  std::vector<ForTwoPoints> weights(graph.lines.size());
  std::vector<ForTwoPoints> room(graph.ends.size() + 1);
  const std::span<ForTwoPoints> below = on_cache_lines(room);
  below[0] = {field.powers[0], field.powers[0]};
  Number total = Ring::constant(0);
  const auto add = [&](const Point& point, const Quad& paths) HWY_ATTR {
    int turn = 0;
    for (const int exponent : point.exponents) turn = (turn + ((order - exponent) * long_total)) % order;
    const Number share = ring.times(Ring::load(field.powers[turn]), Ring::load(field.residues(point.weight)));
    total = ring.reduced(total + ring.times(Ring::load(paths), share));
  };
  for (std::size_t i = 0; i < points.size(); i += 2) {
    const Point& second = points[std::min(i + 1, points.size() - 1)];
    std::vector<Quad> partial(std::size_t{1} << second.exponents.size());
    for (std::size_t line = 0; line < weights.size(); ++line) {
      Ring::store(line_weight(ring, graph.lines[line], points[i], field, partial), weights[line].first);
      Ring::store(line_weight(ring, graph.lines[line], second, field, partial), weights[line].second);
    }
    sum_paths(ring, graph, weights, below);
    add(points[i], below.back().first);
    if (i + 1 < points.size()) add(second, below.back().second);
    effort.spend(2 * graph.edges.size());
  }
  return as_quad(total);
}

}  // namespace luoshu::engines::roots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace luoshu::engines::roots {

Quad sum_over_paths(Vectors vectors, const LineGraph& graph, std::span<const Point> points, int long_total,
                    const Field& field, Effort& effort) {
  return LUOSHU_KERNEL(vectors, walk_paths)(graph, points, long_total, field, effort);
}

}  // namespace luoshu::engines::roots
#endif
