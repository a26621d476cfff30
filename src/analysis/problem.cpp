#include "analysis/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>

#include "model/objective.hpp"

namespace luoshu::analysis {
namespace {

void add_neighbours(const model::Groups& groups, std::vector<CellPair>& pairs) {
  for (const Cells& cells : listed(groups)) {
    for (std::size_t i = 1; i < cells.size(); ++i) pairs.push_back({cells[i - 1], cells[i]});
  }
}

Equation equation_of(const std::map<Cell, Value>& coefficients, Wide total) {
  Equation equation{.total = total};
  for (const auto& [cell, coefficient] : coefficients) {
    if (coefficient != 0) equation.terms.push_back({cell, coefficient});
  }
  return equation;
}

}  // namespace

// A group that makes `share` of its family's total.
struct Problem::Member {
  Cells cells;
  Rational share;
  int rule = 0;
  int group = 0;
};

Problem::Problem(Puzzle source) : puzzle(std::move(source)), contradiction(puzzle.clash) {
  if (cells() > kMostCells) {
    throw OutOfReach(tell("too-large-to-search", "{puzzle} has {cells} cells; searching is limited to {most}",
                          puzzle.title, cells(), kMostCells));
  }
  if (domain().finite()) {
    origin_ = domain()[0];
    step_ = domain().step();
  }
  if (!domain().finite()) features.add(Feature::unbounded);
  if (domain().repeats) features.add(Feature::repeats);
  if (!domain().repeats && domain().lists_a_value_twice()) features.add(Feature::listed_twice);
  for (const model::Rule& rule : puzzle.rules) std::visit([this](const auto& kind) { add(kind); }, rule);
  add_sums();
  if (!contradiction.empty() && puzzle.magic_sum) suggest_values();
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

// These unpack their rules, so that a new field stops the build here. It would be dropped in silence by the digest, the
// symmetry finder and the engines: make it a new kind of rule, with a feature of its own.
void Problem::add(const model::Sum& rule) { features.add(rule.power == 1 ? Feature::sums : Feature::powers); }

void Problem::add(const model::Product& rule) {
  features.add(Feature::products);
  constraints.push_back(lowered(rule, domain()));
}

void Problem::add(const model::DifferentSums& rule) {
  features.add(Feature::different_sums);
  constraints.push_back(lowered(rule, domain()));
}

void Problem::add(const model::Distinct& rule) {
  const auto& [groups] = rule;
  features.add(Feature::distinct);
  std::ranges::move(listed(groups), std::back_inserter(distinct));
}

void Problem::add(const model::Increasing& rule) {
  const auto& [groups] = rule;
  add_neighbours(groups, less);
  if (!less.empty()) features.add(Feature::increasing);
}

void Problem::add(const model::Equal& rule) {
  const auto& [groups] = rule;
  add_neighbours(groups, equal);
  if (!equal.empty()) features.add(Feature::equal);
}

void Problem::add(const model::WeightedSum& rule) {
  const auto& [groups, exponent, totals, coefficients, modulus] = rule;
  features.add(modulus == 0 ? Feature::weights : Feature::remainders);
  if (exponent != 1) features.add(Feature::powers);
  if (modulus != 0) add_remainders(rule);
  if (exponent != 1 || modulus != 0) return constraints.push_back(lowered(rule, domain()));
  const Integer denominator = rule.denominator();
  for (int group = totals.empty() ? 1 : 0; group < groups.size; ++group) {
    std::map<Cell, Value> whole;
    Rational total = totals.empty() ? 0 : *model::stated_total(totals, group);
    total *= denominator * to_integer(domain().notation.denominator);
    const auto add_terms = [&](const Cells& cells, int sign) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const Value coefficient = sign * scale(coefficients[i], denominator).value();
        whole[cells[i]] += coefficient;
        total -= to_integer(coefficient) * to_integer(origin_);
      }
    };
    add_terms(groups[group], 1);
    if (totals.empty()) add_terms(groups[0], -1);
    total /= to_integer(step_);
    if (total.get_den() != 1 && domain().kind() != model::Domain::Kind::rationals) {
      contradiction =
          tell("weighted-total-unreachable", "with its coefficients, {group} cannot make its total from these values",
               groups.label(group));
      continue;
    }
    for (auto& [cell, coefficient] : whole) {
      const auto multiplied = to_value(to_integer(coefficient) * total.get_den());
      if (!multiplied) refuse_overflow();
      coefficient = *multiplied;
    }
    equations.push_back(equation_of(whole, to_wide(total.get_num())));
  }
}

