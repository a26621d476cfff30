// Each cell's remaining values, narrowed by the rules until nothing more follows.
#pragma once

#include <algorithm>
#include <numeric>

#include "base/bits.hpp"
#include "engines/engine.hpp"

namespace luoshu::engines::search {

// The rules, indexed by cell. Values are named by their index in the domain.
struct Network {
  Network(SharedProblem source, const std::vector<analysis::CellPair>& more_less);

  SharedProblem problem;
  int values;
  std::vector<Value> offsets;
  std::vector<analysis::Equation> equations;
  std::vector<analysis::CellPair> less;
  std::vector<Cells> peers;        // the cells that must differ from each, if values may repeat
  std::vector<Cells> full_groups;  // each holds every value once
  // By cell. Groups and equations are numbered together, the groups first.
  std::vector<std::vector<int>> rules_at;
  std::vector<std::vector<std::pair<int, int>>> constraint_groups_at;
  std::vector<Wide> costs;  // in the budget, by cell and value

  // The index of the first value at or above an offset.
  [[nodiscard]] int first_from(Wide offset) const {
    if (offset <= 0 || offset > offsets.back()) return offset <= 0 ? 0 : values;
    if (offsets.back() + 1 == values) return static_cast<int>(offset);
    return static_cast<int>(std::ranges::lower_bound(offsets, offset) - offsets.begin());
  }
};

template <int Words>
class Propagator {
 public:
  using Set = Bits<Words>;
  // A set for each cell. The caller owns it, so backtracking is copying.
  using State = Set*;

  explicit Propagator(const Network& network)
      : failures(network.full_groups.size() + network.equations.size(), 1),
        network_(network),
        problem_(*network.problem),
        settled_(problem_.cells() + 1),
        values_(problem_.cells()),
        supported_(problem_.tables.size()),
        all_(Set::between(0, network.values - 1)) {}

  bool start(State state) {
    begin(state);
    std::fill_n(state, problem_.cells(), all_);
    for (const auto& [cell, value] : problem_.puzzle.givens)
      state[cell] = Set::only(static_cast<int>(problem_.domain().lower_bound(value)));
    for (Cell cell = 0; cell < problem_.cells(); ++cell) {
      if (state[cell].at_most_one()) settled_[pending_++] = cell;
    }
    return propagate();
  }

  // False if that leads to a contradiction.
  bool restrict(State state, Cell cell, const Set& allowed) {
    begin(state);
    return narrow(cell, allowed) && propagate();
  }

  std::span<const Value> solution(const Set* state) {
    for (Cell cell = 0; cell < problem_.cells(); ++cell) values_[cell] = problem_.domain()[state[cell].least()];
    return values_;
  }

  // How often each group and equation has been the one to fail, plus 1.
  std::vector<std::uint32_t> failures;

 private:
  void begin(State state) {
    state_ = state;
    pending_ = 0;
  }

  bool narrow(Cell cell, const Set& allowed) {
    const Set left = state_[cell] & allowed;
    if (left == state_[cell]) return true;
    if (left.empty()) return false;
    state_[cell] = left;
    changed_ = true;
    if (left.at_most_one()) settled_[pending_++] = cell;
    return true;
  }

  bool fail(std::size_t rule) {
    ++failures[rule];
    return false;
  }

  bool propagate() {
    do {
      while (pending_ > 0) {
        const Cell cell = settled_[--pending_];
        if (spread(cell)) continue;
        for (const int rule : network_.rules_at[cell]) fail(rule);
        return false;
      }
      changed_ = false;
      const std::size_t groups = network_.full_groups.size();
      for (std::size_t i = 0; i < network_.equations.size() && pending_ == 0; ++i) {
        const analysis::Equation& equation = network_.equations[i];
        if (!bound(equation.terms, equation.total, equation.total)) return fail(groups + i);
      }
      for (const analysis::Range& sum : problem_.ranges) {
        if (!bound(sum.terms, sum.low, sum.high)) return false;
      }
      if (problem_.budget && pending_ == 0 && !keep_to_budget()) return false;
      for (std::size_t i = 0; i < problem_.tables.size() && pending_ == 0; ++i) {
        if (!keep_supported(i)) return false;
      }
      for (const auto [low, high] : network_.less) {
        if (!narrow(low, Set::between(0, state_[high].greatest() - 1)) ||
            !narrow(high, ~Set::between(0, state_[low].least())))
          return false;
      }
      for (std::size_t i = 0; i < groups && (pending_ == 0 || network_.equations.empty()); ++i) {
        if (!place_lone_values(network_.full_groups[i])) return fail(i);
      }
    } while (changed_);
    return true;
  }

