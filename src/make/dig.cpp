#include "make/dig.hpp"

#include <algorithm>

#include "model/family.hpp"
#include "model/magic_sum.hpp"
#include "verbs/solve.hpp"

namespace luoshu::making {

std::vector<model::Cells> removable_cells(const model::Puzzle& puzzle, bool symmetric) {
  const model::Cell last = puzzle.cells() - 1;
  const auto is_half_turn = [&](const model::Permutation& turn) {
    return std::ranges::is_sorted(turn, std::greater{});
  };
  if (symmetric && !puzzle.shape.rectangular() && std::ranges::none_of(puzzle.shape.symmetries(), is_half_turn))
    throw BadInput(tell("no-half-turn", "{@symmetric}: a half turn does not keep the shape of {puzzle}", puzzle.title));
  std::vector<model::Cells> all;
  for (model::Cell cell = 0; cell <= (symmetric ? last / 2 : last); ++cell) {
    if (puzzle.givens.contains(cell) || (symmetric && puzzle.givens.contains(last - cell))) continue;
    all.push_back(symmetric && 2 * cell != last ? model::Cells{cell, last - cell} : model::Cells{cell});
  }
  return all;
}

Digger::Digger(const model::Puzzle& its_puzzle, model::Solution answer)
    : puzzle(its_puzzle),
      posed{answer, answer, puzzle.clues},
      shown_(with_totals_shown(puzzle, {.cells = std::move(answer), .notation = puzzle.domain.notation})),
      structure_(shown_ ? *shown_ : puzzle),
      ladder_(reason::Ladder::over(structure_)) {}

void Digger::set_clues(model::Clues clues) { structure_.set_clues(posed.clues = std::move(clues)); }

// A grid file has no place for the sum that a sheet prints, so the givens must leave one solution without it too.
bool Digger::is_unique_without_totals(const model::Cells& goal) const {
  constexpr std::uint64_t kWorkPerProof = 10'000;  // with more, the cell stays given
  if (!shown_) return true;
  if (const reason::Structure bare(puzzle);
      reason::Ladder::over(bare)->rate(posed.start, posed.answer, Difficulty::hard, goal).solved)
    return true;
  const model::Puzzle given = puzzle.with_givens(posed.start);
  const analysis::Problem problem(given);
  const plan::Descriptor& prover = plan::searcher_for(problem, Engine::automatic);
  if (!plan::refusal(prover, problem).empty()) return false;
  const verbs::Findings findings =
      verbs::find_solutions(given, {.wanted = 2, .engine = prover.engine, .most_work = kWorkPerProof});
  return findings.no_others && findings.solutions.size() == 1;
}

bool Digger::grade(Difficulty most) {
  const reason::Rating rating = ladder_->rate(posed.start, posed.answer, most);
  if (rating.solved) posed.difficulty = rating.difficulty;
  return rating.solved && is_unique_without_totals({});
}

void Digger::dig(const Aim& aim, Random& random) {
  std::vector<model::Cells> order = removable_cells(puzzle, aim.symmetric);
  random.shuffle(order);
  int fewest = aim.givens.value_or(0);
  // With as few givens as possible, an easy Sudoku is long and dull. Newspapers leave 42 to 48 in a hundred.
  if (!aim.givens && aim.most == Difficulty::easy && puzzle.family->is_latin() && posed.clues.cages.empty() &&
      posed.clues.signs.empty())
    fewest = puzzle.cells() * (42 + random.below(7)) / 100;
  for (int givens = posed.givens(); const model::Cells& cells : order) {
    if (givens - std::ssize(cells) < fewest || posed.start[cells[0]] == kBlank) continue;
    poll_for_stop();
    for (const model::Cell cell : cells) posed.start[cell] = kBlank;
    // Once these cells are filled again, it has all that it was solved from before.
    if (ladder_->rate(posed.start, posed.answer, aim.most, cells).solved && is_unique_without_totals(cells)) {
      givens -= static_cast<int>(cells.size());
    } else {
      for (const model::Cell cell : cells) posed.start[cell] = posed.answer[cell];
    }
  }
}

}  // namespace luoshu::making
