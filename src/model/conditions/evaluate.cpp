// A search asks a condition millions of times, and GMP would take most of that time. So an expression is first worked
// out in fractions of machine words, and again with GMP only if one of those overflows.
#include "model/conditions/evaluate.hpp"

#include <luoshu/error.hpp>

#include "base/stop.hpp"

namespace luoshu::model {
namespace {

bool is_prime(const Integer& number) {
  // GMP's test is known to be right below 2^64, and wherever it says "composite".
  const bool likely = number > 1 && mpz_probab_prime_p(number.get_mpz_t(), 24) != 0;
  if (likely && mpz_sizeinbase(number.get_mpz_t(), 2) > 64)
    throw OutOfReach(tell("prime-too-large", "a number above 2^64 is too large to be proved prime"));
  return likely;
}

// Fractions are not reduced, since that costs more than the rare overflow does. After one, the results mean nothing.
class WordArithmetic {
 public:
  struct Number {
    Value above = 0;
    Value below = 1;  // positive
  };

  Number constant(const Expression& node) {
    overflowed |= node.denominator == 0;
    return {node.numerator, std::max<Value>(node.denominator, 1)};
  }
  static Number fraction(Value above, Value below) { return {above, below}; }
  Number add(Number a, Number b) {
    if (a.below == b.below) return {plus(a.above, b.above), a.below};
    return {plus(times(a.above, b.below), times(b.above, a.below)), times(a.below, b.below)};
  }
  Number multiply(Number a, Number b) { return {times(a.above, b.above), times(a.below, b.below)}; }
  Number negative(Number a) { return {times(a.above, -1), a.below}; }
  Number reciprocal(Number a) { return a.above < 0 ? Number{-a.below, times(a.above, -1)} : Number{a.below, a.above}; }
  static int sign(Number a) { return (a.above > 0 ? 1 : 0) - (a.above < 0 ? 1 : 0); }
  static std::strong_ordering compare(Number a, Number b) {
    return Wide{a.above} * b.below <=> Wide{b.above} * a.below;
  }
  static bool is_whole(Number a) { return a.below == 1 || a.above % a.below == 0; }

  // These three take whole numbers, but for the base. The modulus is positive, and the exponent not negative.
  static Number remainder(Number a, Number modulus) {
    const Value rest = whole(a) % whole(modulus);
    return {rest < 0 ? rest + whole(modulus) : rest};
  }
  Number power(Number base, Number exponent) {
    Number result{1};
    for (Value left = whole(exponent); left > 0; left /= 2) {
      if (left % 2 == 1) result = multiply(result, base);
      if (left > 1) base = multiply(base, base);
    }
    return result;
  }
  [[nodiscard]] bool prime(Number a) const {
    constexpr Value kLargestTried = 100'000;
    const Value number = whole(a);
    if (number > kLargestTried) return !overflowed && is_prime(to_integer(number));
    for (Value divisor = 2; divisor * divisor <= number; ++divisor) {
      if (number % divisor == 0) return false;
    }
    return number > 1;
  }

  bool overflowed = false;

 private:
  static Value whole(Number a) { return a.below == 1 ? a.above : a.above / a.below; }
  // After an overflow these give 1, so that a denominator stays positive.
  Value plus(Value a, Value b) { return unless_overflowed(__builtin_add_overflow(a, b, &a), a); }
  Value times(Value a, Value b) { return unless_overflowed(__builtin_mul_overflow(a, b, &a), a); }
  Value unless_overflowed(bool overflow, const Value& result) {
    overflowed |= overflow;
    return overflow ? 1 : result;
  }
};

class ExactArithmetic {
 public:
  using Number = Rational;

  static Number constant(const Expression& node) { return node.number.value(); }
  static Number fraction(Value above, Value below) { return ratio(above, below); }
  static Number add(const Number& a, const Number& b) { return require_held(a + b); }
  static Number multiply(const Number& a, const Number& b) { return require_held(a * b); }
  static Number negative(const Number& a) { return -a; }
  static Number reciprocal(const Number& a) { return 1 / a; }
  static int sign(const Number& a) { return sgn(a); }
  static std::strong_ordering compare(const Number& a, const Number& b) { return cmp(a, b) <=> 0; }
  static bool is_whole(const Number& a) { return a.get_den() == 1; }
  static Number remainder(const Number& a, const Number& modulus) { return a - (rounded_down(a / modulus) * modulus); }
  static Number power(const Number& base, const Number& exponent) {
    if (exponent == 0) return 1;
    if (base == 0 || abs(base) == 1) return exponent.get_num() % 2 == 0 ? abs(base) : base;
    if (exponent * to_integer(bits(base) - 1) > kMostBits) refuse();
    const auto times = static_cast<std::size_t>(to_wide(exponent.get_num()));
    return require_held(ratio(luoshu::power(base.get_num(), times), luoshu::power(base.get_den(), times)));
  }
  static bool prime(const Number& a) {
    constexpr std::size_t kMostBitsTested = 4096;
    if (bits(a) > kMostBitsTested) refuse();
    return is_prime(a.get_num());
  }

