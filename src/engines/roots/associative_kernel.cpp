// Give each pair of values a variable. Let f sum over the sets of pairs that a row can take, and g likewise for half
// the middle row. "Each pair once" is then the coefficient of the product of all variables in f^k g.
//
// Summing over both signs of a variable, times that sign, keeps the terms where its power is odd. The degree is the
// number of variables, so odd powers are all 1. Four variables need no such sum. For the first two the coefficient is
// written out. The last two are held at +1: every term of f and g has evenly many odd pairs, so negating all the odd
// pairs, or all the even ones, changes nothing.
#include "engines/roots/associative_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/roots/associative_kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include "engines/roots/residues.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::roots::HWY_NAMESPACE {
namespace {

constexpr auto kBinomials = [] {
  std::array<std::array<std::uint32_t, 8>, 25> table{{{1}}};
  for (std::size_t n = 1; n < table.size(); ++n) {
    for (std::size_t k = 0; k < table[n].size(); ++k) table[n][k] = table[n - 1][k] + (k > 0 ? table[n - 1][k - 1] : 0);
  }
  return table;
}();

// Aligned, so that none lies across two cache lines.
struct alignas(sizeof(Quad)) Slot : Quad {};

// From the terms of a polynomial in a few variables, by bit mask, to its values, where a set bit is the sign -1.
template <std::size_t kSize>
HWY_INLINE void walsh_hadamard(std::array<Number, kSize>& n) {
#pragma GCC unroll 3
  for (std::size_t bit = 1; bit < kSize; bit *= 2) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kSize; ++i) {
      if ((i & bit) == 0) std::tie(n[i], n[i + bit]) = std::pair(n[i] + n[i + bit], n[i] - n[i + bit]);
    }
  }
}

// A polynomial with no variable squared, as its variables are fixed from the last down. Terms stand by degree, then by
// rising bit mask. Nothing is reduced on the way, since there are under 2^19 terms.
class Descent {
 public:
  Descent(int variables, int degree, int block) : variables_(variables), degree_(degree), levels_(variables + 1) {
    for (int left = block; left <= variables; ++left) {
      for (int j = 0; j <= degree; ++j) levels_[left].starts[j + 1] = levels_[left].starts[j] + kBinomials[left][j];
    }
    levels_[variables].terms.resize(size_of(variables));
    auto next = levels_[block].starts;
    for (unsigned mask = 0; mask < 1U << block; ++mask)
      place_.push_back(std::popcount(mask) > degree ? next[degree + 1] : next[std::popcount(mask)]++);
  }

  Slot* coefficients() { return &levels_[variables_].terms[levels_[variables_].starts[degree_]]; }

  // Takes one of the polynomials in `left` variables, and fixes its last kFixed in the first kWays ways. Memory is
  // what limits this, so a pass fixes several.
  template <int kFixed, int kWays>
  void fix(int left, int which) {
    const int rest = left - kFixed;
    const std::size_t stride = size_of(rest);
    levels_[rest].terms.resize(kWays * stride);
    for (int j = std::max(0, degree_ - (variables_ - rest)); j <= degree_; ++j) {
      std::array<const Slot*, 1 << kFixed> sources;
      for (unsigned mask = 0; mask < sources.size(); ++mask) sources[mask] = terms_with(left, which, mask << rest, j);
      Slot* out = &levels_[rest].terms[levels_[rest].starts[j]];
      const std::size_t size = levels_[rest].starts[j + 1] - levels_[rest].starts[j];
      for (std::size_t i = 0; i < size; ++i) {
        std::array<Number, 1 << kFixed> n;
#pragma GCC unroll 8
        for (unsigned mask = 0; mask < n.size(); ++mask)
          n[mask] = j + std::popcount(mask) > degree_ ? Ring::constant(0) : Ring::load(sources[mask][i]);
        walsh_hadamard(n);
#pragma GCC unroll 8
        for (int way = 0; way < kWays; ++way) Ring::store(n[way], out[(way * stride) + i]);
      }
    }
  }

