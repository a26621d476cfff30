#include <algorithm>
#include <cassert>
#include <numeric>

#include "analysis/isotopy.hpp"
#include "analysis/latin_form.hpp"
#include "make/make.hpp"
#include "make/random_latin.hpp"
#include "model/checker.hpp"
#include "reason/obstacle.hpp"
#include "verbs/solve.hpp"

namespace luoshu::making {
namespace {

using engines::Effort;
using model::Solution;

// Puzzles that are counted in this many seconds of one core are sampled exactly.
constexpr double kQuickCount = 6;
// The chain is so close to uniform that less waiting is worth it.
constexpr double kQuickCountForLatin = 0.5;

// Beyond this, even the forecast is slow.
constexpr int kMostOpenCells = 400;

using Take = std::function<bool(const Solution&)>;

std::unique_ptr<engines::Selector> best_selector(const analysis::SharedProblem& problem, Engine engine) {
  std::unique_ptr<engines::Selector> best;
  for (const plan::Descriptor* row : plan::eligible(engine)) {
    if (!row->selector || problem->open_cells() > kMostOpenCells || !plan::refusal(*row, *problem).empty()) continue;
    auto other = row->selector(problem);
    if (!best || other->forecast() < best->forecast()) best = std::move(other);
  }
  return best;
}

// Numbers the solutions by counting every unit, draws numbers, and fetches those solutions.
void sample_exactly(engines::Selector& selector, std::uint64_t wanted, std::uint64_t seed, exec::Session& session,
                    const Take& take) {
  std::vector<Integer> ends{0};
  session.run(tell("stage-counting", "counting"), selector.prepare(session).units,
              [&](std::uint64_t unit, Effort& effort) -> exec::Session::Fold {
                return [&ends, count = selector.count(unit, effort)[0]] { ends.emplace_back(ends.back() + count); };
              });
  if (ends.back() == 0) throw NoSolution(verbs::no_solution(verbs::search_found_none()));
  if (ends.back() > to_integer(UINT64_MAX))
    throw OutOfReach(tell("too-many-to-number", "there are too many solutions to number"));
  session.note(tell("uniform", "exactly uniform over all {count} solutions", ends.back().get_str()));
  Random random(seed);
  constexpr std::uint64_t kAtOnce = 1 << 15;
  for (; wanted > 0; wanted -= std::min(wanted, kAtOnce)) {
    std::map<std::uint64_t, std::vector<std::pair<std::uint64_t, std::size_t>>>
        by_unit;  // place in the unit, and in the output
    std::vector<Solution> drawn(std::min(wanted, kAtOnce));
    for (std::size_t i = 0; i < drawn.size(); ++i) {
      const Integer number = to_integer(random.below(low_word(ends.back())));
      const auto start = std::ranges::upper_bound(ends, number) - 1;
      by_unit[start - ends.begin()].emplace_back(low_word(number - *start), i);
    }
    std::vector<std::pair<std::uint64_t, std::vector<std::pair<std::uint64_t, std::size_t>>>> jobs(by_unit.begin(),
                                                                                                   by_unit.end());
    session.run(tell("stage-sampling", "sampling"), jobs.size(), [&](std::uint64_t job, Effort& effort) {
      auto& [unit, requests] = jobs[job];
      std::ranges::sort(requests);
      std::vector<std::uint64_t> places;
      for (const auto& request : requests) places.push_back(request.first);
      std::vector<Solution> picked = selector.select(unit, places, effort);
      for (std::size_t i = 0; i < requests.size(); ++i) drawn[requests[i].second] = std::move(picked.at(i));
      return exec::Session::Fold{};
    });
    if (!std::ranges::all_of(drawn, take)) return;
  }
}

Solution by_chain(const analysis::Problem& problem, const analysis::LatinForm& form, std::uint64_t seed,
                  Effort& effort) {
  Random random(seed);
  std::vector<int> square = random_latin_square(form.order, random, effort);
  if (!form.givens.empty()) {
    const auto fitted = analysis::relabelled_for({square.begin(), square.end()}, form);
    square.assign(fitted.begin(), fitted.end());
  }
  Solution solution;
  for (const int symbol : square) solution.push_back(problem.domain()[symbol]);
  return solution;
}

}  // namespace

Solution find_at_random(const model::Puzzle& puzzle, std::uint64_t seed, Engine engine) {
  verbs::Findings findings = verbs::find_solutions(puzzle, {.engine = engine, .seed = seed, .at_random = true});
  if (findings.solutions.empty() && findings.no_others) throw NoSolution(verbs::no_solution(findings.reason));
  if (findings.solutions.empty()) throw OutOfReach(tell("local-search-gave-up", "local search gave up"));
  return std::move(findings.solutions[0]);
}

Uniformity sample(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session,
                  const std::function<bool(const Grid&)>& take) {
  assert(puzzle.domain.finite());
  const std::uint64_t wanted = session.options.limit.value_or(1);
  const Engine engine = session.options.engine;
  const analysis::SharedProblem problem = analysis::flatten(puzzle);
  if (const auto reason = reason::find_obstacle(*problem)) throw NoSolution(verbs::no_solution(*reason));
  const Take checked = [&](const Solution& solution) {
    const Grid grid = puzzle.grid(solution);
    model::certify(puzzle, grid);
    return puzzle.treatments ? take(in_treatments(grid, puzzle)) : take(grid);
  };
  const auto form = analysis::latin_form(*problem);
  const bool chain = engine == Engine::automatic && form && form->square() && analysis::relabelling_share(*form) &&
                     (form->givens.empty() || form->order < 256);
  if (const auto selector = best_selector(problem, engine);
      selector && selector->forecast() <= (chain ? kQuickCountForLatin : kQuickCount)) {
    sample_exactly(*selector, wanted, seed, session, checked);
    return Uniformity::exact;
  }
  session.note(chain ? tell("uniform-in-the-limit", "uniform in the limit of Jacobson and Matthews' Markov chain")
                     : tell("not-uniform",
                            "found by randomised search, so not uniform: some solutions are likelier than others"));
  session.run(
      tell("stage-sampling", "sampling"), wanted, [&](std::uint64_t index, Effort& effort) -> exec::Session::Fold {
        const std::uint64_t own = combine(seed, index);
        return [&, solution = chain ? by_chain(*problem, *form, own, effort) : find_at_random(puzzle, own, engine)] {
          if (!checked(solution)) session.finish_early();
        };
      });
  return chain ? Uniformity::in_the_limit : Uniformity::none;
}

}  // namespace luoshu::making
