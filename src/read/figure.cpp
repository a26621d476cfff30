#include "read/figure.hpp"

#include "model/families.hpp"
#include "read/reading.hpp"
#include "read/values.hpp"

namespace luoshu::reading {

namespace {

// A hole may be marked, left blank or left out, but all of a grid's in the same way.
Row without_holes(const Fields& fields, std::int64_t line, const model::Shape& shape, const Expectation& expected,
                  LineSource& source) {
  const model::Shape frame(shape.frame());
  const bool shows_holes = std::ssize(fields) == frame.cells();
  Row cells(line);
  for (int place = 0; const std::string_view field : fields) {
    const std::string name = frame.name(place++);
    const bool is_hole = shows_holes && !shape.find(name);
    if (is_hole && field != "#" && !is_blank_word(field) && field != expected.blank)
      source.reject(line, tell("hole-is-filled", "{cell} is omitted, but holds {field}", name, in_quotes(field)));
    if (!is_hole && field == "#")
      source.reject(line, tell("stray-hole", "the cells that are marked # are not those of {@omit}"));
    if (!is_hole) cells.add(field);
  }
  return cells;
}

bool is_drawn_as(const model::Shape& shape, std::span<const Row> rows) {
  std::int64_t line = 0;
  return std::ranges::all_of(rows, [&](const Row& row) {
    const auto length = static_cast<std::int64_t>(row.size());
    ++line;
    return shape.find(line, length) && !shape.find(line, length + 1);
  });
}

Grid take_with_holes(Window& window, const Expectation& expected, LineSource& source) {
  const model::Size frame = expected.holed->frame();
  std::size_t fields = 0;
  std::size_t used = 0;
  // A whole grid may stand on one line.
  while (std::cmp_less(used, frame.rows) && (used != 1 || fields < expected.cells) &&
         (used == 0 || !window.ends_after(used)) && window.start())
    fields += window.rows[used++].size();
  Grid grid =
      listed_figure({window.rows.begin(), window.rows.begin() + static_cast<std::ptrdiff_t>(used)}, expected, source);
  window.use_up(used);
  return grid;
}

}  // namespace

Grid take_figure(Window& window, const Expectation& expected, LineSource& source) {
  constexpr std::size_t kMostCells = 1'000'000;
  const Rows& rows = window.rows;
  const std::size_t wanted = expected.cells.value_or(0);
  if (rows[0].underlined) window.use_up(1);
  // As `compact` writes it: one word, with a character for each cell. But a figure's tip is one word too, and may be a
  // long number.
  const auto is_a_value = [&] {
    const auto number = parse_whole(rows[0][0]);
    return number && expected.domain && expected.domain->finite() && expected.domain->contains(*number);
  };
  if (window.start() && rows[0].size() == 1 && rows[0].characters() == wanted && !is_a_value() &&
      (window.ends_after(1) || rows[1].size() == 1))
    window.rows[0] = rows[0].by_characters();
  if (expected.holed && window.start()) return take_with_holes(window, expected, source);
  std::size_t cells = 0;
  std::size_t used = 0;
  while (cells < (wanted == 0 ? kMostCells : wanted) && (used == 0 || !window.ends_after(used)) && window.start())
    cells += rows[used++].size();
  if (cells == 0 || (wanted != 0 && cells != wanted))
    source.reject(used > 0 ? rows[0].line : source.number(),
                  tell("shape-not-filled", "{values#value} where the shape has {wanted} cells", cells, wanted));
  Grid grid = read_values(std::span(rows).first(used), size_of(1, cells), expected, source);
  window.use_up(used);
  return grid;
}

std::optional<Grid> take_drawn_figure(Window& window, const Expectation& expected, LineSource& source) {
  constexpr std::size_t kMostLines = 200;
  const std::size_t first = window.rows[0].underlined ? 1 : 0;
  if (expected.values != Expectation::Values::unknown || window.rows.size() < first + 3 ||
      window.rows[first].size() >= window.rows[first + 1].size())
    return std::nullopt;
  std::size_t end = first + 1;
  while (end <= kMostLines && !window.ends_after(end)) ++end;
  const std::span<const Row> own = std::span(window.rows).subspan(first, end - first);
  std::size_t cells = 0;
  for (const Row& row : own) cells += row.size();
  constexpr std::size_t kFewestCells = 6;  // fewer are more likely a title above a small table
  for (const std::string_view name : {"triangle", "star", "hexagon"}) {
    const model::Family& family = model::parse_family(name);
    for (int size = name == "star" ? 5 : 2; size <= 100 && cells >= kFewestCells; ++size) {
      if (family.cells(size) != cells) continue;
      const model::Puzzle figure = family_puzzle(family, {size, size}, {});
      if (!is_drawn_as(figure.shape, own)) continue;
      Grid grid = read_values(own, size_of(1, cells), expected, source);
      grid.places = figure.shape.places();
      grid.outlines = figure.outlines;
      window.use_up(end);
      return grid;
    }
  }
  return std::nullopt;
}

Grid listed_figure(const Rows& lines, const Expectation& expected, LineSource& source) {
  Fields fields;
  for (const Row& line : lines) std::ranges::copy(fields_of(line), std::back_inserter(fields));
  Row cells(lines[0].line);
  if (expected.holed) cells = without_holes(fields, cells.line, *expected.holed, expected, source);
  for (const std::string_view field : fields) {
    if (!expected.holed && !field.empty()) cells.add(field);
  }
  if (expected.cells != 0U && expected.cells != cells.size())
    source.reject(cells.line,
                  tell("wrong-cell-count",
                       "{values#value} where the shape has {cells} cells; list each cell, with a dot for a blank",
                       cells.size(), expected.cells.value_or(0)));
  return read_values({&cells, 1}, size_of(1, cells.size()), expected, source);
}

}  // namespace luoshu::reading
