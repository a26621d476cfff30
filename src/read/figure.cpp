#include "read/figure.hpp"

#include "model/families.hpp"
#include "read/reading.hpp"
#include "read/values.hpp"

namespace luoshu::reading {

Grid take_figure(Window& window, const Expectation& expected, LineSource& source) {
  constexpr std::size_t kMostCells = 1'000'000;
  const Rows& rows = window.rows;
  const std::size_t wanted = expected.cells.value_or(0);
  if (rows[0].underlined) window.use_up(1);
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
  const auto lines = static_cast<int>(own.size());
  const bool starry = own[0].size() == 1;
  if (starry ? cells < 10 || cells > 200 || cells % 2 != 0 : lines < 3 || lines > 199 || lines % 2 == 0)
    return std::nullopt;
  const int size = starry ? static_cast<int>(cells / 2) : (lines + 1) / 2;
  const model::Puzzle figure = family_puzzle(model::parse_family(starry ? "star" : "hexagon"), {size, size}, {});
  for (int line = 1; line <= lines; ++line) {
    const auto length = static_cast<std::int64_t>(own[line - 1].size());
    if (!figure.shape.find(line, length) || figure.shape.find(line, length + 1) ||
        std::cmp_not_equal(cells, figure.cells()))
      return std::nullopt;
  }
  Grid grid = read_values(own, size_of(1, cells), expected, source);
  grid.places = figure.shape.places();
  grid.outlines = figure.outlines;
  window.use_up(end);
  return grid;
}

Grid listed_figure(const Rows& lines, const Expectation& expected, LineSource& source) {
  Row cells(lines[0].line);
  for (const Row& line : lines) {
    for (const std::string_view field : fields_of(line)) {
      if (!field.empty()) cells.add(field);
    }
  }
  if (expected.cells != 0U && expected.cells != cells.size())
    source.reject(cells.line,
                  tell("wrong-cell-count",
                       "{values#value} where the shape has {cells} cells; list each cell, with a dot for a blank",
                       cells.size(), expected.cells.value_or(0)));
  return read_values({&cells, 1}, size_of(1, cells.size()), expected, source);
}

}  // namespace luoshu::reading
