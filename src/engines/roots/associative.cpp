// Associative squares of order 2k + 1. Centre the values, so that they are 0 and the pairs +-1, +-2 and so on. The k
// upper rows and the left half of the middle row take each pair once and decide the rest. Those rows must sum to 0, and
// roots of unity make the k left columns do so; every other line then does.
#include <bit>
#include <cmath>
#include <unordered_map>

#include "analysis/likeness.hpp"
#include "engines/roots/associative_kernel.hpp"
#include "engines/roots/methods.hpp"

namespace luoshu::engines::roots {
namespace {

using Mask = std::uint64_t;  // of pairs, where bit i is +-(i + 1); or of values, from the least

Mask bit(int place) { return Mask{1} << place; }

std::vector<int> places_in(Mask mask) {
  std::vector<int> places;
  for (; mask != 0; mask &= mask - 1) places.push_back(std::countr_zero(mask));
  return places;
}

// The next larger mask with as many bits.
Mask next_set(Mask set) {
  const Mask carried = set + (set & -set);
  return carried | ((set ^ carried) >> (2 + std::countr_zero(set)));
}

// Builds layers from the last to the first. `split(set, edge)` calls `edge(power, rest)` for each way to fill a column.
class LayerBuilder {
 public:
  LayerBuilder(int pairs, int size) {
    for (Mask set = bit(size) - 1; set < bit(pairs); set = next_set(set)) sets_.push_back(set);
  }

  void add(const auto& split) {
    Layer layer;
    std::vector<Mask> rests;
    std::unordered_map<Mask, std::uint32_t> node_of;
    for (const Mask set : sets_) {
      split(set, [&](std::uint32_t power, Mask rest) {
        const auto [entry, is_new] = node_of.try_emplace(rest, rests.size());
        if (is_new) rests.push_back(rest);
        layer.edges.push_back({power, entry->second});
      });
      layer.ends.push_back(layer.edges.size());
      effort_.spend();
    }
    layers.insert(layers.begin(), std::move(layer));
    sets_ = std::move(rests);
  }

  std::vector<Layer> layers;

 private:
  std::vector<Mask> sets_;
  Effort effort_;
};

// A column and its opposite take two of a row's values, and weigh their difference. So shifting or negating
// the values changes no weight.
void take_two(Mask values, const auto& edge) {
  const std::vector<int> places = places_in(values);
  Mask mirrored = 0;
  for (const int place : places) mirrored |= bit(63 - place);
  for (std::size_t j = 0; j < places.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const Mask rest = values ^ bit(places[i]) ^ bit(places[j]);
      const Mask mirror = mirrored ^ bit(63 - places[i]) ^ bit(63 - places[j]);
      edge(places[j] - places[i], std::min(rest >> std::countr_zero(rest), mirror >> std::countr_zero(mirror)));
    }
  }
}

// Of a row and its negative, only that is listed whose largest pair is positive.
std::vector<Layer> row_layers(int k, int pairs) {
  LayerBuilder builder(pairs, (2 * k) + 1);
  builder.add([&](Mask set, const auto& edge) {
    const std::vector<int> places = places_in(set);
    for (Mask minus = 0; minus < bit(2 * k); ++minus) {
      int sum = 0;
      Mask values = 0;
      for (int i = 0; i <= 2 * k; ++i) {
        const int value = (minus & bit(i)) != 0 ? -(places[i] + 1) : places[i] + 1;
        sum += value;
        values |= bit(pairs + value);
      }
      if (sum == 0) take_two(values, edge);
    }
  });
  for (int column = 1; column < k; ++column) builder.add([](Mask values, const auto& edge) { take_two(values, edge); });
  return std::move(builder.layers);
}

// There are evenly many odd pairs, and each row takes evenly many. So the middle does too.
std::vector<Layer> middle_layers(int k, int pairs) {
  constexpr Mask kOddPairs = 0x5555'5555;
  LayerBuilder builder(pairs, k);
  for (int column = 0; column < k; ++column) {
    builder.add([&](Mask set, const auto& edge) {
      if (column == 0 && std::popcount(set & kOddPairs) % 2 != 0) return;
      for (const int place : places_in(set)) edge(place + 1, set ^ bit(place));
    });
  }
  return std::move(builder.layers);
}

class AssociativeCounter final : public ForecastCounter {
 public:
  // A column holds 2k + 1 values of different pairs, and the order of the roots exceeds the most that they can make.
  AssociativeCounter(int k, int slack)
      : k_(k), pairs_(2 * k * (k + 1)), slack_(slack), order_((((2 * k) + 1) * (pairs_ - k)) + 1 + slack) {}

  [[nodiscard]] double forecast() const override {
    constexpr double kProductsASign = 4.5;
    const double points = binomial((order_ / 2) + k_, k_).get_d();
    return points * (std::ldexp(kProductsASign * cost::kProduct, pairs_ - 2) + cost::kAssociativePoint);
  }

  Split prepare(Stages& /*stages*/) override {
    lines_ = {row_layers(k_, pairs_), middle_layers(k_, pairs_)};
    add_points({.weight = factorial(k_)});
    // Each of the k rows and k columns has a cell that the others decide. The rest take different pairs, with signs.
    const int free = pairs_ - (2 * k_);
    const Integer bound = power(2, free) * arrangements(pairs_, free) / symmetries();
    Reduction reduction = reduction_for(bound, order_, slack_ == 0 ? 0 : kSkippedPrimes, kSmallPrimesBelow);
    reduction.scales = {symmetries()};
    fields_ = fields_of(reduction, order_);
    return {units_of(points_), std::move(reduction)};
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const Rational scale = ratio(power(2, k_), power(order_, k_) * power(2, pairs_ - 4) * symmetries());
    Counts counts;
    for (const Field& field : fields_)
      field.append(sum_over_signs(best_vectors(), lines_, points_of(unit, points_), field, effort), scale, counts);
    return counts;
  }

 private:
  // Pairs of opposite rows may be permuted and turned over, and so may columns. None of that fixes a square.
  [[nodiscard]] Integer symmetries() const { return power(power(2, k_) * factorial(k_), 2); }

  // The order of the columns does not matter, nor which of two opposite ones has the root.
  void add_points(const Point& begun) {
    if (std::ssize(begun.exponents) == k_) return points_.push_back(begun);
    for (int exponent = begun.exponents.empty() ? 0 : begun.exponents.back(); 2 * exponent <= order_; ++exponent) {
      Point point = begun;
      point.exponents.push_back(exponent);
      point.weight *= ratio(2 * exponent % order_ == 0 ? 1 : 2, std::ranges::count(point.exponents, exponent));
      add_points(point);
    }
  }

  int k_;
  int pairs_;
  int slack_;
  int order_;
  AssociativeLines lines_;
  std::vector<Point> points_;
  std::vector<Field> fields_;
};

}  // namespace

Method associative_method(std::string name, Role role) {
  return fixed_method(std::move(name), role, [role](const SharedProblem& problem) -> Offer<ForecastCounter> {
    const model::Size size = problem->puzzle.shape.size();
    if (!size.square() || size.rows % 2 == 0 || size.rows < 3 || size.rows > 7 || !analysis::is_normal(*problem) ||
        !analysis::is_like(*problem, "magic", {"associative"}))
      return tell("roots-associative", "it needs an associative square of order 3, 5 or 7, with no givens");
    return std::make_unique<AssociativeCounter>(size.rows / 2, role == Role::variant ? 1 : 0);
  });
}

}  // namespace luoshu::engines::roots
