// Puzzles over all positive whole numbers, all integers or all rationals.
#pragma once

#include "analysis/problem.hpp"

namespace luoshu::reason {

using namespace analysis;

struct Unbounded {
  enum class Kind : std::uint8_t {
    none,
    one,
    finite,   // no value exceeds `largest`, so a search decides the rest
    infinite  // or, if there is no example, perhaps none
  };
  Kind kind = Kind::none;
  Diagnostic reason;  // if there is none
  int parameters = 0;
  std::optional<Grid> example;
  Value largest = 0;
  std::vector<Grid> all;  // if the sums leave just these, each for one sum of a range

  // The same puzzle over finitely many values, if it has one solution or finitely many.
  [[nodiscard]] model::Puzzle finite_puzzle(model::Puzzle puzzle) const;
};

// Throws BadInput unless every rule is linear.
Unbounded solve_unbounded(const Problem& problem);

// For a linear cost over the real solutions of the sums, with no value below the domain's floor. `example` is one.
struct Relaxation {
  std::optional<Rational> least;    // nothing if the cost falls without end
  std::optional<Rational> largest;  // no solution that costs at most the example's has a larger value
};
Relaxation relax(const Problem& problem, const std::vector<Rational>& weights, const Grid& example);

// A bound on the values that needs no linear program: where none is negative, no cell exceeds the total of its group,
// divided by its coefficient unless `divided` is off.
std::optional<Value> evident_cap(const Problem& problem, bool divided = true);

// The same puzzle over the values up to `largest`.
model::Puzzle capped(model::Puzzle puzzle, Value largest);

}  // namespace luoshu::reason
