// Most-perfect squares, by the formula of Ollerenshaw and Brée ("Most-perfect Pandiagonal Magic Squares", 1998).
//
// They match the reversible squares one to one. Those fall into sets of equal size, one for each way to write the order
// as two products whose numbers of factors differ by at most one.
#include <set>

#include "analysis/likeness.hpp"
#include "engines/roots/methods.hpp"

namespace luoshu::engines::roots {
namespace {

// In a most-perfect square, r,c holds the mean + (-1)^c f(r) + (-1)^r g(c), where f and g change sign after half the
// order and are otherwise free. So an equation holds in all such squares if each f and g cancels.
bool holds_if_most_perfect(const analysis::Equation& equation, int n) {
  std::map<int, Wide> unknowns;
  Wide weight = 0;
  for (const auto& [cell, coefficient] : equation.terms) {
    const auto [r, c] = std::div(cell, n);
    unknowns[r % (n / 2)] += (c % 2 == 0) == (r < n / 2) ? coefficient : -coefficient;
    unknowns[n + (c % (n / 2))] += (r % 2 == 0) == (c < n / 2) ? coefficient : -coefficient;
    weight += coefficient;
  }
  return 2 * equation.total == weight * ((n * n) - 1) &&
         std::ranges::all_of(unknowns, [](const auto& unknown) { return unknown.second == 0; });
}

// Whether the equations ask for all that defines such a square, and for nothing that does not follow from it.
bool is_most_perfect(const Problem& problem) {
  const model::Size size = problem.puzzle.shape.size();
  if (!problem.puzzle.shape.rectangular() || !size.square() || size.rows % 4 != 0 || !analysis::is_normal(problem))
    return false;
  std::set<Cells> sums;
  for (const analysis::Equation& equation : problem.equations) {
    if (!holds_if_most_perfect(equation, size.rows)) return false;
    Cells cells;
    for (const auto& [cell, coefficient] : equation.terms) {
      if (coefficient == equation.terms[0].coefficient) cells.push_back(cell);
    }
    std::ranges::sort(cells);
    if (cells.size() == equation.terms.size()) sums.insert(std::move(cells));
  }
  const model::Groups needed = model::joined({model::blocks_of(size.rows), model::diagonal_pairs_of(size.rows)});
  for (int group = 0; group < needed.size; ++group) {
    Cells cells = needed[group];
    std::ranges::sort(cells);
    if (!sums.contains(cells)) return false;
  }
  return true;
}

// The ways to write n as a product of so many factors above 1, in order.
Integer ordered_products(int n, int factors) {
  if (factors == 0 || n == 1) return factors == 0 && n == 1 ? 1 : 0;
  Integer ways = 0;
  for (int first = 2; first <= n; ++first) {
    if (n % first == 0) ways += ordered_products(n / first, factors - 1);
  }
  return ways;
}

class MostPerfectCounter final : public ForecastCounter {
 public:
  explicit MostPerfectCounter(int order) : n_(order) {}

  [[nodiscard]] double forecast() const override { return 0; }
  Split prepare(Stages& /*stages*/) override {
    return scaled_split(1, 8 * power(2, n_ - 2) * factorial(n_ / 2) * factorial(n_ / 2));
  }
  [[nodiscard]] Counts count(std::uint64_t /*unit*/, Effort& /*effort*/) const override {
    Integer sets = 0;
    for (int factors = 1; (1 << factors) <= n_; ++factors)
      sets += ordered_products(n_, factors) * (ordered_products(n_, factors) + ordered_products(n_, factors + 1));
    return {sets};
  }

 private:
  int n_;
};

}  // namespace

Method most_perfect_method(std::string name) {
  return fixed_method(std::move(name), Role::main, [](const SharedProblem& problem) -> Offer<ForecastCounter> {
    if (!is_most_perfect(*problem)) return tell("roots-most-perfect", "it needs a most-perfect square, with no givens");
    return std::make_unique<MostPerfectCounter>(problem->puzzle.shape.size().rows);
  });
}

}  // namespace luoshu::engines::roots
