#include "analysis/symmetry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

using model::Permutation;

constexpr std::size_t kLargestListedGroup = 100'000;

// A rule in a form that does not depend on the order in which its groups and cells were written.
struct Clause {
  std::string kind;
  struct Member {
    std::string part;  // that it plays
    Cells cells;
    std::map<std::string, Cells> by_role;  // in place of `cells`, where they are not all alike
    auto operator<=>(const Member&) const = default;
  };
  std::set<Member> members;
  auto operator<=>(const Clause&) const = default;
};

// Reversing every one of these pairs makes the same rule.
constexpr const char* kPairs = "pairs";

Clause either_way(Clause clause) {
  if (clause.kind != kPairs) return clause;
  Clause reversed{kPairs};
  for (Clause::Member member : clause.members) {
    std::swap(member.by_role["first"], member.by_role["second"]);
    reversed.members.insert(std::move(member));
  }
  return std::min(clause, reversed);
}

Cells sorted(Cells cells) {
  std::ranges::sort(cells);
  return cells;
}

class Clauses {
 public:
  Clauses(const Puzzle& puzzle, bool with_givens) : magic_sum_(puzzle.magic_sum) {
    for (const model::Rule& rule : puzzle.rules) std::visit([this](const auto& kind) { add(kind); }, rule);
    if (!magic_.members.empty()) all.insert(magic_);
    if (!with_givens) return;
    for (const auto& [cell, value] : puzzle.givens) add_one(fmt::format("given {}", value), {cell});
  }

  std::set<Clause> all;

 private:
  void add_one(std::string kind, Cells cells) { all.insert({std::move(kind), {{"", sorted(std::move(cells))}}}); }

  void add_each(const std::string& kind, const model::Groups& groups, const std::vector<Rational>& totals = {}) {
    for (int i = 0; i < groups.size; ++i)
      add_one(kind + (totals.empty() ? "" : " = " + model::stated_total(totals, i)->get_str()), groups[i]);
  }

  void add_shared(const std::string& kind, const model::Groups& groups, const std::vector<Rational>& totals) {
    if (!totals.empty()) return add_each(kind, groups, totals);
    Clause clause{.kind = kind};
    for (int i = 0; i < groups.size; ++i) clause.members.insert({"1", sorted(groups[i])});
    if (!clause.members.empty()) all.insert(std::move(clause));
  }

  void add(const model::Sum& rule) {
    if (!rule.magic) return add_shared(fmt::format("sum {}", rule.power), rule.groups, rule.totals);
    for (int i = 0; i < rule.groups.size; ++i) {
      const Cells cells = sorted(rule.groups[i]);
      const Rational share = share_of(rule, cells.size());
      if (magic_sum_) {
        add_one("sum 1 = " + Rational(share * *magic_sum_).get_str(), cells);
      } else {
        magic_.members.insert({share.get_str(), cells});
      }
    }
  }

  void add(const model::Product& rule) { add_shared("product", rule.groups, rule.totals); }
  void add(const model::DifferentSums& rule) { add_shared("different", rule.groups, {}); }
  void add(const model::Distinct& rule) { add_each("distinct", rule.groups); }
  void add(const model::Equal& rule) { add_each("equal", rule.groups); }

  void add(const model::WeightedSum& rule) {
    Clause shared{fmt::format("weighted {} modulo {}", rule.power, rule.modulus.get_str())};
    for (int i = 0; i < rule.groups.size; ++i) {
      const Cells cells = rule.groups[i];
      Clause::Member member;
      for (std::size_t place = 0; place < cells.size(); ++place)
        member.by_role[rule.coefficient(place).get_str()].push_back(cells[place]);
      for (auto& [role, alike] : member.by_role) std::ranges::sort(alike);
      if (const Rational* total = model::stated_total(rule.totals, i)) {
        all.insert(Clause{shared.kind + " = " + rule.reduced(*total).get_str(), {member}});
      } else {
        shared.members.insert(member);
      }
    }
    if (!shared.members.empty()) all.insert(shared);
  }

  void add(const model::DistinctPairs& rule) {
    Clause clause{kPairs};
    for (int i = 0; i < rule.groups.size; ++i)
      clause.members.insert(
          Clause::Member{"", {}, {{"first", Cells{rule.groups[i][0]}}, {"second", Cells{rule.groups[i][1]}}}});
    if (clause.members.size() > 1) all.insert(either_way(clause));
  }

  void add(const model::Increasing& rule) {
    for (int i = 0; i < rule.groups.size; ++i) {
      const Cells cells = rule.groups[i];
      for (std::size_t j = 1; j < cells.size(); ++j)
        all.insert(Clause{"less", {{"low", {cells[j - 1]}}, {"high", {cells[j]}}}});
    }
  }

  std::optional<Rational> magic_sum_;
  Clause magic_{.kind = "sum 1"};
};

Clause moved(const Clause& clause, const Permutation& symmetry) {
  Clause image{.kind = clause.kind};
  const auto move = [&](Cells& cells) {
    for (Cell& cell : cells) cell = symmetry[cell];
    std::ranges::sort(cells);
  };
  for (Clause::Member member : clause.members) {
    move(member.cells);
    for (auto& [role, cells] : member.by_role) move(cells);
    image.members.insert(std::move(member));
  }
  return either_way(std::move(image));
}

