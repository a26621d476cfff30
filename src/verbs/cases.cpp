#include "verbs/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>

#include "analysis/equivalence.hpp"
#include "analysis/likeness.hpp"
#include "analysis/symmetry.hpp"
#include "base/words.hpp"
#include "model/givens.hpp"
#include "reason/unbounded.hpp"

namespace luoshu::verbs {
namespace {

using model::Case;

constexpr int kLargestFormulaOrder = 20;

std::string formula_label(int n, int sum) { return fmt::format("H{}({})", n, sum); }

// Two sums tell a total that follows the magic sum from one that is stated.
bool is_semi_magic_at(const model::Puzzle& puzzle, int sum) {
  const analysis::Problem problem(reason::capped(puzzle.in_case({.sum = Rational(sum)}), sum));
  return puzzle.shape.size().square() && puzzle.domain.repeats && analysis::is_like(problem, "semimagic");
}

void require_few(const Integer& cases) {
  if (cases > model::kMostCases)
    throw OutOfReach(tell("too-many-cases", "{@by} would have {cases} cases, and takes at most {most}", cases.get_str(),
                          model::kMostCases));
}

// Every sum that the first magic group could make.
std::vector<Case> every_sum(const model::Puzzle& puzzle) {
  if (puzzle.magic_sum) return {{.sum = puzzle.magic_sum}};
  const model::Domain& domain = puzzle.domain;
  for (const model::Rule& rule : puzzle.rules) {
    const auto* sum = std::get_if<model::Sum>(&rule);
    if (sum == nullptr || !sum->magic || sum->groups.size == 0) continue;
    const std::size_t cells = sum->groups[0].size();
    const Integer least = to_integer(domain[0]) * cells;
    const Integer most = to_integer(domain[domain.size() - 1]) * cells;
    require_few((most - least) / to_integer(domain.step()) + 1);
    std::vector<Case> cases;
    for (Integer total = least; total <= most; total += to_integer(domain.step()))
      cases.push_back({.sum = Rational(ratio(total, domain.notation.denominator) / share_of(*sum, cells))});
    return cases;
  }
  throw BadInput(tell("by-no-magic-sum", "{@by=sum}: {puzzle} has no single magic sum", puzzle.title));
}

std::vector<Case> every_value(const model::Puzzle& puzzle, const Options& options) {
  const model::Cell cell = model::find_cell(puzzle, trim(options.by), {"by"});
  const auto moves_it = [&](const model::Permutation& symmetry) { return symmetry[cell] != cell; };
  const UpTo up_to = analysis::as_it_applies(options.up_to, puzzle);
  if (up_to != UpTo::nothing &&
      (!analysis::is_by_group(up_to) || std::ranges::any_of(analysis::symmetry_group(puzzle, up_to), moves_it))) {
    throw BadInput(tell("by-moved-cell",
                        "{@by}: a symmetry moves {cell}, so a class of solutions has no one value there",
                        puzzle.shape.name(cell)));
  }
  const std::vector<Case> sums = puzzle.cases ? *puzzle.cases : std::vector<Case>(1);
  require_few(to_integer(puzzle.domain.size()) * sums.size());
  std::vector<Case> cases;
  for (std::int64_t i = 0; i < puzzle.domain.size(); ++i) {
    for (const Case& each : sums)
      cases.push_back({each.sum, std::pair(cell, puzzle.domain[i]), puzzle.spell(puzzle.domain[i])});
  }
  return cases;
}

}  // namespace

model::Puzzle with_formula_cases(model::Puzzle puzzle, const Options& options) {
  if (!options.by.empty() || puzzle.magic_sum || puzzle.cases)
    throw BadInput(
        tell("formula-with-sum", "{@formula} gives a polynomial for every sum, so it takes neither {@sum} nor {@by}"));
  const int n = puzzle.shape.size().rows;
  const bool known = puzzle.domain.floor() == 0 && puzzle.givens.empty() && options.up_to == UpTo::nothing;
  if (known && n > kLargestFormulaOrder)
    throw OutOfReach(tell("formula-order", "{@formula} is far out of reach above order {most}", kLargestFormulaOrder));
  if (!known || !is_semi_magic_at(puzzle, 2) || !is_semi_magic_at(puzzle, 3)) {
    throw BadInput(tell("no-formula",
                        "{@formula}: this count is not known to be a polynomial in the sum. That of `semimagic N "
                        "{@values=non-negative}` is, without givens or {@up_to}"));
  }
  std::vector<Case> cases;
  for (int sum = 0; sum <= analysis::last_sum_needed(n) + 1; ++sum)
    cases.push_back({.sum = Rational(sum), .label = formula_label(n, sum)});
  puzzle.set_cases(std::move(cases));
  return puzzle;
}

std::optional<analysis::Polynomial> formula_in(const engines::Table& table, const engines::Plans& plans) {
  // The labels of a count by a cell are the user's own symbols, which may look like anything.
  if (plans.empty() || plans[0].has("by") || plans[0].has("case-cell")) return std::nullopt;
  for (int n = 1; n <= kLargestFormulaOrder; ++n) {
    const int spare = analysis::last_sum_needed(n) + 1;
    if (std::ssize(table) != spare + 1 || table.back().first != formula_label(n, spare)) continue;
    std::vector<Integer> counts;
    for (const auto& [label, count] : table) counts.push_back(count);
    const analysis::Polynomial polynomial = analysis::birkhoff_polynomial(n, counts);
    if (analysis::value_at(polynomial, spare) != counts.back())
      throw RunFailed(tell("polynomial-misses",
                           "the polynomial misses the count for the sum {sum}, so some count is wrong", spare));
    return polynomial;
  }
  return std::nullopt;
}

model::Puzzle with_cases_by(model::Puzzle puzzle, const Options& options) {
  if (options.by.empty()) return puzzle;
  if (options.by != "sum") {
    puzzle.set_cases(every_value(puzzle, options));
    return puzzle;
  }
  std::vector<Case> cases = puzzle.cases ? *puzzle.cases : every_sum(puzzle);
  for (Case& each : cases) each.label = spell(each.sum.value_or(0), puzzle.domain.notation.decimals);
  puzzle.set_cases(std::move(cases));
  return puzzle;
}

engines::Table no_solution_by(const model::Puzzle& puzzle, const Options& options) {
  if (options.by != "sum") model::find_cell(puzzle, trim(options.by), {"by"});
  if (options.by != "sum" || !(puzzle.cases || puzzle.magic_sum)) return {};
  engines::Table table;
  const model::Puzzle by_sum = with_cases_by(puzzle, options);
  for (const Case& each : *by_sum.cases) table.emplace_back(each.label, 0);
  return table;
}

}  // namespace luoshu::verbs
