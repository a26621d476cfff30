#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <luoshu/error.hpp>
#include <set>

#include "base/words.hpp"
#include "model/build.hpp"
#include "model/givens.hpp"

namespace luoshu::model {
namespace {

constexpr int kHighestPower = 64;
constexpr auto kKinds =
    std::to_array<std::string_view>({"sum", "product", "different-sums", "distinct", "increasing", "distinct-pairs"});
constexpr Value kLargestCoefficient = 1'000'000'000'000;

Groups parse_group(std::string_view text, const Shape& shape, bool may_repeat) {
  const auto names = split(text, shape.free() ? kSpaces : ", \t\r\n");
  if (names.empty()) throw BadInput("groups: a group names no cell");
  if (shape.rectangular() && names.size() == 1) {
    if (names[0] == "rows") return rows_of(shape.size());
    if (names[0] == "columns") return columns_of(shape.size());
    if (names[0] == "diagonals" && shape.size().square()) return diagonals_of(shape.size().rows);
    if (names[0] == "diagonals") throw BadInput("groups: only a square has 'diagonals'");
  }
  Cells cells;
  std::set<Cell> seen;
  for (const std::string_view name : names) {
    const auto cell = shape.find(name);
    if (!cell) throw BadInput(fmt::format("groups: there is no cell {} (in {})", in_quotes(name), in_quotes(text)));
    if (!seen.insert(*cell).second && !may_repeat)
      throw BadInput(fmt::format("groups: {} stands twice in {}", in_quotes(name), in_quotes(text)));
    cells.push_back(*cell);
  }
  return listed_groups({cells}, {"the group " + in_quotes(trim(text))});
}

std::vector<Rational> parse_totals(const std::vector<std::string>& texts, int groups) {
  if (texts.size() > 1 && std::ssize(texts) != groups) {
    throw BadInput(fmt::format("total: {} for {}", counted(texts.size(), "total"), counted(groups, "group")));
  }
  std::vector<Rational> totals;
  for (const std::string& text : texts) {
    const auto total = parse_rational(trim(text));
    if (!total) throw BadInput(fmt::format("total: {} is not a number", in_quotes(text)));
    totals.push_back(*total);
  }
  return totals;
}

void require_size(const Groups& groups, std::size_t cells, std::string_view why) {
  for (int group = 0; group < groups.size; ++group) {
    if (const std::size_t size = groups[group].size(); size != cells)
      throw BadInput(fmt::format("{}, but {} has {}", why, groups.label(group), counted(size, "cell")));
  }
}

WeightedSum weighted_sum(const RuleSpec& spec, Groups groups, std::vector<Rational> totals) {
  WeightedSum sum{std::move(groups), spec.power, std::move(totals)};
  for (const std::string& text : spec.coefficients) {
    const auto coefficient = parse_rational(trim(text));
    if (!coefficient) throw BadInput(fmt::format("coefficients: {} is not a number", in_quotes(text)));
    sum.coefficients.push_back(*coefficient);
  }
  const std::size_t listed = sum.coefficients.size();
  if (listed > 0) require_size(sum.groups, listed, fmt::format("coefficients: the list has {}", listed));
  const Rational largest = ratio(kLargestCoefficient, sum.denominator());
  if (std::ranges::any_of(sum.coefficients, [&](const Rational& each) { return abs(each) > largest; }))
    throw BadInput("coefficients: over one denominator, they may be at most 1e12 in size");
  const Rational modulus = parse_rational(trim(spec.modulo)).value_or(0);
  if (!spec.modulo.empty() && (modulus < 1 || modulus.get_den() != 1))
    throw BadInput(fmt::format("modulo: expected a whole number from 1, not {}", in_quotes(spec.modulo)));
  sum.modulus = modulus.get_num();
  return sum;
}

Rule parse_rule(const RuleSpec& spec, const Shape& shape, bool magic_family) {
  if (std::ranges::count(kKinds, spec.kind) == 0) throw BadInput("kind: " + unknown_word("kind", spec.kind, kKinds));
  if (spec.groups.empty()) throw BadInput("groups: a rule needs at least one group");
  std::vector<Groups> parts;
  parts.reserve(spec.groups.size());
  for (const std::string& text : spec.groups) parts.push_back(parse_group(text, shape, spec.kind == "distinct-pairs"));
  Groups groups = joined(std::move(parts));

  if (spec.power != 1 && spec.kind != "sum") throw BadInput("power: only a sum takes one");
  const bool weighted = !spec.coefficients.empty() || !spec.modulo.empty();
  if (weighted && spec.kind != "sum")
    throw BadInput(fmt::format("{}: only a sum takes that", spec.modulo.empty() ? "coefficients" : "modulo"));
  if (spec.power < 1 || spec.power > kHighestPower)
    throw BadInput(fmt::format("power: it runs from 1 to {}", kHighestPower));
  if (spec.kind == "sum" || spec.kind == "product") {
    auto totals = parse_totals(spec.totals, groups.size);
    const bool magic = magic_family && spec.kind == "sum" && spec.power == 1 && totals.empty() && !weighted;
    if (groups.size == 1 && totals.empty() && !magic)
      throw BadInput("total: a lone group needs one, or it says nothing");
    if (weighted) return weighted_sum(spec, std::move(groups), std::move(totals));
    if (spec.kind == "product") return Product{std::move(groups), std::move(totals)};
    return Sum{.groups = std::move(groups), .power = spec.power, .totals = std::move(totals), .magic = magic};
  }
  if (!spec.totals.empty()) throw BadInput(fmt::format("total: a '{}' rule takes none", spec.kind));
  if (spec.kind == "different-sums") return DifferentSums{std::move(groups)};
  if (spec.kind == "distinct") return Distinct{std::move(groups)};
  if (spec.kind == "increasing") return Increasing{std::move(groups)};
  require_size(groups, 2, "groups: each must be a pair");
  return DistinctPairs{std::move(groups)};
}

}  // namespace

Rule build_rule(const Spec& spec, std::size_t index, const Shape& shape, bool magic_family) {
  try {
    return parse_rule(spec.rules[index], shape, magic_family);
  } catch (const BadInput& error) {
    // Each message starts with the key at fault.
    const std::string_view message = error.what();
    const auto origin = spec.origins.find(rule_origin(index, message.substr(0, message.find(':'))));
    throw BadInput(fmt::format(
        "{}: {}", origin != spec.origins.end() ? origin->second : fmt::format("rule {}", index + 1), message));
  }
}

Rule orthogonal_to(const Grid& square, const Puzzle& puzzle) {
  require_same_size(puzzle, square);
  const std::string name = square.origin.empty() ? "the other square" : square.origin;
  const auto refuse = [&](const std::string& why) {
    throw BadInput(fmt::format("--orthogonal-to: {} is not a Latin square: {}", name, why));
  };
  std::map<Value, Cells> places;
  std::set<std::pair<Value, int>> in_line;  // rows, then columns
  for (Cell cell = 0; cell < puzzle.cells(); ++cell) {
    const Value symbol = square.cells[cell];
    const auto [row, column] = std::div(cell, square.columns);
    if (symbol == kBlank) refuse(puzzle.shape.name(cell) + " is blank");
    if (!in_line.emplace(symbol, row).second || !in_line.emplace(symbol, square.rows + column).second)
      refuse(fmt::format("{} at {} is already in its row or column", square.notation.spell(symbol),
                         puzzle.shape.name(cell)));
    places[symbol].push_back(cell);
  }
  if (std::ssize(places) != square.columns) refuse("it has " + counted(places.size(), "symbol"));
  std::vector<Cells> groups;
  std::vector<std::string> labels;
  for (auto& [symbol, cells] : places) {
    groups.push_back(std::move(cells));
    labels.push_back(fmt::format("the group of cells where {} has {}", name, square.notation.spell(symbol)));
  }
  return Distinct{listed_groups(std::move(groups), std::move(labels))};
}

std::string rule_origin(std::size_t index, std::string_view key) { return fmt::format("rule {} {}", index, key); }

}  // namespace luoshu::model
