// Chooses how to search for a count. It may be tuned freely: journals hold what it chose.
#include <numeric>

#include "analysis/symmetry.hpp"
#include "engines/search/few_blanks.hpp"
#include "engines/search/layout.hpp"
#include "engines/search/search.hpp"
#include "engines/tree_units.hpp"

namespace luoshu::engines::search {
namespace {

// A schedule is compared with the dynamic search only if it would take longer than this.
constexpr double kNegligibleSeconds = 2e-3;
constexpr int kDeepTree = 36;  // open cells

class Chooser {
 public:
  Chooser(const SharedProblem& whole, Settings settings) : settings_(settings) {
    start_.transforms.mirrored = settings.mirrored;
    if (settings.symmetry) start_ = without_relabellings(*transformed(whole, start_.transforms), start_.transforms);
    problem_ = transformed(whole, start_.transforms);
    condensed_ = condensed_if_large(*problem_);
    start_.transforms.condensed = condensed_ != nullptr;
    if (condensed_) problem_ = condensed_->problem;
    if (!condensed_ && settings.symmetry && problem_->domain().all_different() && fits_schedule(*problem_))
      rules_.emplace(problem_->puzzle);
  }

  [[nodiscard]] const SharedCondensed& condensed() const { return condensed_; }

  Layout best() {
    if (!problem_->contradiction.empty()) return start_;
    if (!suits_schedule(*problem_)) return dynamic();
    const auto lattice = settings_.forced_cells ? whole_solutions(*problem_) : without_elimination();
    if (!lattice) return start_;
    Layout best = scheduled(*lattice, settings_.variant);
    if (!settings_.forced_cells || !settings_.bit_masks || !settings_.symmetry || settings_.variant != 0 ||
        settings_.products_first)
      return best;
    const auto consider = [&](Layout other) {
      if (other.seconds < 0.9 * best.seconds) best = std::move(other);
    };
    // In a deep tree with few solutions, a sample of the schedule dies early and misses nearly all of it. Propagation
    // has no such depths, so there it wins whenever it is quick.
    const bool is_deep = problem_->open_cells() > kDeepTree;
    if ((is_deep || best.seconds > kNegligibleSeconds) && fits_dynamic(*problem_) &&
        !problem_->only(analysis::kSumsAlone)) {
      Layout propagating = dynamic();
      if (is_deep && propagating.seconds < 10 * kNegligibleSeconds) return propagating;
      consider(std::move(propagating));
    }
    // Looking for a better order may take a few percent of the time that the count will.
    constexpr std::uint64_t kMostVariants = 60;
    constexpr double kNotWorthTuning = 1e9;
    const double price = cost::kOrderingACell * problem_->cells();
    for (std::uint64_t variant = 1;
         variant <= kMostVariants && problem_->domain().size() <= kMostDynamicValues &&
         best.seconds < kNotWorthTuning && static_cast<double>(variant) * price < best.seconds;
         ++variant) {
      consider(scheduled(*lattice, variant));
    }
    return best;
  }

 private:
  [[nodiscard]] std::optional<analysis::Lattice> without_elimination() const {
    Problem unruled = *problem_;
    unruled.equations.clear();
    unruled.equal.clear();
    return analysis::eliminate(unruled);
  }

  [[nodiscard]] Layout broken_along(const Cells& base) const {
    Layout layout = start_;
    if (!rules_) return layout;
    analysis::SymmetryBreak symmetry = rules_->break_along(base);
    layout.less = std::move(symmetry.less);
    layout.scale *= symmetry.order;
    return layout;
  }

  [[nodiscard]] Layout scheduled(const analysis::Lattice& lattice, std::uint64_t variant) const {
    Schedule schedule = order_cells(*problem_, lattice,
                                    {settings_.fill_order ? 0 : problem_->cells(), variant, settings_.products_first});
    Layout layout = broken_along(fill_order(schedule));
    layout.order = free_cells(schedule);
    add_tests(schedule, *problem_, layout.less, !settings_.forced_cells);
    layout.tree = scheduled_tree(problem_, std::move(schedule), settings_.bit_masks);
    layout.seconds = survey(*layout.tree, variant == 0 ? 48 : 96).seconds;
    return layout;
  }

  [[nodiscard]] Layout dynamic() const {
    Cells base(problem_->cells());
    std::iota(base.begin(), base.end(), 0);
    Layout layout = broken_along(base);
    layout.tree = dynamic_tree(problem_, layout.less, 0);
    layout.seconds = survey(*layout.tree, problem_->cells() > 200 ? 4 : 24).seconds;
    return layout;
  }

  Settings settings_;
  Layout start_;
  SharedProblem problem_;
  SharedCondensed condensed_;
  std::optional<analysis::RuleGraph> rules_;
};

}  // namespace

Choice choose(const SharedProblem& problem, Settings settings) {
  const Layout layout = Chooser(problem, settings).best();
  return {layout.seconds,
          [=](std::size_t terms) {
            Plan plan = plan_of(layout);
            if (layout.tree)
              set_units(plan, *layout.tree, cut_into_units(*layout.tree, layout.seconds, terms), layout.scale);
            return plan;
          },
          [=](double seconds) { return layout.tree ? patient_forecast(*layout.tree, seconds) : 0; }};
}

std::unique_ptr<Selector> counter(const SharedProblem& problem, Settings settings) {
  Chooser chooser(problem, settings);
  const Layout layout = chooser.best();
  return tree_selector(expanding(layout.tree ? layout.tree : empty_tree(), chooser.condensed()), layout.seconds,
                       layout.scale);
}

std::unique_ptr<Estimator> estimator(const SharedProblem& problem) {
  const Layout layout =
      Chooser(problem, {.products_first = problem->features.has(Feature::products) && problem->domain().contains(0)})
          .best();
  return tree_estimator(layout.tree ? layout.tree : empty_tree(), *problem, layout.scale == 0 ? 1 : layout.scale);
}

}  // namespace luoshu::engines::search
