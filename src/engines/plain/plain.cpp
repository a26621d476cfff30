#include "engines/plain/plain.hpp"

#include <algorithm>
#include <utility>

#include "model/objective.hpp"

namespace luoshu::engines::plain {
namespace {

using Test = std::function<bool(const Solution&)>;

// A group's total as a fraction of its rule's total, exactly.
struct Measure {
  Cells cells;
  int power = 1;  // 0 for a product
  Rational share = 1;

  [[nodiscard]] Wide plain_sum(const Solution& values) const {
    Wide sum = 0;
    for (const Cell cell : cells) sum += values[cell];
    return sum;
  }

  [[nodiscard]] Rational of(const Solution& values, Value denominator) const {
    Rational total = power == 0 ? 1 : 0;
    for (const Cell cell : cells) {
      if (power == 0) total *= ratio(values[cell], denominator);
      if (power > 0) total += ratio(luoshu::power(values[cell], power), luoshu::power(denominator, power));
    }
    return total / share;
  }

  [[nodiscard]] Cell last() const { return std::ranges::max(cells); }
};

class PlainTree final : public CellTree {
 public:
  PlainTree(const model::Puzzle& puzzle, std::optional<Wide> most_cost)
      : domain_(puzzle.domain), start_(puzzle.start()), tests_(puzzle.cells()), possible_(puzzle.clash.empty()) {
    for (const model::Rule& rule : puzzle.rules) std::visit([this](const auto& kind) { add(kind); }, rule);
    add_totals(magic_, puzzle.magic_sum ? std::vector{*puzzle.magic_sum} : std::vector<Rational>{});
    if (puzzle.cases && !magic_.empty()) add_range_of_sums(*puzzle.cases);
    if (!most_cost) return;
    tests_.back().emplace_back([objective = puzzle.objective, most = *most_cost](const Solution& values) {
      return objective->cost(values) <= most;
    });
  }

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

  [[nodiscard]] double seconds_per_node() const override { return 2e-8 + (3e-9 * static_cast<double>(domain_.size())); }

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

  void add_pairs(const model::Groups& groups, auto related) {
    for (int group = 0; group < groups.size; ++group) {
      const Cells cells = groups[group];
      for (std::size_t j = 0; j < cells.size(); ++j) {
        poll_for_stop();
        for (std::size_t i = 0; i < j; ++i) {
          tests_[std::max(cells[i], cells[j])].emplace_back(
              [=, a = cells[i], b = cells[j]](const Solution& values) { return related(values[a], values[b]); });
        }
      }
    }
  }

  void add(const model::Distinct& rule) { add_pairs(rule.groups, std::not_equal_to{}); }
  void add(const model::Increasing& rule) { add_pairs(rule.groups, std::less{}); }
  void add(const model::Equal& rule) { add_pairs(rule.groups, std::equal_to{}); }

  void add(const model::DifferentSums& rule) {
    for (int j = 0; j < rule.groups.size; ++j) {
      for (int i = 0; i < j; ++i) {
        const Measure a{rule.groups[i]};
        const Measure b{rule.groups[j]};
        tests_[std::max(a.last(), b.last())].emplace_back(
            [=](const Solution& values) { return a.plain_sum(values) != b.plain_sum(values); });
      }
    }
  }

  void add(const model::DistinctPairs& rule) {
    for (int j = 0; j < rule.groups.size; ++j) {
      poll_for_stop();
      for (int i = 0; i < j; ++i) {
        const Cells a = rule.groups[i];
        const Cells b = rule.groups[j];
        tests_[std::max({a[0], a[1], b[0], b[1]})].emplace_back(
            [=](const Solution& values) { return values[a[0]] != values[b[0]] || values[a[1]] != values[b[1]]; });
      }
    }
  }

  void add(const model::WeightedSum& rule) {
    const auto total = [rule, denominator = domain_.notation.denominator](int group, const Solution& values) {
      Rational sum = 0;
      for (std::size_t place = 0; const Cell cell : rule.groups[group])
        sum += rule.coefficient(place++) * Measure{{cell}, rule.power}.of(values, denominator);
      return sum;
    };
    const auto shared = std::make_shared<const decltype(total)>(total);
    for (int group = 0; group < rule.groups.size; ++group) {
      const Rational* stated = model::stated_total(rule.totals, group);
      const Cell last =
          std::max(std::ranges::max(rule.groups[group]), stated != nullptr ? 0 : std::ranges::max(rule.groups[0]));
      tests_[last].emplace_back([=, wanted = stated != nullptr ? std::optional(*stated) : std::nullopt,
                                 modulus = rule.modulus](const Solution& values) {
        const Rational off = (*shared)(group, values) - (wanted ? *wanted : (*shared)(0, values));
        return modulus == 0 ? off == 0 : Rational(off / modulus).get_den() == 1;
      });
    }
  }

  void add(const model::Product& rule) {
    std::vector<Measure> measures;
    measures.reserve(rule.groups.size);
    for (int i = 0; i < rule.groups.size; ++i) measures.push_back({rule.groups[i], 0});
    add_totals(measures, rule.totals);
  }

  void add(const model::Sum& rule) {
    std::vector<Measure> own;
    for (int i = 0; i < rule.groups.size; ++i) {
      (rule.magic ? magic_ : own).push_back({rule.groups[i], rule.power, share_of(rule, rule.groups[i].size())});
    }
    add_totals(own, rule.totals);
  }

  void add_totals(const std::vector<Measure>& measures, const std::vector<Rational>& totals) {
    if (measures.empty()) return;
    const Measure first = std::ranges::min(measures, {}, &Measure::last);
    for (int i = 0; i < std::ssize(measures); ++i) {
      const Rational* total = model::stated_total(totals, i);
      tests_[measures[i].last()].push_back(total != nullptr ? has_total(measures[i], *total)
                                                            : matches(measures[i], first));
    }
  }

  void add_range_of_sums(const std::vector<model::Case>& cases) {
    const Measure first = std::ranges::min(magic_, {}, &Measure::last);
    tests_[first.last()].emplace_back(
        [first, least = cases.front().sum, most = cases.back().sum, this](const Solution& values) {
          const Rational sum = first.of(values, domain_.notation.denominator);
          return sum >= least.value_or(sum) && sum <= most.value_or(sum);
        });
  }

  // Plain sums, which are nearly all of the work, do without rationals.
  [[nodiscard]] Test has_total(const Measure& measure, const Rational& total) const {
    const Value denominator = domain_.notation.denominator;
    if (const auto sum = scale(total * measure.share, denominator); sum && measure.power == 1) {
      return [=](const Solution& values) { return measure.plain_sum(values) == *sum; };
    }
    return [=](const Solution& values) { return measure.of(values, denominator) == total; };
  }

  [[nodiscard]] Test matches(const Measure& measure, const Measure& other) const {
    const Value denominator = domain_.notation.denominator;
    if (measure.power != 1)
      return [=](const Solution& values) { return measure.of(values, denominator) == other.of(values, denominator); };
    const Rational relative = measure.share / other.share;
    return [=, above = to_wide(relative.get_num()), below = to_wide(relative.get_den())](const Solution& values) {
      return measure.plain_sum(values) * below == other.plain_sum(values) * above;
    };
  }

  model::Domain domain_;
  Solution start_;
  std::vector<std::vector<Test>> tests_;  // by the last cell that they read
  std::vector<Measure> magic_;
  bool possible_;
};

}  // namespace

std::shared_ptr<const CellTree> tree(const SharedProblem& problem) {
  return std::make_shared<PlainTree>(problem->puzzle, problem->most_cost);
}

}  // namespace luoshu::engines::plain