  // Takes a settled cell's value from the cells that can no longer have it.
  bool spread(Cell cell) {
    const Set value = state_[cell];
    const Set others = ~value;
    const model::Domain& domain = problem_.domain();
    // No branch here: whether a peer has the value is as good as random.
    bool emptied = false;
    std::size_t pending = pending_;
    const auto take_from = [&](Cell peer) {
      const Set before = state_[peer];
      const Set left = before & others;
      state_[peer] = left;
      emptied |= left.empty();
      settled_[pending] = peer;  // written always and kept only if newly settled, hence the spare slot
      pending += static_cast<std::size_t>(!(left == before) & left.at_most_one() & !emptied);
    };
    for (const Cell peer : network_.peers[cell]) take_from(peer);
    if (!domain.repeats) {
      const int copies = domain.copies(value.least());
      const auto holders = copies == 1 ? 1 : std::count(state_, state_ + problem_.cells(), value);
      if (holders > copies) return false;
      for (Cell peer = 0; holders == copies && peer < problem_.cells(); ++peer) {
        if (copies == 1 ? peer != cell : !(state_[peer] == value)) take_from(peer);
      }
    }
    pending_ = pending;
    return !emptied && (problem_.constraints.empty() || constraints_hold(cell));
  }

  bool place_lone_values(const Cells& cells) {
    Set once;
    Set twice;
    Set placed;
    for (const Cell cell : cells) {
      const Set& values = state_[cell];
      twice |= once & values;
      once |= values;
      placed |= values.at_most_one() ? values : Set{};
    }
    if (!(once == all_)) return false;
    const Set lone = once & ~twice & ~placed;
    return lone.empty() || std::ranges::all_of(cells, [&](Cell cell) {
             const Set own = state_[cell] & lone;
             return own.empty() || (own.at_most_one() && narrow(cell, own));
           });
  }

  [[nodiscard]] std::pair<Wide, Wide> range(const analysis::Term& term) const {
    const Wide first = Wide{term.coefficient} * network_.offsets[state_[term.cell].least()];
    const Wide last = Wide{term.coefficient} * network_.offsets[state_[term.cell].greatest()];
    return term.coefficient > 0 ? std::pair(first, last) : std::pair(last, first);
  }

  bool bound(const std::vector<analysis::Term>& terms, Wide lowest, Wide highest) {
    Wide room_up = highest;  // how far the terms may rise above their least, and fall below their most
    Wide room_down = -lowest;
    Wide widest = 0;
    std::array<const analysis::Term*, 3> open{};
    std::size_t opened = 0;
    for (const analysis::Term& term : terms) {
      const auto [least, most] = range(term);
      room_up -= least;
      room_down += most;
      widest = std::max(widest, most - least);
      open[std::min<std::size_t>(opened, 2)] = &term;
      opened += least != most ? 1 : 0;
    }
    if (room_up < 0 || room_down < 0) return false;
    if (opened == 2 && lowest == highest && magnitude(open[0]->coefficient) == 1 &&
        magnitude(open[1]->coefficient) == 1) {
      return match(*open[0], *open[1], room_up + range(*open[0]).first + range(*open[1]).first);
    }
    if (widest <= std::min(room_up, room_down)) return true;
    return std::ranges::all_of(terms, [&](const analysis::Term& term) {
      const auto [least, most] = range(term);
      if (least == most) return true;
      const Wide size = magnitude(term.coefficient);
      const Wide low = term.coefficient > 0 ? most - room_down : -(least + room_up);
      const Wide high = term.coefficient > 0 ? least + room_up : room_down - most;
      return narrow(term.cell, Set::between(network_.first_from(size == 1 ? low : divide_up(low, size)),
                                            network_.first_from((size == 1 ? high : divide_down(high, size)) + 1) - 1));
    });
  }

  // The last two cells of an equation keep only values that have a partner.
  bool match(const analysis::Term& a, const analysis::Term& b, Wide total) {
    Set for_a;
    Set for_b;
    const bool differ = problem_.domain().all_different();
    state_[a.cell].each([&](int value) {
      const Wide wanted = (total - (a.coefficient * network_.offsets[value])) * b.coefficient;
      const int partner = network_.first_from(wanted);
      if (partner == network_.values || network_.offsets[partner] != wanted || !state_[b.cell].has(partner) ||
          (differ && partner == value))
        return;
      for_a.add(value);
      for_b.add(partner);
    });
    return narrow(a.cell, for_a) && narrow(b.cell, for_b);
  }

