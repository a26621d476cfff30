#include "engines/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "base/words.hpp"

namespace luoshu::engines {

void Plan::set(const std::string& key, const std::vector<int>& numbers) {
  settings[key] = fmt::format("{}", fmt::join(numbers, " "));
}

void Plan::reject(const std::string& key) const {
  throw BadInput(
      tell("setting-misfits", "the setting '{key}' of the method {method} does not fit this puzzle", key, method));
}

const std::string& Plan::text(const std::string& key) const {
  if (!has(key)) reject(key);
  return settings.at(key);
}

std::int64_t Plan::number(const std::string& key, std::int64_t most) const {
  const std::int64_t number = parse_whole(text(key)).value_or(-1);
  if (number < 0 || number > most) reject(key);
  return number;
}

std::vector<int> Plan::numbers(const std::string& key, int most) const {
  std::vector<int> all;
  for (const std::string_view word : split(text(key))) {
    const std::int64_t number = parse_whole(word).value_or(-1);
    if (number < 0 || number > most) reject(key);
    all.push_back(static_cast<int>(number));
  }
  return all;
}

Rational Plan::fraction(const std::string& key) const {
  Rational number;
  if (number.set_str(text(key), 10) != 0 || number.get_den() <= 0) reject(key);
  number.canonicalize();
  return number;
}

std::string methods_of(const Plans& plans) {
  std::string joined;
  constexpr std::size_t kMostSpelledOut = 8;
  std::set<std::string> named;
  for (const Plan& plan : plans) {
    if (named.insert(plan.method).second || plans.size() <= kMostSpelledOut)
      joined += (joined.empty() ? "" : "+") + plan.method;
  }
  return joined;
}

Method fixed_method(std::string name, Role role, std::function<Offer<ForecastCounter>(const SharedProblem&)> make) {
  const auto choose = [make](const SharedProblem& problem) -> Offer<Choice> {
    const Offer<ForecastCounter> offer = make(problem);
    if (!offer.taken) return offer.refusal;
    return Choice{offer.taken->forecast()};
  };
  return {
      std::move(name), role, choose,
      [own = std::move(make)](const SharedProblem& problem, const Plan&) -> Offer<Counter> { return own(problem); }};
}

}  // namespace luoshu::engines
