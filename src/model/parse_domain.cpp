#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <luoshu/error.hpp>
#include <luoshu/spec.hpp>
#include <map>
#include <set>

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

std::optional<Run> parse_run(std::string_view item) {
  Run run{.primes = item.starts_with("primes:"), .fraction = item.find('/') != std::string_view::npos};
  const std::string_view text = item.substr(run.primes ? item.find(':') + 1 : 0);
  const auto dots = text.find("..");
  const auto first = parse_rational(text.substr(0, dots));
  if (run.primes && (!first || dots == std::string_view::npos))
    throw BadInput(tell("bad-primes", "{@values}: {item} should look like primes:1..1000", in_quotes(item)));
  if (!first) return std::nullopt;
  run.first = *first;
  run.typed = text.substr(0, dots);
  run.decimal = std::ranges::count(text, '.') > (dots == std::string_view::npos ? 0 : 2);
  if (dots == std::string_view::npos) return run;

  const std::string_view rest = text.substr(dots + 2);
  const auto colon = rest.find(':');
  const auto last = parse_rational(rest.substr(0, colon));
  const auto step = colon == std::string_view::npos ? Rational(1) : parse_rational(rest.substr(colon + 1));
  if (!last || !step || rest.starts_with('.'))
    throw BadInput(
        tell("bad-range", "{@values}: {item} is no range; write FIRST..LAST or FIRST..LAST:STEP", in_quotes(item)));
  if (*step <= 0) throw BadInput(tell("bad-step", "{@values}: {item} needs a step above 0", in_quotes(item)));
  if (*last < *first)
    throw BadInput(tell("empty-range", "{@values}: {item} is empty; put the smaller end first", in_quotes(item)));
  run.step = *step;
  run.size = Integer((*last - *first) / *step) + 1;
  if (run.size == 1 && *last > *first && colon == std::string_view::npos)
    throw BadInput(tell("step-too-coarse", "{@values}: {item} would go in steps of 1; write {range}:{step}",
                        in_quotes(item), item,
                        luoshu::spell(ratio(1, lcm(first->get_den(), last->get_den())), run.decimal)));
  if (run.primes && (run.first.get_den() != 1 || run.step.get_den() != 1))
    throw BadInput(tell("primes-not-whole", "{@values}: {item} needs whole numbers", in_quotes(item)));
  return run;
}

Value scaled(const Rational& number, const Integer& denominator) {
  const auto value = scale(number, denominator);
  if (!value || !to_value(denominator)) {
    throw BadInput(
        tell("values-too-large", "{@values}: over their common denominator, the values must stay within 4e18 in size"));
  }
  return *value;
}

void refuse_long_list() {
  throw OutOfReach(tell("too-many-values", "{@values}: a list holds at most {most} values", kMostListed));
}

