#include "model/magic_sum.hpp"

#include <climits>

#include "model/rules/definition.hpp"

namespace luoshu::model {
namespace {

// Calls `look` with the rule of each full magic group, up to so many of each rule, while `grid.cells` holds it.
void each_magic_group(const Puzzle& puzzle, Inspection& grid, int most_of_a_rule, const auto& look) {
  for (const Rule& rule : puzzle.rules) {
    const auto* sum = std::get_if<Sum>(&rule);
    for (int group = 0; sum != nullptr && sum->magic && group < std::min(sum->groups.size, most_of_a_rule); ++group) {
      if (grid.take(sum->groups, group)) look(*sum);
    }
  }
}

// Nearly every grid passes, so this first try needs no fractions: each group's sum over its share is cross-multiplied.
bool magic_groups_agree(const Puzzle& puzzle, Inspection& grid) {
  bool agree = true;
  Wide first_above = 0;
  Wide first_below = 0;
  each_magic_group(puzzle, grid, INT_MAX, [&](const Sum& rule) {
    const Wide above = grid.plain_sum() * std::max(rule.per_cells, 1);
    const Wide below = rule.per_cells == 0 ? 1 : std::ssize(grid.cells);
    if (first_below == 0) std::tie(first_above, first_below) = std::pair(above, below);
    agree &= above * first_below == first_above * below;
  });
  return agree;
}

std::vector<Rational> sums_shown(const Puzzle& puzzle, Inspection& grid) {
  std::vector<Rational> sums;
  each_magic_group(puzzle, grid, grid.partial ? INT_MAX : Inspection::kVoters, [&](const Sum& rule) {
    sums.emplace_back(grid.sum_of_powers(1) / share_of(rule, grid.cells.size()));
  });
  return sums;
}

Rational total_of(const Domain& domain) {
  Wide total = 0;
  for (std::int64_t i = 0; i < domain.size(); ++i) total += Wide{domain[i]} * domain.copies(i);
  return ratio(total, domain.notation.denominator);
}

Rational total_of(const Inspection& grid) {
  Wide total = 0;
  for (const Value value : grid.values) total += value;
  return ratio(total, grid.notation.denominator);
}

}  // namespace

std::optional<Rational> usual_magic_sum(const Puzzle& puzzle) {
  const Domain& domain = puzzle.domain;
  const auto is_magic = [](const Rule& rule) { return std::holds_alternative<Sum>(rule) && std::get<Sum>(rule).magic; };
  const auto first = std::ranges::find_if(puzzle.rules, is_magic);
  if (first == puzzle.rules.end() || !domain.finite() || domain.repeats || domain.total_copies() != puzzle.cells())
    return std::nullopt;
  const Sum& lines = std::get<Sum>(*first);
  std::vector<int> covers(puzzle.cells());
  std::int64_t covered = 0;
  for (int group = 0; group < lines.groups.size; ++group) {
    for (const Cell cell : lines.groups[group]) ++covers[cell];
    covered += std::ssize(lines.groups[group]);
    if (covered % puzzle.cells() == 0 && std::ranges::count(covers, covers[0]) == puzzle.cells())
      return total_of(domain) * covers[0] / (group + 1);
  }
  return std::nullopt;
}

std::optional<Puzzle> with_totals_shown(const Puzzle& puzzle, const Grid& answer) {
  std::optional<Puzzle> shown;
  for (std::size_t index = 0; index < puzzle.rules.size(); ++index) {
    const auto* sum = std::get_if<Sum>(&puzzle.rules[index]);
    const auto* product = std::get_if<Product>(&puzzle.rules[index]);
    const bool tells_sum =
        sum != nullptr && sum->magic && !(shown ? *shown : puzzle).magic_sum && !usual_magic_sum(puzzle);
    if (!tells_sum && (product == nullptr || !product->totals.empty())) continue;
    if (!shown) shown = puzzle;
    const Cells cells = groups_of(puzzle.rules[index])[0];
    const Measure first{cells, tells_sum ? 1 : Measure::kProduct, tells_sum ? share_of(*sum, cells.size()) : 1};
    const Rational total = first.of(answer.cells, answer.notation.denominator);
    if (tells_sum) *shown = shown->in_case({.sum = total});
    if (!tells_sum) std::get<Product>(shown->rules[index]).totals = {total};
  }
  return shown;
}

Rational shown_magic_sum(const Puzzle& puzzle, Inspection& grid) { return commonest(sums_shown(puzzle, grid)); }

void settle_magic_sum(const Puzzle& puzzle, Inspection& grid) {
  Inspection::MagicSum& sum = grid.magic_sum;
  sum.holds = !puzzle.magic_sum && !grid.partial && magic_groups_agree(puzzle, grid);
  if (sum.holds && !puzzle.cases) return;

  const std::vector<Rational> shown = sums_shown(puzzle, grid);
  sum.least = sum.most = puzzle.magic_sum || sum.holds ? puzzle.magic_sum : usual_magic_sum(puzzle);
  // A full grid that has neither the usual sum nor the values' total has other values, and is held to its own sum.
  const bool decided = sum.least && (puzzle.magic_sum || grid.partial || std::ranges::count(shown, *sum.least) > 0 ||
                                     total_of(grid) == total_of(puzzle.domain));
  sum.value = decided ? *sum.least : commonest(shown);
  if (!puzzle.cases) return;

  const auto is_this_sum = [&](const Case& each) { return each.sum == sum.value; };
  if ((decided || !shown.empty()) && std::ranges::none_of(*puzzle.cases, is_this_sum)) {
    grid.report({"magic sum", tell("sum-outside-range", "the magic sum is {sum}, which is outside the range asked for",
                                   grid.spelled(sum.value))});
  }
  if (!sum.least) std::tie(sum.least, sum.most) = std::pair(puzzle.cases->front().sum, puzzle.cases->back().sum);
}

}  // namespace luoshu::model