  bool keep_to_budget() {
    const auto cost = [&](Cell cell, int value) {
      return network_.costs[(static_cast<std::size_t>(cell) * network_.values) + value];
    };
    Wide spare = problem_.budget->most;
    least_costs_.resize(problem_.cells());
    for (Cell cell = 0; cell < problem_.cells(); ++cell) {
      Wide& least = least_costs_[cell] = cost(cell, state_[cell].least());
      state_[cell].each([&](int value) { least = std::min(least, cost(cell, value)); });
      spare -= least;
      if (spare < 0) return false;
    }
    for (Cell cell = 0; cell < problem_.cells(); ++cell) {
      Set affordable;
      state_[cell].each([&](int value) {
        if (cost(cell, value) - least_costs_[cell] <= spare) affordable.add(value);
      });
      narrow(cell, affordable);
    }
    return true;
  }

  // If `taken` is settled, `other` may not hold the same.
  bool keep_apart(const Cells& taken, const Cells& other) {
    const Set first = state_[taken[0]];
    const Set second = state_[taken[1]];
    if (other[0] == other[1] ? first == second : state_[other[0]] == first) {
      return !first.at_most_one() || !second.at_most_one() || narrow(other[1], ~second);
    }
    return !(state_[other[1]] == second) || !first.at_most_one() || !second.at_most_one() || other[0] == other[1] ||
           narrow(other[0], ~first);
  }

  bool pairs_differ(const std::vector<Cells>& pairs, const Cells& own) {
    const bool settled = state_[own[0]].at_most_one() && state_[own[1]].at_most_one();
    return std::ranges::all_of(pairs, [&](const Cells& other) {
      return &other == &own || (settled ? keep_apart(own, other) : keep_apart(other, own));
    });
  }

  // Keeps only the values that some allowed tuple has, whose other values are all still possible (generalised arc
  // consistency). What it last left is remembered, since most passes change none of a table's cells.
  bool keep_supported(std::size_t index) {
    const analysis::Table& table = problem_.tables[index];
    const Cells& cells = table.cells;
    std::vector<Set>& supported = supported_[index];
    if (std::ranges::equal(supported, cells, {}, {}, [&](Cell cell) { return state_[cell]; })) return true;
    supported.assign(cells.size(), Set{});
    for (std::size_t row = 0, rows = table.size(); row < rows; ++row) {
      const int* tuple = table[row];
      std::size_t place = 0;
      while (place < cells.size() && state_[cells[place]].has(tuple[place])) ++place;
      for (std::size_t i = 0; place == cells.size() && i < place; ++i) supported[i].add(tuple[i]);
    }
    for (std::size_t place = 0; place < cells.size(); ++place) {
      if (!narrow(cells[place], supported[place])) return false;
    }
    return true;
  }

  // Puts the group's values in `values_`. False if some cell is still open.
  bool read_if_full(const Cells& cells) {
    return std::ranges::all_of(cells, [&](Cell cell) {
      values_[cell] = problem_.domain()[state_[cell].least()];
      return state_[cell].at_most_one();
    });
  }

  // Once a group has one open cell left, tries each of its values (forward checking).
  bool test_last_cell(const analysis::Constraint& rule, int group) {
    Cell open = rule.groups[group][0];
    int opened = 0;
    for (const Cell cell : rule.groups[group]) {
      values_[cell] = problem_.domain()[state_[cell].least()];
      if (!state_[cell].at_most_one()) std::tie(open, opened) = std::pair(cell, opened + 1);
    }
    if (opened > 1) return true;
    Set allowed;
    state_[open].each([&](int value) {
      values_[open] = problem_.domain()[value];
      if (rule.admits(group, {}, values_.data())) allowed.add(value);
    });
    return narrow(open, allowed);
  }

  bool agrees_if_full(const analysis::Constraint& rule, int group) {
    if (!read_if_full(rule.groups[group])) return true;
    if (!rule.admits(group, {}, values_.data())) return false;
    for (int other = 0; other < std::ssize(rule.groups); ++other) {
      if (other != group && read_if_full(rule.groups[other]) && !rule.admits(group, {&other, 1}, values_.data()))
        return false;
    }
    return true;
  }

  bool constraints_hold(Cell cell) {
    return std::ranges::all_of(network_.constraint_groups_at[cell], [&](std::pair<int, int> at) {
      const analysis::Constraint& rule = *problem_.constraints[at.first];
      if (rule.feature == Feature::distinct_pairs) return pairs_differ(rule.groups, rule.groups[at.second]);
      return rule.feature == Feature::relations ? test_last_cell(rule, at.second) : agrees_if_full(rule, at.second);
    });
  }

  const Network& network_;
  const Problem& problem_;
  State state_ = nullptr;
  Cells settled_;  // cells down to one value that their peers still have
  std::size_t pending_ = 0;
  bool changed_ = false;
  Solution values_;
  std::vector<std::vector<Set>> supported_;  // by table, then by place
  std::vector<Wide> least_costs_;
  Set all_;
};

}  // namespace luoshu::engines::search
