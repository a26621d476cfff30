// A puzzle is cells, values and rules. Families, contest problems and files only build one.
#pragma once

#include <map>
#include <memory>
#include <variant>

#include "model/domain.hpp"
#include "model/groups.hpp"

namespace luoshu::model {

// The groups have one total, or the totals that are stated.
struct Sum {
  Groups groups;
  int power = 1;
  std::vector<Rational> totals;  // none, one for all groups, or one for each
  bool magic = false;            // their total is the puzzle's magic sum...
  int per_cells = 0;             // ...or, if this is set, that much for every so many cells
};

struct Product {
  Groups groups;
  std::vector<Rational> totals;
};

struct DifferentSums {
  Groups groups;
};

struct Distinct {
  Groups groups;
};

struct Increasing {
  Groups groups;
};

// Each group holds one value throughout.
struct Equal {
  Groups groups;
};

// A sum where the cells of a group have coefficients, or the totals need only agree modulo a number.
struct WeightedSum {
  Groups groups;
  int power = 1;
  std::vector<Rational> totals;
  std::vector<Rational> coefficients;  // none if all are 1
  Integer modulus;                     // 0 if there is none

  [[nodiscard]] Rational reduced(const Rational& sum) const {
    if (modulus == 0) return sum;
    return sum - (rounded_down(sum / modulus) * modulus);
  }

  [[nodiscard]] Rational coefficient(std::size_t place) const { return coefficients.empty() ? 1 : coefficients[place]; }
  // It makes every coefficient whole.
  [[nodiscard]] Integer denominator() const {
    Integer common = 1;
    for (const Rational& each : coefficients) common = lcm(common, each.get_den());
    return common;
  }
};

// Each group is two cells, and no two groups hold the same values in the same order.
struct DistinctPairs {
  Groups groups;
};

// A rule with a new meaning is a new alternative, never a new field: only then does the compiler name who must learn
// it.
using Rule = std::variant<Sum, Product, DifferentSums, Distinct, Increasing, Equal, WeightedSum, DistinctPairs>;

inline const Groups& groups_of(const Rule& rule) {
  return std::visit([](const auto& kind) -> const Groups& { return kind.groups; }, rule);
}

// The total stated for one group, if any.
inline const Rational* stated_total(const std::vector<Rational>& totals, int group) {
  return totals.empty() ? nullptr : &totals[totals.size() == 1 ? 0 : group];
}

// The part of the shared total that a group of so many cells makes.
inline Rational share_of(const Sum& rule, std::size_t cells) {
  return rule.per_cells == 0 ? Rational(1) : ratio(cells, rule.per_cells);
}

// A value for every cell, in cell order.
using Solution = std::vector<Value>;

// Some of a puzzle's solutions: those with this magic sum, or this value in a cell, or both.
struct Case {
  std::optional<Rational> sum;
  std::optional<std::pair<Cell, Value>> given;
  std::string label;  // cases with the same one are added up
};

inline constexpr int kMostCases = 10'000;

class Objective;

struct Puzzle {
  std::string title;  // for messages only: "magic 4 with associative"
  Shape shape;
  Domain domain;
  std::vector<Rule> rules;
  std::optional<Rational> magic_sum;
  std::map<Cell, Value> givens;
  // Why there is no solution, if that is known at the outset: `reduced` clashing with a given, say.
  std::string clash;
  std::vector<Cells> outlines;  // for pictures only
  // A theorem about its family that rules it out. Where that is to be trusted, it is the clash too.
  std::string theorem;
  // If set, the solutions are those of these cases, which share none. Their sums rise. A count takes them one by one.
  std::shared_ptr<const std::vector<Case>> cases;
  std::shared_ptr<const Objective> objective;  // only `solve` looks at it

  void set_cases(std::vector<Case> all) { cases = std::make_shared<const std::vector<Case>>(std::move(all)); }
  [[nodiscard]] Puzzle in_case(const Case& one) const {
    Puzzle part = *this;
    part.cases.reset();
    if (one.sum) part.magic_sum = one.sum;
    if (one.given && part.givens.insert(*one.given).first->second != one.given->second)
      part.clash = shape.name(one.given->first) + " is given as another value";
    return part;
  }
  [[nodiscard]] Puzzle untrusting() const {
    Puzzle copy = *this;
    if (clash == theorem) copy.clash.clear();
    return copy;
  }
  [[nodiscard]] int cells() const { return shape.cells(); }
  [[nodiscard]] std::string spell(Value value) const { return domain.notation.spell(value); }
  [[nodiscard]] Grid grid(Solution cells) const {
    return {shape.size().rows, shape.size().columns, std::move(cells), domain.notation, shape.places(), outlines, {}};
  }
  // The givens, with blanks between them.
  [[nodiscard]] Solution start() const {
    Solution values(cells(), kBlank);
    for (const auto& [cell, value] : givens) values[cell] = value;
    return values;
  }
};

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace luoshu::model
