#include "analysis/cnf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace luoshu::analysis {
namespace {

constexpr std::int64_t kMostVariables = 1'000'000;

class Encoder {
 public:
  Encoder(const Problem& problem, const Candidates& left) : problem_(problem), domain_(problem.domain()), left_(left) {
    for (Cell cell = 0; cell < problem.cells(); ++cell) {
      first_variable_.push_back(cnf_.variables + 1);
      for (const int index : left[cell]) cnf_.meanings.push_back({cell, domain_[index]});
      cnf_.variables += static_cast<int>(left[cell].size());
    }
  }

  Cnf run() {
    Cells all(problem_.cells());
    std::iota(all.begin(), all.end(), 0);
    for (const Cell cell : all) {
      std::vector<int> values(left_[cell].size());
      std::iota(values.begin(), values.end(), first_variable_[cell]);
      cnf_.add(values);
      cnf_.at_most_one(values);
    }
    for (const Cells& group : problem_.distinct) limit_uses(group, false);
    if (!domain_.repeats) limit_uses(all, true);
    for (const auto [a, b] : problem_.equal) {
      imply_same(a, b);
      imply_same(b, a);
    }
    for (const Equation& equation : problem_.equations) add_range({equation.terms, equation.total, equation.total});
    for (const Range& range : problem_.ranges) add_range(range);
    for (const auto [low, high] : problem_.less) add_range({{{high, 1}, {low, -1}}, 1, problem_.largest_offset()});
    for (const SharedConstraint& rule : problem_.constraints) {
      if (rule->feature == Feature::distinct_pairs) add_pairs(rule->groups);
    }
    for (const model::Relation& relation : problem_.relations) {
      for (const Table& table : tables_of(relation, domain_, kMostVariables)) add_table(table);
    }
    if (const auto& budget = problem_.budget) {
      std::vector<ClauseList::Amounts> costs;
      costs.reserve(all.size());
      for (const Cell cell : all)
        costs.push_back(amounts(cell, [&](Value value) { return budget->cost(cell, value); }));
      cnf_.sum_between(costs, 0, budget->most);
    }
    return std::move(cnf_);
  }

 private:
  void limit_uses(const Cells& cells, bool as_listed) {
    std::vector<std::vector<int>> places(domain_.size());
    for (const Cell cell : cells) {
      for (int i = 0; i < std::ssize(left_[cell]); ++i) places[left_[cell][i]].push_back(first_variable_[cell] + i);
    }
    const bool full = std::ssize(cells) == (as_listed ? domain_.total_copies() : domain_.size());
    for (std::int64_t index = 0; index < domain_.size(); ++index) {
      if (full) cnf_.add(places[index]);
      if (!as_listed || domain_.copies(index) == 1) {
        cnf_.at_most_one(places[index]);
        continue;
      }
      std::vector<ClauseList::Amounts> uses;
      for (const int literal : places[index]) uses.push_back({{literal, 1}, {-literal, 0}});
      cnf_.sum_between(uses, 0, domain_.copies(index));
    }
  }

  void imply_same(Cell cell, Cell other) {
    for (int i = 0; i < std::ssize(left_[cell]); ++i) {
      std::vector clause{-(first_variable_[cell] + i)};
      const auto same = std::ranges::lower_bound(left_[other], left_[cell][i]);
      if (same != left_[other].end() && *same == left_[cell][i])
        clause.push_back(first_variable_[other] + static_cast<int>(same - left_[other].begin()));
      cnf_.add(clause);
    }
  }

  [[nodiscard]] ClauseList::Amounts amounts(Cell cell, const auto& worth) const {
    ClauseList::Amounts all;
    for (int i = 0; i < std::ssize(left_[cell]); ++i)
      all.emplace_back(first_variable_[cell] + i, worth(domain_[left_[cell][i]]));
    return all;
  }

  void add_range(const Range& range) {
    std::vector<ClauseList::Amounts> terms;
    terms.reserve(range.terms.size());
    for (const Term& term : range.terms)
      terms.push_back(amounts(term.cell, [&](Value value) { return Wide{term.coefficient} * problem_.offset(value); }));
    cnf_.sum_between(terms, range.low, range.high);
  }

  // A helper stands for each tuple that is still possible, and holds exactly when the cells have its values.
  void add_table(const Table& table) {
    std::vector<int> any;
    for (std::size_t row = 0; row < table.size(); ++row) {
      std::vector<int> literals;
      for (std::size_t place = 0; const Cell cell : table.cells) {
        const auto found = std::ranges::find(left_[cell], table[row][place++]);
        if (found != left_[cell].end())
          literals.push_back(first_variable_[cell] + static_cast<int>(found - left_[cell].begin()));
      }
      if (literals.size() < table.cells.size()) continue;
      any.push_back(literals[0]);
      for (const int literal : std::span(literals).subspan(1)) any.back() = cnf_.both(any.back(), literal);
    }
    cnf_.add(any);
  }

  void add_pairs(const std::vector<Cells>& pairs) {
    std::map<std::pair<int, int>, std::vector<int>> places;
    for (const Cells& pair : pairs) {
      for (int i = 0; i < std::ssize(left_[pair[0]]); ++i) {
        for (int j = 0; j < std::ssize(left_[pair[1]]); ++j) {
          if (pair[0] == pair[1] && i != j) continue;
          places[{left_[pair[0]][i], left_[pair[1]][j]}].push_back(
              cnf_.both(first_variable_[pair[0]] + i, first_variable_[pair[1]] + j));
        }
      }
    }
    for (const auto& [values, literals] : places) {
      if (std::ssize(pairs) == domain_.size() * domain_.size()) cnf_.add(literals);
      cnf_.at_most_one(literals);
    }
  }

  const Problem& problem_;
  const model::Domain& domain_;
  const Candidates& left_;
  std::vector<int> first_variable_;
  Cnf cnf_;
};

}  // namespace

Diagnostic cnf_refusal(const Problem& problem) {
  if (!problem.only(kClausal))
    return tell("not-clausal", "clauses here do not state {features}", problem.features.beyond(kClausal));
  const Wide values = problem.domain().size();
  if (values * problem.open_cells() > kMostVariables || values * problem.cells() > 64 * kMostVariables)
    return tell("too-many-variables", "open cells times values may be at most {most}", kMostVariables);
  Wide pairs = 0;
  Integer tuples = 0;
  for (const SharedConstraint& rule : problem.constraints) {
    if (rule->feature == Feature::distinct_pairs) pairs += std::ssize(rule->groups);
    for (const Cells& group : rule->groups)
      tuples += rule->feature == Feature::relations ? power(values, group.size()) : 0;
  }
  if (tuples > to_integer(kMostVariables))
    return tell("too-many-tuples", "conditions may have at most {most} ways to fill their cells", kMostVariables);
  if (pairs * values * values > kMostVariables)
    return tell("too-many-pairs", "pairs of cells times pairs of values may be at most {most}", kMostVariables);
  return {};
}

Cnf encode(const Problem& problem, const Candidates& left) { return Encoder(problem, left).run(); }

}  // namespace luoshu::analysis
