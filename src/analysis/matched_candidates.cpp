// An edge lies in some perfect matching exactly when it is in a given one, or on a cycle that alternates with that.
#include <algorithm>
#include <utility>

#include "analysis/candidates.hpp"
#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

class Matcher {
 public:
  struct Edge {
    int right;
    Cell cell;
    int value;
  };

  void reset(std::size_t size) {
    edges.resize(size);
    for (std::vector<Edge>& own : edges) own.clear();
  }

  // Drops the candidates whose edges are of no use. False if there were none.
  bool filter(Candidates& left) {
    const auto size = static_cast<int>(edges.size());
    partner_.assign(size, -1);
    seen_.assign(size, -1);
    bool perfect = true;
    for (int vertex = 0; vertex < size && perfect; ++vertex) perfect = augment(vertex, vertex);
    seen_.assign(size, 0);
    component_.assign(size, 0);
    for (int vertex = 0; vertex < size && perfect; ++vertex) visit(vertex);
    bool dropped = false;
    for (int vertex = 0; vertex < size; ++vertex) {
      for (const auto [right, cell, value] : edges[vertex]) {
        if (!perfect || component_[partner_[right]] != component_[vertex]) dropped |= std::erase(left[cell], value) > 0;
      }
    }
    return dropped;
  }

  std::vector<std::vector<Edge>> edges;  // by left vertex

 private:
  bool augment(int vertex, int round) {
    seen_[vertex] = round;
    auto edge = std::ranges::find_if(edges[vertex], [&](const Edge& each) { return partner_[each.right] < 0; });
    if (edge == edges[vertex].end()) {
      edge = std::ranges::find_if(edges[vertex], [&](const Edge& each) {
        return seen_[partner_[each.right]] != round && augment(partner_[each.right], round);
      });
    }
    if (edge != edges[vertex].end()) partner_[edge->right] = vertex;
    return edge != edges[vertex].end();
  }

  // Tarjan's strong components. Returns the earliest unfinished vertex that this one reaches.
  int visit(int vertex) {
    if (seen_[vertex] != 0) return component_[vertex] != 0 ? INT32_MAX : seen_[vertex];
    stack_.push_back(vertex);
    int earliest = seen_[vertex] = static_cast<int>(stack_.size());
    for (const Edge& edge : edges[vertex]) earliest = std::min(earliest, visit(partner_[edge.right]));
    if (earliest < seen_[vertex]) return earliest;
    for (; std::ssize(stack_) >= earliest; stack_.pop_back()) component_[stack_.back()] = vertex + 1;
    return INT32_MAX;
  }

  std::vector<int> partner_;  // of each right vertex
  std::vector<int> seen_, component_, stack_;
};

}  // namespace

Candidates matched_candidates(const Problem& problem) {
  constexpr int kMostValues = 2000;  // the recursion goes that deep
  const auto values = static_cast<int>(problem.domain().size());
  Candidates left = candidates(problem);
  if (values > kMostValues) return left;
  const std::vector<std::vector<int>> families = families_of_groups(problem);
  // For the families that cover every cell: which of their groups holds each.
  std::vector<std::vector<int>> homes;
  for (const std::vector<int>& family : families) {
    if (std::ssize(family) * values != problem.cells() || family.size() > kMostValues || homes.size() == 3) continue;
    std::vector<int>& home = homes.emplace_back(problem.cells());
    for (int i = 0; i < std::ssize(family); ++i) {
      for (const Cell cell : problem.distinct[family[i]]) home[cell] = i;
    }
  }
  Matcher matcher;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Cells& cells : problem.distinct) {
      if (std::ssize(cells) != values) continue;
      poll_for_stop();
      matcher.reset(values);
      for (int i = 0; i < values; ++i) {
        for (const int value : left[cells[i]]) matcher.edges[i].push_back({value, cells[i], value});
      }
      changed |= matcher.filter(left);
    }
    std::vector<Cells> places(values);
    for (Cell cell = 0; cell < problem.cells(); ++cell) {
      for (const int value : left[cell]) places[value].push_back(cell);
    }
    for (std::size_t second = 1; second < homes.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        for (int value = 0; value < values; ++value) {
          poll_for_stop();
          matcher.reset(problem.cells() / values);
          for (const Cell cell : places[value])
            matcher.edges[homes[first][cell]].push_back({homes[second][cell], cell, value});
          changed |= matcher.filter(left);
        }
      }
    }
  }
  return left;
}

}  // namespace luoshu::analysis
