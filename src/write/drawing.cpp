#include "write/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/words.hpp"

namespace luoshu::writing {
namespace {

using Ink = Drawing::Ink;
using Stroke = Drawing::Stroke;

constexpr double kFont = 24;
constexpr double kSmallFont = 18;
constexpr double kLeastCell = 48;
constexpr double kFractionScale = 0.8;

// "−1 1/2" is "−1", "1" and "2".
struct Number {
  std::string whole, above, below;

  Number(std::string_view text, bool symbol) {
    const bool negative = text.starts_with('-') || text.starts_with("−");
    const std::string_view size = trim(text, "+-−");
    auto [before, fraction] = split_mixed(size);
    if (fraction.empty() && size.find('/') != std::string_view::npos) std::tie(before, fraction) = std::pair("", size);
    if (symbol || fraction.empty()) {
      whole = symbol ? std::string(text) : with_true_minus(std::string(text));
      return;
    }
    whole = (negative ? "−" : "") + std::string(before);
    above = fraction.substr(0, fraction.find('/'));
    below = fraction.substr(above.size() + 1);
  }

  [[nodiscard]] double bar() const { return kFractionScale * std::max(text_width(above), text_width(below)); }
  [[nodiscard]] double width() const { return text_width(whole) + (above.empty() ? 0 : bar() + 0.1); }
};

std::size_t start_of_last_number(std::string_view text) {
  const std::size_t digits = text.find_last_not_of("0123456789/") + 1;
  return text.substr(0, digits).ends_with("−") ? digits - std::string_view("−").size() : digits;
}

class Artist {
 public:
  Artist(const Figure& figure, const Style& style)
      : figure_(figure),
        grid_(figure.grid),
        style_(style),
        round_(!grid_.places.empty() && !grid_.has_holes()),
        height_(style.fractions ? 1.25 * kLeastCell : kLeastCell),
        width_(std::max(height_, (style.widest * kFont) + (round_ ? 18 : 12))) {
    if (round_ || width_ < 1.5 * height_) height_ = width_;
    if (round_ || !grid_.signs.empty()) spread_ = round_ ? 1.25 : 1.4;
  }

  Drawing run() {
    for (const std::vector<int>& line : round_ ? grid_.outlines : std::vector<std::vector<int>>{}) {
      for (std::size_t i = 1; i < line.size(); ++i) link(centre(line[i - 1]), centre(line[i]));
    }
    for (int cell = 0; cell < std::ssize(grid_.cells); ++cell) draw_cell(cell);
    if (!round_ && !grid_.cells.empty()) draw_frames();
    for (const Cage& cage : grid_.cages) draw_cage(cage);
    for (const auto& [lesser, greater] : grid_.signs) draw_sign(centre(lesser), centre(greater));
    for (const LineTotal& total : figure_.totals) {
      if (total.place) write({total.total, false}, at(*total.place), kSmallFont, total.wrong ? Ink::wrong : Ink::faint);
      if (total.place) reach(at(*total.place));
    }
    if (!figure_.caption.empty()) draw_caption();
    move_into_view();
    return std::move(drawing_);
  }

 private:
  [[nodiscard]] Place at(Place place) const {
    return {((place.x * spread_) + 0.5) * width_, ((place.y * spread_) + 0.5) * height_};
  }
  [[nodiscard]] Place centre(int cell) const {
    const auto [row, column] = std::div(cell, grid_.columns);
    return at(!grid_.places.empty() ? grid_.places.at(cell) : Place{1.0 * column, 1.0 * row});
  }
  [[nodiscard]] Place corner(int cell) const { return {centre(cell).x - (width_ / 2), centre(cell).y - (height_ / 2)}; }

  void reach(Place middle) {
    least_ = {std::min(least_.x, middle.x - (width_ / 2)), std::min(least_.y, middle.y - (height_ / 2))};
    most_ = {std::max(most_.x, middle.x + (width_ / 2)), std::max(most_.y, middle.y + (height_ / 2))};
  }

  // From rim to rim.
  void link(Place a, Place b) {
    const double rim = ((width_ / 2) - 1) / std::hypot(b.x - a.x, b.y - a.y);
    const auto along = [&](double share) { return Place{a.x + (share * (b.x - a.x)), a.y + (share * (b.y - a.y))}; };
    if (rim < 0.5) drawing_.strokes.push_back({along(rim), along(1 - rim), Stroke::Style::link});
  }

