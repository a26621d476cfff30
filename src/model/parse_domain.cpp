#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <luoshu/error.hpp>
#include <map>

#include "base/words.hpp"
#include "model/domain.hpp"

namespace luoshu::model {
namespace {

constexpr std::int64_t kMostListed = 1'000'000;
constexpr std::int64_t kWidestPrimeRange = 10'000'000;

// One item of the list. A single number is a run of one.
struct Run {
  Rational first;
  Rational step = 1;
  Integer size = 1;
  bool primes = false;
  bool decimal = false;
  bool fraction = false;
  std::string_view typed;  // the first
};

[[noreturn]] void reject(std::string_view item, std::string_view why) {
  throw BadInput(fmt::format("--values: {} {}", in_quotes(item), why));
}

std::optional<Run> parse_run(std::string_view item) {
  Run run{.primes = item.starts_with("primes:"), .fraction = item.find('/') != std::string_view::npos};
  const std::string_view text = item.substr(run.primes ? item.find(':') + 1 : 0);
  const auto dots = text.find("..");
  const auto first = parse_rational(text.substr(0, dots));
  if (run.primes && (!first || dots == std::string_view::npos)) reject(item, "should look like primes:1..1000");
  if (!first) return std::nullopt;
  run.first = *first;
  run.typed = text.substr(0, dots);
  run.decimal = std::ranges::count(text, '.') > (dots == std::string_view::npos ? 0 : 2);
  if (dots == std::string_view::npos) return run;

  const std::string_view rest = text.substr(dots + 2);
  const auto colon = rest.find(':');
  const auto last = parse_rational(rest.substr(0, colon));
  const auto step = colon == std::string_view::npos ? Rational(1) : parse_rational(rest.substr(colon + 1));
  if (!last || !step || rest.starts_with('.')) reject(item, "is no range; write FIRST..LAST or FIRST..LAST:STEP");
  if (*step <= 0) reject(item, "needs a step above 0");
  if (*last < *first) reject(item, "is empty; put the smaller end first");
  run.step = *step;
  run.size = Integer((*last - *first) / *step) + 1;
  if (run.size == 1 && *last > *first && colon == std::string_view::npos)
    reject(item, fmt::format("would go in steps of 1; write {}:{}", item,
                             luoshu::spell(ratio(1, lcm(first->get_den(), last->get_den())), run.decimal)));
  if (run.primes && (run.first.get_den() != 1 || run.step.get_den() != 1)) reject(item, "needs whole numbers");
  return run;
}

Value scaled(const Rational& number, const Integer& denominator) {
  const auto value = scale(number, denominator);
  if (!value || !to_value(denominator)) {
    throw BadInput("--values: over their common denominator, the values must stay within 4e18 in size");
  }
  return *value;
}

void refuse_long_list() { throw OutOfReach(fmt::format("--values: a list holds at most {} values", kMostListed)); }

// A range goes on in the style of its first number: with as many decimal places, or the same denominator.
std::string as_typed(const Run& run, const Rational& number) {
  if (number == run.first) return std::string(run.typed);
  if (number == 0) return "0";
  if (!split_mixed(trim(run.typed, "-")).second.empty() && abs(number) > 1 && number.get_den() != 1)
    return fmt::format("{} {}", Integer(number).get_str(), Rational(abs(number - Integer(number))).get_str());
  if (const std::size_t slash = run.typed.find('/'); slash != std::string_view::npos) {
    const Rational above = number * parse_rational(run.typed.substr(slash + 1)).value_or(1);
    if (above.get_den() == 1) return above.get_str() + std::string(run.typed.substr(slash));
  }
  std::string text = luoshu::spell(number, run.decimal);
  const std::size_t point = run.typed.find('.');
  if (point == std::string_view::npos || text.find('/') != std::string::npos ||
      run.typed.find_first_of("eE") != std::string_view::npos)
    return text;
  if (text.find('.') == std::string::npos) text += '.';
  text.resize(std::max(text.size(), text.find('.') + run.typed.size() - point), '0');
  return text;
}

void note_typed(const std::vector<Run>& runs, Notation& notation) {
  constexpr int kMostDrawn = 10'000;
  for (const Run& run : runs) {
    if (run.typed.find_first_not_of("+-0123456789") == std::string_view::npos || run.size > kMostDrawn ||
        std::ssize(notation.typed) > kMostDrawn)
      continue;
    for (Integer i = 0; i < run.size; ++i) {
      const Rational number = run.first + i * run.step;
      if (std::string text = as_typed(run, number); text != luoshu::spell(number, notation.decimals))
        notation.typed.emplace_back(scaled(number, to_integer(notation.denominator)), std::move(text));
    }
  }
  std::ranges::sort(notation.typed);
}

Domain of_numbers(const std::vector<Run>& runs) {
  Integer denominator = 1;
  Notation notation;
  for (const Run& run : runs) {
    denominator = lcm(lcm(denominator, run.first.get_den()), run.step.get_den());
    notation.decimals |= run.decimal;
  }
  notation.denominator = scaled(1, denominator);
  note_typed(runs, notation);
  std::vector<Value> values;
  for (const Run& run : runs) {
    const Value first = scaled(run.first, denominator);
    const Value last = scaled(run.first + (run.size - 1) * run.step, denominator);
    const Value step = first == last ? 1 : scaled(run.step, denominator);
    if (runs.size() == 1 && !run.primes)
      return Domain::range(first, step, static_cast<std::int64_t>(to_wide(run.size)), notation);
    if (run.primes && run.size > to_integer(kWidestPrimeRange)) {
      throw OutOfReach(fmt::format("--values: a range of primes spans at most {} numbers", kWidestPrimeRange));
    }
    for (Value value = first; value <= last; value += step) {
      // GMP's test has no false positives below 2^64.
      const Integer whole = to_integer(value / notation.denominator);
      if (run.primes && (whole < 2 || mpz_probab_prime_p(whole.get_mpz_t(), 1) == 0)) continue;
      if (std::ssize(values) == kMostListed) refuse_long_list();
      values.push_back(value);
      if (notation.decimals && run.fraction) notation.fractions.push_back(value);
    }
  }
  if (values.empty()) throw BadInput("--values: there is no prime in that range");
  std::ranges::sort(notation.fractions);
  return Domain::list(std::move(values), std::move(notation));
}

bool between(char c, std::string_view ends) { return c >= ends.front() && c <= ends.back(); }

Domain of_symbols(const std::vector<std::string_view>& items) {
  Notation notation;
  std::vector<Value> values;
  std::map<std::string, Value> numbers;
  const auto add = [&](const std::string& symbol) {
    const auto [entry, is_new] = numbers.emplace(symbol, std::ssize(numbers));
    if (is_new) notation.symbols.push_back(symbol);
    values.push_back(entry->second);
  };
  for (const std::string_view item : items) {
    if (item.find("..") == std::string_view::npos) {
      if (item == ".") reject(item, "marks a blank, so it is no value");
      add(std::string(item));
      continue;
    }
    const auto spans = [&](std::string_view ends) { return between(item.front(), ends) && between(item.back(), ends); };
    if (item.size() != 4 || item.front() > item.back() || !(spans("AZ") || spans("az") || spans("09"))) {
      reject(item, "is no range; write 1..16 or A..F");
    }
    for (char c = item.front(); c <= item.back(); ++c) add(std::string(1, c));
  }
  return Domain::list(std::move(values), std::move(notation));
}

std::string with_plain_marks(std::string_view typed) {
  constexpr std::array<std::pair<std::string_view, char>, 3> kLookAlikes{{{"−", '-'}, {"，", ','}, {"、", ','}}};
  std::string plain;
  for (const char c : typed) {
    plain += c;
    for (const auto& [look_alike, meant] : kLookAlikes) {
      if (plain.ends_with(look_alike)) plain.replace(plain.size() - look_alike.size(), look_alike.size(), 1, meant);
    }
  }
  return plain;
}

}  // namespace

Domain parse_domain(std::string_view typed) {
  const std::string plain = with_plain_marks(typed);
  const std::string_view text = trim(plain);
  if (text == "positive") return Domain::unbounded(Domain::Kind::positive);
  if (text == "non-negative" || text == "nonnegative") return Domain::unbounded(Domain::Kind::non_negative);
  if (text == "integers") return Domain::unbounded(Domain::Kind::integers);
  if (text == "rationals") return Domain::unbounded(Domain::Kind::rationals);
  std::vector<std::string_view> items;
  for (const std::string_view piece : split(text, ",")) {
    // "1 1/2" is one number only between commas.
    const bool mixed = text.find(',') != std::string_view::npos && parse_rational(trim(piece));
    std::ranges::copy(mixed ? std::vector{trim(piece)} : split(piece), std::back_inserter(items));
  }
  if (items.empty()) reject(text, "lists no value");
  if (text.starts_with(',') || text.find(",,") != std::string_view::npos) reject(text, "has an empty item");
  if (std::ssize(items) > kMostListed) refuse_long_list();
  std::vector<Run> runs;
  for (const std::string_view item : items) {
    if (auto run = parse_run(item)) runs.push_back(std::move(*run));
  }
  if (runs.size() == items.size()) return of_numbers(runs);
  if (items.size() == 1 && text.size() > 1 && text.find("..") == std::string_view::npos) {
    reject(
        text,
        "is no list of values; try 1..16, 5,17,29, primes:1..100, A..F, positive, non-negative, integers or rationals");
  }
  if (text.find(',') == std::string_view::npos) return of_symbols(items);
  std::vector<std::string_view> names = split(text, ",");
  for (std::string_view& name : names) name = trim(name);
  std::erase(names, "");
  return of_symbols(names);
}

}  // namespace luoshu::model
