#include "make/make.hpp"

#include <algorithm>

#include "make/designs.hpp"
#include "model/checker.hpp"
#include "model/constructions/constructions.hpp"
#include "verbs/solve.hpp"

namespace luoshu::making {

std::optional<Grid> construct(const model::Puzzle& puzzle) {
  std::optional<model::Square> square =
      puzzle.family->construct == nullptr ? std::nullopt : puzzle.family->construct(puzzle);
  if (!square) return std::nullopt;
  Grid grid = with_values(puzzle, std::move(*square));
  return model::check(puzzle, grid).passed() ? std::optional(std::move(grid)) : std::nullopt;
}

std::vector<Grid> make(const model::Puzzle& puzzle, exec::Session& session) {
  if (const Diagnostic why = known_impossible(puzzle); !why.empty())
    throw NoSolution(tell("none-exists", "none exists: {why}", why));
  require_all_values_used(puzzle);
  if (asks_for_design(session.options)) return make_design(puzzle, session.options);
  std::vector<Grid> grids;
  if (auto grid = construct(puzzle)) {
    grids.push_back(in_treatments(std::move(*grid), puzzle));
    return grids;
  }
  if (!puzzle.domain.finite()) {
    const verbs::Outcome outcome = verbs::solve(puzzle, session, true);
    if (!outcome.grid) throw NoSolution(outcome.reason);
    return {*outcome.grid};
  }
  constexpr std::uint64_t kShortSearch = 1'000'000;
  const verbs::Findings findings = verbs::find_solutions(
      puzzle, {.seed = session.options.seed.value_or(0), .most_work = kShortSearch, .threads = &session});
  if (findings.solutions.empty() && findings.no_others)
    throw NoSolution(tell("none-exists", "none exists: {why}", findings.reason));
  if (findings.solutions.empty())
    throw OutOfReach(
        tell("no-construction",
             "there is no method here for {puzzle}, and a short search found none; `solve` searches without limit",
             puzzle.title));
  grids.push_back(puzzle.grid(findings.solutions[0]));
  model::certify(puzzle, grids[0]);
  return grids;
}

}  // namespace luoshu::making
