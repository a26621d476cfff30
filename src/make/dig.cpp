#include "make/dig.hpp"

#include <algorithm>
#include <cassert>

#include "verbs/solve.hpp"

namespace luoshu::making {

int Posed::clues() const { return static_cast<int>(std::count(given.begin(), given.end(), true)); }

model::Solution Posed::start() const {
  model::Solution cells = answer;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) cells[cell] = given[cell] ? cells[cell] : kBlank;
  return cells;
}

model::Cells Digger::open_cells() const {
  model::Cells open;
  for (model::Cell cell = 0; cell < problem_.cells(); ++cell) {
    if (!problem_.puzzle.givens.contains(cell)) open.push_back(cell);
  }
  return open;
}

std::optional<Difficulty> Digger::grade(const Posed& posed, Difficulty most) const {
  constexpr std::uint64_t kWorkPerProof = 10'000;  // with more, the cell stays given
  if (const auto reasoned = reasoner_.grade(posed.answer, posed.given, most); reasoned || most < Difficulty::hard)
    return reasoned;
  model::Puzzle puzzle = problem_.puzzle;
  for (model::Cell cell = 0; cell < puzzle.cells(); ++cell) {
    if (posed.given[cell]) puzzle.givens[cell] = posed.answer[cell];
  }
  const plan::Descriptor& prover = plan::searcher_for(problem_, Engine::automatic);
  if (!plan::refusal(prover, problem_).empty() && !plan::refusal(prover, analysis::Problem(puzzle)).empty())
    return std::nullopt;
  const verbs::Findings findings =
      verbs::find_solutions(puzzle, {.wanted = 2, .engine = prover.engine, .most_work = kWorkPerProof});
  return findings.no_others && findings.solutions.size() == 1 ? std::optional(Difficulty::hard) : std::nullopt;
}

Posed Digger::dig(model::Solution answer, Difficulty most, int fewest, Random& random) const {
  assert(std::ranges::count(answer, kBlank) == 0);
  Posed posed{std::move(answer), std::vector(problem_.cells(), true)};
  model::Cells order = open_cells();
  random.shuffle(order);
  for (int clues = problem_.cells(); const model::Cell cell : order) {
    if (clues <= fewest) break;
    poll_for_stop();
    posed.given[cell] = false;
    const auto needed = grade(posed, most);
    posed.given[cell] = !needed;
    posed.difficulty = needed.value_or(posed.difficulty);
    clues -= needed ? 1 : 0;
  }
  return posed;
}

}  // namespace luoshu::making