  void write(const Number& number, Place middle, double size, Ink ink) {
    const double left = middle.x - (size * number.width() / 2);
    if (!number.whole.empty())
      drawing_.texts.push_back(
          {{left + (size * text_width(number.whole) / 2), middle.y + (0.35 * size)}, size, number.whole, ink});
    if (number.above.empty()) return;
    const double right = left + (size * number.width());
    const double x = right - (size * number.bar() / 2);
    drawing_.texts.push_back({{x, middle.y - (0.16 * size)}, kFractionScale * size, number.above, ink});
    drawing_.texts.push_back({{x, middle.y + (0.76 * size)}, kFractionScale * size, number.below, ink});
    drawing_.strokes.push_back({{right - (size * number.bar()), middle.y}, {right, middle.y}, Stroke::Style::bar});
  }

  // A fraction at its end is stacked too.
  void draw_caption() {
    const std::string& caption = figure_.caption;
    const std::size_t last = caption.find('/') == std::string::npos ? caption.size() : start_of_last_number(caption);
    const double middle = last < caption.size() ? -1.3 * kSmallFont : -0.9 * kSmallFont;
    const double words = 0.56 * kSmallFont * static_cast<double>(text_columns(caption.substr(0, last)));
    drawing_.texts.push_back(
        {{0, middle + (0.35 * kSmallFont)}, kSmallFont, caption.substr(0, last), Ink::faint, false});
    const Number total(caption.substr(last), false);
    write(total, {words + 4 + (kSmallFont * total.width() / 2), middle}, kSmallFont, Ink::faint);
    least_.y = std::min(least_.y, style_.fractions ? -2.3 * kSmallFont : (2 * middle) + 4);
    most_.x = std::max(most_.x, words + (kSmallFont * total.width()) + 4);
  }

  void draw_cell(int cell) {
    const bool filled_in = cell < std::ssize(figure_.filled_in) && figure_.filled_in[cell];
    std::string_view fill = !figure_.filled_in.empty() && !filled_in ? "#e8e8e8" : "#fff";
    if (std::ranges::binary_search(figure_.faults, cell)) fill = "#fbd5d0";
    drawing_.boxes.push_back({corner(cell), width_, height_, fill, round_});
    reach(centre(cell));
    if (grid_.cells[cell] != kBlank)
      write({grid_.notation.as_typed(grid_.cells[cell]), !grid_.notation.symbols.empty()},
            {centre(cell).x, centre(cell).y + (grid_.cages.empty() ? 0 : 3)}, kFont,
            filled_in ? Ink::filled_in : Ink::given);
    if (style_.instructions == nullptr || !style_.instructions->tags.contains(cell)) return;
    const std::string& tag = style_.instructions->tags.at(cell);
    const double size = std::min(10.0, (round_ ? 0.6 : 0.9) * width_ / text_width(tag));
    drawing_.texts.push_back({{round_ ? centre(cell).x : corner(cell).x + 3, corner(cell).y + (round_ ? 13 : 11)},
                              size,
                              tag,
                              Ink::faint,
                              round_});
  }

