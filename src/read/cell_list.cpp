#include "read/cell_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/number.hpp"

namespace luoshu::reading {
namespace {

constexpr std::string_view kRowWords = "row rows r 行";
constexpr std::string_view kColumnWords = "column columns col cols c 列";
constexpr std::int64_t kMostListedCells = 25'000'000;

// Its index, or the number of fields.
std::size_t find_named(const Row& header, std::string_view words) {
  const Fields fields = fields_of(header);
  return std::ranges::find_if(fields, [&](auto field) { return is_one_of(field, words); }) - fields.begin();
}

// "3.0", as a table of floating-point columns has it.
std::string_view without_point(std::string_view number) {
  const std::size_t last = number.find_last_not_of('0');
  return last != npos && number[last] == '.' ? number.substr(0, last) : number;
}

// Numbers count from 1, or from 0 if there is a 0. Names take the order in which they come.
std::vector<std::int64_t> indices_of(const Fields& fields) {
  std::vector<std::int64_t> indices;
  std::map<std::string_view, std::int64_t> named;
  const bool numbers = std::ranges::all_of(fields, is_number);
  for (const std::string_view field : fields) {
    // "R2" is the second, wherever it comes.
    const auto number =
        parse_whole(numbers ? without_point(field) : field.substr(field.find_last_not_of("0123456789") + 1));
    indices.push_back(number ? std::clamp<std::int64_t>(*number, -1, INT32_MAX)
                             : (numbers ? -1 : named.emplace(field, named.size() + 1).first->second));
  }
  return indices;
}

std::vector<Rows> place(std::span<const Row> rows, std::array<std::size_t, 3> fields, std::optional<model::Size> size,
                        const Expectation& expected, const LineSource& source) {
  const std::vector<std::int64_t> down = indices_of(column_of(rows, fields[0]));
  const std::vector<std::int64_t> across = indices_of(column_of(rows, fields[1]));
  const std::int64_t first = std::min(std::ranges::min(down), std::ranges::min(across)) == 0 ? 0 : 1;
  std::int64_t height = size ? size->rows : std::ranges::max(down) + 1 - first;
  std::int64_t width = size ? size->columns : std::ranges::max(across) + 1 - first;
  // A list with gaps is taken to be of a square, and a Latin one is as wide as its values need.
  if (!size && height * width > std::ssize(rows)) {
    width = std::max(height, width);
    for (const Row& row : rows) {
      if (expected.values == Expectation::Values::latin && fields[2] < row.size())
        width = std::max(width, parse_whole(row[fields[2]]).value_or(0));
    }
    height = width;
  }
  // A Williams design of odd order numbers the rows of its two squares from 1 to 2N.
  const bool two_squares = expected.values == Expectation::Values::latin && (!size || size->square()) &&
                           std::ranges::max(down) + 1 - first == 2 * width && std::ssize(rows) == 2 * width * width;
  if (two_squares) height = 2 * width;
  if (std::max(height, width) > model::kLongestSide || std::min(height, width) < 1 || height * width > kMostListedCells)
    source.reject(rows[0].line,
                  tell("listed-grid-too-large",
                       "rows and columns count from 1, and a listed grid has at most {most} cells", kMostListedCells));
  Row blanks(rows[0].line);
  for (std::int64_t column = 0; column < width; ++column) blanks.add("");
  Rows grid(height, blanks);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() != rows[0].size() || rows[i].size() <= std::ranges::max(fields) ||
        std::min(down[i], across[i]) < first || down[i] - first >= height || across[i] - first >= width)
      source.reject(rows[i].line, tell("bad-listed-cell",
                                       "expected a row up to {height}, a column up to {width} and a value, in as many "
                                       "fields as the other lines have",
                                       height, width));
    Row& row = grid[down[i] - first];
    if (const std::string_view before = row[across[i] - first]; !before.empty() && before != rows[i][fields[2]])
      source.reject(rows[i].line, tell("cell-listed-twice",
                                       "this cell was already given as {before}; a list holds one grid", before));
    row.replace(across[i] - first, rows[i][fields[2]]);
  }
  std::vector<Rows> grids(two_squares ? 2 : 1);
  for (std::int64_t row = 0; row < height; ++row)
    grids[row < width ? 0 : grids.size() - 1].push_back(std::move(grid[row]));
  return grids;
}

}  // namespace

bool heads_cells(const Row& header) {
  if (header.plain || header.named || header.size() < 3 || std::ranges::any_of(fields_of(header), is_number))
    return false;
  const std::size_t row = find_named(header, kRowWords);
  const std::size_t column = find_named(header, kColumnWords);
  // Lone letters may be symbols, as in "R G C".
  return std::max(row, column) < header.size() &&
         (header[row].size() > 1 || header[column].size() > 1 || find_named(header, "v value symbol") < header.size());
}

bool are_triples(std::span<const Row> rows, model::Size size) {
  std::set<std::pair<std::int64_t, std::int64_t>> cells;
  return size.columns != 3 && size.rows * size.columns != 3 && std::ranges::all_of(rows, [&](const Row& row) {
           const std::int64_t r = row.size() == 3 && !row[0].starts_with("00") ? parse_whole(row[0]).value_or(-1) : -1;
           const std::int64_t c = r >= 0 ? parse_whole(row[1]).value_or(-1) : -1;
           return c >= 0 && r <= size.rows && c <= size.columns && cells.emplace(r, c).second;
         });
}

std::vector<Rows> lists_of_each_grid(Rows rows) {
  std::vector<Rows> lists;
  std::map<std::string, std::size_t> list_of;
  const bool several = is_one_of(rows[0][0], "grid");
  for (Row& row : std::span(rows).subspan(1)) {
    const auto [entry, is_new] = list_of.emplace(several ? row[0] : "", lists.size());
    if (is_new) lists.push_back({rows[0]});
    lists[entry->second].push_back(std::move(row));
  }
  if (lists.empty()) lists.push_back(std::move(rows));
  return lists;
}

Rows grid_of_triples(std::span<const Row> rows, model::Size size, const LineSource& source) {
  return place(rows, {0, 1, 2}, size, {}, source).front();
}

std::vector<Rows> grids_of_listed_cells(std::span<const Row> rows, const Expectation& expected, LineSource& source) {
  Row header = rows[0];
  if (rows.size() > 2 && std::ranges::any_of(fields_of(rows.back()), names_totals)) {
    source.leave_out(tell("totals", "totals"), rows.back().line);
    rows = rows.first(rows.size() - 1);
  }
  if (rows.size() == 1) source.reject(header.line, tell("no-listed-cells", "no cells are listed below this header"));
  if (rows[1].size() == header.size() + 1) header.add_corner();  // R's row names
  const std::size_t row = find_named(header, kRowWords);
  const std::size_t column = find_named(header, kColumnWords);
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (i != row && i != column && !header[i].empty() &&
        !is_one_of(header[i], "plot plots plotno plot_id id obs unit grid location"))
      others.push_back(i);
  }
  std::size_t value = find_named(header, "value values symbol treatment treatments trt 处理 值");
  if (value == header.size() && others.size() != 1)
    source.reject(header.line,
                  tell("no-value-column", "cannot tell which column holds the values; name it 'value' or 'treatment'"));
  if (value == header.size()) value = others[0];
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (i != row && i != column && i != value && !header[i].empty() && !(i == 0 && is_one_of(header[i], "grid")))
      source.leave_out(tell("a-column", "the column {name}", in_quotes(header[i])), header.line);
  }
  return place(rows.subspan(1), {row, column, value}, expected.cells ? std::nullopt : expected.size, expected, source);
}

}  // namespace luoshu::reading
