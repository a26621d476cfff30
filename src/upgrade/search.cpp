#include "upgrade/search.hpp"

#include <numeric>

#include "analysis/symmetry.hpp"
#include "engines/search/layout.hpp"
#include "upgrade/trees.hpp"

namespace luoshu::engines::search::v1 {
namespace {

std::vector<Cells> pruning_groups(const Problem& problem) {
  std::vector<Cells> groups = problem.distinct;
  for (const analysis::Equation& equation : problem.equations) {
    Cells& cells = groups.emplace_back();
    for (const analysis::Term& term : equation.terms) cells.push_back(term.cell);
  }
  for (const analysis::Tally& tally : problem.tallies)
    groups.insert(groups.end(), tally.groups().begin(), tally.groups().end());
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

Cell fewest_values(const std::vector<int>& sizes) {
  Cell best = -1;
  for (Cell cell = 0; cell < std::ssize(sizes); ++cell) {
    if (sizes[cell] > 1 && (best < 0 || sizes[cell] < sizes[best])) best = cell;
  }
  return best;
}

class Release1 {
 public:
  Release1(const SharedProblem& whole, bool mirrored)
      : start_(without_relabellings(*transformed(whole, {mirrored}), {mirrored})),
        shared_(transformed(whole, start_.transforms)),
        problem_(*shared_) {
    if (problem_.domain().all_different() && schedules_) rules_.emplace(problem_.puzzle);
  }

  Layout best() {
    const bool unordered = problem_.less.empty() && problem_.tallies.empty();
    if (!problem_.contradiction.empty()) return start_;
    if (!schedules_ || (unordered && problem_.equations.empty() && !problem_.distinct.empty() && propagates_))
      return dynamic();
    const auto lattice = whole_solutions(problem_);
    if (!lattice) return start_;
    Layout best = scheduled(*lattice, 0);
    const auto consider = [&](Layout other) {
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
  [[nodiscard]] Layout broken_along(const Cells& base) const {
    const analysis::SymmetryBreak symmetry = rules_ ? rules_->break_along(base) : analysis::SymmetryBreak{};
    return {start_.transforms, symmetry.less, start_.scale * symmetry.order};
  }

  [[nodiscard]] Layout scheduled(const analysis::Lattice& lattice, int variant) const {
    const std::vector<Cells> groups = pruning_groups(problem_);
    Random random(variant);
    Schedule schedule =
        schedule_by(problem_, lattice, [&](const Cells& open, const std::vector<Direction>& directions) {
          return best_cell(open, directions, groups, problem_.cells(), variant != 0 ? &random : nullptr);
        });
    Layout layout = broken_along(fill_order(schedule));
    layout.order = free_cells(schedule);
    add_tests(schedule, problem_, layout.less, false);
    std::size_t pairs = 0;
    for (const Step& step : schedule) pairs += step.differ.size() + (8 * step.full_groups.size());
    const StockKind stock = best_stock(problem_, schedule);
    const double per_node = (stock == StockKind::mask ? 2e-8 : 6e-8 + (stock == StockKind::rank ? 0 : 4e-8)) +
                            (1e-8 * static_cast<double>(pairs) / static_cast<double>(schedule.size()));
    layout.tree = scheduled_tree(shared_, std::move(schedule), true);
    layout.seconds = engines::v1::surveyed_nodes(*layout.tree, variant == 0 ? 48 : 96) * per_node;
    return layout;
  }

  [[nodiscard]] Layout dynamic() const {
    Cells base(problem_.cells());
    std::iota(base.begin(), base.end(), 0);
    Layout layout = broken_along(base);
    std::size_t terms = 0;
    for (const analysis::Equation& equation : problem_.linear_system()) terms += equation.terms.size();
    const auto words = static_cast<int>((problem_.domain().size() + 63) / 64);
    layout.tree = dynamic_tree(shared_, layout.less, 0, fewest_values);
    layout.seconds = engines::v1::surveyed_nodes(*layout.tree, problem_.cells() > 200 ? 4 : 24) *
                     (1e-7 + (1e-8 * words * static_cast<double>(problem_.cells() + (2 * terms))));
    return layout;
  }

  Layout start_;
  SharedProblem shared_;
  const Problem& problem_;
  bool schedules_ = problem_.open_cells() <= 256 && problem_.cells() <= 4096;
  bool propagates_ = problem_.domain().size() <= 1024 && problem_.cells() <= 4096;
  std::optional<analysis::RuleGraph> rules_;
};

}  // namespace

std::optional<Plan> rederive(const SharedProblem& whole, std::string_view method) {
  if (method != "search/1" && method != "search-mirrored/1") return std::nullopt;
  const Layout layout = Release1(whole, method != "search/1").best();
  Plan plan = plan_of(layout);
  plan.method = "search/2";
  engines::v1::cut(plan, layout.tree ? *layout.tree : *empty_tree(), layout.seconds, layout.scale);
  return plan;
}

}  // namespace luoshu::engines::search::v1
