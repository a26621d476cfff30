// Branch and bound over the finders: each is asked for a solution within a cost. One that is found lowers the best, and
// a complete search that finds none raises the bound, until the two meet. Two shortcuts take turns with that: asking
// for the best magic sum that arithmetic allows, and looking at every solution where there are few.
#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "analysis/possible_sums.hpp"
#include "model/checker.hpp"
#include "model/objective.hpp"
#include "reason/obstacle.hpp"
#include "verbs/solve.hpp"

namespace luoshu::verbs {
namespace {

using model::Objective;

class Optimiser {
 public:
  Optimiser(const model::Puzzle& puzzle, Session& session, bool alone)
      : puzzle_(puzzle), objective_(*puzzle.objective), session_(session), alone_(alone) {}

  Outcome run() {
    if (!puzzle_.domain.finite()) return over_infinitely_many();
    floor_ = objective_.floor(puzzle_);
    // One cell's value is soon settled by halving. A cost with many terms is not, so a short look at all comes first.
    if (objective_.magic_sum) take_shortcut(puzzle_, floor_, kFirstWork);
    if (!objective_.magic_sum && !objective_.is_a_value()) take_shortcut(puzzle_, floor_, kFirstWork / 20);
    if (!best_) {
      const Findings first = find(puzzle_, std::nullopt, UINT64_MAX);
      if (first.solutions.empty()) return {.reason = no_solution(first.reason), .engine = first.engine};
    }
    close_gap(puzzle_, floor_);
    return outcome();
  }

 private:
  static constexpr std::uint64_t kFirstWork = 100'000;  // about a tenth of a second

  // It may raise the floor, and may improve on the best solution.
  void take_shortcut(const model::Puzzle& finite, Wide& floor, std::uint64_t work) {
    if (objective_.magic_sum) {
      ask_for_each_sum(finite, floor, 4 * work);
    } else if (!objective_.symmetric() && session_.options.engine == Engine::automatic &&
               sees_every_solution(finite, 4 * work) && best_) {
      floor = cost_;
    }
  }

  // From the floor on. It ends at the first sum that has a solution, which is then the best, or that it cannot settle.
  void ask_for_each_sum(const model::Puzzle& finite, Wide& floor, std::uint64_t work) {
    constexpr int kSumsInATurn = 8;
    const auto sums = analysis::PossibleSums::of(finite);
    if (!sums || !objective_.is_first_row(finite)) return;
    const int sign = objective_.maximise ? -1 : 1;
    for (int asked = 0; asked < kSumsInATurn; ++asked) {
      const std::optional<Wide> sum = objective_.maximise ? sums->at_most(-floor) : sums->at_least(floor);
      if (!sum) return;
      floor = *sum * sign;
      if (best_ && floor >= cost_) return;
      if (const auto fixed = sums->with_sum(*sum)) {
        const Findings findings = find(*fixed, std::nullopt, work);
        if (!findings.solutions.empty() || !findings.no_others) return;
      }
      ++floor;
    }
  }

  // If it does so within that work, it takes the best of them.
  bool sees_every_solution(const model::Puzzle& finite, std::uint64_t work) {
    constexpr int kMostOpenCells = 100;
    const analysis::SharedProblem problem = analysis::flatten(finite);
    const plan::Descriptor& engine = plan::searcher_for(*problem, Engine::automatic);
    if (problem->open_cells() > kMostOpenCells || !plan::refusal(engine, *problem).empty() ||
        reason::find_obstacle(*problem))
      return false;
    const auto tree = engine.trees(problem, {})(0);
    Effort effort(static_cast<std::uint64_t>(
        std::min(static_cast<double>(work) * engines::cost::kFinderStep / tree->seconds_per_node(), 1e18)));
    model::Solution cheapest;
    Wide least = 0;
    tree->visit({}, effort, [&](std::span<const Value> solution) {
      // A tie goes to the first in list order, so that the answer does not depend on the order of the search.
      const Wide cost = objective_.cost(solution);
      if (cheapest.empty() || cost < least ||
          (cost == least && std::ranges::lexicographical_compare(solution, cheapest))) {
        cheapest.assign(solution.begin(), solution.end());
        least = cost;
      }
      return effort.spend(solution.size() / 4);
    });
    if (effort.exhausted()) return false;
    if (!cheapest.empty()) take(finite.grid(cheapest));
    engine_ = engine.engine;
    return true;
  }
  Findings find(const model::Puzzle& finite, std::optional<Wide> most_cost, std::uint64_t work) {
    Findings findings = find_solutions(finite, {.engine = session_.options.engine,
                                                .seed = combine(session_.options.seed.value_or(0), attempts_++),
                                                .most_work = work,
                                                .threads = alone_ ? &session_ : nullptr,
                                                .most_cost = most_cost});
    if (!findings.solutions.empty()) take(finite.grid(findings.solutions[0]));
    if (!findings.solutions.empty() && cost_ > most_cost.value_or(cost_))
      throw RunFailed(tell("bound-missed", "the grid that was found misses its bound, which is a bug"));
    engine_ = findings.engine;
    return findings;
  }

