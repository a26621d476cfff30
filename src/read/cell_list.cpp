#include "read/cell_list.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/number.hpp"
#include "read/table.hpp"

namespace luoshu::reading {
namespace {

constexpr std::string_view kRowWords = "row rows r 行 subject participant patient sequence 受试者";

constexpr std::string_view kColumnWords = "column columns col cols c 列 period 时期";
constexpr std::int64_t kMostListedCells = 25'000'000;

Fields column_of(std::span<const Row> rows, std::size_t column) {
  Fields fields;
  for (const Row& row : rows) fields.push_back(column < row.size() ? row[column] : "");
  return fields;
}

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

std::vector<Rows> place(std::span<const Row> rows, std::array<std::size_t, 3> fields,
                        const std::optional<model::Size>& size, const Expectation& expected, const LineSource& source) {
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
  // A crossover trial numbers its subjects on through several squares. A tall rectangle has more values than those.
  const std::int64_t listed_height = std::ranges::max(down) + 1 - first;
  const Fields values = column_of(rows, fields[2]);
  const bool in_squares = expected.values == Expectation::Values::latin && (!size || size->square()) && width > 0 &&
                          listed_height % width == 0 && std::ssize(rows) == listed_height * width &&
                          std::ssize(std::set(values.begin(), values.end())) < std::max(listed_height, width + 1);
  if (in_squares) height = listed_height;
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
  std::vector<Rows> grids(in_squares ? height / width : 1);
  for (std::int64_t row = 0; row < height; ++row) grids[in_squares ? row / width : 0].push_back(std::move(grid[row]));
  return grids;
}

// Of the rows, the columns and the values; the number of fields for one that the header lacks.
std::array<std::size_t, 3> find_columns(const Row& header, const Expectation& expected) {
  const Fields fields = fields_of(header);
  std::array found{find_named(header, kRowWords), find_named(header, kColumnWords),
                   find_named(header, "v value values symbol treatment treatments treatment1 trt trt1 处理 值")};

  // A crossover trial names its subjects in many ways, and puts them first.
  if (found[0] == fields.size() && found[1] == 1 && found[2] < fields.size() && is_one_of(fields[1], "period"))
    found[0] = 0;
  for (std::size_t i = 0; const std::string& wanted : expected.options.columns) {
    const auto is_wanted = [&](std::string_view field) { return lower_case(field) == lower_case(wanted); };
    found.at(i++) = std::min<std::size_t>(
        parse_whole(wanted).value_or(std::ranges::find_if(fields, is_wanted) - fields.begin() + 1) - 1, fields.size());
  }
  return found;
}

// "second", "factor11" or "trt2".
bool names_further_factor(std::string_view heading) {
  const std::string_view stem = heading.substr(0, heading.find_last_not_of("0123456789") + 1);
  return is_one_of(heading, "second third fourth fifth sixth seventh eighth ninth tenth") ||
         (stem != heading && is_one_of(stem, "factor trt treatment"));
}

// Some field books number their rows on through the replicates. There, the replicate parts nothing.
bool lists_a_cell_twice(const Rows& rows, const std::array<std::size_t, 3>& columns) {
  std::set<std::pair<std::string_view, std::string_view>> cells;
  return std::ranges::any_of(rows, [&](const Row& row) {
    return row.size() > std::max(columns[0], columns[1]) && !cells.emplace(row[columns[0]], row[columns[1]]).second;
  });
}

// Many subjects may share a sequence. Theirs is the column, whatever its name, that has each value once in each period.
std::optional<std::size_t> column_of_subjects(const Rows& rows, std::array<std::size_t, 3> columns) {
  const auto kinds_in = [&](std::size_t column) {
    const Fields fields = column_of(rows, column);
    return std::set(fields.begin(), fields.end()).size();
  };
  for (columns[0] = 0; columns[0] < rows[0].size(); ++columns[0]) {
    if (columns[0] != columns[2] && kinds_in(columns[0]) * kinds_in(columns[1]) == rows.size() &&
        !lists_a_cell_twice(rows, columns))
      return columns[0];
  }
  return std::nullopt;
}

// Subjects such as 101, 102 and 205 are the first, the second and the third.
void number_subjects(Rows& rows, std::size_t column) {
  const Fields fields = column_of(rows, column);
  const std::vector<std::int64_t> numbers = indices_of(fields);
  std::vector<std::pair<std::int64_t, std::string>> subjects;
  std::map<std::pair<std::int64_t, std::string>, std::size_t> ranks;
  for (std::size_t i = 0; i < rows.size(); ++i) ranks[subjects.emplace_back(numbers[i], fields[i])];
  for (std::size_t rank = 0; auto& entry : ranks) entry.second = ++rank;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (column < rows[i].size()) rows[i].replace(column, std::to_string(ranks[subjects[i]]));
  }
}

}  // namespace

bool names_no_heading(const Expectation& expected) {
  return std::ranges::all_of(expected.options.columns,
                             [](const std::string& word) { return parse_whole(word).has_value(); });
}