  // Fixes all but two of the last kBlock variables, in every way. Bits 0 and 1 of an index pick a term in those two,
  // and the higher bits are signs.
  template <int kBlock>
  void finish(const Ring& ring, int which, std::array<Slot, 1 << kBlock>& values) const {
    const Slot* terms = &levels_[kBlock].terms[which * size_of(kBlock)];
    const std::uint16_t* place = place_.data();
    const auto term = [&](int mask) { return Ring::load(terms[place[mask]]); };
    const auto value = [&](int at) { return Ring::load(values[at]); };
    const auto keep = [&](int at, Number n) { Ring::store(n, values[at]); };
    const auto keep_reduced = [&](int at, Number n) { keep(at, ring.reduced(n)); };
    if constexpr (kBlock == 2) {
      for (int i = 0; i < 4; ++i) keep_reduced(i, term(i));
    } else {
      for (int i = 0; i < 32; ++i) three_signs((i / 4 * 32) + (i % 4), 4, term, keep);
      for (int i = 0; i < 32; ++i) three_signs(i, 32, value, keep_reduced);
    }
  }

 private:
  static HWY_INLINE void three_signs(int first, int stride, const auto& get, const auto& put) {
    std::array<Number, 8> n;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) n[i] = get(first + (i * stride));
    walsh_hadamard(n);
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) put(first + (i * stride), n[i]);
  }

  // Zeros follow each polynomial. They stand for its missing terms, and keep its neighbours apart in the cache.
  [[nodiscard]] std::size_t size_of(int left) const { return levels_[left].starts[degree_ + 1] + 11; }

  // The terms that have just these of the last variables, and `others` of the rest.
  [[nodiscard]] const Slot* terms_with(int left, int which, unsigned mask, int others) const {
    if (others + std::popcount(mask) > degree_) return nullptr;
    std::size_t place = 0;
    for (; mask != 0; mask &= mask - 1) place += kBinomials[std::countr_zero(mask)][++others];
    return &levels_[left].terms[(which * size_of(left)) + levels_[left].starts[others] + place];
  }

  struct Level {
    std::array<std::size_t, 9> starts{};  // by degree
    std::vector<Slot> terms;
  };

  int variables_;
  int degree_;
  std::vector<Level> levels_;         // by the number of variables left
  std::vector<std::uint16_t> place_;  // of the block's terms, by bit mask
};

template <int k>
class SignSum {
 public:
  SignSum(const Field& field, Effort& effort) : ring_(field.primes), field_(field), effort_(effort) {}

  Quad over(const AssociativeLines& lines, std::span<const Point> points) {
    Number total = Ring::constant(0);
    for (const Point& point : points) {
      weigh(lines.row, point, row_.coefficients());
      weigh(lines.middle, point, middle_.coefficients());
      total = ring_.reduced(total + (below<kPairs>(0) * Ring::load(field_.residues(point.weight))));
    }
    return as_quad(total);
  }

 private:
  static constexpr int kPairs = 2 * k * (k + 1);
  static constexpr int kBlock = k == 1 ? 2 : 8;

  void weigh(const std::vector<Layer>& layers, const Point& point, Slot* last) const {
    const Ring ring = ring_;
    const std::size_t order = field_.powers.size();
    std::vector<Slot> before{{field_.powers[0]}};
    for (int column = 0; column < k; ++column) {
      std::array<Slot, (2 * kPairs) + 1> factors;
      for (std::size_t power = 0; power < factors.size(); ++power) {
        const std::size_t turn = power * point.exponents[column] % order;
        const Number both = Ring::load(field_.powers[turn]) + Ring::load(field_.powers[(order - turn) % order]);
        Ring::store(ring.reduced(both), factors[power]);
      }
      const std::span edges = layers[column].edges;
      std::vector<Slot> weights(column + 1 < k ? layers[column].ends.size() : 0);
      Slot* out = column + 1 < k ? weights.data() : last;
      std::size_t edge = 0;
      for (const std::size_t end : layers[column].ends) {
        Number sum = Ring::constant(0);
        while (edge < end) {
          Number part = Ring::constant(0);
          for (const std::size_t stop = std::min(end, edge + 7); edge < stop; ++edge)
            part = part + (Ring::load(factors[edges[edge].power]) * Ring::load(before[edges[edge].from]));
          sum = sum + ring.reduced(part);
        }
        Ring::store(ring.reduced(sum), *out++);
      }
      before = std::move(weights);
    }
  }