  void take(Grid grid) {
    model::certify(puzzle_, grid);
    cost_ = objective_.cost(grid.cells);
    best_ = std::move(grid);
  }

  // Costs near the best possible are the hardest to settle. So it halves the gap while that is quick, then tries a
  // shortcut, then nearer to each end, and only then allows more work.
  void close_gap(const model::Puzzle& finite, Wide& floor) {
    const auto settles = [&](Wide cost, std::uint64_t work) {
      const Findings findings = find(finite, cost, work);
      if (findings.solutions.empty() && findings.no_others) floor = cost + 1;
      return findings.no_others || !findings.solutions.empty();
    };
    try {
      std::uint64_t shortcut_work = 0;  // with which one was last tried
      for (std::uint64_t work = kFirstWork; floor < cost_;) {
        const Wide gap = cost_ - floor;
        if (settles(floor + ((gap - 1) / 2), work)) continue;
        if (std::exchange(shortcut_work, work) != work) take_shortcut(finite, floor, work);
        if (cost_ - floor != gap) continue;
        const bool improved = gap > 8 && settles(cost_ - 1 - (gap / 8), work);
        if (improved || (gap > 1 && settles(cost_ - 1, 2 * work))) continue;
        if (gap > 4) settles(floor + (gap / 8), work / 2);
        work = std::min<std::uint64_t>(3 * work, UINT64_MAX / 16);
      }
    } catch (const Stopped&) {
      if (!session_.timed_out()) throw;
    }
  }

  [[nodiscard]] Outcome outcome() const {
    const std::string value = objective_.spell(to_integer(cost_));
    Outcome outcome{.grid = best_, .engine = engine_, .value = value};
    if (floor_ >= cost_) {
      outcome.remark = objective_.maximise
                           ? tell("greatest", "the greatest {objective} is {value}", objective_.name, value)
                           : tell("least", "the least {objective} is {value}", objective_.name, value);
    } else {
      const std::string bound = objective_.spell(to_integer(floor_));
      outcome.bound =
          objective_.maximise ? tell("at-most", "at most {bound}", bound) : tell("at-least", "at least {bound}", bound);
    }
    return outcome;
  }

  [[nodiscard]] Outcome unbounded() const {
    return {.reason =
                objective_.maximise
                    ? tell("no-greatest", "unbounded: the {objective} can be as large as you like", objective_.name)
                    : tell("no-least", "unbounded: the {objective} can be as small as you like", objective_.name)};
  }

  Outcome within(const model::Puzzle& finite) {
    if (!best_) return Optimiser(finite, session_, alone_).run();
    floor_ = std::max(floor_, objective_.floor(finite));
    close_gap(finite, floor_);
    return outcome();
  }

