// Turns the sums into equations. A total that is not stated is worked out where it can be; otherwise each group is
// compared with the first.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/problem.hpp"

namespace luoshu::analysis {

// A group that makes `share` of its family's total.
struct Problem::Member {
  Cells cells;
  Rational share;
  int rule = 0;
  int group = 0;
};

void Problem::add_sums() {
  std::vector<Member> magic;
  for (int index = 0; index < std::ssize(puzzle.rules); ++index) {
    const auto* rule = std::get_if<model::Sum>(&puzzle.rules[index]);
    if (rule == nullptr) continue;
    std::vector<Member> own;
    for (int group = 0; group < rule->groups.size; ++group) {
      Member member{.cells = rule->groups[group], .rule = index, .group = group};
      member.share = share_of(*rule, member.cells.size());
      (rule->magic ? magic : own).push_back(std::move(member));
    }
    if (rule->power != 1) {
      std::vector<Rational> totals = rule->totals;
      if (const auto implied = implied_total(own, rule->power); implied && totals.empty()) totals = {*implied};
      constraints.push_back(equal_powers(*rule, totals, domain()));
    } else if (rule->totals.empty()) {
      add_family(own, std::nullopt);
    } else {
      for (const Member& member : own) add_total(member, *model::stated_total(rule->totals, member.group));
    }
  }
  add_family(magic, puzzle.magic_sum);
  if (puzzle.cases && puzzle.cases->front().sum && !magic.empty()) add_range_of_sums(magic);
  add_value_total();
}

Rational Problem::total_of_values(int exponent) const {
  Integer total = 0;
  for (std::int64_t i = 0; i < domain().size(); ++i) total += power(domain()[i], exponent) * domain().copies(i);
  return ratio(total, power(domain().notation.denominator, exponent));
}

// A shared total is known if a group is wholly given, or if groups cover all the values evenly.
std::optional<Rational> Problem::implied_total(const std::vector<Member>& members, int exponent) const {
  if (uses_every_value()) {
    std::vector<int> covers(cells());
    std::int64_t covered = 0;
    Rational shares = 0;
    for (const Member& member : members) {
      for (const Cell cell : member.cells) ++covers[cell];
      covered += std::ssize(member.cells);
      shares += member.share;
      if (covered % cells() == 0 && std::ranges::count(covers, covers[0]) == cells()) {
        return total_of_values(exponent) * covers[0] / shares;
      }
    }
  }
  for (const Member& member : members) {
    if (!std::ranges::all_of(member.cells, [&](Cell cell) { return puzzle.givens.contains(cell); })) continue;
    Integer sum = 0;
    for (const Cell cell : member.cells) sum += power(puzzle.givens.at(cell), exponent);
    return ratio(sum, power(domain().notation.denominator, exponent)) / member.share;
  }
  return std::nullopt;
}

void Problem::add_family(const std::vector<Member>& members, std::optional<Rational> total) {
  if (!total) total = implied_total(members, 1);
  for (const Member& member : members) {
    if (total) {
      add_total(member, *total * member.share);
    } else if (&member != members.data()) {
      const Rational relative = member.share / members[0].share;
      const Value below = to_value(relative.get_den()).value();
      const Value above = to_value(relative.get_num()).value();
      std::map<Cell, Value> coefficients;
      for (const Cell cell : member.cells) coefficients[cell] += below;
      for (const Cell cell : members[0].cells) coefficients[cell] -= above;
      const Wide excess = Wide{origin_} * ((above * std::ssize(members[0].cells)) - (below * std::ssize(member.cells)));
      if (excess % step_ != 0)
        contradiction = tell("unequal-groups", "with these values, groups of different sizes cannot have the same sum");
      equations.push_back(equation_of(coefficients, excess / step_));
    }
  }
}

// The groups agree, so bounding one would do; but each prunes.
void Problem::add_range_of_sums(const std::vector<Member>& members) {
  const Rational first = puzzle.cases->front().sum.value_or(0);
  const Rational last = puzzle.cases->back().sum.value_or(0);
  if (const auto implied = implied_total(members, 1)) {
    if (*implied < first || *implied > last)
      contradiction =
          tell("sum-is-forced", "the magic sum can only be {sum}", spell(*implied, domain().notation.decimals));
    return;
  }
  features.add(Feature::ranges);
  for (const Member& member : members) {
    const auto offsets = [&](const Rational& sum) -> Rational {
      return (sum * member.share * to_integer(domain().notation.denominator) -
              to_integer(origin_) * member.cells.size()) /
             to_integer(step_);
    };
    Range& range =
        ranges.emplace_back(Range{{}, to_wide(rounded_up(offsets(first))), to_wide(rounded_down(offsets(last)))});
    for (const Cell cell : member.cells) range.terms.push_back({cell, 1});
  }
}

void Problem::add_total(const Member& member, const Rational& total) {
  const Rational offsets =
      (total * to_integer(domain().notation.denominator) - to_integer(origin_) * member.cells.size()) /
      to_integer(step_);
  const bool whole = offsets.get_den() == 1 || domain().kind() == model::Domain::Kind::rationals;
  const bool in_range = !domain().finite() || abs(offsets) <= to_integer(largest_offset()) * member.cells.size();
  if (!whole || !in_range) {
    if (contradiction.empty()) {
      contradiction =
          tell("total-unreachable", "{group} would have to sum to {value}, which the values {values} cannot make",
               groups_of(puzzle.rules[member.rule]).label(member.group), spell(total, domain().notation.decimals),
               domain().describe());
    }
    return;
  }
  const auto coefficient = to_value(offsets.get_den());
  if (!coefficient) refuse_overflow();
  Equation equation{.total = to_wide(offsets.get_num()), .rule = member.rule, .group = member.group};
  for (const Cell cell : member.cells) equation.terms.push_back({cell, *coefficient});
  equations.push_back(std::move(equation));
}

// If every value is used, their total is one more equation. Left out where the first groups already say so.
void Problem::add_value_total() {
  if (!uses_every_value() || equations.empty()) return;
  Wide total = 0;
  for (std::int64_t i = 0; i < domain().size(); ++i) total += Wide{offset(domain()[i])} * domain().copies(i);
  std::vector<int> covers(cells());
  std::int64_t covered = 0;
  Wide sum = 0;
  for (const Equation& equation : equations) {
    if (equation.rule < 0) break;
    for (const Term& term : equation.terms) ++covers[term.cell];
    covered += std::ssize(equation.terms);
    sum += equation.total;
    if (covered % cells() != 0 || std::ranges::count(covers, covers[0]) != cells()) continue;
    if (sum != total * covers[0] && contradiction.empty()) {
      contradiction = tell("values-total-differs", "the values total {sum}, which does not match the sums asked for",
                           spell_sum(total, cells()));
    }
    return;
  }
  Equation all{.total = total};
  for (Cell cell = 0; cell < cells(); ++cell) all.terms.push_back({cell, 1});
  equations.push_back(std::move(all));
}

// Adding one number to every value gives any magic sum.
void Problem::suggest_values() {
  const auto [rows, columns] = puzzle.shape.size();
  if (magic_rows(puzzle) == nullptr || !uses_every_value() || !domain().all_different() || !domain().evenly_spaced())
    return;
  const Rational shift = (*puzzle.magic_sum - total_of_values(1) / rows) / columns;
  const Notation& notation = domain().notation;
  const auto shifted = [&](std::int64_t i) {
    return spell(ratio(domain()[i], notation.denominator) + shift, notation.decimals);
  };
  if (shift == 0) return;
  const std::string range = fmt::format("{}..{}{}", shifted(0), shifted(cells() - 1),
                                        step_ == notation.denominator ? "" : ':' + notation.spell(step_));
  contradiction = tell("shift-the-values", "{reason}; for that sum, try {@values=$range}", contradiction, range);
}

}  // namespace luoshu::analysis