// A range goes on in the style of its first number: with as many decimal places, or the same denominator.
std::string as_typed(const Run& run, const Rational& number) {
  if (number == run.first) return std::string(run.typed);
  if (run.typed.starts_with('0') && parse_whole(run.typed) && number.get_den() == 1)
    return fmt::format("{:0>{}}", number.get_str(), run.typed.size());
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
  constexpr int kMostKept = 10'000;
  for (const Run& run : runs) {
    const auto whole = parse_whole(run.typed);
    if ((whole && std::to_string(*whole) == run.typed) || run.size > kMostKept ||
        std::ssize(notation.typed) > kMostKept)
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
      throw OutOfReach(
          tell("prime-range-too-wide", "{@values}: a range of primes spans at most {most} numbers", kWidestPrimeRange));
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
  if (values.empty()) throw BadInput(tell("no-primes", "{@values}: there is no prime in that range"));
  std::ranges::sort(notation.fractions);
  return Domain::list(std::move(values), std::move(notation));
}

// One item of the list, without the spaces or quotes around it.
struct Item {
  std::string text;
  bool quoted = false;  // so it is a name, whatever it looks like
};

// Takes a quoted name off the front. As in CSV, two quotes within it stand for one.
std::optional<std::string> take_quoted(std::string_view& text) {
  std::string name;
  for (std::size_t at = 1; text.starts_with('"') && at < text.size(); name += text[at++]) {
    if (text[at] != '"') continue;
    if (text.substr(++at).starts_with('"')) continue;
    text.remove_prefix(at);
    return name;
  }
  return std::nullopt;
}

// The length of the comma that the text starts with, or 0. A Chinese keyboard has two commas of its own.
std::size_t comma_length(std::string_view text) {
  for (const std::string_view comma : {",", "，", "、"}) {
    if (text.starts_with(comma)) return comma.size();
  }
  return 0;
}

// Commas part the items. Where there is none, spaces do.
std::vector<Item> items_of(std::string_view text) {
  std::vector<Item> items;
  for (std::string_view rest = text; !rest.empty();) {
    if (std::ssize(items) == kMostListed) refuse_long_list();
    const std::optional<std::string> name = take_quoted(rest);
    std::size_t end = 0;
    while (end < rest.size() && comma_length(rest.substr(end)) == 0) ++end;
    const std::string_view bare = trim(rest.substr(0, end));
    if (name && !bare.empty())
      throw BadInput(
          tell("comma-after-quote", "{@values}: {item} needs a comma after each quoted name", in_quotes(text)));
    if (name ? name->empty() : bare.empty())
      throw BadInput(tell("empty-item", "{@values}: {item} has an empty item", in_quotes(text)));
    if (!name && items.empty() && end == rest.size()) {
      for (const std::string_view word : split(bare)) items.push_back({std::string(word)});
      break;
    }
    items.push_back({name.value_or(std::string(bare)), name.has_value()});
    rest = trim(rest.substr(end + comma_length(rest.substr(end))));
  }
  if (items.empty()) throw BadInput(tell("no-values", "{@values}: {item} lists no value", in_quotes(text)));
  return items;
}

bool between(char c, std::string_view ends) { return c >= ends.front() && c <= ends.back(); }

Domain of_symbols(const std::vector<Item>& items) {
  Notation notation;
  std::vector<Value> values;
  std::map<std::string, Value> numbers;
  const auto add = [&](const std::string& symbol) {
    const auto [entry, is_new] = numbers.emplace(symbol, std::ssize(numbers));
    if (is_new) notation.symbols.push_back(symbol);
    values.push_back(entry->second);
  };
  for (const auto& [item, quoted] : items) {
    if (item == ".")
      throw BadInput(tell("blank-as-value", "{@values}: {item} marks a blank, so it is no value", in_quotes(item)));
    if (quoted || item.find("..") == std::string::npos) {
      add(item);
      continue;
    }
    const auto spans = [&text = item](std::string_view ends) {
      return between(text.front(), ends) && between(text.back(), ends);
    };
    if (item.size() != 4 || item.front() > item.back() || !(spans("AZ") || spans("az") || spans("09"))) {
      throw BadInput(tell("bad-symbol-range", "{@values}: {item} is no range; write 1..16 or A..F", in_quotes(item)));
    }
    for (char c = item.front(); c <= item.back(); ++c) add(std::string(1, c));
  }
  return Domain::list(std::move(values), std::move(notation));
}

std::string with_plain_minus(std::string text) {
  constexpr std::string_view kMinus = "−";
  for (std::size_t at = 0; (at = text.find(kMinus, at)) != std::string::npos;) text.replace(at, kMinus.size(), "-");
  return text;
}

// Nothing if any item is a name.
std::optional<Domain> as_numbers(std::vector<Item> items) {
  std::vector<Run> runs;
  for (auto& [item, quoted] : items) {
    if (quoted) return std::nullopt;
    item = with_plain_minus(item);
    // "1 1/2" is one number, but "1 2" is two.
    for (const std::string_view word : parse_rational(item) ? std::vector<std::string_view>{item} : split(item)) {
      const auto run = parse_run(word);
      if (!run) return std::nullopt;
      runs.push_back(*run);
    }
  }
  return of_numbers(runs);
}

}  // namespace

Domain parse_domain(std::string_view typed) {
  const std::string_view text = trim(typed);
  if (text == "positive") return Domain::unbounded(Domain::Kind::positive);
  if (text == "non-negative" || text == "nonnegative") return Domain::unbounded(Domain::Kind::non_negative);
  if (text == "integers") return Domain::unbounded(Domain::Kind::integers);
  if (text == "rationals") return Domain::unbounded(Domain::Kind::rationals);

  const std::vector<Item> items = items_of(text);
  if (auto numbers = as_numbers(items)) return std::move(*numbers);
  if (items.size() == 1 && !items[0].quoted && count_characters(text) > 1 &&
      text.find("..") == std::string_view::npos) {
    throw BadInput(tell("bad-values",
                        "{@values}: {item} is no list of values; try 1..16, 5,17,29, primes:1..100, A..F, positive, "
                        "non-negative, integers or rationals",
                        in_quotes(text)));
  }
  return of_symbols(items);
}

Domain as_names(Domain values, std::string_view text) {
  if (values.lists_a_value_twice() && values.notation.symbols.empty()) {
    const std::vector<Item> items = items_of(trim(text));
    std::set<std::string> different;
    for (const Item& item : items) different.insert(item.text);
    const auto is_one_number = [](const std::string& item) { return parse_rational(item).has_value(); };
    if (std::ssize(different) > values.size() && std::ranges::all_of(different, is_one_number))
      return of_symbols(items);
  }
  values.notation.names = !values.notation.typed.empty();
  return values;
}

}  // namespace luoshu::model

namespace luoshu {

std::string list_of_values(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) {
    // An item may itself be a list of numbers, or the whole list.
    const bool numbers = item.find_first_not_of("0123456789+-./:, ") == std::string::npos;
    const bool has_comma = std::ranges::any_of(
        std::array{",", "，", "、"}, [&](const char* comma) { return item.find(comma) != std::string::npos; });
    const bool whole = items.size() == 1;
    list += (&item == items.data() ? "" : ",") +
            (!whole && !numbers && (has_comma || item.starts_with('"')) ? in_double_quotes(item) : item);
  }
  return list;
}

}  // namespace luoshu
