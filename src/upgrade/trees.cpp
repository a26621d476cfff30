#include "upgrade/trees.hpp"

#include <algorithm>

namespace luoshu::upgrade {
namespace {

bool deepen(const Tree& tree, std::vector<Path>& units) {
  std::vector<Path> next;
  Path choices;
  bool deeper = false;
  for (const Path& path : units) {
    poll_for_stop();
    const bool inner = tree.branch(path, choices);
    if (inner && next.size() + choices.size() > (1 << 20)) return false;
    if (!inner) next.push_back(path);
    for (const std::int64_t choice : choices) next.push_back(extended(path, choice));
    deeper |= inner;
  }
  units = std::move(next);
  return deeper;
}

class TreeUnits final : public Counter {
 public:
  TreeUnits(std::shared_ptr<const Tree> tree, std::vector<Path> roots, Split split)
      : tree_(std::move(tree)), roots_(std::move(roots)), split_(std::move(split)) {}

  Split prepare(Stages& /*stages*/) override { return split_; }
  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    effort.spend();
    return {tree_->count(roots_[unit], effort)};
  }

 private:
  std::shared_ptr<const Tree> tree_;
  std::vector<Path> roots_;
  Split split_;
};

}  // namespace

double surveyed_nodes(const Tree& tree, std::size_t width) {
  Random random(width);
  double nodes = 0;
  std::vector<Path> sample{Path{}};
  double weight = 1;
  Path choices;
  std::vector<std::pair<std::size_t, std::int64_t>> children;
  while (!sample.empty() && nodes < 1e90) {
    children.clear();
    double level = 0;
    for (std::size_t parent = 0; parent < sample.size(); ++parent) {
      poll_for_stop();
      if (children.size() > 50'000) {
        level *= static_cast<double>(sample.size()) / static_cast<double>(parent);
        break;
      }
      if (!tree.branch(sample[parent], choices)) continue;
      for (const std::int64_t choice : choices) children.emplace_back(parent, choice);
      level += weight * static_cast<double>(choices.size());
    }
    nodes += level;

    const std::size_t kept = std::min(width, children.size());
    std::vector<Path> next;
    const std::size_t start = children.empty() ? 0 : random.below(children.size());
    for (std::size_t i = 0; i < kept; ++i) {
      const auto [parent, choice] = children[((i * children.size()) + start) / kept];
      next.push_back(extended(sample[parent], choice));
    }
    if (kept > 0) weight = level / static_cast<double>(kept);
    sample = std::move(next);
  }
  return nodes;
}

std::unique_ptr<Counter> cut(std::shared_ptr<const Tree> tree, double seconds, const Rational& scale) {
  std::vector<Path> units{Path{}};
  while (static_cast<double>(units.size()) < std::clamp<double>(seconds / 0.01, 64, 1 << 17) && deepen(*tree, units)) {
  }
  std::uint64_t digest = 0;
  for (const Path& path : units) {
    for (const std::int64_t choice : path) digest = combine(digest, choice);
  }
  Split split{units.size(), {.scales = {scale}}, digest};
  return std::make_unique<TreeUnits>(std::move(tree), std::move(units), std::move(split));
}

}  // namespace luoshu::upgrade
