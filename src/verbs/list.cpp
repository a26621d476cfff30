// The ordered list is cut on a prefix of the cells. Each part is searched in whatever order is fastest,
// sorted, and delivered in turn. A part that outgrows its buffer or its time is cut one cell deeper.
#include "verbs/list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <numeric>

#include "analysis/equivalence.hpp"
#include "analysis/symmetry.hpp"
#include "plan/classes.hpp"
#include "plan/planner.hpp"
#include "reason/obstacle.hpp"
#include "verbs/outwards.hpp"

namespace luoshu::verbs {
namespace {

using engines::Path;

// Applies `--limit`.
class Outlet {
 public:
  Outlet(const Preparation& prepare, std::size_t cells, std::optional<std::uint64_t> limit)
      : prepare_(prepare), cells_(cells), left_(limit) {}

  // With a limit, how much of a batch is wanted is known only when its turn comes.
  Delivery prepare(std::span<const Value> batch) {
    if (batch.empty()) return [] { return true; };
    if (!left_) return prepare_(batch);
    return [=, this] {
      const std::uint64_t taken = std::min<std::uint64_t>(left_.value_or(0), batch.size() / cells_);
      left_ = left_.value_or(0) - taken;
      return prepare_(batch.first(taken * cells_))() && left_ > 0;
    };
  }

 private:
  const Preparation& prepare_;
  std::size_t cells_;
  std::optional<std::uint64_t> left_;
};

std::vector<Value> sorted(const std::vector<Value>& solutions, std::size_t cells) {
  std::vector<std::span<const Value>> each;
  for (std::size_t at = 0; at < solutions.size(); at += cells) each.emplace_back(&solutions[at], cells);
  std::ranges::sort(each, std::ranges::lexicographical_compare);
  std::vector<Value> result;
  result.reserve(solutions.size());
  for (const auto solution : each) result.insert(result.end(), solution.begin(), solution.end());
  return result;
}

class OrderedList {
 public:
  OrderedList(engines::OrderedTrees make_tree, std::vector<model::Permutation> group, std::size_t cells, Outlet& outlet,
              Session& session)
      : make_tree_(std::move(make_tree)), group_(std::move(group)), cells_(cells), outlet_(outlet), session_(session) {}

  // Cutting a cell at a time takes very long to reach the foot of a deep or wide tree. So such a tree is first searched
  // in list order as it stands, for as long as solutions keep coming. False if that ended the list.
  bool stream() {
    const auto tree = make_tree_(static_cast<int>(cells_));
    const std::uint64_t patience =
        (4 * cells_) + static_cast<std::uint64_t>(kSecondsPerPart / tree->seconds_per_node());
    Effort effort(patience);
    std::vector<Value> batch;
    bool wanted = true;
    std::size_t delivered = 0;
    tree->visit({}, effort, [&](std::span<const Value> solution) {
      effort.allow(patience);
      streamed_.assign(solution.begin(), solution.end());
      if (analysis::least_of_class(solution, group_)) batch.insert(batch.end(), solution.begin(), solution.end());
      if (batch.size() <= std::min(delivered, kLargestBuffer / 8)) return true;
      delivered += batch.size();
      poll_for_stop();
      wanted = outlet_.prepare(batch)();
      batch.clear();
      return wanted;
    });
    return wanted && outlet_.prepare(batch)() && effort.exhausted();
  }

  void run() {
    for (parts_.emplace_back(); !parts_.empty();) {
      search_front();
      for (; !parts_.empty() && parts_.front().delivery; parts_.pop_front()) {
        if (!parts_.front().delivery()) return;
        // Start small, so that the first solutions come at once.
        if (!parts_.front().solutions.empty()) buffer_ = std::min(2 * buffer_, kLargestBuffer);
        if (++delivered_ % 4 == 0) at_once_ = std::min<std::size_t>(at_once_ + 1, std::size_t{6} * session_.threads());
      }
    }
  }