 private:
  static constexpr int kMostBits = 332'200;  // 100,000 digits

  static std::size_t bits(const Number& a) {
    return std::max(mpz_sizeinbase(a.get_num_mpz_t(), 2), mpz_sizeinbase(a.get_den_mpz_t(), 2));
  }
  [[noreturn]] static void refuse() {
    throw OutOfReach(tell("power-too-large",
                          "a power or a product in a condition is too large to hold; it may have 100,000 digits"));
  }
  static Number require_held(Number a) {
    constexpr std::size_t kQuickBits = 1000;
    if (bits(a) > kQuickBits) poll_for_stop();
    if (bits(a) > kMostBits) refuse();
    return a;
  }
};

template <class Arithmetic>
class Evaluator {
 public:
  using Number = typename Arithmetic::Number;
  using enum Expression::Kind;

  Evaluator(std::span<const Value> values, Value denominator) : values_(values), denominator_(denominator) {}

  // "and" and "or" look at all their parts, since any of them may be undefined.
  bool truth(const Expression& node) {
    if (node.kind == all || node.kind == any) {
      std::size_t holding = 0;
      for (const Expression& part : node.parts) holding += truth(part) ? 1 : 0;
      return node.kind == all ? holding == node.parts.size() : holding > 0;
    }
    const Number first = value(node.parts[0]);
    if (node.kind == prime || node.kind == not_prime)
      return (math.is_whole(first) && math.prime(first)) == (node.kind == prime);
    const std::strong_ordering order = math.compare(first, value(node.parts[1]));
    if (node.kind == equal || node.kind == unequal) return std::is_eq(order) == (node.kind == equal);
    return node.kind == less ? std::is_lt(order) : std::is_lteq(order);
  }

  [[gnu::always_inline]] Number value(const Expression& node) {
    if (node.kind == cell) return math.fraction(values_[node.index], denominator_);
    return node.kind == number ? math.constant(node) : worked_out(node);
  }

  Arithmetic math;
  bool undefined = false;

 private:
  // The same as `value`, but it needs no call for a product of two, such as each digit of [ABC] makes.
  [[gnu::always_inline]] Number term(const Expression& node) {
    return node.kind == product && node.parts.size() == 2 ? math.multiply(value(node.parts[0]), value(node.parts[1]))
                                                          : value(node);
  }

  Number worked_out(const Expression& node) {
    Number result = term(node.parts[0]);
    if (node.kind == negative || (node.kind == absolute && math.sign(result) < 0)) return math.negative(result);
    if (node.kind == reciprocal) return inverse(result);
    const auto rest = std::span(node.parts).subspan(1);
    // Sums and products are most of the work, so each has a loop of its own.
    if (node.kind == sum) {
      for (const Expression& part : rest) result = math.add(result, term(part));
    } else if (node.kind == product) {
      for (const Expression& part : rest) result = math.multiply(result, value(part));
    } else {
      for (const Expression& part : rest) result = combined(node.kind, result, value(part));
    }
    return result;
  }

  Number combined(Expression::Kind kind, const Number& a, const Number& b) {
    switch (kind) {
      case remainder:
        if (!math.is_whole(a) || !math.is_whole(b) || math.sign(b) == 0) return fail();
        return math.remainder(a, math.sign(b) < 0 ? math.negative(b) : b);
      case power:
        if (!math.is_whole(b)) return fail();
        return math.sign(b) < 0 ? math.power(inverse(a), math.negative(b)) : math.power(a, b);
      default:
        return std::is_lt(math.compare(a, b)) == (kind == least) ? a : b;
    }
  }

  Number inverse(const Number& a) { return math.sign(a) == 0 ? fail() : math.reciprocal(a); }

  Number fail() {
    undefined = true;
    return math.fraction(1, 1);
  }

  std::span<const Value> values_;
  Value denominator_;
};

}  // namespace

bool is_true(const Expression& truth, std::span<const Value> values, Value denominator) {
  Evaluator<WordArithmetic> quick(values, denominator);
  if (const bool holds = quick.truth(truth); !quick.math.overflowed) return holds && !quick.undefined;
  Evaluator<ExactArithmetic> exact(values, denominator);
  return exact.truth(truth) && !exact.undefined;
}

std::optional<Rational> value_of_constant(const Expression& expression) {
  Evaluator<ExactArithmetic> exact({}, 1);
  const Rational value = exact.value(expression);
  return exact.undefined ? std::nullopt : std::optional(value);
}

}  // namespace luoshu::model
