#include "upgrade/search.hpp"

#include <numeric>

#include "analysis/symmetry.hpp"
#include "engines/plain/plain.hpp"
#include "engines/search/layout.hpp"
#include "engines/search/network.hpp"
#include "upgrade/trees.hpp"

namespace luoshu::upgrade {
namespace {

using namespace engines::search;

std::vector<Cells> pruning_groups(const Problem& problem) {
  std::vector<Cells> groups = problem.distinct;
  for (const analysis::Equation& equation : problem.equations) {
    Cells& cells = groups.emplace_back();
    for (const analysis::Term& term : equation.terms) cells.push_back(term.cell);
  }
  for (const analysis::SharedConstraint& rule : problem.constraints)
    groups.insert(groups.end(), rule->groups.begin(), rule->groups.end());
  for (const auto [low, high] : problem.less) groups.push_back({low, high});
  return groups;
}

Cell best_cell(const Cells& open, const std::vector<Direction>& directions, const std::vector<Cells>& groups, int cells,
               Random* random) {
  std::vector<double> nearness(cells, -1);
  for (const Cell cell : open) nearness[cell] = 0;
  for (const Cells& group : groups) {
    const auto left = static_cast<double>(std::ranges::count_if(group, [&](Cell cell) { return nearness[cell] >= 0; }));
    for (const Cell cell : group) nearness[cell] += nearness[cell] >= 0 ? 1 / (left * left * left) : 0;
  }
  Cell best = open[0];
  double best_score = -1;
  for (std::size_t i = 0; i < open.size(); ++i) {
    double together = 0;
    double near = 0;
    for (std::size_t j = 0; j < open.size(); ++j) {
      if (directions[i].first * directions[j].second != directions[i].second * directions[j].first) continue;
      together += 1;
      near += nearness[open[j]];
    }
    const double score = together + (near * (random != nullptr ? 0.3 + random->fraction() : 1));
    if (score > best_score) std::tie(best, best_score) = std::pair(open[i], score);
  }
  return best;
}

// Branches on the first cell with the fewest values. Below a unit the order does not matter, so the live tree counts.
template <int Words>
class FewestValuesFirst final : public CellTree {
 public:
  FewestValuesFirst(const SharedProblem& problem, const std::vector<analysis::CellPair>& less)
      : network_(problem, less), live_(dynamic_tree(problem, less, 0)), root_(problem->cells()) {
    possible_ = Propagator<Words>(network_).start(root_.data());
  }

  bool branch(const Path& path, Path& choices) const override {
    choices.clear();
    std::vector<Bits<Words>> values = root_;
    Propagator<Words> propagator(network_);
    const auto place = [&](std::int64_t choice) {
      return propagator.restrict(values.data(), static_cast<Cell>(choice / kMostDynamicValues),
                                 Bits<Words>::only(static_cast<int>(choice % kMostDynamicValues)));
    };
    if (!possible_ || !std::ranges::all_of(path, place)) return true;
    const auto fewest = std::ranges::min_element(
        values, {}, [](const auto& left) { return left.size() > 1 ? left.size() : INT32_MAX; });
    if (fewest->size() <= 1) return false;
    fewest->each([&](int value) { choices.push_back(((fewest - values.begin()) * kMostDynamicValues) + value); });
    return true;
  }

  void visit(const Path& path, Effort& effort, const Visitor& visitor) const override {
    live_->visit(path, effort, visitor);
  }
  [[nodiscard]] double seconds_per_node() const override { return live_->seconds_per_node(); }
  [[nodiscard]] Placement placement(std::size_t depth, std::int64_t choice) const override {
    return live_->placement(depth, choice);
  }
  [[nodiscard]] std::optional<std::int64_t> choice(std::size_t depth, Placement placement) const override {
    return live_->choice(depth, placement);
  }

 private:
  Network network_;
  std::shared_ptr<const CellTree> live_;
  std::vector<Bits<Words>> root_;
  bool possible_ = false;
};

class Release1 {
 public:
  Release1(const SharedProblem& whole, bool mirrored)
      : start_(without_relabellings(*transformed(whole, {mirrored}), {mirrored})),
        shared_(transformed(whole, start_.transforms)),
        problem_(*shared_) {
    if (problem_.domain().all_different() && schedules_) rules_.emplace(problem_.puzzle);
  }

