#include "plan/terms.hpp"

#include "analysis/conjugacy.hpp"
#include "analysis/equivalence.hpp"
#include "base/words.hpp"

namespace luoshu::plan {
namespace {

using model::Cell;
using model::Cells;

// The cycles of a permutation, as each cell's least companion.
Cells cycles_of(const model::Permutation& symmetry) {
  Cells least(symmetry.size(), -1);
  for (Cell first = 0; first < std::ssize(symmetry); ++first) {
    for (Cell cell = first; least[cell] < 0; cell = symmetry[cell]) least[cell] = first;
  }
  return least;
}

// A larger group of rearrangements gets a term for each of its conjugacy classes.
constexpr int kMostListed = 2000;
constexpr int kMostCellsForClasses = 256;

std::vector<Term> terms_by_classes(const model::Puzzle& puzzle, Integer& symmetries) {
  const analysis::RuleGraph rules(puzzle, analysis::Rules::as_meant);
  symmetries = rules.order();
  std::vector<Term> terms;
  for (const auto& [member, share] : analysis::conjugacy_classes(rules, puzzle.cells()))
    terms.push_back({terms.empty() ? model::Permutation{} : member, share});
  return terms;
}

}  // namespace

model::Puzzle Term::of(const model::Puzzle& puzzle) const {
  model::Puzzle part = puzzle.in_case(only).with_givens(start);
  if (renames) part.kept_up_to_renaming = symmetry;
  return renames ? part : analysis::fixed_by(std::move(part), symmetry);
}

std::vector<Term> Term::value_by_value(const model::Puzzle& puzzle) const {
  std::vector<Term> terms;
  for (std::int64_t i = 0; i < puzzle.domain.size(); ++i)
    terms.push_back(
        {symmetry, weight, {only.sum, std::pair(by.value(), puzzle.domain[i]), puzzle.spell(puzzle.domain[i])}});
  return terms;
}

void Term::write(engines::Plan& plan) const {
  if (by) plan.set("by", *by);
  if (!symmetry.empty()) plan.set("fixed-by", symmetry);
  if (renames) plan.set("renames", 1);
  for (const Value value : start)
    plan.settings["start"] += (plan.has("start") ? "," : "") + (value == kBlank ? "." : std::to_string(value));
  if (weight != 1) plan.settings["weight"] = weight.get_str();
  if (only.sum) plan.settings["case-sum"] = only.sum->get_str();
  if (only.given) plan.set("case-cell", only.given->first);
  if (only.given) plan.set("case-value", only.given->second);
  if (!only.label.empty()) plan.settings["case-label"] = only.label;
}

Term Term::read(const engines::Plan& plan, const model::Puzzle& puzzle) {
  Term term;
  if (plan.has("fixed-by")) term.symmetry = plan.numbers("fixed-by", puzzle.cells() - 1);
  if (plan.has("fixed-by") && std::ssize(term.symmetry) != puzzle.cells()) plan.reject("fixed-by");
  term.renames = plan.has("renames");
  if (plan.has("start")) {
    for (const std::string_view word : split(plan.text("start"), ",")) {
      const Value value = term.start.emplace_back(parse_whole(word).value_or(kBlank));
      if (word != "." && !puzzle.domain.contains(value)) plan.reject("start");
    }
    if (std::ssize(term.start) != puzzle.cells()) plan.reject("start");
  }
  if (plan.has("weight")) term.weight = plan.fraction("weight");
  if (plan.has("case-sum")) {
    term.only.sum = parse_rational(plan.text("case-sum"));
    if (!term.only.sum) plan.reject("case-sum");
  }
  if (plan.has("case-cell")) {
    const Value value = parse_whole(plan.text("case-value")).value_or(kBlank);
    if (!puzzle.domain.contains(value)) plan.reject("case-value");
    term.only.given = {static_cast<Cell>(plan.number("case-cell", puzzle.cells() - 1)), value};
  }
  if (plan.has("case-label")) term.only.label = plan.text("case-label");
  return term;
}

std::vector<Term> terms_of(const model::Puzzle& puzzle, UpTo up_to, Integer& symmetries) {
  std::vector<Term> kinds(1);
  if (up_to == UpTo::rearrangement && !puzzle.domain.all_different() && puzzle.cells() <= kMostCellsForClasses &&
      analysis::break_symmetry(puzzle, up_to).order > kMostListed) {
    kinds = terms_by_classes(puzzle, symmetries);
  } else if (analysis::is_by_group(up_to)) {
    kinds = terms_by_group(puzzle, up_to, symmetries);
  }
  if (!puzzle.cases) return kinds;
  // Equivalent Latin squares may have different sums, and their class would be counted in each case.
  if (up_to != UpTo::nothing && !analysis::is_by_group(up_to))
    throw BadInput(tell("classes-by-sum", "isotopy and main classes are not counted by sum or over a range of sums"));
  std::vector<Term> terms;
  for (const model::Case& each : *puzzle.cases) {
    // A case for each value of a cell becomes one term, which the planner splits again if it must.
    if (each.given && each.given->second != puzzle.domain[0]) continue;
    for (const Term& kind : kinds) {
      terms.push_back(each.given ? Term{kind.symmetry, kind.weight, {each.sum}, each.given->first}
                                 : Term{kind.symmetry, kind.weight, each});
    }
  }
  return terms;
}

std::vector<Term> terms_by_group(const model::Puzzle& puzzle, UpTo up_to, Integer& symmetries,
                                 analysis::Rules reading) {
  if (puzzle.domain.all_different()) {
    symmetries = analysis::break_symmetry(puzzle, up_to, reading).order;
    return {{{}, ratio(1, symmetries)}};
  }
  const std::vector<model::Permutation> group = analysis::symmetry_group(puzzle, up_to, reading);
  symmetries = to_integer(group.size());
  std::vector<Term> terms;
  std::map<Cells, std::size_t> term_with;
  for (const model::Permutation& symmetry : group) {
    const auto [entry, is_new] = term_with.emplace(cycles_of(symmetry), terms.size());
    if (is_new) terms.push_back({terms.empty() ? model::Permutation{} : symmetry, 0});
    terms[entry->second].weight += ratio(1, symmetries);
  }
  return terms;
}

std::vector<Term> terms_with_renaming(const model::Puzzle& puzzle, Integer& symmetries) {
  std::vector<Term> terms = terms_by_classes(puzzle, symmetries);
  for (Term& term : terms) term.renames = !term.symmetry.empty();
  // The identity's term is the plain count, in which each solution has all the values.
  const Integer renamings = factorial(static_cast<int>(puzzle.domain.size()));
  terms[0].weight /= renamings;
  symmetries *= renamings;
  return terms;
}

std::vector<Term> terms_by_starts(const analysis::Problem& problem) {
  constexpr std::size_t kMostOnTheWay = 150;
  constexpr std::size_t kMostTerms = 32;
  const analysis::Equivalence equivalence(problem, false);
  std::vector<analysis::Start> starts{{problem.puzzle.start()}};
  for (const Cells& group : problem.distinct) {
    auto longer = equivalence.extended(starts, group, kMostOnTheWay);
    if (!longer || longer->size() > kMostTerms) break;
    starts = std::move(*longer);
  }
  std::vector<Term> terms;
  terms.reserve(starts.size());
  for (const auto& [cells, ways] : starts) terms.push_back({.weight = ways, .start = cells});
  return terms;
}

}  // namespace luoshu::plan
