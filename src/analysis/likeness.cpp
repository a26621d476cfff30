#include "analysis/likeness.hpp"

#include <algorithm>
#include <set>

namespace luoshu::analysis {

bool is_like(const Problem& problem, std::string_view family, const std::vector<std::string>& extras) {
  if (!problem.puzzle.shape.rectangular() || !problem.puzzle.givens.empty() || !problem.contradiction.empty() ||
      !problem.only({Feature::sums, Feature::repeats}))
    return false;
  const auto equations_of = [](const Problem& one) {
    std::set<std::pair<std::vector<std::pair<Cell, Value>>, Wide>> all;
    for (const Equation& equation : one.equations) {
      std::vector<std::pair<Cell, Value>> terms;
      terms.reserve(equation.terms.size());
      for (const auto [cell, coefficient] : equation.terms) terms.emplace_back(cell, coefficient);
      std::ranges::sort(terms);
      all.emplace(terms, equation.total);
    }
    return all;
  };
  Puzzle plain = model::family_puzzle(model::parse_family(family), problem.puzzle.shape.size(), extras);
  plain.domain = problem.domain();
  plain.magic_sum = problem.puzzle.magic_sum;
  const Problem pattern(std::move(plain));
  return pattern.contradiction.empty() && equations_of(pattern) == equations_of(problem);
}

}  // namespace luoshu::analysis
