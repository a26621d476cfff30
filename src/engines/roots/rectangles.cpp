// Magic rectangles of different values. The short lines are disjoint sets with the right sum, and roots of unity
// enforce the sums of the long ones. Their order exceeds the furthest that such a sum can lie from its target.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>
#include <unordered_map>

#include "analysis/likeness.hpp"
#include "engines/roots/methods.hpp"
#include "engines/roots/rectangle_kernel.hpp"

namespace luoshu::engines::roots {
namespace {

constexpr double kRoomToSpare = 10;  // for nodes and dead ends
constexpr int kMostValues = 64;
constexpr std::size_t kMostEdges = 400'000'000;

// The next line always holds the least value that is left, so each partition is one path.
class GraphBuilder {
 public:
  GraphBuilder(int length, int values) : with_least_(values) {
    std::vector<int> line;
    list_lines(line, length, length * (values - 1) / 2);
    node_of_[0] = 0;
    node(~std::uint64_t{0} >> (kMostValues - values));
  }

  LineGraph graph;

 private:
  static constexpr std::uint32_t kDeadEnd = UINT32_MAX;

  void list_lines(std::vector<int>& line, int cells, int total) {
    if (cells == 0 && total == 0) {
      std::uint64_t mask = 0;
      for (const int value : line) mask |= std::uint64_t{1} << value;
      with_least_[line[0]].emplace_back(mask, graph.lines.size());
      graph.lines.push_back(line);
    }
    for (int value = line.empty() ? 0 : line.back() + 1;
         cells > 0 && value < std::ssize(with_least_) && value * cells <= total; ++value) {
      line.push_back(value);
      list_lines(line, cells - 1, total - value);
      line.pop_back();
    }
  }

  std::uint32_t node(std::uint64_t left) {
    if (const auto known = node_of_.find(left); known != node_of_.end()) return known->second;
    effort_.spend();
    std::vector<LineGraph::Edge> edges;
    for (const auto& [mask, line] : with_least_[std::countr_zero(left)]) {
      const std::uint32_t next = (mask & left) == mask ? node(left ^ mask) : kDeadEnd;
      if (next != kDeadEnd) edges.push_back({line, next});
    }
    if (graph.edges.size() + (8 * node_of_.size()) > kMostEdges)
      throw OutOfReach(tell("rectangle-outgrows-memory", "this rectangle's graph of lines would not fit in 4 GiB"));
    if (edges.empty()) return node_of_[left] = kDeadEnd;
    graph.edges.insert(graph.edges.end(), edges.begin(), edges.end());
    graph.ends.push_back(graph.edges.size());
    return node_of_[left] = graph.ends.size() - 1;
  }

  std::vector<std::vector<std::pair<std::uint64_t, std::uint32_t>>> with_least_;
  std::unordered_map<std::uint64_t, std::uint32_t> node_of_;
  Effort effort_;
};

// Sorted points that start at 0, as the gaps round the circle. Turning one or reflecting it changes nothing, the latter
// because complementing the values keeps the puzzle. So the least arrangement of the gaps stands for them all.
void add_points(std::vector<int>& gaps, int length, int left, std::vector<Point>& points) {
  if (std::ssize(gaps) + 1 < length) {
    for (int gap = gaps.empty() ? 0 : gaps[0]; gap <= left; ++gap) {
      gaps.push_back(gap);
      add_points(gaps, length, left - gap, points);
      gaps.pop_back();
    }
    return;
  }
  std::vector<int> own = gaps;
  own.push_back(left);
  std::set<std::vector<int>> alike;
  std::vector<int> moved = own;
  for (int turn = 0; turn < 2 * length; ++turn) {
    if (turn == length) std::ranges::reverse(moved);
    std::ranges::rotate(moved, moved.begin() + 1);
    if (moved < own) return;
    alike.insert(moved);
  }
  // Each arrangement that ends in a true gap is one sorted point with a root at 0; they share it among their roots.
  const auto distinct_roots = length - std::ranges::count(own, 0);
  const auto starts = std::ranges::count_if(alike, [](const auto& one) { return one.back() != 0; });
  Point& point = points.emplace_back(Point{.weight = ratio(factorial(length) * starts, distinct_roots)});
  const int order = std::reduce(own.begin(), own.end());
  for (int i = 0, exponent = 0; i < length; exponent += own[i++]) {
    point.exponents.push_back(exponent % order);
    point.weight /= std::ranges::count(point.exponents, exponent % order);
  }
}

class RectangleCounter final : public ForecastCounter {
 public:
  RectangleCounter(int length, int lines, int slack)
      : length_(length),
        lines_(lines),
        slack_(slack),
        long_total_(lines * ((length * lines) - 1) / 2),
        order_(long_total_ - (lines * (lines - 1) / 2) + 1 + slack) {}

  [[nodiscard]] double forecast() const override {
    const double points = std::pow(order_ + (length_ / 2.0), length_ - 1) / factorial(length_).get_d() / 2;
    constexpr double kScattered = 3;  // an edge's product waits for memory
    return (edges() * ((fields_for(bound()) * points * kScattered * cost::kProduct) + cost::kRectangleEdge)) +
           (points * cost::kRectanglePoint);
  }

  // Fitted to the graphs of 3x9 to 3x13, 4x4, 4x6 and 5x5.
  [[nodiscard]] double edges() const {
    return length_ == 2 ? lines_ : std::pow(2, (std::array{0.59, 0.81, 0.9}[length_ - 3] * length_ * lines_) - 4.3);
  }

  Split prepare(Stages& /*stages*/) override {
    graph_ = GraphBuilder(length_, length_ * lines_).graph;
    std::vector<int> gaps;
    add_points(gaps, length_, order_, points_);
    Reduction reduction = reduction_for(bound(), order_, slack_ == 0 ? 0 : kSkippedPrimes);
    reduction.scales = {factorial(lines_)};
    fields_ = fields_of(reduction, order_);
    return {graph_.edges.empty() ? 0 : units_of(points_), std::move(reduction)};
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    Counts counts;
    for (const Field& field : fields_) {
      const Quad sum = sum_over_paths(best_vectors(), graph_, points_of(unit, points_), long_total_, field, effort);
      field.append(sum, ratio(1, power(order_, length_ - 1)), counts);
    }
    return counts;
  }

 private:
  // All arrangements of the values, but for the order of the short lines.
  [[nodiscard]] Integer bound() const { return factorial(length_ * lines_) / factorial(lines_); }

  int length_;
  int lines_;
  int slack_;
  int long_total_;
  int order_;
  LineGraph graph_;
  std::vector<Point> points_;
  std::vector<Field> fields_;
};

}  // namespace

Method rectangle_method(std::string name, Role role) {
  return fixed_method(std::move(name), role, [role](const SharedProblem& problem) -> Offer<ForecastCounter> {
    const auto [height, width] = problem->puzzle.shape.size();
    if (problem->cells() > kMostValues || std::min(height, width) < 2 || std::min(height, width) > 5 ||
        !analysis::is_normal(*problem) || !analysis::is_like(*problem, "semimagic"))
      return tell("roots-rectangle", "it needs a magic rectangle of up to 64 evenly spaced values, with no givens");
    auto counter = std::make_unique<RectangleCounter>(std::min(height, width), std::max(height, width),
                                                      role == Role::variant ? 1 : 0);
    if (counter->edges() * kRoomToSpare > kMostEdges)
      return tell("rectangle-graph-too-large", "its graph of lines would not fit in 4 GiB");
    return counter;
  });
}

}  // namespace luoshu::engines::roots
