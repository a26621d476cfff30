#include "write/streaming.hpp"

#include <cmath>
#include <utility>

#include "base/number.hpp"

namespace luoshu::writing {

void StreamingWriter::add(const Grid& grid, const Highlights& /*highlights*/) {
  std::string text;
  append_grids(grid, grid.cells, text);
  send_grids(text);
}

void StreamingWriter::add_word(std::string_view word) { send_grids((std::string(gap_) += word) += '\n'); }

std::function<void()> StreamingWriter::prepare(const Grid& like, std::span<const Value> cells,
                                               const Highlights& /*highlights*/) {
  std::string text;
  text.reserve(3 * cells.size());
  append_grids(like, cells, text);
  return [this, ready = std::move(text)] { send_grids(ready); };
}

std::string StreamingWriter::blank(const Grid& like) const {
  // An empty cell at the edge of a rectangle would read back as a margin.
  return like.places.empty() && like.rows == like.columns && like.rows > 1 ? "" : ".";
}

std::string StreamingWriter::chosen_blank() const {
  return parse_whole(options.blank) ? number(options.blank) : symbol(options.blank);
}

void StreamingWriter::append_grids(const Grid& like, std::span<const Value> cells, std::string& text) const {
  const std::size_t size = static_cast<std::size_t>(like.rows) * like.columns;
  for (; !cells.empty(); cells = cells.subspan(size))
    append_lines(like, lines_of(like, cells.first(size)), text += gap_);
}

void StreamingWriter::send_grids(std::string_view text) {
  if (!text.empty()) send(text.substr(std::exchange(started_, true) ? 0 : gap_.size()));
}

void StreamingWriter::append_each(const Lines& lines, std::string_view before, std::string_view between,
                                  std::string_view after, std::string& text) {
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) (text += i == 0 ? before : between) += line[i];
    text += after;
  }
}

StreamingWriter::Lines StreamingWriter::lines_of(const Grid& like, std::span<const Value> cells) const {
  const std::string for_blank = marks_blanks(like, cells) ? chosen_blank() : blank(like);
  const bool shows_holes = like.has_holes() && !hole().empty();
  Lines lines;
  if (shows_holes) lines.assign(like.frame_rows, std::vector(like.frame_columns, hole()));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::string text = cells[i] == kBlank ? for_blank : like.notation.spell(cells[i]);
    if (cells[i] != kBlank) text = like.notation.is_name(cells[i]) ? symbol(std::move(text)) : number(std::move(text));
    if (shows_holes) {
      lines.at(std::lround(like.places[i].y)).at(std::lround(like.places[i].x)) = std::move(text);
      continue;
    }
    if (i == 0 || (like.places.empty() ? i % like.columns == 0 : like.places[i].y != like.places[i - 1].y))
      lines.emplace_back();
    lines.back().push_back(std::move(text));
  }
  return lines;
}

}  // namespace luoshu::writing
