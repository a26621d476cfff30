#include "engines/search/dynamic.hpp"

#include <cmath>
#include <deque>

#include "engines/search/network.hpp"

namespace luoshu::engines::search {
namespace {

double node_seconds(const Network& network) {
  std::size_t terms = 0;
  for (const analysis::Equation& equation : network.equations) terms += equation.terms.size();
  for (const analysis::SharedConstraint& rule : network.problem->constraints)
    terms += rule->feature == Feature::distinct_pairs || rule->feature == Feature::relations ? rule->groups.size() : 0;
  for (const analysis::Table& table : network.problem->tables) terms += table.size() / 16;
  terms += network.costs.size() / 16;
  const int words = (network.values + 63) / 64;
  return cost::kPropagatedNode +
         (cost::kTestAtNode * words * static_cast<double>(network.problem->cells() + (2 * terms)));
}

// One path's worth of states, and the ways to move along it.
template <int Words>
class Descent {
 public:
  using Set = Bits<Words>;

  explicit Descent(const Network& network) : propagator(network), network_(network), cells_(network.problem->cells()) {}

  Set* state(std::size_t depth) {
    if (states_.size() <= depth) states_.resize(depth + 1);
    states_[depth].resize(cells_);
    return states_[depth].data();
  }

  bool assign_below(std::size_t depth, Cell cell, int value) {
    Set* next = state(depth + 1);
    std::copy_n(state(depth), cells_, next);
    return propagator.restrict(next, cell, Set::only(value));
  }

  // These three give -1 when every cell is settled.
  [[nodiscard]] Cell first_open(const Set* state) const {
    const Set* open = std::find_if(state, state + cells_, [](const Set& values) { return !values.at_most_one(); });
    return open == state + cells_ ? -1 : static_cast<Cell>(open - state);
  }

  [[nodiscard]] Cell tightest(const Set* state) const {
    Cell best = -1;
    int fewest = INT32_MAX;
    for (Cell cell = 0; cell < cells_ && fewest > 2; ++cell) {
      if (state[cell].at_most_one()) continue;
      if (const int size = state[cell].size(); size < fewest) std::tie(best, fewest) = std::pair(cell, size);
    }
    return best;
  }

  [[nodiscard]] Cell most_troubled(const Set* state) const {
    Cell best = -1;
    std::uint64_t best_size = 1;
    std::uint64_t best_weight = 0;
    for (Cell cell = 0; cell < cells_; ++cell) {
      if (state[cell].at_most_one()) continue;
      std::uint64_t weight = 1;
      for (const int rule : network_.rules_at[cell]) weight += propagator.failures[rule];
      const std::uint64_t size = state[cell].size();
      if (weight * best_size > best_weight * size)
        std::tie(best, best_size, best_weight) = std::tuple(cell, size, weight);
    }
    return best;
  }

  Propagator<Words> propagator;

 private:
  const Network& network_;
  int cells_;
  std::vector<std::vector<Set>> states_;
};

template <int Words>
class DynamicTree final : public CellTree {
 public:
  DynamicTree(Network network, int leading)
      : network_(std::move(network)), leading_(leading), root_(network_.problem->cells()) {
    possible_ = Propagator<Words>(network_).start(root_.data());
  }

  bool branch(const Path& path, Path& choices) const override {
    choices.clear();
    Descent<Words> descent(network_);
    if (!replay(descent, path)) return true;
    const Cell cell = next_cell(descent, descent.state(0), path.size());
    if (cell >= 0)
      descent.state(0)[cell].each([&](int value) { choices.push_back((cell * kMostDynamicValues) + value); });
    return cell >= 0;
  }

  void visit(const Path& path, Effort& effort, const Visitor& visitor) const override {
    Descent<Words> descent(network_);
    if (replay(descent, path)) search(descent, 0, path.size(), effort, visitor);
  }

  [[nodiscard]] double probe(Random& random) const override {
    Descent<Words> descent(network_);
    double logarithm = 0;
    for (bool alive = replay(descent, {}); alive;) {
      Bits<Words>* state = descent.state(0);
      const Cell cell = descent.tightest(state);
      if (cell < 0) return logarithm;
      Bits<Words> values = state[cell];
      logarithm += std::log(values.size());
      for (int skipped = random.below(values.size()); skipped > 0; --skipped) values.remove(values.least());
      alive = descent.propagator.restrict(state, cell, Bits<Words>::only(values.least()));
    }
    return -HUGE_VAL;
  }

  [[nodiscard]] Placement placement(std::size_t /*depth*/, std::int64_t choice) const override {
    return {static_cast<Cell>(choice / kMostDynamicValues), network_.problem->domain()[choice % kMostDynamicValues]};
  }

