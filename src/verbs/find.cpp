#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <numeric>

#include "analysis/latin_form.hpp"
#include "analysis/symmetry.hpp"
#include "model/objective.hpp"
#include "plan/catalogue.hpp"
#include "reason/obstacle.hpp"
#include "verbs/find.hpp"

namespace luoshu::verbs {
namespace {

using namespace engines;

struct Runner {
  const Descriptor* engine;
  Solver solver;
};

std::vector<Runner> runners_for(const SharedProblem& problem, const Query& query) {
  const PortfolioSettings portfolio{
      .seed = query.seed,
      .at_random = query.at_random,
      .alone = query.engine != Engine::automatic,
      .small =
          problem->open_cells() <= std::max(problem->only(analysis::kLatinLike) ? 100 : 64, problem->cells() / 16)};
  std::vector<Runner> runners;
  for (const Descriptor* engine : plan::eligible(query.engine)) {
    if (portfolio.alone && !engine->finders) plan::refuse_engine(query.engine, plan::Task::find);
    if (portfolio.alone && !engine->complete && query.wanted > 1)
      plan::refuse_engine(query.engine, plan::Task::prove_unique);
    if (!engine->finders) continue;
    const Diagnostic refusal = plan::refusal(*engine, *problem);
    const Offer<Solvers> offer = refusal.empty() ? engine->finders(problem, portfolio) : refusal;
    if (portfolio.alone && !offer.taken) plan::refuse_engine(query.engine, plan::Task::take, offer.refusal);
    if (!offer.taken) continue;
    for (Solver& solver : *offer.taken) runners.push_back({engine, std::move(solver)});
    // Setting up the others would take longer than this one does.
    if (engine->outruns_search) break;
  }
  if (runners.empty())
    throw OutOfReach(tell("no-engine-takes", "no engine takes {puzzle} at this size", problem->puzzle.title));
  std::ranges::stable_sort(runners, {}, [](const Runner& runner) { return runner.solver.turn; });
  return runners;
}

// Where one solution will do, a proof that there is none need not go through all the images of each dead end.
void spare_images(Problem& problem, const Query& query) {
  constexpr int kMostCellsAnalysed = 100;
  const auto [rows, columns] = problem.puzzle.shape.size();
  if (query.most_cost && problem.puzzle.objective->symmetric() && problem.domain().all_different() &&
      problem.cells() <= kMostCellsAnalysed) {
    Cells base(problem.cells());
    std::iota(base.begin(), base.end(), 0);
    std::ranges::copy(analysis::RuleGraph(problem.puzzle).break_along(base).less, std::back_inserter(problem.less));
    problem.features.add(Feature::increasing);
  }
  const bool more_rules =
      std::ssize(problem.distinct) > rows + columns || problem.features.has(Feature::distinct_pairs);
  if (!more_rules || !analysis::names_are_free(problem)) return;
  Solution first_row(columns);
  for (int i = 0; i < columns; ++i) first_row[i] = problem.domain()[i];
  if (query.seed != 0) Random(query.seed).shuffle(first_row);
  for (int i = 0; i < columns; ++i) problem.puzzle.givens[i] = first_row[i];
}

class Race {
 public:
  Race(std::vector<Runner> runners, const Query& query) : runners_(std::move(runners)), query_(query) {}

  Findings run(std::uint64_t most_work) {
    constexpr double kGrowth = 1.4;
    double done = 0;
    for (double slice = 1e4; done < static_cast<double>(most_work) && !over(); slice *= kGrowth) {
      if (query_.threads != nullptr && done > 0) {
        query_.threads->run(tell("stage-searching", "searching"), runners_.size(),
                            [&](std::uint64_t index, Effort&) -> Session::Fold {
                              return [this, take_in = turn(runners_[index], slice)] {
                                take_in();
                                if (over()) query_.threads->finish_early();
                              };
                            });
      } else {
        for (auto runner = runners_.begin(); runner != runners_.end() && !over(); ++runner) turn(*runner, slice)();
      }
      done += slice;
    }
    return std::move(findings_);
  }

 private:
  [[nodiscard]] bool over() const { return findings_.no_others || findings_.solutions.size() >= query_.wanted; }

  static void add_new(std::vector<Solution>& solutions, std::span<const Value> solution) {
    const auto same = [&](const Solution& other) { return std::ranges::equal(other, solution); };
    if (std::ranges::none_of(solutions, same)) solutions.emplace_back(solution.begin(), solution.end());
  }

  // A turn sees nothing that the others find, so it goes the same way side by side or in sequence.
  std::function<void()> turn(Runner& runner, double slice) {
    Effort effort(static_cast<std::uint64_t>(std::min(slice * runner.solver.share, 1e18)));
    std::vector<Solution> found;
    const bool complete = runner.solver.finder->advance(effort, [&](std::span<const Value> solution) {
      add_new(found, solution);
      return found.size() < query_.wanted;
    });
    return [this, complete, engine = runner.engine->engine, solutions = std::move(found)] {
      for (const Solution& solution : solutions) add_new(findings_.solutions, solution);
      findings_.no_others = complete;
      findings_.engine = engine;
    };
  }

  std::vector<Runner> runners_;
  const Query& query_;
  Findings findings_;
};

}  // namespace

Findings find_solutions(const model::Puzzle& puzzle, const Query& query) {
  assert(puzzle.domain.finite() && query.wanted > 0);
  const auto problem = std::make_shared<Problem>(puzzle);
  auto reason = reason::find_obstacle(*problem);
  if (query.most_cost) problem->limit_cost(*query.most_cost);
  if (query.wanted == 1 && !query.at_random) spare_images(*problem, query);
  // An engine that was named must suit the puzzle even so.
  std::vector<Runner> runners =
      reason && query.engine == Engine::automatic ? std::vector<Runner>{} : runners_for(problem, query);
  if (reason)
    return {.no_others = true, .reason = std::move(*reason), .engine = plan::descriptor_of(Engine::automatic).engine};
  // Local search alone would never end if there is no solution.
  const bool only_local = std::ranges::all_of(runners, [](const Runner& runner) { return !runner.engine->complete; });
  const std::uint64_t patience =
      only_local ? 1'000'000 + (std::uint64_t{2000} * puzzle.cells() * puzzle.cells()) : UINT64_MAX;
  Findings findings = Race(std::move(runners), query).run(std::min(query.most_work, patience));
  if (findings.solutions.empty() && findings.no_others) findings.reason = search_found_none();
  return findings;
}

}  // namespace luoshu::verbs