  template <int kLeft>
  Number below(int which) {
    if constexpr (kLeft == kBlock) {
      return block(which);
    } else {
      constexpr int kFixed = kLeft > kPairs - 4 ? 2 : 3;
      constexpr int kWays = kLeft == kPairs ? 1 : 1 << kFixed;
      if (kLeft > kPairs - 8) effort_.spend(1 << kLeft);
      row_.fix<kFixed, kWays>(kLeft, which);
      middle_.fix<kFixed, kWays>(kLeft, which);
      Number sum = Ring::constant(0);
      for (unsigned way = 0; way < kWays; ++way) {
        const Number part = below<kLeft - kFixed>(way);
        sum = std::popcount(way) % 2 == 0 ? sum + part : sum - part;
      }
      return ring_.reduced(sum);
    }
  }

  // With f = a + by + cz + dyz and g = p + qy + rz + syz, the coefficient of yz in f^k g is
  // a^k s + k a^(k-1) (br + cq + dp) + k (k-1) a^(k-2) bcp.
  Number block(int which) {
    const Ring ring = ring_;
    std::array<Slot, 1 << kBlock> f;
    std::array<Slot, 1 << kBlock> g;
    row_.finish<kBlock>(ring, which, f);
    middle_.finish<kBlock>(ring, which, g);
    // Each step is a pass of its own, so that no product waits for the one before.
    std::array<Slot, (1 << kBlock) / 4> terms;
    const auto f_at = [&](std::size_t signs, int term) { return Ring::load(f[(4 * signs) + term]); };
    const auto g_at = [&](std::size_t signs, int term) { return Ring::load(g[(4 * signs) + term]); };
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const Number mixed = (f_at(i, 1) * g_at(i, 2)) + (f_at(i, 2) * g_at(i, 1)) + (f_at(i, 3) * g_at(i, 0));
      Ring::store(ring.reduced((f_at(i, 0) * g_at(i, 3)) + (Ring::constant(k) * mixed)), terms[i]);
    }
    for (std::size_t i = 0; k > 1 && i < terms.size(); ++i) {
      const Number apart = ring.reduced(f_at(i, 1) * f_at(i, 2)) * (Ring::constant(k * (k - 1)) * g_at(i, 0));
      Ring::store(ring.reduced((f_at(i, 0) * Ring::load(terms[i])) + apart), terms[i]);
    }
    const auto term = [&](std::size_t i) { return k == 3 ? f_at(i, 0) * Ring::load(terms[i]) : Ring::load(terms[i]); };
    if constexpr (k == 1) return term(0);
    Number sum = Ring::constant(0);
    for (unsigned i = 0; i + 4 <= terms.size(); i += 4) {
      const Number four = ring.reduced((term(i) + term(i + 3)) - (term(i + 1) + term(i + 2)));
      sum = std::popcount(i) % 2 == 0 ? sum + four : sum - four;
    }
    return ring.reduced(sum);
  }

  Ring ring_;
  const Field& field_;
  Effort& effort_;
  Descent row_{kPairs, (2 * k) + 1, kBlock};
  Descent middle_{kPairs, k, kBlock};
};

}  // namespace

Quad walk_signs(const AssociativeLines& lines, std::span<const Point> points, const Field& field, Effort& effort) {
  if (lines.row.size() == 1) return SignSum<1>(field, effort).over(lines, points);
  if (lines.row.size() == 2) return SignSum<2>(field, effort).over(lines, points);
  return SignSum<3>(field, effort).over(lines, points);
}

}  // namespace luoshu::engines::roots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace luoshu::engines::roots {

Quad sum_over_signs(Vectors vectors, const AssociativeLines& lines, std::span<const Point> points, const Field& field,
                    Effort& effort) {
  return LUOSHU_KERNEL(vectors, walk_signs)(lines, points, field, effort);
}

}  // namespace luoshu::engines::roots
#endif
