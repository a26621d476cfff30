// Steps, grades and hints, which all come from the one ladder of techniques.
#include <algorithm>

#include "api/access.hpp"
#include "model/blanks.hpp"
#include "model/givens.hpp"
#include "reason/ladder.hpp"
#include "verbs/solve.hpp"

namespace luoshu {
namespace {

// A puzzle made ready for the ladder, with one of its solutions.
struct Reasoned {
  Reasoned(const model::Puzzle& puzzle, const Grid& answer, exec::Session& session)
      : bounded(with_values_listed(puzzle, session)),
        structure(bounded, answer.notation),
        ladder(reason::Ladder::over(structure)),
        start(puzzle.cells(), kBlank) {
    for (const auto& [cell, value] : puzzle.givens) start[cell] = answer.cells[cell];
  }

  // Pencil marks need a list of values, which sums of positive numbers may give.
  static model::Puzzle with_values_listed(const model::Puzzle& puzzle, exec::Session& session) {
    constexpr int kMostCellsExplained = 10'000;
    if (puzzle.cells() > kMostCellsExplained)
      throw OutOfReach(
          tell("too-large-to-reason", "steps, grades and hints take at most {most} cells", kMostCellsExplained));
    if (!puzzle.domain.floor()) return puzzle;
    const reason::Unbounded found = verbs::solve_unbounded(puzzle, session);
    return found.kind == reason::Unbounded::Kind::finite ? found.finite_puzzle(puzzle) : puzzle;
  }

  model::Puzzle bounded;
  reason::Structure structure;
  std::unique_ptr<reason::Ladder> ladder;
  model::Solution start;
};

std::vector<Step> as_steps(std::vector<reason::Deduction> deductions, const Notation& notation) {
  std::vector<Step> steps;
  for (reason::Deduction& each : deductions) {
    Step& step = steps.emplace_back(Step{std::string(name(each.technique)), each.cell,
                                         each.cell >= 0 ? notation.spell(each.value) : "", std::move(each.group),
                                         std::move(each.text)});
    for (const auto& [cell, value] : each.removed) step.removed.emplace_back(cell, notation.spell(value));
    step.then = as_steps(std::move(each.then), notation);
  }
  return steps;
}

// Whatever the options say of objectives or equivalence, reasoning concerns plain solutions.
verbs::Outcome plain_solution(model::Puzzle puzzle, const Options& options, bool unique) {
  puzzle.objective.reset();
  exec::Session own({.engine = options.engine, .threads = 1, .unique = unique}, exec::Session::Nesting::within);
  return verbs::solve(puzzle, own, false);
}

// Nothing if the entries leave no solution, as when one of them is no value at all.
std::optional<std::pair<model::Puzzle, Grid>> solved_with(model::Puzzle puzzle, const Grid& entries,
                                                          std::span<const model::Cell> cells, const Options& options) {
  Grid some = entries;
  some.cells.assign(entries.cells.size(), kBlank);
  for (const model::Cell cell : cells) some.cells[cell] = entries.cells[cell];
  try {
    add_givens(puzzle, some);
  } catch (const BadInput&) {
    return std::nullopt;
  }
  verbs::Outcome outcome = plain_solution(puzzle, options, false);
  return outcome.grid ? std::optional(std::pair(std::move(puzzle), std::move(*outcome.grid))) : std::nullopt;
}

}  // namespace

std::vector<Step> steps_to(const Grid& answer, const model::Puzzle& puzzle, exec::Session& session, bool only_next) {
  const Reasoned reasoned(puzzle, answer, session);
  const auto is_unique = [&] { return plain_solution(puzzle, {}, true).grid.has_value(); };
  return as_steps(reasoned.ladder->steps(reasoned.start, answer.cells, is_unique, only_next), answer.notation);
}

Grade grade_of(const Grid& answer, const model::Puzzle& puzzle, exec::Session& session) {
  const Reasoned reasoned(puzzle, answer, session);
  // Suppositions within suppositions solve any puzzle, so there is no need to find them.
  const reason::Rating rating = reasoned.ladder->rate(reasoned.start, answer.cells, Difficulty::hard);
  return {rating.solved ? rating.difficulty : Difficulty::expert,
          std::string(name(rating.solved ? rating.hardest : reason::Technique::suppose))};
}

std::vector<std::string> lines_of(const std::vector<Step>& steps, const Wording& wording) {
  std::vector<std::string> lines;
  for (const Step& step : steps) {
    lines.push_back(words(step.text.diagnostic, wording));
    for (const std::string& line : lines_of(step.then, wording)) lines.push_back("  " + line);
  }
  return lines;
}

Grade grade(const Puzzle& puzzle, const Options& options) {
  return in_session(options, [&](exec::Session& session) -> Grade {
    const verbs::Outcome outcome = plain_solution(to_search(puzzle, options), options, true);
    if (!outcome.grid) return {.several = outcome.several, .reason = outcome.reason};
    return grade_of(*outcome.grid, Access::model(puzzle), session);
  });
}

Hint hint(const Puzzle& puzzle, const Grid& entries, const Options& options) {
  return in_session(options, [&](exec::Session& session) -> Hint {
    const model::Puzzle posed = to_search(puzzle, options);
    require_same_size(posed, entries);
    const Grid bound = model::bind(entries, &posed.domain);
    model::Cells filled;
    for (model::Cell cell = 0; cell < posed.cells(); ++cell) {
      if (bound.cells[cell] != kBlank) filled.push_back(cell);
    }
    if (const auto solved = solved_with(posed, bound, filled, options))
      return {.steps = steps_to(solved->second, solved->first, session, true)};
    if (const verbs::Outcome alone = plain_solution(posed, options, false); !alone.grid) throw NoSolution(alone.reason);
    const model::Cell wrong = *std::ranges::partition_point(filled, [&](const model::Cell& last) {
      return solved_with(posed, bound, std::span<const model::Cell>(filled.data(), &last + 1), options).has_value();
    });
    return {wrong, tell("wrong-entry", "{cell} cannot be {value}", posed.shape.name(wrong),
                        bound.notation.spell(bound.cells[wrong]))};
  });
}

}  // namespace luoshu
