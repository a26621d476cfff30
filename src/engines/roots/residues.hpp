// Arithmetic modulo four primes at once. Kernels include this once for each instruction set, after Highway.
#if defined(LUOSHU_ROOTS_RESIDUES) == defined(HWY_TARGET_TOGGLE)
#ifdef LUOSHU_ROOTS_RESIDUES
#undef LUOSHU_ROOTS_RESIDUES
#else
#define LUOSHU_ROOTS_RESIDUES
#endif

#include <hwy/highway.h>

#include "engines/roots/field.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::roots::HWY_NAMESPACE {

// Residues are whole numbers of either sign, and only loosely reduced. With p below 2^48, a sum is exact up to 32p.
// `reduced` gives at most 0.51p. `times` gives at most p, if the product of its factors is at most 5p^2: its quotient
// is then off by less than 1/2 + 5 * 2^48 * 3 * 2^-53, and both of its fused operations have results that a double
// holds.
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64)
#if HWY_TARGET == HWY_NEON
// Four doubles take two vectors.
struct Four {
  using Tag = hwy::HWY_NAMESPACE::FixedTag<double, 2>;
  hwy::HWY_NAMESPACE::Vec<Tag> low, high;

  HWY_INLINE Four operator+(Four other) const { return {low + other.low, high + other.high}; }
  HWY_INLINE Four operator-(Four other) const { return {low - other.low, high - other.high}; }
  HWY_INLINE Four operator*(Four other) const { return {low * other.low, high * other.high}; }
  HWY_INLINE Four operator/(Four other) const { return {low / other.low, high / other.high}; }
};

// Named as Highway names them for one vector.
// NOLINTBEGIN(readability-identifier-naming)
HWY_INLINE Four MulAdd(Four a, Four b, Four c) { return {MulAdd(a.low, b.low, c.low), MulAdd(a.high, b.high, c.high)}; }
HWY_INLINE Four MulSub(Four a, Four b, Four c) { return {MulSub(a.low, b.low, c.low), MulSub(a.high, b.high, c.high)}; }
HWY_INLINE Four NegMulAdd(Four a, Four b, Four c) {
  return {NegMulAdd(a.low, b.low, c.low), NegMulAdd(a.high, b.high, c.high)};
}
// NOLINTEND(readability-identifier-naming)
#endif

class Ring {
 public:
#if HWY_TARGET == HWY_NEON
  using Tag = Four::Tag;
  using Number = Four;

  static HWY_INLINE Number load(const Quad& quad) { return {LoadU(Tag{}, quad.data()), LoadU(Tag{}, quad.data() + 2)}; }
  static HWY_INLINE void store(Number number, Quad& quad) {
    StoreU(number.low, Tag{}, quad.data());
    StoreU(number.high, Tag{}, quad.data() + 2);
  }
  static HWY_INLINE Number constant(double small) { return {Set(Tag{}, small), Set(Tag{}, small)}; }
#else
  using Tag = hwy::HWY_NAMESPACE::FixedTag<double, 4>;
  using Number = hwy::HWY_NAMESPACE::Vec<Tag>;

  static HWY_INLINE Number load(const Quad& quad) { return LoadU(Tag{}, quad.data()); }
  static HWY_INLINE void store(Number number, Quad& quad) { StoreU(number, Tag{}, quad.data()); }
  static HWY_INLINE Number constant(double small) { return Set(Tag{}, small); }
#endif

  explicit Ring(const Quad& primes) : primes_(load(primes)), inverses_(constant(1) / primes_) {}

  [[nodiscard]] HWY_INLINE Number reduced(Number a) const { return NegMulAdd(quotient(a), primes_, a); }
  [[nodiscard]] HWY_INLINE Number times(Number a, Number b) const {
    const Number high = a * b;
    return reduced(high) + MulSub(a, b, high);
  }

 private:
  // Adding 1.5 * 2^52 rounds to a whole number whatever is below 2^51.
  [[nodiscard]] HWY_INLINE Number quotient(Number a) const {
    const Number shift = constant(0x1.8p52);
    return MulAdd(a, inverses_, shift) - shift;
  }

  Number primes_;
  Number inverses_;
};
#else
// Without a true fused multiply-add, in integers.
class Ring {
 public:
  struct Number {
    std::array<std::int64_t, 4> lanes;
    Number operator+(const Number& other) const {
      return each([&](int i) { return lanes[i] + other.lanes[i]; });
    }
    Number operator*(const Number& other) const {
      return each([&](int i) { return lanes[i] * other.lanes[i]; });
    }
    Number operator-(const Number& other) const {
      return each([&](int i) { return lanes[i] - other.lanes[i]; });
    }
  };

  explicit Ring(const Quad& primes) : primes_(load(primes)) {}

  static Number load(const Quad& quad) {
    return each([&](int i) { return static_cast<std::int64_t>(quad[i]); });
  }
  static void store(const Number& number, Quad& quad) {
    for (int i = 0; i < 4; ++i) quad[i] = static_cast<double>(number.lanes[i]);
  }
  static Number constant(double small) { return load({small, small, small, small}); }

  [[nodiscard]] Number reduced(const Number& a) const { return times(a, constant(1)); }
  [[nodiscard]] Number times(const Number& a, const Number& b) const {
    return each([&](int i) {
      const std::int64_t prime = primes_.lanes[i];
      const auto rest = static_cast<std::int64_t>(Wide{a.lanes[i]} * b.lanes[i] % prime);
      return rest - (2 * rest / prime * prime);
    });
  }

 private:
  template <class Lane>
  static Number each(const Lane& lane) {
    return {{lane(0), lane(1), lane(2), lane(3)}};
  }

  Number primes_;
};
#endif

using Number = Ring::Number;

// `exponent` is at least 1, and `base` at most p.
HWY_INLINE Number raised(const Ring& ring, Number base, unsigned exponent) {
  Number result = base;
  for (unsigned bit = std::bit_floor(exponent) >> 1; bit != 0; bit >>= 1) {
    result = ring.times(result, result);
    if ((exponent & bit) != 0) result = ring.times(result, base);
  }
  return result;
}

HWY_INLINE Quad as_quad(Number number) {
  Quad quad;
  Ring::store(number, quad);
  return quad;
}

}  // namespace luoshu::engines::roots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
