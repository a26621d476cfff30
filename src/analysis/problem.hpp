// A puzzle flattened for the engines: explicit groups, integer equations, and no unknown totals.
#pragma once

#include <memory>

#include "analysis/constraint.hpp"
#include "analysis/features.hpp"
#include "analysis/lowering.hpp"
#include "analysis/table.hpp"
#include "model/puzzle.hpp"

namespace luoshu::analysis {

using model::Cell;
using model::Cells;
using model::Puzzle;
using model::Solution;

// Above this many cells, a puzzle is only checked or constructed.
inline constexpr int kMostCells = 1'000'000;

struct Term {
  Cell cell = 0;
  Value coefficient = 1;
};

// Equations speak of offsets: a value is the least value plus its offset times the domain's step.
// So 10^18..10^18+8 costs no more than 1..9, and "whole offsets" carries every parity argument.
struct Equation {
  std::vector<Term> terms;
  Wide total = 0;
  // If it is one group of a rule with a known total: which.
  int rule = -1;
  int group = 0;
};

// It leaves out the cells whose coefficient is 0.
Equation equation_of(const std::map<Cell, Value>& coefficients, Wide total);

// Also in offsets: the terms come to at least `low` and at most `high`.
struct Range {
  std::vector<Term> terms;
  Wide low = 0;
  Wide high = 0;
};

// An equation that need only hold modulo a number.
struct Remainder {
  Equation equation;
  Value modulus = 1;
};

struct CellPair {
  Cell first = 0;
  Cell second = 0;
};

// Each cell's value has a cost, which is never negative, and together they come to at most `most`.
struct Budget {
  std::function<Wide(Cell, Value)> cost;
  Wide most = 0;
};

class Problem {
 public:
  explicit Problem(Puzzle source);

  [[nodiscard]] const model::Domain& domain() const { return puzzle.domain; }
  [[nodiscard]] int cells() const { return puzzle.cells(); }
  [[nodiscard]] int open_cells() const { return cells() - static_cast<int>(puzzle.givens.size()); }
  [[nodiscard]] Value offset(Value value) const { return (value - origin_) / step_; }
  [[nodiscard]] Value value(Value offset) const { return origin_ + (offset * step_); }
  [[nodiscard]] Value largest_offset() const { return offset(domain()[domain().size() - 1]); }
  // The sum of values that an equation of one group asks for.
  [[nodiscard]] std::string spell_sum(Wide offsets, std::size_t cells) const;

  [[nodiscard]] bool uses_every_value() const;
  [[nodiscard]] bool only(Features accepted) const { return features.within(accepted); }
  // `equations`, and `equal` written as equations.
  [[nodiscard]] std::vector<Equation> linear_system() const;

  // Leaves only the solutions whose objective costs at most so much. The values are finitely many.
  void limit_cost(Wide most);

  Puzzle puzzle;
  Features features;
  std::vector<Equation> equations;
  std::vector<Range> ranges;
  std::vector<Remainder> remainders;  // only for proofs: it leaves out large ones, and `constraints` has them all
  std::vector<Cells> distinct;
  std::vector<CellPair> equal;
  std::vector<CellPair> less;
  std::vector<SharedConstraint> constraints;
  std::vector<model::Relation> relations;  // those that have no simpler form
  std::vector<Table> tables;  // those groups of relations that are small enough; `constraints` has them too
  std::optional<Budget> budget;
  std::optional<Wide> most_cost;
  // Why there is no solution, if flattening already shows that.
  Diagnostic contradiction;

 private:
  struct Member;
  // One for each kind of rule. Each names its features.
  void add(const model::Sum& rule);
  void add(const model::Product& rule);
  void add(const model::DifferentSums& rule);
  void add(const model::Distinct& rule);
  void add(const model::Increasing& rule);
  void add(const model::Equal& rule);
  void add(const model::WeightedSum& rule);
  void add(const model::DistinctPairs& rule);
  void add(const model::Relation& rule);
  void add_inequality(const model::Groups& groups, const Inequality& inequality);
  void add_remainders(const model::WeightedSum& rule);
  void limit_total(Wide most_in_a_row);
  void suggest_values();
  void add_sums();
  void add_family(const std::vector<Member>& members, std::optional<Rational> total);
  void add_range_of_sums(const std::vector<Member>& members);
  void add_total(const Member& member, const Rational& total);
  void add_value_total();
  [[nodiscard]] std::optional<Rational> implied_total(const std::vector<Member>& members, int power) const;
  [[nodiscard]] Rational total_of_values(int power) const;

  Value origin_ = 0;
  Value step_ = 1;
};

// Engines keep the problem that they work on alive.
using SharedProblem = std::shared_ptr<const Problem>;

inline SharedProblem flatten(Puzzle puzzle) { return std::make_shared<const Problem>(std::move(puzzle)); }

}  // namespace luoshu::analysis