bool heads_cells(const Row& header, const Expectation& expected) {
  if (header.plain || header.named || header.size() < 3 || header.size() > kMostSurveyed ||
      std::ranges::any_of(fields_of(header), is_number))
    return false;
  const auto [row, column, value] = find_columns(header, expected);
  if (!expected.options.columns.empty())
    return std::max({row, column, value}) < header.size() && !header[row].empty() && !header[column].empty();
  // Lone letters may be symbols, as in "R G C".
  return std::max(row, column) < header.size() &&
         (header[column].size() > 1 || is_one_of(header[row], "row rows") || value < header.size());
}

bool are_triples(std::span<const Row> rows, model::Size size) {
  std::set<std::pair<std::int64_t, std::int64_t>> cells;
  return size.columns != 3 && size.rows * size.columns != 3 && std::ranges::all_of(rows, [&](const Row& row) {
           const std::int64_t r = row.size() == 3 && !row[0].starts_with("00") ? parse_whole(row[0]).value_or(-1) : -1;
           const std::int64_t c = r >= 0 ? parse_whole(row[1]).value_or(-1) : -1;
           return c >= 0 && r <= size.rows && c <= size.columns && cells.emplace(r, c).second;
         });
}

Rows grid_of_triples(std::span<const Row> rows, model::Size size, const LineSource& source) {
  return place(rows, {0, 1, 2}, size, {}, source).front();
}

std::vector<ListedGrid> grids_of_listed_cells(Rows rows, const Expectation& expected, LineSource& source) {
  Row header = rows[0];
  const bool has_header = heads_cells(header, expected);
  if (has_header) rows.erase(rows.begin());
  if (rows.size() > 1 && std::ranges::any_of(fields_of(rows.back()), names_totals)) {
    source.leave_out(tell("totals", "totals"), rows.back().line);
    rows.pop_back();
  }
  if (rows.empty()) source.reject(header.line, tell("no-listed-cells", "no cells are listed below this header"));
  const bool names_grids = is_one_of(header[0], "grid");
  if (rows[0].size() == header.size() + 1) header.add_corner();  // R's row names
  std::array<std::size_t, 3> columns = find_columns(header, expected);
  const std::size_t parting = names_grids ? 0 : find_named(header, "replicate rep square 重复");
  const bool several = names_grids || (parting < header.size() && lists_a_cell_twice(rows, columns));
  if (expected.keeps_factors && !several && expected.options.columns.empty() &&
      is_one_of(header[columns[1]], "period 时期")) {
    const auto subjects = lists_a_cell_twice(rows, columns) ? column_of_subjects(rows, columns) : columns[0];
    if (!subjects)
      source.reject(header.line,
                    tell("no-subject-column",
                         "no column lists each subject once in each period; name the columns with {@columns}"));
    number_subjects(rows, columns[0] = *subjects);
  }
  std::vector<std::size_t> others;
  std::vector<std::size_t> factors;
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (std::ranges::count(columns, i) > 0 || header[i].empty() || (several && i == parting)) continue;
    const bool is_kept = expected.keeps_factors && expected.options.columns.empty() && columns[2] < header.size();
    (is_kept && names_further_factor(header[i]) ? factors : others).push_back(i);
  }
  const auto may_be_value = [&](std::size_t i) {
    return !is_one_of(header[i], "plot plots plotno plot_id id obs unit location");
  };
  if (columns[2] == header.size() &&
      (std::ranges::count_if(others, may_be_value) != 1 || !expected.options.columns.empty()))
    source.reject(header.line, tell("no-value-column",
                                    "cannot tell which column holds the values; name it 'value', or say {@columns}"));
  if (columns[2] == header.size()) columns[2] = *std::ranges::find_if(others, may_be_value);
  for (const std::size_t i : others) {
    if (i != columns[2])
      source.leave_out(tell("a-column", "the column {name}", has_header ? in_quotes(header[i]) : std::to_string(i + 1)),
                       header.line);
  }
  std::vector<Rows> lists;
  std::map<std::string, std::size_t> list_of;
  for (Row& row : rows) {
    const std::size_t list =
        list_of.emplace(several && parting < row.size() ? row[parting] : "", lists.size()).first->second;
    lists.resize(list_of.size());
    lists[list].push_back(std::move(row));
  }
  std::vector<ListedGrid> grids;
  std::optional<model::Size> size = expected.size;
  if (expected.cells) size.reset();
  if (expected.holed) size = expected.holed->frame();
  for (const Rows& list : lists) {
    const std::size_t first = grids.size();
    for (Rows& cells : place(list, columns, size, expected, source))
      grids.push_back({std::move(cells), {}, is_one_of(header[columns[2]], "treatment treatments trt 处理")});
    for (const std::size_t factor : factors) {
      Rows all;
      for (Rows& cells : place(list, {columns[0], columns[1], factor}, size, expected, source))
        std::ranges::move(cells, std::back_inserter(all));
      const std::size_t height = grids[first].cells.size();
      for (std::size_t row = 0; row < all.size(); ++row) {
        std::vector<Rows>& own = grids[std::min(first + (row / height), grids.size() - 1)].factors;
        if (row % height == 0) own.emplace_back();
        own.back().push_back(std::move(all[row]));
      }
    }
  }
  return grids;
}

}  // namespace luoshu::reading