  // A line along every side that one of these cells does not share with another, and so far inside them.
  void outline(const std::vector<int>& cells, Stroke::Style style, double inset = 0) {
    std::set<std::pair<int, int>> spots;
    for (const int cell : cells) spots.insert(row_and_column(grid_, cell));
    for (const std::pair<int, int>& spot : spots) {
      const auto has = [&](int down, int right) { return spots.contains({spot.first + down, spot.second + right}); };
      for (const auto& side : {std::pair(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
        const auto [down, right] = side;
        // It stops short at an outer corner, and runs on to meet the next line at an inner one.
        const auto end = [&, down = down, right = right](int way) {
          const int along_y = way * std::abs(right);
          const int along_x = way * std::abs(down);
          const double length = 0.5 + (!has(along_y, along_x)                 ? -inset
                                       : has(along_y + down, along_x + right) ? inset
                                                                              : 0);
          return at({spot.second - 1 + (right * (0.5 - inset)) + (along_x * length),
                     spot.first - 1 + (down * (0.5 - inset)) + (along_y * length)});
        };
        if (!has(down, right)) drawing_.strokes.push_back({end(-1), end(1), style});
      }
    }
  }

  // Where boxes take the heavy lines, as in a Killer, a cage is dashed, and its line leaves room for its clue.
  void draw_cage(const Cage& cage) {
    constexpr double kInset = 0.085;
    const bool is_dashed = !grid_.outlines.empty();
    const std::size_t first = drawing_.strokes.size();
    outline(cage.cells, is_dashed ? Stroke::Style::dashed : Stroke::Style::heavy, is_dashed ? kInset : 0);
    const double size = std::min(13.0, 0.88 * width_ / text_width(cage.clue));
    const Place start{corner(cage.cells[0]).x + (is_dashed ? 2.5 : 4), corner(cage.cells[0]).y + (is_dashed ? 13 : 14)};
    drawing_.texts.push_back({start, size, cage.clue, Ink::given, false});
    if (!is_dashed) return;
    // The first cell has no neighbour above or to its left, so the first lines across and down are those by its clue.
    const auto left_side =
        std::find_if(drawing_.strokes.begin() + static_cast<std::ptrdiff_t>(first), drawing_.strokes.end(),
                     [](const Stroke& stroke) { return stroke.from.x == stroke.to.x; });
    drawing_.strokes[first].from.x = start.x + (size * text_width(cage.clue)) + 1;
    left_side->from.y = start.y + 2;
  }

  // Its point is towards the lesser cell.
  void draw_sign(Place lesser, Place greater) {
    constexpr double kArm = 5;
    const double distance = std::hypot(greater.x - lesser.x, greater.y - lesser.y);
    const Place step{kArm * (greater.x - lesser.x) / distance, kArm * (greater.y - lesser.y) / distance};
    const Place middle{(lesser.x + greater.x) / 2, (lesser.y + greater.y) / 2};
    for (const double side : {-1.2, 1.2})
      drawing_.strokes.push_back({{middle.x - step.x, middle.y - step.y},
                                  {middle.x + step.x + (side * step.y), middle.y + step.y + (side * step.x)},
                                  Stroke::Style::sign});
  }

  void draw_frames() {
    const auto frame = [&](int first, int last) {
      const Place from = corner(first);
      drawing_.boxes.push_back({from, corner(last).x + width_ - from.x, corner(last).y + height_ - from.y});
    };
    std::vector<int> all(grid_.cells.size());
    std::iota(all.begin(), all.end(), 0);
    for (const std::vector<int>& region : grid_.outlines) outline(region, Stroke::Style::heavy);
    if (grid_.has_holes()) outline(all, Stroke::Style::heavy);
    for (const int cell : grid_.signs.empty() ? std::vector<int>{} : all) frame(cell, cell);
    if (!grid_.has_holes() && grid_.signs.empty()) frame(0, all.back());
    // A diagonal is dotted across the corners of its cells, and leaves their middles clear.
    for (const model::Cells& diagonal :
         style_.instructions != nullptr ? style_.instructions->diagonals : std::vector<model::Cells>{}) {
      const Place step{(centre(diagonal.front()).x < centre(diagonal.back()).x ? 1 : -1) * width_, height_};
      for (const int cell : diagonal) {
        const auto along = [&](double share) {
          return Place{centre(cell).x + (share * step.x), centre(cell).y + (share * step.y)};
        };
        for (const double side : {-1, 1})
          drawing_.strokes.push_back({along(0.28 * side), along(0.5 * side), Stroke::Style::dotted});
      }
    }
  }

  void move_into_view() {
    constexpr double kRim = 2;  // for heavy lines
    const auto move = [&](Place& place) { place = {place.x - least_.x + kRim, place.y - least_.y + kRim}; };
    for (Drawing::Box& box : drawing_.boxes) move(box.corner);
    for (Drawing::Text& text : drawing_.texts) move(text.at);
    for (Stroke& stroke : drawing_.strokes) {
      move(stroke.from);
      move(stroke.to);
    }
    drawing_.width = most_.x - least_.x + (2 * kRim);
    drawing_.height = most_.y - least_.y + (2 * kRim);
  }

  const Figure& figure_;
  const Grid& grid_;
  const Style& style_;
  bool round_;
  double height_, width_;  // of a cell
  double spread_ = 1;      // from one cell to the next: round cells and signs need room between them
  Place least_, most_;
  Drawing drawing_;
};

}  // namespace

// Characters from U+3000 on, as in Chinese, are square.
double text_width(std::string_view text) {
  double width = 0;
  for (const unsigned char byte : text)
    width += byte >= 0xE3 ? 1 : (byte & 0xC0) == 0x80 ? 0 : byte == ' ' || byte == '.' || byte == ',' ? 0.35 : 0.68;
  return width;
}

void Style::fit(const Grid& grid) {
  for (const Value value : grid.cells) {
    if (value == kBlank) continue;
    const Number number(grid.notation.as_typed(value), !grid.notation.symbols.empty());
    widest = std::max(widest, number.width());
    fractions |= !number.above.empty();
  }
}

Drawing draw(const Figure& figure, const Style& style) { return Artist(figure, style).run(); }

}  // namespace luoshu::writing