void Problem::add_remainders(const model::WeightedSum& rule) {
  constexpr Value kLargestModulus = 1'000'000'000;
  const Integer unit = rule.denominator() * to_integer(domain().notation.denominator);
  const Integer modulus = rule.modulus * unit;
  // Modulo 2, a whole number and its powers agree.
  if ((rule.power != 1 && (modulus != 2 || unit != 1)) || modulus > to_integer(kLargestModulus)) return;
  for (int group = rule.totals.empty() ? 1 : 0; group < rule.groups.size; ++group) {
    std::map<Cell, Value> whole;
    Rational total = rule.totals.empty() ? Rational(0) : *model::stated_total(rule.totals, group) * unit;
    const auto add_terms = [&](const Cells& cells, int sign) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const Integer coefficient(sign * rule.coefficient(i) * rule.denominator());
        whole[cells[i]] += to_value(coefficient * to_integer(step_) % modulus).value();
        total -= coefficient * to_integer(origin_);
      }
    };
    add_terms(rule.groups[group], 1);
    if (rule.totals.empty()) add_terms(rule.groups[0], -1);
    if (total.get_den() != 1)
      contradiction = tell("remainder-unreachable", "{group} cannot leave its remainder with these values",
                           rule.groups.label(group));
    remainders.push_back({equation_of(whole, to_wide(total.get_num() % modulus)), to_value(modulus).value()});
  }
}

void Problem::add(const model::DistinctPairs& rule) {
  features.add(Feature::distinct_pairs);
  constraints.push_back(lowered(rule));
}

void Problem::add(const model::Relation& rule) {
  features.add(Feature::relations);
  constraints.push_back(lowered(rule, domain()));
  for (Table& table : tables_of(rule, domain())) {
    if (table.tuples) tables.push_back(std::move(table));
  }
}

// Rows that each sum to at most so much bound the total too, and with that the values that can be used.
void Problem::limit_total(Wide most_in_a_row) {
  const model::Sum* rows = magic_rows(puzzle);
  if (rows == nullptr) return;
  const Wide total = checked_add(checked_multiply(most_in_a_row, rows->groups.size), -Wide{origin_} * cells());
  Range& range = ranges.emplace_back(Range{.high = divide_down<Wide>(total, step_)});
  for (Cell cell = 0; cell < cells(); ++cell) range.terms.push_back({cell, 1});
}

void Problem::limit_cost(Wide most) {
  using Kind = model::Objective::Kind;
  const auto objective = puzzle.objective;
  most_cost = most;
  const bool by_ranges = objective->kind == Kind::linear || (objective->kind == Kind::largest && !objective->maximise);
  features.add(by_ranges ? Feature::ranges : Feature::budget);
  if (objective->kind == Kind::linear) {
    if (objective->magic_sum && !objective->maximise) limit_total(most);
    Range range;
    for (Cell cell = 0; cell < cells(); ++cell) {
      const auto weight = static_cast<Value>(objective->part(cell, 1));
      if (weight != 0) range.terms.push_back({cell, weight});
      range.low = checked_add(range.low, Wide{std::min<Value>(weight, 0)} * largest_offset());
      most = checked_add(most, -objective->part(cell, origin_));
    }
    range.high = divide_down<Wide>(most, step_);
    ranges.push_back(std::move(range));
  } else if (by_ranges) {
    for (Cell cell = 0; cell < cells(); ++cell)
      ranges.push_back({{{cell, 1}}, 0, divide_down<Wide>(most - origin_, step_)});
  } else if (objective->kind == Kind::largest) {
    budget = {[=](Cell, Value value) { return value < -most ? 1 : 0; }, cells() - 1};
  } else {
    std::vector<Wide> least(cells());
    for (Cell cell = 0; cell < cells(); ++cell) most -= least[cell] = objective->least_part(cell, domain());
    budget = {[=](Cell cell, Value value) { return objective->part(cell, value) - least[cell]; }, most};
  }
}

bool Problem::uses_every_value() const {
  return domain().finite() && !domain().repeats && domain().total_copies() == cells();
}

std::string Problem::spell_sum(Wide offsets, std::size_t cells) const {
  const Integer sum = to_integer(offsets) * to_integer(step_) + to_integer(origin_) * cells;
  return spell(ratio(sum, domain().notation.denominator), domain().notation.decimals);
}

std::vector<Equation> Problem::linear_system() const {
  std::vector<Equation> system = equations;
  for (const auto [a, b] : equal) system.push_back({.terms = {{a, 1}, {b, -1}}});
  return system;
}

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

}  // namespace luoshu::analysis
