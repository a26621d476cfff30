// Exact arithmetic: 128-bit integers that refuse to overflow, and GMP beyond them.
#pragma once

#include <gmpxx.h>

#include <concepts>
#include <luoshu/grid.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace luoshu {

using Wide = __int128;
using Integer = mpz_class;
using Rational = mpq_class;

// The difference of any two values fits in a Value.
inline constexpr Value kLargestValue = 4'000'000'000'000'000'000;

[[noreturn]] void refuse_overflow();

inline Wide checked_add(Wide a, Wide b) {
  Wide sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) refuse_overflow();
  return sum;
}

inline Wide checked_multiply(Wide a, Wide b) {
  Wide product = 0;
  if (__builtin_mul_overflow(a, b, &product)) refuse_overflow();
  return product;
}

inline Wide magnitude(Wide a) { return a < 0 ? -a : a; }
Wide common_divisor(Wide a, Wide b);

template <class Number>
Number divide_down(Number a, Number b) {
  return (a / b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

template <class Number>
Number divide_up(Number a, Number b) {
  return -divide_down<Number>(-a, b);
}

// GMP itself converts only `long`, which may have 32 bits. So every wider number goes through these.
Integer to_integer(Wide number);
Wide to_wide(const Integer& number);
// Nothing past kLargestValue in size.
std::optional<Value> to_value(const Integer& number);
// Modulo 2^64.
std::uint64_t low_word(const Integer& number);

// An argument that may be any whole number, of the machine or of GMP.
struct AnyInteger : Integer {
  AnyInteger(std::integral auto number) : Integer(to_integer(number)) {}
  template <class Expression>
  AnyInteger(const __gmp_expr<mpz_t, Expression>& number) : Integer(number) {}
};

Rational ratio(const AnyInteger& numerator, const AnyInteger& denominator);
Integer rounded_down(const Rational& number);
inline Integer rounded_up(const Rational& number) { return -rounded_down(-number); }
Integer factorial(int n);
Integer power(const AnyInteger& base, std::size_t exponent);
Integer binomial(std::int64_t n, int k);
// n (n - 1) ... (n - k + 1)
Integer arrangements(int n, int k);

// "1" and "1/2", from "1 1/2" or "1½". The second is empty if the text is no such number.
std::pair<std::string_view, std::string_view> split_mixed(std::string_view text);

// "-7", "3/8", "1 1/2", "0.25", "16." or "1.6e+01".
std::optional<Rational> parse_rational(std::string_view text);
std::optional<std::int64_t> parse_whole(std::string_view text);

// As a decimal if that is asked for and the digits end, or else as a fraction.
std::string spell(const Rational& number, bool decimals);

// `number` times `denominator`, if that is a whole number that a cell can hold.
std::optional<Value> scale(const Rational& number, const AnyInteger& denominator);

}  // namespace luoshu