 private:
  static constexpr std::size_t kLargestBuffer = 1 << 19;
  static constexpr double kSecondsPerPart = 0.2;

  struct Part {
    Path path;
    std::vector<Value> solutions;
    Delivery delivery;  // once it is searched
    Path choices;       // if it was too large
  };

  void search_front() {
    std::vector<std::list<Part>::iterator> chosen;
    // Parts that wait for their turn hold memory, so with many of them only the first is worked on.
    const bool crowded = std::ranges::count_if(parts_, [](const Part& part) { return !part.solutions.empty(); }) >
                         6 * static_cast<int>(session_.threads());
    for (auto part = parts_.begin(); part != parts_.end() && chosen.size() < (crowded ? 1 : at_once_); ++part) {
      if (part->delivery) continue;
      chosen.push_back(part);
      while (trees_.size() <= part->path.size() + 1) trees_.push_back(make_tree_(static_cast<int>(trees_.size())));
    }
    session_.run(tell("stage-listing", "listing"), chosen.size(), [&](std::uint64_t index, Effort& effort) {
      search(*chosen[index], effort);
      return Session::Fold{};
    });
    for (const auto part : chosen) {
      if (part->delivery) continue;
      for (const std::int64_t choice : part->choices) parts_.insert(part, {.path = part->path})->path.push_back(choice);
      parts_.erase(part);
    }
  }

  void search(Part& part, Effort& whole) const {
    const engines::Tree& tree = *trees_[part.path.size()];
    const auto collect = [&](std::size_t most_values, std::uint64_t most_nodes) {
      Effort effort(most_nodes);
      part.solutions.clear();
      tree.visit(part.path, effort, [&](std::span<const Value> solution) {
        if (analysis::least_of_class(solution, group_) && std::ranges::lexicographical_compare(streamed_, solution))
          part.solutions.insert(part.solutions.end(), solution.begin(), solution.end());
        return part.solutions.size() <= most_values;
      });
      whole.spend(effort.spent());
      return !effort.exhausted() && part.solutions.size() <= most_values;
    };
    if (!collect(std::max(buffer_, 2 * cells_),
                 static_cast<std::uint64_t>(kSecondsPerPart / tree.seconds_per_node()))) {
      part.solutions = {};
      if (trees_[part.path.size() + 1]->branch(part.path, part.choices)) return;
      collect(SIZE_MAX, UINT64_MAX);
    }
    part.solutions = sorted(part.solutions, cells_);
    part.delivery = outlet_.prepare(part.solutions);
  }