  Outcome over_infinitely_many() {
    using Kind = reason::Unbounded::Kind;
    const reason::Unbounded found = solve_unbounded(puzzle_, session_);
    if (found.kind == Kind::none) return {.reason = no_solution(found.reason)};
    if (found.kind == Kind::finite) return within(found.finite_puzzle(puzzle_));
    if (puzzle_.cases)
      throw BadInput(tell("objective-over-range",
                          "to make the {objective} best over a range of sums, list finitely many {@values}",
                          objective_.name));
    const Grid& example = found.example.value();
    const bool linear = objective_.kind == Objective::Kind::linear;
    const bool has_floor = puzzle_.domain.floor().has_value();
    if (found.kind == Kind::infinite && !linear && objective_.maximise && goes_far(example)) return unbounded();
    const analysis::Problem problem(puzzle_);
    std::vector<Rational> weights(puzzle_.cells());
    for (model::Cell cell = 0; linear && cell < puzzle_.cells(); ++cell)
      weights[cell] = to_integer(objective_.part(cell, 1));
    const reason::Relaxation relaxed = reason::relax(problem, weights, example);
    if (!relaxed.least) return unbounded();
    if (found.kind == Kind::one || (linear && !has_floor)) return only_value(example);
    if (!has_floor || (!linear && objective_.maximise))
      throw BadInput(tell("objective-needs-values", "to make the {objective} best, list finitely many {@values}",
                          objective_.name));
    take(example);
    floor_ = to_wide(rounded_up(*relaxed.least));
    const std::optional<Rational> cap = linear ? relaxed.largest : cap_within_cost();
    if (cap && *cap <= to_integer(kLargestValue))
      return within(reason::capped(puzzle_, static_cast<Value>(to_wide(rounded_down(*cap)))));
    // Without a cap, only reaching the linear program's bound proves anything.
    Value largest = std::ranges::max(example.cells);
    for (int doublings = 0; doublings < 4 && floor_ < cost_ && largest < kLargestValue / 2; ++doublings, largest *= 2) {
      Wide within_cap = floor_;
      close_gap(reason::capped(puzzle_, largest), within_cap);
    }
    return outcome();
  }

  // Whether a cell that counts can be as large as one likes, or for a distance, as small.
  [[nodiscard]] bool goes_far(const Grid& example) const {
    std::vector<Rational> weights(puzzle_.cells());
    const analysis::Problem problem(puzzle_);
    for (model::Cell cell = 0; cell < puzzle_.cells(); weights[cell++] = 0) {
      weights[cell] = -1;
      if (objective_.numbers[cell] != kBlank && !reason::relax(problem, weights, example).least) return true;
    }
    return false;
  }

  // For the least distance or largest value, with whole values that are not negative.
  [[nodiscard]] std::optional<Rational> cap_within_cost() const {
    if (objective_.kind == Objective::Kind::largest) return Rational(to_integer(cost_));
    if (std::ranges::count(objective_.numbers, kBlank) > 0) return std::nullopt;
    return ratio(cost_ + std::ranges::max(objective_.numbers), objective_.targets_denominator);
  }

  // The example may have a denominator of its own.
  Outcome only_value(const Grid& example) {
    model::certify(puzzle_, example);
    if (example.notation.denominator != 1 && objective_.kind == Objective::Kind::distance)
      throw BadInput(tell("distance-needs-values", "to make the distance best, list finitely many {@values}"));
    const Rational rescale = ratio(puzzle_.domain.notation.denominator, example.notation.denominator);
    const std::string value = objective_.spell(rescale * to_integer(objective_.cost(example.cells)));
    return {.grid = example,
            .remark = tell("objective-is-forced", "the {objective} can only be {value}", objective_.name, value),
            .value = value};
  }

  const model::Puzzle& puzzle_;
  const Objective& objective_;
  Session& session_;
  bool alone_;
  std::uint64_t attempts_ = 0;
  std::optional<Grid> best_;
  Wide cost_ = 0;
  Wide floor_ = 0;  // no solution costs less
  Engine engine_ = plan::descriptor_of(Engine::automatic).engine;
};

}  // namespace

Outcome optimise(const model::Puzzle& puzzle, Session& session, bool alone) {
  assert(puzzle.objective);
  const Options& options = session.options;
  if (options.least || options.unique)
    throw BadInput(tell("objective-with-order", "{@minimise} and {@maximise} go with neither {@least} nor {@unique}"));
  if (!plan::descriptor_of(options.engine).complete) plan::refuse_engine(options.engine, plan::Task::prove_best);
  return Optimiser(puzzle, session, alone).run();
}

}  // namespace luoshu::verbs
