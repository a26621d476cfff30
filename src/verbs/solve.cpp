#include "verbs/solve.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/symmetry.hpp"
#include "base/words.hpp"
#include "model/checker.hpp"
#include "plan/planner.hpp"
#include "reason/obstacle.hpp"
#include "verbs/list.hpp"

namespace luoshu::verbs {
namespace {

using Kind = reason::Unbounded::Kind;

// The first one or two solutions in list order.
Findings first_listed(const model::Puzzle& puzzle, Session& session, bool alone) {
  Options options{.up_to = session.options.up_to,
                  .engine = session.options.engine,
                  .threads = 1,
                  .limit = session.options.unique ? 2 : 1};
  std::optional<Session> own;
  if (!alone) own.emplace(options, Session::Nesting::within);
  Findings findings{.engine = plan::descriptor_of(options.engine).engine};
  list(puzzle, options, own ? *own : session, [&](std::span<const Value> batch) -> Delivery {
    return [&, batch] {
      for (auto rest = batch; !rest.empty(); rest = rest.subspan(puzzle.cells()))
        findings.solutions.emplace_back(rest.begin(), rest.begin() + puzzle.cells());
      return true;
    };
  });
  findings.no_others = findings.solutions.size() < options.limit;
  if (findings.solutions.empty())
    findings.reason = reason::find_obstacle(analysis::Problem(puzzle)).value_or(search_found_none());
  return findings;
}

Outcome solve_finite(const model::Puzzle& puzzle, Session& session, bool alone) {
  const Options& options = session.options;
  const Findings findings = options.least || (options.unique && options.up_to != UpTo::nothing)
                                ? first_listed(puzzle, session, alone)
                                : find_solutions(puzzle, {.wanted = options.unique ? 2U : 1U,
                                                          .engine = options.engine,
                                                          .seed = options.seed.value_or(0),
                                                          .threads = alone ? &session : nullptr});
  Outcome outcome{.engine = findings.engine};
  for (const model::Solution& solution : findings.solutions) model::certify(puzzle, puzzle.grid(solution));
  if (findings.solutions.size() > 1) {
    const auto [one, other] = std::ranges::mismatch(findings.solutions[0], findings.solutions[1]);
    const auto cell = static_cast<model::Cell>(one - findings.solutions[0].begin());
    outcome.several = true;
    outcome.reason = tell("not-unique", "not unique: {cell} can be {value} or {other_value}", puzzle.shape.name(cell),
                          puzzle.spell(*one), puzzle.spell(*other));
  } else if (!findings.no_others && (options.unique || findings.solutions.empty())) {
    throw OutOfReach(tell("uniqueness-undecided",
                          "local search gave up, and it cannot show that there is no other solution or none"));
  } else if (findings.solutions.empty()) {
    outcome.reason = no_solution(findings.reason);
  } else {
    outcome.grid = puzzle.grid(findings.solutions[0]);
  }
  return outcome;
}

// Takes the sums one by one, unless the greatest plainly bounds every value.
reason::Unbounded solve_over_range(const model::Puzzle& puzzle, Session& session) {
  if (const auto cap = reason::evident_cap(analysis::Problem(puzzle.in_case(puzzle.cases->back()))))
    return {.kind = Kind::finite, .largest = *cap};
  reason::Unbounded whole{.reason = tell("no-sum-has-one", "no sum of the range has one")};
  for (const model::Case& each : *puzzle.cases) {
    reason::Unbounded found = solve_unbounded(puzzle.in_case(each), session);
    if (found.kind == Kind::infinite) return found;
    if (found.kind == Kind::none) continue;
    whole.kind = Kind::finite;
    whole.largest =
        std::max(whole.largest, found.kind == Kind::one ? std::ranges::max(found.example->cells) : found.largest);
    if (!puzzle.domain.floor()) whole.all.push_back(found.example.value());
  }
  return whole;
}

}  // namespace

reason::Unbounded solve_unbounded(const model::Puzzle& puzzle, Session& session) {
  const Engine engine = session.options.engine;
  if (plan::descriptor_of(engine).standing != plan::Descriptor::Standing::general && engine != Engine::roots)
    plan::refuse_engine(engine, plan::Task::take, tell("needs-finite-values", "it needs a finite list of values"));
  if (puzzle.cases) return solve_over_range(puzzle, session);
  reason::Unbounded found = reason::solve_unbounded(analysis::Problem(puzzle));
  if (found.kind != Kind::infinite || found.example) return found;
  Value largest = puzzle.cells();
  for (const auto& [cell, value] : puzzle.givens) largest = std::max(largest, value);
  for (int doublings = 0; doublings < 6 && largest <= kLargestValue / 2; ++doublings) {
    largest *= 2;
    const Findings findings = find_solutions(reason::capped(puzzle, largest), {.most_work = 500'000});
    if (findings.solutions.empty()) continue;
    found.example = puzzle.grid(findings.solutions[0]);
    return found;
  }
  throw OutOfReach(
      tell("undecided", "undecided: there are infinitely many solutions or none, and a search found none"));
}

Diagnostic describe(const reason::Unbounded& found) {
  if (found.kind == Kind::one) return tell("one-solution", "the sums leave exactly one solution");
  if (found.kind == Kind::finite)
    return tell("finitely-many", "there are finitely many solutions, with no value above {largest}", found.largest);
  return tell("infinitely-many", "there are infinitely many solutions: a family of {parameters#parameter}",
              found.parameters);
}

Outcome solve(const model::Puzzle& puzzle, Session& session, bool alone) {
  analysis::require_group(puzzle, session.options.up_to);
  if (puzzle.objective) return optimise(puzzle, session, alone);
  if (puzzle.domain.finite()) return solve_finite(puzzle, session, alone);
  const Options& options = session.options;
  const reason::Unbounded found = solve_unbounded(puzzle, session);
  if (found.kind == Kind::none) return {.reason = no_solution(found.reason)};
  if (found.kind == Kind::infinite && options.unique)
    return {.several = true, .reason = tell("family-not-unique", "not unique: {found}", describe(found))};
  if (found.kind == Kind::infinite && options.least)
    throw OutOfReach(tell("infinite-has-no-least",
                          "{found}, which cannot be put in order; list finitely many {@values}", describe(found)));
  Outcome outcome{.grid = found.example};
  if (found.kind == Kind::finite && (!found.example || options.unique || options.least))
    outcome = solve_finite(found.finite_puzzle(puzzle), session, alone);
  if (!outcome.grid) return outcome;
  model::certify(puzzle, *outcome.grid);
  outcome.remark =
      found.kind == Kind::finite && options.unique ? tell("unique", "there is exactly one solution") : describe(found);
  return outcome;
}

}  // namespace luoshu::verbs
