#include "engines/tree_units.hpp"

#include <algorithm>
#include <cassert>

#include "base/words.hpp"

namespace luoshu::engines {
namespace {

constexpr double kSecondsPerUnit = 0.01;
constexpr double kFewestUnits = 64;
constexpr double kMostUnitsWanted = 1 << 17;
constexpr std::size_t kMostUnits = 1 << 20;

// The next level, or nothing if it is no better as units.
std::vector<Path> level_below(const Tree& tree, const std::vector<Path>& level) {
  std::vector<Path> next;
  Path choices;
  bool deeper = false;
  for (const Path& path : level) {
    poll_for_stop();
    if (!tree.branch(path, choices)) {
      next.push_back(path);
      continue;
    }
    if (next.size() + choices.size() > kMostUnits) return {};
    for (const std::int64_t choice : choices) next.push_back(extended(path, choice));
    deeper = true;
  }
  if (!deeper) next.clear();
  return next;
}

class PlannedUnits final : public Counter {
 public:
  PlannedUnits(const Plan& plan, const Problem& problem, std::shared_ptr<const CellTree> tree)
      : tree_(std::move(tree)) {
    Path path;
    for (const std::string_view node : split(plan.text("units"), ",")) {
      const auto words = split(node, " =");
      const std::int64_t shared = words.size() % 2 == 1 ? parse_whole(words[0]).value_or(-1) : -1;
      if (shared < 0 || shared > std::ssize(path)) plan.reject("units");
      path.resize(shared);
      for (std::size_t i = 1; i < words.size(); i += 2) {
        const std::int64_t cell = parse_whole(words[i]).value_or(-1);
        const Value value = parse_whole(words[i + 1]).value_or(kBlank);
        const bool known = cell >= 0 && cell < problem.cells() && problem.domain().contains(value);
        const auto choice = known ? tree_->choice(path.size(), {static_cast<Cell>(cell), value}) : std::nullopt;
        if (!choice) plan.reject("units");
        path.push_back(*choice);
      }
      roots_.push_back(path);
    }
    split_ = scaled_split(roots_.size(), plan.fraction("scale"));
  }

  Split prepare(Stages& /*stages*/) override { return split_; }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    effort.spend();
    return {tree_->count(roots_[unit], effort)};
  }

 private:
  std::shared_ptr<const CellTree> tree_;
  std::vector<Path> roots_;
  Split split_;
};

class TreeSelector final : public Selector {
 public:
  TreeSelector(std::shared_ptr<const Tree> tree, double seconds, Rational scale)
      : tree_(std::move(tree)), seconds_(seconds), scale_(std::move(scale)) {}

  [[nodiscard]] double forecast() const override { return seconds_; }

  Split prepare(Stages& /*stages*/) override {
    roots_ = cut_into_units(*tree_, seconds_);
    return scaled_split(roots_.size(), scale_);
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    effort.spend();
    return {tree_->count(roots_[unit], effort)};
  }

  [[nodiscard]] std::vector<Solution> select(std::uint64_t unit, std::span<const std::uint64_t> places,
                                             Effort& effort) const override {
    std::vector<Solution> picked;
    std::uint64_t place = 0;
    tree_->visit(roots_[unit], effort, [&](std::span<const Value> solution) {
      while (picked.size() < places.size() && places[picked.size()] == place)
        picked.emplace_back(solution.begin(), solution.end());
      ++place;
      return picked.size() < places.size();
    });
    return picked;
  }

 private:
  std::shared_ptr<const Tree> tree_;
  double seconds_;
  Rational scale_;
  std::vector<Path> roots_;
};

}  // namespace

std::vector<Path> cut_into_units(const Tree& tree, double seconds, std::size_t terms) {
  assert(terms > 0);
  const double wanted =
      std::clamp(seconds / kSecondsPerUnit, kFewestUnits / static_cast<double>(terms), kMostUnitsWanted);
  std::vector<Path> units{Path{}};
  while (static_cast<double>(units.size()) < wanted) {
    std::vector<Path> next = level_below(tree, units);
    if (next.empty()) break;
    units = std::move(next);
  }
  return units;
}

void set_units(Plan& plan, const CellTree& tree, const std::vector<Path>& units, const Rational& scale) {
  std::string text;
  for (std::size_t i = 0; i < units.size(); ++i) {
    const Path& path = units[i];
    std::size_t depth = i == 0 ? 0 : std::ranges::mismatch(path, units[i - 1]).in1 - path.begin();
    (text += i == 0 ? "" : ",") += std::to_string(depth);
    for (; depth < path.size(); ++depth) {
      const auto [cell, value] = tree.placement(depth, path[depth]);
      text += ' ' + std::to_string(cell) + '=' + std::to_string(value);
    }
  }
  plan.settings["units"] = std::move(text);
  plan.settings["scale"] = scale.get_str();
}

std::unique_ptr<Counter> open_units(const Plan& plan, const Problem& problem, std::shared_ptr<const CellTree> tree) {
  return std::make_unique<PlannedUnits>(plan, problem, std::move(tree));
}

std::unique_ptr<Selector> tree_selector(std::shared_ptr<const Tree> tree, double seconds, Rational scale) {
  return std::make_unique<TreeSelector>(std::move(tree), seconds, std::move(scale));
}

}  // namespace luoshu::engines