  engines::OrderedTrees make_tree_;
  std::vector<model::Permutation> group_;
  std::size_t cells_;
  Outlet& outlet_;
  Session& session_;
  std::vector<std::shared_ptr<const engines::Tree>> trees_;  // by the length of the path
  std::vector<Value> streamed_;                              // the last solution that `stream` dealt with
  std::list<Part> parts_;
  std::size_t buffer_ = 1 << 13;  // in values
  std::size_t at_once_ = 1;
  std::uint64_t delivered_ = 0;
};

void list_unordered(const engines::Lister& lister, Outlet& outlet, Session& session) {
  std::atomic<std::uint64_t> next = 0;
  std::atomic<bool> wanted = true;
  std::mutex turn;
  bool ended = false;  // also if a delivery has thrown
  session.begin_stage(tell("stage-listing", "listing"), lister.units());
  session.on_threads(lister.units(), [&](Effort& effort) {
    const engines::Visitor deliver = [&](std::span<const Value> batch) -> bool {
      const Delivery delivery = outlet.prepare(batch);
      const std::scoped_lock lock(turn);
      poll_for_stop();
      if (std::exchange(ended, true)) return wanted = false;
      ended = !delivery();
      return wanted = !ended;
    };
    for (std::uint64_t unit = 0; wanted && (unit = next++) < lister.units(); session.add_done()) {
      poll_for_stop();
      lister.list(unit, effort, deliver);
    }
    poll_for_stop();
  });
}

// An engine that lists in any order is worth it where it would also be the fastest to count.
const plan::Descriptor& engine_to_list(const analysis::Problem& problem, const Options& options) {
  const auto lists = [&](const plan::Descriptor* row) { return row->lister && plan::refusal(*row, problem).empty(); };
  if (options.unordered && options.engine == Engine::automatic &&
      std::ranges::any_of(plan::eligible(options.engine), lists)) {
    const auto& fastest =
        plan::descriptor_of(plan::propose(problem.puzzle, UpTo::nothing, options.engine, plan::kDay).engine());
    if (fastest.lister) return fastest;
  }
  const plan::Descriptor& engine = plan::searcher_for(problem, options.engine);
  if (const Diagnostic why = plan::refusal(engine, problem); !why.empty()) {
    throw OutOfReach(tell("too-large-to-list",
                          "{puzzle} is too large to list in order ({why}); try `solve` or `sample`",
                          problem.puzzle.title, why));
  }
  return engine;
}

}  // namespace

void list(const model::Puzzle& puzzle, const Options& options, Session& session, const Preparation& prepare,
          const model::Solution& known) {
  const analysis::SharedProblem problem = analysis::flatten(puzzle);
  const Engine engine = options.engine;
  Outlet outlet(prepare, puzzle.cells(), options.limit);
  analysis::require_group(puzzle, options.up_to);
  const UpTo up_to = analysis::as_it_applies(options.up_to, puzzle);
  if (plan::is_found_by_class(up_to)) {
    plan::require_classes(*problem, up_to, engine);
    if (options.limit == 0 || reason::find_obstacle(*problem)) return;
    const auto finder = plan::class_finder(problem, up_to, engine);
    plan::refuse_if_hopeless(finder->forecast(), session.threads(), options);
    std::vector<Value> all;
    for (const model::Solution& member : finder->find(session)) all.insert(all.end(), member.begin(), member.end());
    all = sorted(all, puzzle.cells());
    outlet.prepare(all)();
    return;
  }
  if (!plan::descriptor_of(engine).trees) plan::refuse_engine(engine, plan::Task::list);
  const bool oracle = plan::descriptor_of(engine).standing == plan::Descriptor::Standing::oracle;
  plan::require_suitable(engine, *problem);
  if (options.limit == 0 || (!oracle && reason::find_obstacle(*problem))) return;
  const plan::Descriptor& chosen = engine_to_list(*problem, options);

  // Inequalities prune the other members of a class if all values differ; otherwise they are sifted out.
  std::vector<analysis::CellPair> less;
  std::vector<model::Permutation> group;
  if (analysis::is_by_group(up_to)) {
    const analysis::SymmetryBreak symmetry = analysis::break_symmetry(puzzle, up_to);
    session.statistic("symmetries", symmetry.order.get_str());
    if (puzzle.domain.all_different() && !oracle) {
      less = symmetry.less;
    } else {
      group = analysis::symmetry_group(puzzle, up_to);
    }
  }
  session.statistic("engine", chosen.name);
  if (options.unordered && chosen.lister && group.empty())
    return list_unordered(*chosen.lister(problem, less), outlet, session);
  if (options.unordered && engine == Engine::automatic && is_vast(problem, chosen)) {
    const auto deliver = [&](std::span<const Value> batch) { return outlet.prepare(batch)(); };
    return list_outwards(puzzle, {up_to, std::move(less), std::move(group)}, chosen, known, session, deliver);
  }
  OrderedList ordered(chosen.trees(problem, less), std::move(group), puzzle.cells(), outlet, session);
  const bool deep_or_wide = problem->open_cells() > 100 || puzzle.domain.size() > 100'000;
  if (!deep_or_wide || ordered.stream()) ordered.run();
}

}  // namespace luoshu::verbs
