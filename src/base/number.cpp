#include "base/number.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <luoshu/error.hpp>
#include <utility>

namespace luoshu {
namespace {

constexpr std::size_t kLongestNumber = 2000;
constexpr int kLargestExponent = 400;

bool all_digits(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

std::optional<Rational> parse_decimal(std::string_view text) {
  std::int64_t exponent = 0;
  if (const auto mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    const auto written = parse_whole(text.substr(mark + 1));
    if (!written || magnitude(*written) > kLargestExponent) return std::nullopt;
    exponent = *written;
    text = text.substr(0, mark);
  }
  std::string digits(text);
  if (const auto point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<std::int64_t>(digits.size() - point);
  }
  if (digits.empty() || !all_digits(digits)) return std::nullopt;
  const Integer whole(digits, 10);
  const Integer shift = power(10, std::abs(exponent));
  return exponent < 0 ? ratio(whole, shift) : Rational(whole * shift);
}

}  // namespace

void refuse_overflow() {
  throw OutOfReach(tell("overflow", "the numbers in this puzzle's equations outgrow 128 bits"));
}

Wide common_divisor(Wide a, Wide b) {
  while (b != 0) a = std::exchange(b, a % b);
  return magnitude(a);
}

Integer to_integer(Wide number) {
  if (number >= INT32_MIN && number <= INT32_MAX) return static_cast<std::int32_t>(number);
  const auto size = number < 0 ? -static_cast<unsigned __int128>(number) : static_cast<unsigned __int128>(number);
  Integer result;
  mpz_import(result.get_mpz_t(), 1, 1, sizeof size, 0, 0, &size);
  return number < 0 ? Integer(-result) : result;
}

Wide to_wide(const Integer& number) {
  if (mpz_sizeinbase(number.get_mpz_t(), 2) > 126) refuse_overflow();
  Wide size = 0;
  mpz_export(&size, nullptr, 1, sizeof size, 0, 0, number.get_mpz_t());
  return number < 0 ? -size : size;
}

std::optional<Value> to_value(const Integer& number) {
  if (mpz_sizeinbase(number.get_mpz_t(), 2) > 63 || magnitude(to_wide(number)) > kLargestValue) return std::nullopt;
  return static_cast<Value>(to_wide(number));
}

std::uint64_t low_word(const Integer& number) {
  Integer rest;
  mpz_fdiv_r_2exp(rest.get_mpz_t(), number.get_mpz_t(), 64);
  return static_cast<std::uint64_t>(to_wide(rest));
}

Rational ratio(const AnyInteger& numerator, const AnyInteger& denominator) {
  Rational result(numerator, denominator);
  result.canonicalize();
  return result;
}

Integer rounded_down(const Rational& number) {
  Integer whole;
  mpz_fdiv_q(whole.get_mpz_t(), number.get_num_mpz_t(), number.get_den_mpz_t());
  return whole;
}

Integer factorial(int n) { return arrangements(n, n); }

Integer power(const AnyInteger& base, std::size_t exponent) {
  Integer result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

Integer binomial(std::int64_t n, int k) {
  Integer ways;
  mpz_bin_ui(ways.get_mpz_t(), to_integer(n).get_mpz_t(), k);
  return ways;
}

Integer arrangements(int n, int k) {
  Integer result = 1;
  for (int i = 0; i < k; ++i) result *= n - i;
  return result;
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::pair<std::string_view, std::string_view> split_mixed(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 18> kVulgar{{{"½", "1/2"},
                                                                                   {"⅓", "1/3"},
                                                                                   {"⅔", "2/3"},
                                                                                   {"¼", "1/4"},
                                                                                   {"¾", "3/4"},
                                                                                   {"⅕", "1/5"},
                                                                                   {"⅖", "2/5"},
                                                                                   {"⅗", "3/5"},
                                                                                   {"⅘", "4/5"},
                                                                                   {"⅙", "1/6"},
                                                                                   {"⅚", "5/6"},
                                                                                   {"⅐", "1/7"},
                                                                                   {"⅛", "1/8"},
                                                                                   {"⅜", "3/8"},
                                                                                   {"⅝", "5/8"},
                                                                                   {"⅞", "7/8"},
                                                                                   {"⅑", "1/9"},
                                                                                   {"⅒", "1/10"}}};
  const std::string_view whole = text.substr(0, text.find_first_not_of("0123456789"));
  const bool spaced = !whole.empty() && text.substr(whole.size()).starts_with(' ');
  const std::string_view rest = text.substr(whole.size() + (spaced ? 1 : 0));
  for (const auto& [sign, fraction] : kVulgar) {
    if (rest == sign) return {whole, fraction};
  }
  const bool fraction =
      rest.find('/') != std::string_view::npos && rest.find_first_not_of("0123456789/") == std::string_view::npos;
  return {whole, spaced && fraction ? rest : ""};
}

std::optional<Rational> parse_rational(std::string_view text) {
  if (text.size() > kLongestNumber) return std::nullopt;
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  std::optional<Rational> number;
  if (const auto [whole, fraction] = split_mixed(text); !fraction.empty()) {
    number = parse_rational(fraction);
    if (!number || *number >= 1) return std::nullopt;
    if (!whole.empty()) *number += Integer(std::string(whole), 10);
  } else if (const auto slash = text.find('/'); slash == std::string_view::npos) {
    number = parse_decimal(text);
  } else {
    const std::string above(text.substr(0, slash));
    const std::string below(text.substr(slash + 1));
    if (above.empty() || below.empty() || !all_digits(above + below) || Integer(below, 10) == 0) return std::nullopt;
    number = ratio(Integer(above, 10), Integer(below, 10));
  }
  if (number && negative) *number = -*number;
  return number;
}

std::string spell(const Rational& number, bool decimals) {
  if (!decimals || number.get_den() == 1) return number.get_str();
  const std::size_t places = mpz_sizeinbase(number.get_den_mpz_t(), 2);
  const Rational shifted = abs(number) * power(10, places);
  if (shifted.get_den() != 1) return number.get_str();
  std::string digits = shifted.get_str();
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  digits.insert(digits.size() - places, 1, '.');
  digits.erase(digits.find_last_not_of('0') + 1);
  return number < 0 ? '-' + digits : digits;
}

std::optional<Value> scale(const Rational& number, const AnyInteger& denominator) {
  const Rational scaled = number * denominator;
  return scaled.get_den() == 1 ? to_value(scaled.get_num()) : std::nullopt;
}

namespace {

const std::string* typed_form(const Notation& notation, Value value) {
  const auto found = std::ranges::lower_bound(notation.typed, value, {}, &std::pair<Value, std::string>::first);
  return found != notation.typed.end() && found->first == value ? &found->second : nullptr;
}

}  // namespace

bool Notation::is_name(Value value) const { return !symbols.empty() || (names && typed_form(*this, value) != nullptr); }

std::string Notation::as_typed(Value value) const {
  const std::string* text = typed_form(*this, value);
  return text != nullptr ? *text : spell(value);
}

std::string Notation::spell(Value value) const {
  if (value == kBlank) return ".";
  if (!symbols.empty()) return symbols.at(value);
  if (is_name(value)) return as_typed(value);
  if (denominator == 1) return std::to_string(value);
  return luoshu::spell(ratio(value, denominator), decimals && !std::ranges::binary_search(fractions, value));
}

}  // namespace luoshu