  search::Layout best() {
    const bool unordered = problem_.less.empty() && problem_.constraints.empty();
    if (!problem_.contradiction.empty()) return start_;
    if (!schedules_ || (unordered && problem_.equations.empty() && !problem_.distinct.empty() && propagates_))
      return dynamic();
    const auto lattice = whole_solutions(problem_);
    if (!lattice) return start_;
    search::Layout best = scheduled(*lattice, 0);
    const auto consider = [&](search::Layout other) {
      if (other.seconds < 0.9 * best.seconds) best = std::move(other);
    };
    if (best.seconds > 2e-3 && propagates_ && !(unordered && problem_.distinct.empty() && problem_.equal.empty()))
      consider(dynamic());
    const double price = 2e-4 * problem_.cells();
    for (int variant = 1;
         variant <= 60 && problem_.domain().size() <= 1024 && best.seconds < 1e9 && variant * price < best.seconds;
         ++variant)
      consider(scheduled(*lattice, variant));
    return best;
  }

 private:
  [[nodiscard]] search::Layout broken_along(const Cells& base) const {
    const analysis::SymmetryBreak symmetry = rules_ ? rules_->break_along(base) : analysis::SymmetryBreak{};
    return {start_.transforms, symmetry.less, start_.scale * symmetry.order};
  }

  [[nodiscard]] search::Layout scheduled(const analysis::Lattice& lattice, int variant) const {
    const std::vector<Cells> groups = pruning_groups(problem_);
    Random random(variant);
    Schedule schedule =
        schedule_by(problem_, lattice, [&](const Cells& open, const std::vector<Direction>& directions) {
          return best_cell(open, directions, groups, problem_.cells(), variant != 0 ? &random : nullptr);
        });
    search::Layout layout = broken_along(fill_order(schedule));
    layout.order = free_cells(schedule);
    add_tests(schedule, problem_, layout.less, false);
    std::size_t pairs = 0;
    for (const Step& step : schedule) pairs += step.differ.size() + (8 * step.full_groups.size());
    const StockKind stock = best_stock(problem_, schedule);
    const double per_node = (stock == StockKind::mask ? 2e-8 : 6e-8 + (stock == StockKind::rank ? 0 : 4e-8)) +
                            (1e-8 * static_cast<double>(pairs) / static_cast<double>(schedule.size()));
    layout.tree = scheduled_tree(shared_, std::move(schedule), true);
    layout.seconds = surveyed_nodes(*layout.tree, variant == 0 ? 48 : 96) * per_node;
    return layout;
  }

  [[nodiscard]] search::Layout dynamic() const {
    Cells base(problem_.cells());
    std::iota(base.begin(), base.end(), 0);
    search::Layout layout = broken_along(base);
    std::size_t terms = 0;
    for (const analysis::Equation& equation : problem_.linear_system()) terms += equation.terms.size();
    const auto words = static_cast<int>((problem_.domain().size() + 63) / 64);
    layout.tree = std::make_shared<FewestValuesFirst<kMostDynamicValues / 64>>(shared_, layout.less);
    layout.seconds = surveyed_nodes(*layout.tree, problem_.cells() > 200 ? 4 : 24) *
                     (1e-7 + (1e-8 * words * static_cast<double>(problem_.cells() + (2 * terms))));
    return layout;
  }

  search::Layout start_;
  SharedProblem shared_;
  const Problem& problem_;
  bool schedules_ = problem_.open_cells() <= 256 && problem_.cells() <= 4096;
  bool propagates_ = problem_.domain().size() <= 1024 && problem_.cells() <= 4096;
  std::optional<analysis::RuleGraph> rules_;
};

}  // namespace

std::unique_ptr<Counter> open_search(const model::Puzzle& puzzle, std::string_view method) {
  if (method == "plain/1") {
    const auto tree = plain::tree(analysis::flatten(puzzle));
    return cut(tree, surveyed_nodes(*tree, 48) * (2e-8 + (3e-9 * static_cast<double>(puzzle.domain.size()))), 1);
  }
  if (method != "search/1" && method != "search-mirrored/1") return nullptr;
  const search::Layout layout = Release1(analysis::flatten(puzzle), method != "search/1").best();
  return cut(layout.tree ? layout.tree : empty_tree(), layout.seconds, layout.scale);
}

}  // namespace luoshu::upgrade
