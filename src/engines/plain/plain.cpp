#include "engines/plain/plain.hpp"

#include <algorithm>
#include <utility>

#include "model/objective.hpp"
#include "model/rules/definition.hpp"

namespace luoshu::engines::plain {
namespace {

using model::Measure;
using Test = model::Definition::Test;

// By the last cell that they read.
std::vector<std::vector<Test>> tests_of(const model::Puzzle& puzzle, std::optional<Wide> most_cost) {
  model::Definition definition(puzzle.cells(), puzzle.domain.notation.denominator);
  for (const model::Rule& rule : puzzle.rules) std::visit([&](const auto& kind) { kind.define(definition); }, rule);
  definition.add_totals(definition.magic, puzzle.magic_sum ? std::vector{*puzzle.magic_sum} : std::vector<Rational>{});
  if (puzzle.cases && !definition.magic.empty()) {
    const Measure first = std::ranges::min(definition.magic, {}, &Measure::last);
    definition.tests[first.last()].emplace_back(
        [first, cases = puzzle.cases, denominator = definition.denominator](const Solution& values) {
          const Rational sum = first.of(values, denominator);
          return sum >= cases->front().sum.value_or(sum) && sum <= cases->back().sum.value_or(sum);
        });
  }
  if (most_cost) {
    definition.tests.back().emplace_back([objective = puzzle.objective, most = *most_cost](const Solution& values) {
      return objective->cost(values) <= most;
    });
  }
  return std::move(definition.tests);
}

class PlainTree final : public CellTree {
 public:
  PlainTree(const model::Puzzle& puzzle, std::optional<Wide> most_cost)
      : domain_(puzzle.domain),
        start_(puzzle.start()),
        tests_(tests_of(puzzle, most_cost)),
        possible_(puzzle.clash.empty()) {}

  bool branch(const Path& path, Path& choices) const override {
    choices.clear();
    if (path.size() == start_.size()) return false;
    State state = replay(path);
    each_choice(state, static_cast<Cell>(path.size()), [&](std::int64_t index) {
      choices.push_back(index);
      return true;
    });
    return true;
  }

  void visit(const Path& path, Effort& effort, const Visitor& visitor) const override {
    State state = replay(path);
    fill(state, static_cast<Cell>(path.size()), effort, visitor);
  }

  [[nodiscard]] Placement placement(std::size_t depth, std::int64_t choice) const override {
    return {static_cast<Cell>(depth), domain_[choice]};
  }

  // Its tests never change, so the choices of a unit have passed them.
  [[nodiscard]] std::optional<std::int64_t> choice(std::size_t depth, Placement placement) const override {
    return std::cmp_equal(depth, placement.cell) ? domain_.index_of(placement.value) : std::nullopt;
  }

  [[nodiscard]] double seconds_per_node() const override {
    return cost::kPlainNode + (cost::kPlainValue * static_cast<double>(domain_.size()));
  }

 private:
  struct State {
    Solution values;
    std::vector<int> uses;
  };

  [[nodiscard]] State replay(const Path& path) const {
    State state{start_, std::vector<int>(domain_.size())};
    for (Cell cell = 0; cell < std::ssize(start_); ++cell) {
      if (start_[cell] != kBlank) {
        ++state.uses[domain_.lower_bound(start_[cell])];
      } else if (cell < std::ssize(path)) {
        state.values[cell] = domain_[path[cell]];
        ++state.uses[path[cell]];
      }
    }
    return state;
  }

  bool each_choice(State& state, Cell cell, const auto& then) const {
    const bool given = start_[cell] != kBlank;
    const std::int64_t first = given ? domain_.lower_bound(start_[cell]) : 0;
    const int taken = given ? 0 : 1;  // givens are counted from the start
    for (std::int64_t index = first; possible_ && index < (given ? first + 1 : domain_.size()); ++index) {
      if (!domain_.repeats && state.uses[index] + taken > domain_.copies(index)) continue;
      state.values[cell] = domain_[index];
      if (!std::ranges::all_of(tests_[cell], [&](const Test& test) { return test(state.values); })) continue;
      state.uses[index] += taken;
      const bool go_on = then(index);
      state.uses[index] -= taken;
      if (!go_on) return false;
    }
    return true;
  }

  bool fill(State& state, Cell cell, Effort& effort, const Visitor& visitor) const {
    if (cell == std::ssize(start_)) return visitor(state.values);
    return each_choice(state, cell,
                       [&](std::int64_t) { return effort.spend() && fill(state, cell + 1, effort, visitor); });
  }

  model::Domain domain_;
  Solution start_;
  std::vector<std::vector<Test>> tests_;  // by the last cell that they read
  bool possible_;
};

}  // namespace

std::shared_ptr<const CellTree> tree(const SharedProblem& problem) {
  return std::make_shared<PlainTree>(problem->puzzle, problem->most_cost);
}

}  // namespace luoshu::engines::plain
