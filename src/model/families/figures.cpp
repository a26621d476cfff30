// Magic triangles, stars, hexagons and cubes.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <luoshu/error.hpp>
#include <numbers>
#include <numeric>

#include "model/families/rows.hpp"

namespace luoshu::model {
namespace {

using Point = std::array<int, 3>;

// A figure in its own coordinates, from which the cells are numbered in reading order.
class Figure {
 public:
  void add(Point point, Place place) { drawn_.emplace_back(point, place); }
  void add_line(std::vector<Point> points) { lines_.push_back(std::move(points)); }

  Puzzle puzzle(const std::vector<std::function<Point(Point)>>& turns, Groups::Role role = Groups::Role::line,
                Shape::Tiling tiling = Shape::Tiling::none) {
    std::ranges::sort(drawn_, {}, [](const auto& cell) { return std::pair(cell.second.y, cell.second.x); });
    const double left = std::ranges::min(drawn_, {}, [](const auto& cell) { return cell.second.x; }).second.x;
    std::map<Point, Cell> numbers;
    std::vector<Place> places;
    for (const auto& [point, place] : drawn_) {
      numbers[point] = static_cast<Cell>(places.size());
      places.push_back({place.x - left, place.y - drawn_.front().second.y});
    }
    std::vector<Permutation> permutations;
    for (const auto& turn : turns) {
      permutations.emplace_back();
      for (const auto& [point, place] : drawn_) permutations.back().push_back(numbers.at(turn(point)));
    }
    const Shape shape(std::move(places), std::move(permutations), tiling);
    std::vector<Cells> groups;
    std::vector<Diagnostic> labels;
    for (const auto& line : lines_) {
      groups.emplace_back();
      for (const Point point : line) groups.back().push_back(numbers.at(point));
      labels.push_back(tell("line", "the line from {first} to {last}", shape.name(groups.back().front()),
                            shape.name(groups.back().back())));
    }
    return {.shape = shape,
            .rules = {Sum{.groups = in_role(role, listed_groups(groups, std::move(labels))), .magic = true}},
            .outlines = groups};
  }

 private:
  std::vector<std::pair<Point, Place>> drawn_;
  std::vector<std::vector<Point>> lines_;
};

void require_small(int size) {
  if (size > kLargestFigure)
    throw OutOfReach(
        tell("figure-too-large", "triangles, stars, hexagons and cubes go up to size {most}", kLargestFigure));
}

// A cell's three coordinates are its distances from the three sides, so they sum to N - 1 and one of them is 0.
Puzzle triangle(int side) {
  if (side < 2) throw BadInput(tell("triangle-too-small", "a triangle has at least 2 cells on each side"));
  require_small(side);
  const int last = side - 1;
  Figure figure;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<Point> line;
    for (int along = 0; along <= last; ++along) {
      Point point{0, along, last - along};
      std::ranges::rotate(point, point.begin() + axis);
      if (along < last) figure.add(point, {(point[1] - point[2]) / 2.0, (last - point[0]) * std::numbers::sqrt3 / 2});
      line.push_back(point);
    }
    figure.add_line(std::move(line));
  }
  return figure.puzzle(
      {[](Point p) { return Point{p[1], p[2], p[0]}; }, [](Point p) { return Point{p[0], p[2], p[1]}; }});
}

// Point {k} lies k half-steps around from the top: a tip if k is even, a crossing if odd.
Puzzle star(int points) {
  if (points < 5) throw BadInput(tell("star-too-small", "a star has at least 5 points"));
  require_small(points);
  const int cells = 2 * points;
  const double angle = std::numbers::pi / points;
  const double inner = 1 / (2 * std::sin(angle));
  const double outer = inner * std::cos(angle) / std::cos(2 * angle);
  const auto snap = [](double length) { return std::round(length * 1024) / 1024; };  // level cells get one y
  Figure figure;
  for (int k = 0; k < cells; ++k) {
    const double radius = k % 2 == 0 ? outer : inner;
    figure.add({k}, {snap(radius * std::sin(k * angle)), snap(-radius * std::cos(k * angle))});
    if (k % 2 == 0) figure.add_line({{k}, {(k + 1) % cells}, {(k + 3) % cells}, {(k + 4) % cells}});
  }
  return figure.puzzle(
      {[=](Point p) { return Point{(p[0] + 2) % cells}; }, [=](Point p) { return Point{(cells - p[0]) % cells}; }});
}

// A cell's three coordinates sum to 0, and a line keeps one of them fixed.
Puzzle hexagon(int side) {
  require_small(side);
  Figure figure;
  for (int axis = 0; axis < 3; ++axis) {
    for (int a = 1 - side; a < side; ++a) {
      std::vector<Point> line;
      for (int b = 1 - side; b < side; ++b) {
        if (std::abs(a + b) >= side) continue;
        Point point{a, b, -a - b};
        if (axis == 0) figure.add(point, {b + (a / 2.0), a * std::numbers::sqrt3 / 2});
        std::ranges::rotate(point, point.begin() + axis);
        line.push_back(point);
      }
      figure.add_line(std::move(line));
    }
  }
  return figure.puzzle(
      {[](Point p) { return Point{-p[1], -p[2], -p[0]}; }, [](Point p) { return Point{p[0], p[2], p[1]}; }},
      Groups::Role::line, Shape::Tiling::hexagons);
}

// The layers are drawn one below the other.
Puzzle cube(int order) {
  require_small(order);
  const int last = order - 1;
  Figure figure;
  const auto add_line = [&](const auto& point_at) {
    std::vector<Point> line(order);
    for (int i = 0; i < order; ++i) line[i] = point_at(i);
    figure.add_line(std::move(line));
  };
  for (int a = 0; a < order; ++a) {
    for (int b = 0; b < order; ++b) {
      for (int c = 0; c < order; ++c) figure.add({a, b, c}, {1.0 * c, (a * (order + 0.5)) + b});
      add_line([=](int i) { return Point{a, b, i}; });
    }
  }
  for (int face = 0; face < order * order; ++face) {
    add_line([=](int i) { return Point{face / order, i, face % order}; });
    add_line([=](int i) { return Point{i, face / order, face % order}; });
  }
  for (int corner = 0; corner < 4; ++corner) {
    add_line([=](int i) { return Point{i, corner / 2 == 0 ? i : last - i, corner % 2 == 0 ? i : last - i}; });
  }
  Puzzle puzzle =
      figure.puzzle({[](Point p) { return Point{p[1], p[2], p[0]}; }, [](Point p) { return Point{p[1], p[0], p[2]}; },
                     [=](Point p) { return Point{last - p[0], p[1], p[2]}; }},
                    Groups::Role::line_of_cube);
  puzzle.outlines.resize(static_cast<std::size_t>(order) * order);  // the rows; the others would cross the drawing
  return puzzle;
}

}  // namespace