  [[nodiscard]] std::optional<std::int64_t> choice(std::size_t /*depth*/, Placement placement) const override {
    return (placement.cell * kMostDynamicValues) + network_.problem->domain().lower_bound(placement.value);
  }

  [[nodiscard]] double seconds_per_node() const override { return node_seconds(network_); }

 private:
  bool replay(Descent<Words>& descent, const Path& path) const {
    std::ranges::copy(root_, descent.state(0));
    return possible_ && std::ranges::all_of(path, [&](std::int64_t choice) {
             return descent.propagator.restrict(descent.state(0), static_cast<Cell>(choice / kMostDynamicValues),
                                                Bits<Words>::only(static_cast<int>(choice % kMostDynamicValues)));
           });
  }

  Cell next_cell(const Descent<Words>& descent, const Bits<Words>* state, std::size_t choices_made) const {
    return choices_made < leading_ ? descent.first_open(state) : descent.tightest(state);
  }

  bool search(Descent<Words>& descent, std::size_t depth, std::size_t choices_made, Effort& effort,
              const Visitor& visitor) const {
    const Bits<Words>* state = descent.state(depth);
    const Cell cell = next_cell(descent, state, choices_made);
    if (cell < 0) return visitor(descent.propagator.solution(state));
    for (Bits<Words> values = state[cell]; !values.empty(); values.remove(values.least())) {
      if (!effort.spend()) return false;
      if (descent.assign_below(depth, cell, values.least()) &&
          !search(descent, depth + 1, choices_made + 1, effort, visitor))
        return false;
    }
    return true;
  }

  Network network_;
  std::size_t leading_;
  std::vector<Bits<Words>> root_;
  bool possible_ = false;
};

template <int Words>
class RestartingFinder final : public Finder {
 public:
  RestartingFinder(Network network, std::uint64_t seed)
      : network_(std::move(network)),
        descent_(network_),
        random_(seed),
        node_cost_(static_cast<std::uint64_t>(std::ceil(node_seconds(network_) * 1e6))) {
    finished_ = !descent_.propagator.start(descent_.state(0));
  }

  bool advance(Effort& effort, const Visitor& visit) override {
    constexpr std::uint64_t kFailuresPerRestart = 400;
    wanted_ = true;
    while (!finished_ && wanted_ && !effort.exhausted()) {
      failures_left_ = kFailuresPerRestart * luby(++restarts_);
      finished_ = search(0, effort, visit);
    }
    return finished_;
  }

 private:
  // True if nothing is left below this node. A value that fails is removed, at the root for good.
  bool search(std::size_t depth, Effort& effort, const Visitor& visit) {
    Bits<Words>* state = descent_.state(depth);
    while (true) {
      const Cell cell = descent_.most_troubled(state);
      if (cell < 0) return wanted_ = visit(descent_.propagator.solution(state));
      if (failures_left_ == 0 || !effort.spend(node_cost_)) return false;
      Bits<Words> values = state[cell];
      for (int skipped = random_.below(values.size()); skipped > 0; --skipped) values.remove(values.least());
      if (!descent_.assign_below(depth, cell, values.least())) {
        --failures_left_;
      } else if (!search(depth + 1, effort, visit)) {
        return false;
      }
      if (!descent_.propagator.restrict(state, cell, ~Bits<Words>::only(values.least()))) return true;
    }
  }

  Network network_;
  Descent<Words> descent_;
  Random random_;
  std::uint64_t node_cost_;
  std::uint64_t restarts_ = 0;
  std::uint64_t failures_left_ = 0;
  bool wanted_ = true;
  bool finished_ = false;
};

template <class Interface, template <int> class Made>
std::unique_ptr<Interface> make_for_width(Network network, auto... arguments) {
  if (network.values <= Bits<1>::kCapacity) return std::make_unique<Made<1>>(std::move(network), arguments...);
  if (network.values <= Bits<3>::kCapacity) return std::make_unique<Made<3>>(std::move(network), arguments...);
  if (network.values <= Bits<7>::kCapacity) return std::make_unique<Made<7>>(std::move(network), arguments...);
  return std::make_unique<Made<kMostDynamicValues / 64>>(std::move(network), arguments...);
}

}  // namespace

std::shared_ptr<const CellTree> dynamic_tree(SharedProblem problem, const std::vector<analysis::CellPair>& more_less,
                                             int leading) {
  return make_for_width<CellTree, DynamicTree>(Network(std::move(problem), more_less), leading);
}

std::unique_ptr<Finder> restarting_finder(SharedProblem problem, std::uint64_t seed) {
  return make_for_width<Finder, RestartingFinder>(Network(std::move(problem), {}), seed);
}

}  // namespace luoshu::engines::search
