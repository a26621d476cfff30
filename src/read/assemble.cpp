#include "read/assemble.hpp"

#include <algorithm>
#include <cassert>
#include <luoshu/error.hpp>
#include <ranges>
#include <set>

#include "read/cell_list.hpp"
#include "read/figure.hpp"
#include "read/no_grid.hpp"
#include "read/values.hpp"

namespace luoshu::reading {
namespace {

std::int64_t number_in(const Row& row, std::size_t field) {
  return field < row.size() ? parse_whole(row[field]).value_or(0) : 0;
}

// The most cells that the line could be a row of.
std::size_t width_of(const Row& row) {
  constexpr std::size_t kLargestSudoku = 25;
  if (row.size() > 5) return row.size();
  return std::max(row.size(),
                  std::min<std::size_t>(row.characters(),
                                        row.size() == 1 && !mostly_words(row) ? model::kLongestSide : kLargestSudoku));
}

// Doses such as 0, 50 and 100 are the levels of a finished plan, and no slips for 1, 2 and 3.
void make_names_of_numbers(Grid& grid) {
  const std::set<Value> levels(grid.cells.begin(), grid.cells.end());
  const int order = std::max(grid.rows, grid.columns);
  if (!grid.notation.symbols.empty() || levels.contains(kBlank) || std::ssize(levels) != order || !grid.places.empty())
    return;
  if (grid.notation.denominator == 1 && *levels.begin() == 1 && *levels.rbegin() == order) return;
  Notation names;
  for (const Value level : levels) names.symbols.push_back(grid.notation.as_typed(level));
  for (Value& value : grid.cells) value = std::distance(levels.begin(), levels.find(value));
  grid.notation = std::move(names);
}

// As a header of numbers does, and as a corner above row labels does.
bool may_be_header(const Row& row) {
  return is_blank_word(row[0]) || (row[0].size() == 1 && row[0] <= "1" && number_in(row, 1) == number_in(row, 0) + 1);
}

}  // namespace

std::optional<Grid> Assembler::next() {
  std::optional<Grid> grid;
  while (!grid && (!ready_.empty() || window_.start())) {
    if (!ready_.empty()) {
      grid = std::move(ready_.front());
      ready_.pop_front();
    } else if (const auto layout = plain_layout()) {
      grid = take_plain(*layout);
    } else {
      read_on();
    }
  }
  if (!grid) check_count();
  if (!grid) return grid;
  const auto given = [&](Value value) { return value != kBlank && grid->notation.spell(value) != "0" && value != -1; };
  if (count_ && grids_ == count_->grids_before && std::ranges::count_if(grid->cells, given) == count_->number)
    count_.reset();
  ++grids_;
  last_size_ = {grid->rows, grid->columns};
  last_symbols_ = grid->notation.symbols;
  return grid;
}

void Assembler::check_count() {
  if (grids_ == 0) source_.reject_stray_bytes();
  if (grids_ == 0) throw NoGrid(tell("no-grid", "{file} holds no grid", source_.name()));
  if (count_ && grids_ - count_->grids_before != count_->number)
    source_.reject(count_->line,
                   tell("stray-number",
                        "{number} is neither the order, nor the number of grids or of givens; is the file truncated?",
                        count_->number));
  count_.reset();
}

// The fast path, for rows that leave no doubt: more of the same, or bare numbers that make a square or the size typed.
std::optional<Assembler::Layout> Assembler::plain_layout() {
  if (expected_.cells || expected_.options.labels || !expected_.options.columns.empty()) return std::nullopt;
  if (last_layout_ && has_layout(*last_layout_) &&
      ((stacked_ && !rows_[0].follows_gap) || window_.ends_after(last_layout_->lines)))
    return last_layout_;
  const std::size_t values = rows_[0].size();
  const auto size = expected_.size;
  if (is_sudoku_line(rows_[0]) && size.value_or(model::Size{9, 9}) == model::Size{9, 9})
    return Layout{{9, 9}, 1, Split::characters};
  if (!rows_[0].plain || values < 3 || window_.table) return std::nullopt;
  if (size && size->rows > 1 && std::cmp_equal(values, size->rows * size->columns))
    return Layout{*size, 1, Split::fields};
  const Layout square{size.value_or(size_of(values, values)), size ? size->rows : values, Split::fields};
  const bool in_groups =
      !size && values <= 5 && rows_[0].characters() == values * rows_[0][0].size() && rows_[0][0].size() > 2;
  const bool headed = may_be_header(rows_[0]) && expected_.values != Expectation::Values::latin &&
                      !(size && is_blank_word(rows_[0][0]));
  if (in_groups || headed || !has_layout(square) || (!size && !window_.ends_after(values))) return std::nullopt;
  return square;
}

bool Assembler::has_layout(const Layout& layout) {
  const std::size_t width = static_cast<std::size_t>(layout.size.rows) * layout.size.columns / layout.lines;
  for (std::size_t line = 0; line < layout.lines; ++line) {
    window_.fill(line + 1);
    if (line == rows_.size()) return false;
    const Row& row = rows_[line];
    // Other rows might be labels or padding, unless they start with a value like the last grid's.
    const bool is_like_last = last_symbols_.empty()
                                  ? is_number(row[0])
                                  : std::ranges::count(last_symbols_, row[0]) > 0 && !row[row.size() - 1].empty();
    const bool is_bare = row.plain || (!row.dashes && !row.underlined && !row.all_empty() &&
                                       (is_like_last || (line > 0 && is_blank_word(row[0]))));
    if (!is_bare || (line > 0 && row.follows_gap) ||
        (layout.split == Split::fields ? row.size() : row.characters()) != width)
      return false;
  }
  return true;
}

Grid Assembler::take_plain(const Layout& layout) {
  const auto own = std::span(rows_).first(layout.lines);
  for (Row& row : own) {
    if (layout.split != Split::fields) row = row.by_characters();
  }
  Grid grid = read_values(own, layout.size, expected_, source_);
  stacked_ |= expected_.size.has_value() || layout.lines == 1;
  window_.use_up(layout.lines);
  last_layout_ = layout;
  return grid;
}

void Assembler::read_on() {
  // A small figure may have fewer lines than a list's title and header, and its answer must not wait for more.
  if (!expected_.cells || !rows_[0].plain) window_.fill(4);
  if (take_list(std::nullopt)) return;
  if (!expected_.options.columns.empty()) {
    if ((rows_.size() > 1 && rows_[0].size() > 2 && rows_[1].size() == rows_[0].size()) || !drop_prose())
      source_.reject(rows_[0].line, tell("no-such-columns", "this line is no header with the three {@columns}"));
    return;
  }
  if (expected_.cells) {
    if (!drop_prose()) ready_.push_back(take_figure(window_, expected_, source_));
    return;
  }
  const std::optional<model::Size> stated = take_numbers_above();
  const std::optional<model::Size> size = expected_.size ? expected_.size : stated;
  if (rows_.empty() || (size && take_list(size))) return;
  if (auto figure = size ? std::nullopt : take_drawn_figure(window_, expected_, source_))
    return ready_.push_back(std::move(*figure));
  take_best_reading(size);
}

// Words, or a row of totals, that no grid was found among.
bool Assembler::drop_prose() {
  const Row& top = rows_[0];
  const bool is_totals = grids_ > 0 && !top.plain && std::ranges::any_of(fields_of(top), names_totals);
  // A row of a grid that could not be read is like the line below it, or has the last grid's symbols.
  const Fields fields = fields_of(top);
  const Row* below = rows_.size() > 1 && !rows_[1].follows_gap ? &rows_[1] : nullptr;
  const auto is_cell = [&](std::string_view field) {
    return is_blank_word(field) || std::ranges::count(last_symbols_, field) > 0;
  };
  const bool is_a_row =
      (std::ranges::all_of(fields | std::views::drop(1), is_cell) &&
       (is_cell(fields[0]) ||
        (last_size_ && std::cmp_greater(fields.size(), last_size_->columns) && !fields.back().empty()))) ||
      (below != nullptr &&
       (rearranges(top, *below) || rearranges(*below, top) ||
        (below->size() == top.size() && !mostly_words(*below) && std::ranges::any_of(fields, is_number))));
  if (!top.all_empty() && !top.dashes && !is_totals && (!mostly_words(top) || is_a_row)) return false;
  if (is_totals) source_.leave_out(tell("totals", "totals"), top.line);
  if (!is_totals && mostly_words(top))
    source_.leave_out(grids_ > 0 ? tell("words-below", "words below the grid") : tell("a-title", "a title"), top.line);
  window_.use_up(1);
  return true;
}

// As in a contest's input: "4" or "3 5" above a grid of that size, the number of grids or of givens, or a last number
// by itself.
std::optional<model::Size> Assembler::take_numbers_above() {
  const Row top = rows_[0];
  if (top.size() > 2 || window_.table || !top.plain) return std::nullopt;
  if (rows_.size() == 1) window_.go_on();
  window_.fill(12);
  if (rows_.size() == 1 && top.size() == 1 && last_size_ && last_size_->rows > 1 &&
      top.characters() < static_cast<std::size_t>(last_size_->columns)) {
    source_.leave_out(tell("closing-number", "the number below the grid"), top.line);
    window_.use_up(1);
  }
  const std::int64_t first = top[0].starts_with('0') ? 0 : number_in(top, 0);
  const std::int64_t last = number_in(top, top.size() - 1);
  if (first <= 0 || last <= 0 || rows_.size() < 2) return std::nullopt;
  const Row& below = rows_[1];
  const auto is_as_wide = [&](std::size_t values) {
    return std::cmp_equal(values, last) || std::cmp_equal(values, first * last);
  };
  const bool is_unspaced = below.characters() > top.characters() + 1 && below.size() <= 5 && !mostly_words(top) &&
                           (below.size() == 1 || expected_.square);
  const bool one_cell =
      top.size() == 1 && first == 1 && below.size() == 1 && !is_unspaced && (rows_.size() == 2 || orders_stated_);
  const bool sizes = one_cell || (std::max(first, last) <= model::kLongestSide && last > std::ssize(top) &&
                                  (is_as_wide(below.size()) || (is_unspaced && is_as_wide(below.characters()))));
  // CSPLib has the order and the number of givens, and then a line for each.
  const model::Size order = size_of(first, first);
  const bool lists = below.size() == 3 && first > 2 && first <= model::kLongestSide &&
                     (top.size() == 2 ? (last != 3 || first > 3) && below.plain &&
                                            std::max(number_in(below, 0), number_in(below, 1)) <= first
                                      : are_triples(std::span(rows_).subspan(1), order));
  const bool is_a_figure = rows_.size() > 3 && below.size() > 1 && below.size() < 16 && !mostly_words(below) &&
                           below.size() != 9 && (below.size() != rows_[2].size() || rows_[2].size() != rows_[3].size());
  const bool counts =
      top.size() == 1 && !is_a_figure && (below.size() > 1 || is_unspaced || (rows_.size() > 2 && rows_[2].size() > 1));
  if (!sizes && !lists && !counts) return std::nullopt;
  window_.use_up(1);
  orders_stated_ |= sizes;
  if (lists && top.size() == 2) {
    window_.fill(std::min<std::int64_t>(last, 4 * first * first) + 1);
    if (std::ssize(rows_) != last)
      source_.reject(
          top.line,
          tell("short-first-line",
               "this line is short for a row, and if it announces {givens#given}, that is not how many follow", last));
    ready_.push_back(read_values(grid_of_triples(std::exchange(rows_, {}), order, source_), order, expected_, source_));
  }
  if (sizes || lists) return lists ? order : size_of(first, last);
  if (count_) check_count();
  count_ = {first, top.line, grids_};
  source_.leave_out(tell("leading-number", "the number above the grid"), top.line);
  return take_numbers_above();
}

// A list of cells has a header that says so, perhaps below a title; or with a size, it may be bare triples.
bool Assembler::take_list(std::optional<model::Size> size) {
  const auto heads = [&](const Row& row) { return heads_cells(row, expected_); };
  const auto header = std::ranges::find_if(
      rows_, [&](const Row& row) { return heads(row) || !(row.all_empty() || mostly_words(row)); });
  if (size) window_.fill(16);
  const bool by_number =
      !size && !expected_.options.columns.empty() && names_no_heading(expected_) && header == rows_.begin();
  if (size ? !are_triples(rows_, *size) : !by_number && (header == rows_.end() || !heads(*header))) return false;
  for (auto above = size ? 0 : header - rows_.begin(); above > 0; --above) {
    if (!rows_[0].all_empty()) source_.leave_out(tell("a-title", "a title"), rows_[0].line);
    window_.use_up(1);
  }
  // It goes on beyond empty lines for as long as rows of its width come.
  window_.fill(SIZE_MAX);
  std::size_t end = rows_.size();
  for (; window_.go_on() && rows_.back().size() == rows_[end - 1].size() && !heads(rows_.back()); end = rows_.size())
    window_.fill(SIZE_MAX);
  Rows all(std::make_move_iterator(rows_.begin()),
           std::make_move_iterator(rows_.begin() + static_cast<std::ptrdiff_t>(end)));
  window_.use_up(end);
  std::erase_if(all, [](const Row& row) { return row.all_empty(); });
  const std::vector<ListedGrid> grids = size ? std::vector<ListedGrid>{{grid_of_triples(all, *size, source_)}}
                                             : grids_of_listed_cells(std::move(all), expected_, source_);
  for (const auto& [cells, factors, has_treatments] : grids) {
    const model::Size own = size_of(cells.size(), cells[0].size());
    Grid& grid = ready_.emplace_back(expected_.cells ? listed_figure(cells, expected_, source_)
                                                     : read_values(cells, own, expected_, source_));
    if (has_treatments && expected_.keeps_factors && expected_.values == Expectation::Values::latin &&
        !expected_.domain)
      make_names_of_numbers(grid);
    // Their levels need not be among the puzzle's values.
    for (const Rows& factor : factors)
      grid.factors.push_back(read_values(factor, own, {.values = Expectation::Values::latin}, source_));
  }
  return true;
}

// It looks beyond empty lines, a block at a time, only while the lines in hand give no sure reading.
void Assembler::take_best_reading(std::optional<model::Size> size) {
  constexpr std::size_t kWidestWithGaps = 100;
  for (bool more = true;;) {
    std::size_t width = 0;
    for (std::size_t line = 0; line < rows_.size(); ++line) {
      width = std::max(width, width_of(rows_[line]));
      const std::size_t stated =
          !size ? 0
                : static_cast<std::size_t>(size->rows) * (rows_[line].size() == 1 ? std::min(size->columns, 100) : 1);
      window_.fill(window_.table && !size ? SIZE_MAX
                                          : std::min<std::size_t>(2 * width, model::kLongestSide) + 24 + stated);
    }
    const Context context{expected_, size, last_size_, window_.ended,
                          window_.table || (window_.ended && rows_[0].underlined)};
    const Proposals proposals(rows_, context, window_.bare);
    const Reading* best = proposals.best();
    const bool readable = best != nullptr && best->cost < cost::kUnreadable;
    const Reading* rival = readable ? proposals.rival() : nullptr;
    const bool is_over = readable && best->height() > 1 &&
                         rows_.back().size() != best->table->as_typed(best->top).size() &&
                         !mostly_words(best->table->as_typed(best->top));
    const bool settled = context.is_one_grid || (readable && rival == nullptr && (best->is_sure || is_over));
    if (!settled && more && window_.ended && width <= kWidestWithGaps && rows_.size() < (2 * width) + 24) {
      more = window_.go_on();
      if (more && take_list(std::nullopt)) return;
      continue;
    }
    if (rival != nullptr) {
      source_.reject(
          rows_[0].line,
          tell("ambiguous", "this could be {first}, or {second}; say which with {@size}, {@labels} or {@range}",
               describe(*best), describe(*rival)));
    }
    if (readable && best->header_is_in_doubt)
      source_.reject(
          best->table->row(best->top - 1).line,
          tell("header-or-row", "this could be a header, or a row too many; say which with {@labels=top} or none"));
    if (readable) return take(*best);
    if (!drop_prose()) refuse(best, size);
    // Of a long text, only the last lines could head a grid.
    while (rows_.size() > 3 && mostly_words(rows_[1]) && mostly_words(rows_[2]) && rows_[0].size() != rows_[1].size() &&
           drop_prose()) {
    }
    return;
  }
}

void Assembler::take(const Reading& reading) {
  const Table& table = *reading.table;
  const std::size_t across = reading.cells() / reading.height();
  if (reading.size.rows == 1 && last_size_ == model::Size{reading.size.columns, reading.size.columns} && across > 2 &&
      !window_.table)
    source_.reject(
        rows_[0].line,
        tell("lone-row", "this lone row may belong to the grid above; take out the empty line, or say {@labels=top}"));
  if (reading.size.rows > model::kLongestSide || reading.size.columns > model::kLongestSide)
    source_.reject(rows_[0].line,
                   tell("grid-too-large", "a grid has at most {most} rows and columns", model::kLongestSide));
  assert(accounts_for_every_field(reading));
  for (const auto& [what, line] : reading.left_out) source_.leave_out(what, line);
  if (reading.has_unknowns)
    source_.leave_out(tell("unknowns", "the letters that name unknown cells"), table.row(reading.top).line);
  for (std::size_t grid = 0; grid < reading.grids; ++grid) {
    Rows cells;
    for (std::size_t line = reading.top; line < reading.bottom; ++line) {
      Row& row = cells.emplace_back(table.row(line));
      row.keep(reading.left + (grid * reading.stride()), reading.left + (grid * reading.stride()) + across);
      for (std::size_t i = 0; reading.has_unknowns && i < row.size(); ++i) {
        if (table.at(line, reading.left + (grid * reading.stride()) + i).is_name()) row.replace(i, ".");
      }
    }
    ready_.push_back(read_values(cells, reading.size, expected_, source_));
  }
  const std::size_t used = table.place(reading.end - 1) + 1;
  const bool is_whole = reading.width() == table.row(reading.top).size() && reading.grids == 1 &&
                        table.split != Split::hyphens && reading.end == reading.bottom && !reading.has_unknowns &&
                        !(orders_stated_ && reading.width() == 1);
  last_layout_ = is_whole ? std::optional(Layout{reading.size, reading.height(), table.split}) : std::nullopt;
  stacked_ = used < rows_.size() && !rows_[used].follows_gap;
  window_.use_up(used);
}

// Most often a line is short or a value is mistyped, so it looks for such a cause first.
void Assembler::refuse(const Reading* best, std::optional<model::Size> size) {
  const auto end = std::find_if(rows_.begin() + 1, rows_.end(), std::mem_fn(&Row::follows_gap));
  Rows block(rows_.begin(), end);
  for (Row& row : block) {
    if (std::ranges::count(fields_of(row), "...") > 0)
      source_.reject(row.line,
                     tell("output-truncated", "'...' shows that the output was truncated; print the grid in full"));
    if (block[0].line == row.line ? row.size() == 1 && block.size() > 1 && block[1].size() == 1
                                  : row.size() == 1 && rows_[0].size() == 1)
      row = row.by_characters();
  }
  if (best != nullptr) {
    const std::int64_t line = best->table->row(best->top).line;
    take(*best);  // which throws at a field that is no value
    source_.reject(line, tell("unexplained",
                              "cannot tell which of these fields are the grid; say which with {@labels} or {@range}"));
  }
  const std::size_t cells = size ? static_cast<std::size_t>(size->rows) * size->columns : 0;
  const std::size_t width = size && block[0].size() != cells ? size->columns : block[0].size();
  for (const Row& row : block) {
    if (row.size() != width)
      source_.reject(
          row.line,
          tell("wrong-row-length",
               "line {line} has {values#value} where {width} are expected; if some fields are no cells, say {@range}",
               row.line, row.size(), width));
  }
  if (size)
    source_.reject(block[0].line, tell("wrong-row-count",
                                       "this grid has {rows#row} where {height} are expected; is the file truncated? "
                                       "If some rows are no cells, say {@range}",
                                       block.size(), size->rows));
  source_.reject(block[0].line,
                 tell("no-shape", "cannot tell how these lines make grids; say so with {@size} or {@range}"));
}

}  // namespace luoshu::reading
