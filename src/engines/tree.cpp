#include "engines/tree.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <numbers>

namespace luoshu::engines {
namespace {

// A survey stops here: nothing will ever count such a tree, and its depth would make the survey slow.
constexpr double kHopelessNodes = 1e90;

// With very many values, fewer nodes of a level are opened.
constexpr std::size_t kMostChildren = 50'000;

// Follows a sample of nodes down a tree, level by level.
class Surveyor {
 public:
  // Where `width` nodes have fewer children than that, it opens more of their level, up to `widest`.
  Surveyor(const Tree& tree, std::size_t width, std::size_t widest)
      : tree_(tree), width_(width), widest_(widest), random_(width) {}

  // It stops early at so many nodes in the tree, or after so many seconds of work.
  Survey run(double enough_nodes, double seconds) {
    Survey result;
    for (Level level = open({Path{}}, 1); true;) {
      result.nodes += level.nodes;
      result.solutions += level.solutions;
      if (level.children.empty() || result.nodes >= enough_nodes || spent_ >= seconds) break;
      level = below(level);
    }
    result.seconds = result.nodes * tree_.seconds_per_node();
    return result;
  }

 private:
  struct Level {
    std::vector<Path> parents;
    std::vector<std::pair<std::size_t, std::int64_t>> children;  // each as its parent and its choice
    double nodes = 0;                                            // how many the children stand for
    double solutions = 0;
  };

  // Each of the parents stands for `weight` nodes.
  Level open(std::vector<Path> parents, double weight) {
    Level level{std::move(parents)};
    Path choices;
    for (std::size_t parent = 0; parent < level.parents.size(); ++parent) {
      spent_ += cost::kSurveyedNode + (static_cast<double>(level.parents[parent].size()) * tree_.seconds_per_node());
      poll_for_stop();
      if (level.children.size() > kMostChildren) {
        level.nodes *= static_cast<double>(level.parents.size()) / static_cast<double>(parent);
        break;
      }
      if (!tree_.branch(level.parents[parent], choices)) level.solutions += weight;
      for (const std::int64_t choice : choices) level.children.emplace_back(parent, choice);
      level.nodes += weight * static_cast<double>(choices.size());
    }
    return level;
  }

  Level below(const Level& level) {
    const std::size_t size = level.children.size();
    // Evenly spaced picks from a random start vary less than independent ones.
    const std::size_t start = random_.below(size);
    for (std::size_t kept = std::min(width_, size);; kept = std::min({8 * kept, size, widest_})) {
      std::vector<Path> sample;
      for (std::size_t i = 0; i < kept; ++i) {
        const auto [parent, choice] = level.children[((std::uint64_t{i} * size) + start) / kept];
        sample.push_back(extended(level.parents[parent], choice));
      }
      Level next = open(std::move(sample), level.nodes / static_cast<double>(kept));
      if (next.children.size() >= width_ || next.solutions > 0 || kept == std::min(size, widest_)) return next;
    }
  }

  const Tree& tree_;
  std::size_t width_;
  std::size_t widest_;
  Random random_;
  double spent_ = 0;  // by the tree's own prices, not the clock
};

// It starts again each time. Budgets grow geometrically, so that wastes a bounded share.
class TreeFinder final : public Finder {
 public:
  explicit TreeFinder(std::shared_ptr<const Tree> tree) : tree_(std::move(tree)) {}

  bool advance(Effort& effort, const Visitor& visit) override {
    const double nodes = static_cast<double>(effort.left()) * cost::kFinderStep / tree_->seconds_per_node();
    Effort slice(static_cast<std::uint64_t>(std::min(nodes, 1e18)));
    bool wanted = true;
    tree_->visit({}, slice, [&](std::span<const Value> solution) { return wanted = visit(solution); });
    return wanted && !slice.exhausted();
  }

 private:
  std::shared_ptr<const Tree> tree_;
};

}  // namespace

Integer Tree::count(const Path& path, Effort& effort) const {
  std::uint64_t solutions = 0;  // one at a time, so this would take centuries to overflow
  visit(path, effort, [&](std::span<const Value>) { return ++solutions != 0; });
  return to_integer(solutions);
}

double Tree::probe(Random& random) const {
  double logarithm = 0;
  Path path;
  for (Path choices; branch(path, choices); path.push_back(random.pick(choices))) {
    poll_for_stop();
    if (choices.empty()) return -HUGE_VAL;
    logarithm += std::log(static_cast<double>(choices.size()));
  }
  return logarithm;
}

Survey survey(const Tree& tree, std::size_t width) {
  assert(width > 0);
  return Surveyor(tree, width, width).run(kHopelessNodes, HUGE_VAL);
}

double patient_forecast(const Tree& tree, double seconds) {
  constexpr double kBranchesPerSecond = 3e5;
  constexpr double kEnoughToRefuse = 1e11;  // seconds
  const auto branches = static_cast<std::size_t>(seconds * kBranchesPerSecond);
  return Surveyor(tree, 1 + (branches / 500), 1 + (branches / 10))
      .run(kEnoughToRefuse / tree.seconds_per_node(), seconds)
      .seconds;
}

std::unique_ptr<Finder> tree_finder(std::shared_ptr<const Tree> tree) {
  return std::make_unique<TreeFinder>(std::move(tree));
}

std::uint64_t luby(std::uint64_t index) {
  assert(index >= 1);
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

double log_of_mean(int draws, const std::function<double()>& draw_logarithm) {
  std::vector<double> logarithms(draws);
  for (double& drawn : logarithms) {
    poll_for_stop();
    drawn = draw_logarithm();
  }
  const double largest = std::ranges::max(logarithms);
  if (std::isinf(largest)) return largest;
  double sum = 0;
  for (const double drawn : logarithms) sum += std::exp(drawn - largest);
  return largest + std::log(sum / draws);
}

double logarithm(const Rational& positive) {
  const auto of = [](const Integer& number) {
    long exponent = 0;
    const double fraction = mpz_get_d_2exp(&exponent, number.get_mpz_t());
    return std::log(fraction) + (static_cast<double>(exponent) * std::numbers::ln2);
  };
  return of(positive.get_num()) - of(positive.get_den());
}

}  // namespace luoshu::engines
