#include "analysis/problem.hpp"

#include <algorithm>
#include <luoshu/error.hpp>

namespace luoshu::analysis {
namespace {

void add_neighbours(const model::Groups& groups, std::vector<CellPair>& pairs) {
  for (const Cells& cells : listed(groups)) {
    for (std::size_t i = 1; i < cells.size(); ++i) pairs.push_back({cells[i - 1], cells[i]});
  }
}

}  // namespace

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
  if (!puzzle.kept_up_to_renaming.empty()) features.add(Feature::renaming);
  if (!domain().repeats && domain().lists_a_value_twice()) features.add(Feature::listed_twice);
  const auto add_any = [this](const model::Rule& rule) { std::visit([this](const auto& kind) { add(kind); }, rule); };
  for (const model::Rule& rule : puzzle.rules) {
    if (!std::holds_alternative<model::Relation>(rule)) add_any(rule);
  }
  // These come last, so that the first distinct groups are still those of the puzzle's own rules, in their order.
  for (const model::Rule& rule : puzzle.rules) {
    if (const auto* relation = std::get_if<model::Relation>(&rule)) add_any(simplest_form(*relation));
  }
  add_sums();
  if (!contradiction.empty() && puzzle.magic_sum) suggest_values();
}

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
  features.add(Feature::distinct);
  std::ranges::move(listed(rule.groups), std::back_inserter(distinct));
}

void Problem::add(const model::Increasing& rule) {
  add_neighbours(rule.groups, less);
  if (!less.empty()) features.add(Feature::increasing);
}

void Problem::add(const model::Equal& rule) {
  add_neighbours(rule.groups, equal);
  if (!equal.empty()) features.add(Feature::equal);
}

void Problem::add(const model::DistinctPairs& rule) {
  features.add(Feature::distinct_pairs);
  constraints.push_back(lowered(rule));
}

void Problem::add(const model::Relation& rule) {
  if (const auto inequality = domain().finite() ? inequality_of(rule) : std::nullopt)
    return add_inequality(rule.groups, *inequality);
  features.add(Feature::relations);
  relations.push_back(rule);
  constraints.push_back(lowered(rule, domain()));
  for (Table& table : tables_of(rule, domain())) {
    if (table.tuples) tables.push_back(std::move(table));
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

Equation equation_of(const std::map<Cell, Value>& coefficients, Wide total) {
  Equation equation{.total = total};
  for (const auto& [cell, coefficient] : coefficients) {
    if (coefficient != 0) equation.terms.push_back({cell, coefficient});
  }
  return equation;
}

}  // namespace luoshu::analysis