Cells in_list_order(int cells) {
  Cells order(cells);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

}  // namespace

RuleGraph::RuleGraph(const Puzzle& puzzle) : cells_(puzzle.cells()) {
  std::map<std::string, ColouredGraph::Colour> colours;
  const auto vertex = [&](const std::string& kind) {
    return graph_.add(colours.emplace(kind, colours.size() + 1).first->second);
  };
  graph_.add(0, cells_);
  for (const Clause& clause : Clauses(puzzle, true).all) {
    poll_for_stop();
    const int whole = clause.members.size() > 1 ? vertex(clause.kind) : -1;
    const int sides = clause.kind == kPairs ? vertex("side") : -1;
    if (sides >= 0) {
      graph_.connect(whole, sides);
      graph_.connect(whole, vertex("side"));
    }
    for (const auto& [part, cells, by_role] : clause.members) {
      const int group = vertex(clause.kind + '/' + part);
      if (whole >= 0) graph_.connect(whole, group);
      for (const Cell cell : cells) graph_.connect(group, cell);
      for (const auto& [role, alike] : by_role) {
        const int own = vertex(sides >= 0 ? "end" : "role " + role);
        graph_.connect(group, own);
        if (sides >= 0) graph_.connect(own, role == "first" ? sides : sides + 1);
        for (const Cell cell : alike) graph_.connect(own, cell);
      }
    }
  }
}

SymmetryBreak RuleGraph::break_along(const Cells& base) const {
  SymmetryBreak result;
  ColouredGraph graph = graph_;
  std::vector<int> orbits = graph.automorphisms().orbits;
  for (const Cell fixed : base) {
    poll_for_stop();
    const std::size_t before = result.less.size();
    for (Cell cell = 0; cell < cells_; ++cell) {
      if (cell != fixed && orbits[cell] == orbits[fixed]) result.less.push_back({fixed, cell});
    }
    if (result.less.size() == before) continue;
    result.order *= result.less.size() - before + 1;
    graph.recolour(fixed, ~static_cast<ColouredGraph::Colour>(fixed));
    orbits = graph.automorphisms().orbits;
  }
  return result;
}

Integer RuleGraph::order() const { return break_along(in_list_order(cells_)).order; }

std::vector<Permutation> RuleGraph::generators() const {
  std::vector<Permutation> generators = graph_.automorphisms().generators;
  for (Permutation& generator : generators) generator.resize(cells_);
  return generators;
}

std::vector<Permutation> shape_group(const Puzzle& puzzle) {
  if (puzzle.shape.free()) {
    auto group = model::generate_group(puzzle.cells(), RuleGraph(puzzle).generators(), kLargestListedGroup);
    std::ranges::sort(group);  // so that nauty's choice of generators leaves no trace
    return group;
  }
  std::vector<Permutation> group = puzzle.shape.symmetries();
  const Solution start = puzzle.start();
  std::erase_if(group, [&](const Permutation& symmetry) {
    return !std::ranges::equal(symmetry, start, {}, [&](Cell cell) { return start[cell]; });
  });
  if (group.size() == 1) return group;
  const std::set<Clause> clauses = Clauses(puzzle, false).all;
  std::erase_if(group, [&](const Permutation& symmetry) {
    return !std::ranges::all_of(clauses,
                                [&](const Clause& clause) { return clauses.contains(moved(clause, symmetry)); });
  });
  return group;
}

SymmetryBreak break_shape_group(const Puzzle& puzzle) {
  if (puzzle.shape.free()) return RuleGraph(puzzle).break_along(in_list_order(puzzle.cells()));
  std::vector<Permutation> group = shape_group(puzzle);
  SymmetryBreak result{.order = group.size()};
  for (Cell fixed = 0; group.size() > 1; ++fixed) {
    std::set<Cell> orbit;
    for (const Permutation& symmetry : group) orbit.insert(symmetry[fixed]);
    orbit.erase(fixed);
    for (const Cell cell : orbit) result.less.push_back({fixed, cell});
    std::erase_if(group, [&](const Permutation& symmetry) { return symmetry[fixed] != fixed; });
  }
  return result;
}

Puzzle fixed_by(Puzzle puzzle, const Permutation& symmetry) {
  std::vector<Cells> cycles;
  std::vector<bool> seen(symmetry.size());
  for (Cell first = 0; first < std::ssize(symmetry); ++first) {
    Cells cycle;
    for (Cell cell = first; !seen[cell]; cell = symmetry[cell]) {
      seen[cell] = true;
      cycle.push_back(cell);
    }
    if (cycle.size() > 1) cycles.push_back(sorted(cycle));
  }
  const std::vector<std::string> labels(cycles.size(), "a cycle of the symmetry");
  if (!cycles.empty()) puzzle.rules.emplace_back(model::Equal{model::listed_groups(std::move(cycles), labels)});
  return puzzle;
}

bool least_of_class(std::span<const Value> solution, const std::vector<Permutation>& group) {
  return std::ranges::none_of(group, [&](const Permutation& symmetry) {
    std::size_t cell = 0;
    while (cell < solution.size() && solution[symmetry[cell]] == solution[cell]) ++cell;
    return cell < solution.size() && solution[symmetry[cell]] < solution[cell];
  });
}

}  // namespace luoshu::analysis