Family triangle_family() {
  return {.name = "triangle",
          .sizes = "N",
          .usual_size = "3",
          .noun = tell("name-triangle", "triangle"),
          .summary = tell("family-triangle", "N cells on each side, and one sum for the three"),
          .heading = tell("heading-triangle", "Magic triangles"),
          .lines = Family::Lines::magic,
          .build = [](Size size, const Extras&) { return triangle(size.rows); },
          .cells = [](std::size_t side) { return 3 * (side - 1); }};
}

Family star_family() {
  return {.name = "star",
          .sizes = "N",
          .usual_size = "6",
          .noun = tell("name-star", "star"),
          .summary = tell("family-star", "a magic star of N points"),
          .heading = tell("heading-star", "Magic stars"),
          .lines = Family::Lines::magic,
          .build = [](Size size, const Extras&) { return star(size.rows); },
          .cells = [](std::size_t points) { return 2 * points; }};
}

Family hexagon_family() {
  return {.name = "hexagon",
          .sizes = "N",
          .usual_size = "3",
          .noun = tell("name-hexagon", "hexagon"),
          .summary = tell("family-hexagon", "a magic hexagon of side N"),
          .heading = tell("heading-hexagon", "Magic hexagons"),
          .lines = Family::Lines::magic,
          .build = [](Size size, const Extras&) { return hexagon(size.rows); },
          .cells = [](std::size_t side) { return (3 * side * (side - 1)) + 1; }};
}

Family cube_family() {
  return {.name = "cube",
          .sizes = "N",
          .usual_size = "3",
          .noun = tell("name-cube", "cube"),
          .summary = tell("family-cube", "a magic cube"),
          .heading = tell("heading-cube", "Magic cubes"),
          .lines = Family::Lines::magic,
          .build = [](Size size, const Extras&) { return cube(size.rows); },
          .cells = [](std::size_t order) { return order * order * order; },
          .construct = [](const Puzzle& puzzle) -> std::optional<Square> {
            const int order = figure_size(*puzzle.family, puzzle.cells());
            return order > 2 ? std::optional(magic_cube(order)) : std::nullopt;
          }};
}

}  // namespace luoshu::model
