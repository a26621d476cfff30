// With many solutions but few values left at the end, the work to find one is the widest level of the
// tree over the number of solutions. So the best order for counting is also the best for finding, and
// any part of the tree is as good as another, except the first, whose values are all small.
#include "engines/search/schedule.hpp"

namespace luoshu::engines::search {
namespace {

constexpr std::uint64_t kNodesPerDive = 20'000;
constexpr std::uint64_t kMostOrdersTried = 200;
constexpr std::int64_t kMostValuesToDive = 100'000;

class DivingFinder final : public Finder {
 public:
  DivingFinder(SharedProblem problem, analysis::Lattice lattice, std::uint64_t seed)
      : problem_(std::move(problem)), lattice_(std::move(lattice)), random_(seed) {}

  bool advance(Effort& effort, const Visitor& visit) override {
    if (!tree_) tree_ = tree_for(0);
    const bool dives = problem_->domain().size() <= kMostValuesToDive;
    if (!dives) return tree_finder(tree_)->advance(effort, visit);
    if (std::exchange(begun_, true)) improve_order(effort);
    bool wanted = true;
    const Visitor pass_on = [&](std::span<const Value> solution) { return wanted = visit(solution); };
    // A tree that can be searched whole within this turn needs no luck.
    const auto nodes_left = static_cast<double>(effort.left()) * cost::kFinderStep / tree_->seconds_per_node();
    if (nodes_ > 0 && nodes_ < nodes_left) return tree_finder(tree_)->advance(effort, visit);
    while (wanted && !effort.exhausted()) {
      Effort dive(kNodesPerDive * luby(++dives_));
      // Search ever larger subtrees around a random dead end.
      for (Path path = random_path(); wanted && !dive.exhausted(); path.pop_back()) {
        tree_->visit(path, dive, pass_on);
        if (path.empty() && wanted && !dive.exhausted()) return true;
        if (path.empty()) break;
      }
      effort.spend(1 + static_cast<std::uint64_t>(static_cast<double>(dive.spent()) * tree_->seconds_per_node() * 1e6));
    }
    return false;
  }

 private:
  [[nodiscard]] std::shared_ptr<const Tree> tree_for(std::uint64_t variant) const {
    Schedule schedule = order_cells(*problem_, lattice_, {.variant = variant});
    add_tests(schedule, *problem_, {}, false);
    return scheduled_tree(problem_, std::move(schedule), true);
  }

  // With a quarter of this turn's work.
  void improve_order(Effort& effort) {
    const std::uint64_t price = std::uint64_t{50} * (problem_->open_cells() + 1);
    if (nodes_ == 0) nodes_ = survey(*tree_).nodes;
    for (std::uint64_t tries = effort.left() / 4 / price;
         tries > 0 && variants_ < kMostOrdersTried && effort.spend(price); --tries) {
      auto other = tree_for(++variants_);
      if (const double nodes = survey(*other).nodes; nodes < nodes_)
        std::tie(tree_, nodes_) = std::pair(std::move(other), nodes);
    }
  }

  Path random_path() {
    Path path;
    for (Path choices; tree_->branch(path, choices) && !choices.empty();) path.push_back(random_.pick(choices));
    return path;
  }

  SharedProblem problem_;
  analysis::Lattice lattice_;
  Random random_;
  std::shared_ptr<const Tree> tree_;
  double nodes_ = 0;  // in the whole tree, once estimated
  bool begun_ = false;
  std::uint64_t variants_ = 0;
  std::uint64_t dives_ = 0;
};

}  // namespace

std::unique_ptr<Finder> diving_finder(SharedProblem problem, analysis::Lattice lattice, std::uint64_t seed) {
  return std::make_unique<DivingFinder>(std::move(problem), std::move(lattice), seed);
}

}  // namespace luoshu::engines::search
