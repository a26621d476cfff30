// Small puzzles with random shapes, values, rules and givens.
#pragma once

#include "support.hpp"

namespace luoshu::test {

inline std::string random_group(Random& random, std::vector<std::string> names) {
  random.shuffle(names);
  names.resize(std::min<std::size_t>(names.size(), 2 + random.below(2)));
  return fmt::format("{}", fmt::join(names, " "));
}

inline RuleSpec random_rule(Random& random, const std::vector<std::string>& names) {
  RuleSpec rule{
      .kind = random.pick(std::array{"sum", "sum", "sum", "product", "different-sums", "distinct", "increasing"})};
  for (int groups = 2 + random.below(2); groups > 0; --groups) rule.groups.push_back(random_group(random, names));
  if (rule.kind == "sum" && random.below(4) == 0) rule.power = 2;
  if ((rule.kind == "sum" || rule.kind == "product") && random.below(4) == 0) {
    rule.groups.resize(1);
    rule.totals = {std::to_string(random.below(13))};
  }
  return rule;
}

// Drawn apart from the others, so that a seed keeps its older rules.
inline RuleSpec random_newer_rule(Random& random, const std::vector<std::string>& names) {
  RuleSpec rule{.kind = random.below(3) == 0 ? "distinct-pairs" : "sum"};
  for (int groups = 2 + random.below(2); groups > 0; --groups) {
    const auto first = random.below(names.size());
    const auto second = first + (rule.kind == "sum" ? 1 + random.below(names.size() - 1) : random.below(names.size()));
    rule.groups.push_back(names[first] + ' ' + names[second % names.size()]);
  }
  if (rule.kind != "sum") return rule;
  const int kind = random.below(3);
  if (kind != 0) rule.modulo = std::to_string(2 + random.below(3));
  for (int i = 0; i < 2 && kind != 1; ++i)
    rule.coefficients.emplace_back(random.pick(std::array{"1", "2", "-1", "1/2", "0", "-3"}));
  rule.power = random.below(6) == 0 ? 2 : 1;
  if (random.below(2) == 0) {
    rule.groups.resize(1);
    rule.totals = {std::to_string(random.below(4))};
  }
  return rule;
}

// `huge` allows values near the limit of 64 bits, which other solvers cannot take.
inline Spec random_puzzle(std::uint64_t seed, bool huge = true) {
  Random random(seed);
  Spec spec;
  std::vector<std::string> names;
  if (random.below(4) == 0) {
    names = {"a", "b", "c", "d", "e", "f"};
    spec.cells = "a b c\n d e f";
  } else {
    spec.family = random.pick(std::array{"magic", "semimagic", "semimagic", "latin", "grid"});
    const auto [rows, columns] =
        random.pick(std::array<std::pair<int, int>, 5>{{{3, 3}, {3, 3}, {2, 2}, {2, 3}, {2, 4}}});
    spec.size =
        fmt::format("{}x{}", spec.family == "grid" ? 2 : rows, spec.family == "grid" ? std::min(columns, 3) : columns);
    const model::Shape shape(model::parse_size(spec.size));
    for (int cell = 0; cell < shape.cells(); ++cell) names.push_back(shape.name(cell));
    if (spec.family.ends_with("magic") && random.below(4) == 0)
      spec.with = {random.pick(std::array{"associative", "corners"})};
    if (spec.family == "latin" && rows == columns && random.below(2) == 0)
      spec.with = {random.pick(std::array{"symmetric", "idempotent", "reduced"})};
  }
  const int cells = static_cast<int>(names.size());
  const int kind = spec.family == "latin" ? 0 : random.below(5);
  const int different = kind < 2 ? 4 : cells + (kind == 4 && cells < 9 ? 1 : 0);
  spec.repeats = kind == 0;
  const std::int64_t step = random.pick(std::array<std::int64_t, 5>{1, 1, 3, 40, huge ? 100'000'000'000'000'000 : 7});
  const std::int64_t denominator = random.below(5) == 0 ? 2 : 1;
  std::vector<std::string> values;
  for (std::int64_t i = 0, value = random.below(4) - 2; i < different; ++i) {
    value += random.below(6) == 0 ? 2 : 1;
    const std::int64_t jitter = step > 3 && random.below(8) == 0 ? 1 : 0;
    values.insert(values.end(), kind == 1 ? 3 : 1, ratio((value * step) + jitter, denominator).get_str());
  }
  spec.values = fmt::format("{}", fmt::join(values, ","));
  const bool bare = spec.family.empty() || spec.family == "grid";
  for (int rules = random.below(3) + (bare ? 1 : -1); rules > 0; --rules)
    spec.rules.push_back(random_rule(random, names));
  random.shuffle(names);
  for (int givens = random.below(4) - 1; givens > 0; --givens)
    spec.givens.push_back(names[givens] + '=' + random.pick(values));
  if (random.below(3) == 0) {
    spec.rules.resize(spec.rules.size() / 2);
    spec.rules.push_back(random_newer_rule(random, names));
  }
  return spec;
}

}  // namespace luoshu::test
