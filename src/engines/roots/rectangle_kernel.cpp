#include "engines/roots/rectangle_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/roots/rectangle_kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include "engines/roots/residues.hpp"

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

}  // namespace

Quad walk_paths(const LineGraph& graph, std::span<const Point> points, int long_total, const Field& field,
                Effort& effort) {
  const Ring ring(field.primes);
  const auto order = static_cast<int>(field.powers.size());
  std::vector<Quad> weights(graph.lines.size());
  std::vector<Quad> below(graph.ends.size(), field.powers[0]);
  Number total = Ring::constant(0);
  for (const Point& point : points) {
    std::vector<Quad> partial(std::size_t{1} << point.exponents.size());
    for (std::size_t line = 0; line < weights.size(); ++line)
      Ring::store(line_weight(ring, graph.lines[line], point, field, partial), weights[line]);
    for (std::size_t node = 1, edge = 0; node < below.size(); ++node) {
      Number sum = Ring::constant(0);
      for (; edge < graph.ends[node]; ++edge) {
        // The nodes outgrow the cache, and the ends of these short loops keep the processor from looking ahead.
        constexpr std::size_t kAhead = 48;
        __builtin_prefetch(&below[graph.edges[std::min(edge + kAhead, graph.edges.size() - 1)].to]);
        sum = sum + ring.times(Ring::load(weights[graph.edges[edge].line]), Ring::load(below[graph.edges[edge].to]));
        if (edge % 16 == 15) sum = ring.reduced(sum);
      }
      Ring::store(ring.reduced(sum), below[node]);
    }
    int turn = 0;
    for (const int exponent : point.exponents) turn = (turn + ((order - exponent) * long_total)) % order;
    const Number share = ring.times(Ring::load(field.powers[turn]), Ring::load(field.residues(point.weight)));
    total = ring.reduced(total + ring.times(Ring::load(below.back()), share));
    effort.spend(graph.edges.size());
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
