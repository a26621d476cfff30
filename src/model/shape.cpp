#include "model/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <luoshu/error.hpp>
#include <numeric>
#include <set>
#include <utility>

#include "base/number.hpp"
#include "base/stop.hpp"
#include "base/words.hpp"

namespace luoshu::model {
namespace {

constexpr std::size_t kMostNamedCells = 10'000;

int parse_side(std::string_view side, std::string_view whole) {
  const auto number = parse_rational(side);
  if (!number || side.find_first_not_of("0123456789") != std::string_view::npos || *number < 1) {
    throw BadInput(tell("bad-size", "the size {size} should be N or RxC, with whole numbers from 1", in_quotes(whole)));
  }
  if (*number > kLongestSide) {
    throw OutOfReach(
        tell("size-too-large", "the size {size} is beyond the limit of {most} a side", in_quotes(whole), kLongestSide));
  }
  return static_cast<int>(to_wide(number->get_num()));
}

}  // namespace

Size parse_size(std::string_view text) {
  for (const std::string_view times : {"x", "X", "×"}) {
    if (const auto at = text.find(times); at != std::string_view::npos) {
      return {parse_side(text.substr(0, at), text), parse_side(text.substr(at + times.size()), text)};
    }
  }
  const int side = parse_side(text, text);
  return {side, side};
}

std::string spell(Size size) {
  return size.square() ? std::to_string(size.rows) : fmt::format("{}x{}", size.rows, size.columns);
}

Shape::Shape(std::vector<Place> places, std::vector<Permutation> turns, Tiling tiling)
    : size_{1, static_cast<int>(places.size())}, tiling_(tiling), places_(std::move(places)), turns_(std::move(turns)) {
  for (Cell cell = 0; cell < cells(); ++cell) {
    if (cell == 0 || places_[cell].y != places_[cell - 1].y) line_starts_.push_back(cell);
  }
  line_starts_.push_back(cells());
}

Shape Shape::with_holes(Size frame, const std::set<Cell>& omitted) {
  std::vector<Place> places;
  for (Cell cell = 0; cell < frame.rows * frame.columns; ++cell) {
    if (!omitted.contains(cell)) places.push_back(Shape(frame).place(cell));
  }
  if (places.empty()) throw BadInput(tell("all-omitted", "{@omit}: no cell is left"));
  const auto [left, right] = std::ranges::minmax(places, {}, &Place::x);
  const Place least{left.x, places.front().y};
  const Place most{right.x, places.back().y};
  Shape shape(std::move(places), {}, Tiling::squares);
  shape.frame_ = frame;
  // Of the eight turns and flips of the box around the cells, it has those that take every cell to a cell.
  for (int way = 1; way < 8; ++way) {
    Permutation turn;
    for (const auto [x, y] : shape.places_) {
      Place image{(way & 1) != 0 ? most.x - x : x - least.x, (way & 2) != 0 ? most.y - y : y - least.y};
      if ((way & 4) != 0) std::swap(image.x, image.y);
      const auto cell = shape.find(std::lround(least.y + image.y) + 1, std::lround(least.x + image.x) + 1);
      if (!cell) break;
      turn.push_back(*cell);
    }
    if (turn.size() == shape.places_.size()) shape.turns_.push_back(std::move(turn));
  }
  return shape;
}

Shape Shape::from_names(std::string_view drawing) {
  std::vector<std::string> names;
  std::vector<Place> places;
  std::map<std::string, Cell, std::less<>> seen;
  double pitch = 0;  // the least distance between neighbours on a line
  double y = 0;
  for (const std::string_view line : split(drawing, "\r\n")) {
    const auto words = split(line);
    double x = 0;
    for (std::size_t measured = 0; const std::string_view word : words) {
      if (!seen.emplace(word, names.size()).second)
        throw BadInput(tell("cell-named-twice", "cells: {word} is named twice", in_quotes(word)));
      const auto start = static_cast<std::size_t>(word.begin() - line.begin());
      x += static_cast<double>(text_columns(line.substr(measured, start - measured)));
      measured = start;
      if (word != words.front() && (pitch == 0 || x - places.back().x < pitch)) pitch = x - places.back().x;
      names.emplace_back(word);
      places.push_back({x, y});
    }
    y += words.empty() ? 0 : 1;
  }
  if (names.empty()) throw BadInput(tell("no-cells", "cells: no cell is named"));
  if (names.size() > kMostNamedCells)
    throw OutOfReach(tell("free-shape-too-large", "a free shape has at most {most} cells", kMostNamedCells));
  const double left = std::ranges::min(places, {}, &Place::x).x;
  for (Place& place : places) place.x = (place.x - left) / std::max(pitch, 2.0);
  const bool in_columns = std::ranges::all_of(places, [](Place place) { return place.x == std::round(place.x); });
  Shape shape(std::move(places), {}, in_columns || y == 1 ? Tiling::squares : Tiling::none);
  shape.names_ = std::move(names);
  shape.cells_by_name_ = std::move(seen);
  return shape;
}

void Shape::add_turn(std::string_view names) {
  if (!free()) throw BadInput(tell("symmetries-of-family", "only a free shape, with `cells`, lists its own"));
  const std::size_t entry = turns_.size() + 1;
  Permutation turn(cells(), -1);
  for (Cell place = 0; const std::string_view word : split(names)) {
    const auto cell = find(word);
    if (!cell)
      throw BadInput(tell("symmetry-has-no-cell", "entry {entry}: there is no cell {cell}", entry, in_quotes(word)));
    if (turn[*cell] >= 0)
      throw BadInput(tell("symmetry-repeats-cell", "entry {entry} lists {cell} twice", entry, in_quotes(word)));
    turn[*cell] = place++;
  }
  if (const auto left_out = std::ranges::find(turn, -1); left_out != turn.end())
    throw BadInput(tell("symmetry-omits-cell", "entry {entry} leaves out {cell}", entry,
                        in_quotes(names_[left_out - turn.begin()])));
  turns_.push_back(std::move(turn));
}

std::pair<int, int> Shape::spot(Cell cell) const {
  if (free() && line_starts_.size() == 2) return {0, cell};  // however wide the names on its one line are
  if (tiling_ == Tiling::squares) return {std::lround(place(cell).y), std::lround(place(cell).x)};
  return {std::ranges::upper_bound(line_starts_, cell) - line_starts_.begin() - 1, std::lround(2 * place(cell).x)};
}

std::string Shape::name(Cell cell) const {
  if (free()) return names_[cell];
  if (has_holes()) return fmt::format("r{}c{}", spot(cell).first + 1, spot(cell).second + 1);
  if (rectangular()) return fmt::format("r{}c{}", (cell / size_.columns) + 1, (cell % size_.columns) + 1);
  const auto next_line = std::ranges::upper_bound(line_starts_, cell);
  return fmt::format("r{}c{}", next_line - line_starts_.begin(), cell - *(next_line - 1) + 1);
}

std::optional<Cell> Shape::find(std::string_view name) const {
  if (!free()) return find_by_place(name);
  const auto found = cells_by_name_.find(name);
  return found == cells_by_name_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Cell> Shape::find_by_place(std::string_view name) const {
  const std::string text = lower_case(name);
  const auto c = text.find('c');
  if (!text.starts_with('r') || c == std::string::npos) return std::nullopt;
  return find(parse_whole(text.substr(1, c - 1)).value_or(0), parse_whole(text.substr(c + 1)).value_or(0));
}

std::optional<Cell> Shape::find(std::int64_t line, std::int64_t position) const {
  if (has_holes()) {
    const Place wanted{static_cast<double>(position) - 1, static_cast<double>(line) - 1};
    const auto found = std::ranges::lower_bound(
        places_, wanted, [](Place a, Place b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
    return found != places_.end() && *found == wanted ? std::optional<Cell>(found - places_.begin()) : std::nullopt;
  }
  if (line < 1 || position < 1 || line > (rectangular() ? size_.rows : std::ssize(line_starts_) - 1))
    return std::nullopt;
  const auto start = [&](std::int64_t l) { return rectangular() ? l * size_.columns : line_starts_[l]; };
  if (position > start(line) - start(line - 1)) return std::nullopt;
  return static_cast<Cell>(start(line - 1) + position - 1);
}

std::vector<Permutation> Shape::symmetries() const {
  std::vector<Permutation> generators = turns_;
  if (rectangular()) {
    const auto [rows, columns] = size_;
    generators.assign(2, Permutation(cells()));
    for (Cell cell = 0; cell < cells(); ++cell) {
      const int r = cell / columns;
      const int c = cell % columns;
      generators[0][cell] = (r * columns) + columns - 1 - c;
      generators[1][cell] = size_.square() ? (c * columns) + r : ((rows - 1 - r) * columns) + c;
    }
  }
  return generate_group(cells(), generators);
}

std::vector<Permutation> generate_group(int cells, const std::vector<Permutation>& generators) {
  // A cube's 48 always fit. Beyond those, the list is kept to some hundreds of megabytes.
  const std::size_t most = std::clamp(50'000'000 / cells, 48, 100'000);
  std::vector<Permutation> group(1, Permutation(cells));
  std::iota(group[0].begin(), group[0].end(), 0);
  std::set<Permutation> seen{group[0]};
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const Permutation& generator : generators) {
      poll_for_stop();
      Permutation product = group[i];
      for (Cell& cell : product) cell = generator[cell];
      if (seen.insert(product).second) group.push_back(std::move(product));
    }
    if (group.size() > most)
      throw OutOfReach(tell("too-many-symmetries", "there are over {most} symmetries, too many to list", most));
  }
  return group;
}

}  // namespace luoshu::model
