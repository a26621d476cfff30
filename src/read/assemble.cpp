#include "read/assemble.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>
#include <utility>

#include "model/families.hpp"
#include "read/cell_list.hpp"
#include "read/margins.hpp"
#include "read/no_grid.hpp"
#include "read/values.hpp"

namespace luoshu::reading {
namespace {

using Values = Expectation::Values;

constexpr std::size_t kSudokuCells = 81;
constexpr std::size_t kMostFigureCells = 1'000'000;

std::int64_t number_in(const Row& row, std::size_t field) { return parse_whole(row[field]).value_or(0); }

}  // namespace

std::optional<Grid> Assembler::next() {
  if (!listed_.empty()) return take_listed();
  std::optional<Grid> grid;
  while (!grid) {
    block_.fill(1);
    // Spreadsheets put a row of empty cells between grids.
    for (; layout_ && !layout_->flat && !rows_.empty() && rows_[0].all_empty() && layout_->size.rows > 1;
         block_.fill(2))
      rows_.erase(rows_.begin());
    // In contest input, each grid may follow its order.
    if (rows_.empty() || (layout_ && layout_->size.columns > 2 && rows_[0].size() == 1 && rows_[0].characters() < 3))
      layout_.reset();
    if (rows_.empty() && block_.ended && !block_.start()) break;
    grid = layout_ ? take_grid(*layout_) : first_of_block();
  }
  if (!grid) check_count();
  if (!grid) return grid;
  const auto given = [&](Value value) { return value != kBlank && grid->notation.spell(value) != "0" && value != -1; };
  if (count_ && grids_ == count_->grids_before && std::ranges::count_if(grid->cells, given) == count_->number)
    count_.reset();
  ++grids_;
  last_square_ = grid->rows == grid->columns ? grid->rows : 0;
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

std::optional<Grid> Assembler::first_of_block() {
  if (starts_with_expected_grid())
    return take_grid(layout_.emplace(choose_layout(rows_, false, false, expected_, source_)));
  drop_titles();
  if (rows_.empty()) block_.settle_dashes(expected_.size);
  if (rows_.empty()) return std::nullopt;
  if (heads_cells(rows_[0])) return take_list(std::nullopt);
  if (expected_.cells) return take_figure();
  Expectation here = expected_;
  const std::optional<model::Size> stated = take_numbers_above();
  if (!here.size) here.size = stated;
  const std::size_t width = rows_[0].size() == 1 ? rows_[0].characters() : rows_[0].size();
  block_.fill(std::min<std::size_t>(2 * width, model::kLongestSide) + 16 + (here.size ? here.size->rows : 0));
  if (here.size && !block_.table && are_triples(rows_, *here.size)) return take_list(here.size);
  block_.settle_dashes(here.size);
  block_.settle_gaps(here);
  block_.settle_dashes(here.size);
  if (auto figure = take_drawn_figure()) return figure;
  block_.table |= block_.ended && rows_[0].underlined;
  if (!block_.bare) strip_margins(rows_, block_.ended, here, source_);
  const bool blank_square = !rows_.empty() && (rows_.size() == rows_[0].size() || block_.table);
  if (block_.ended && !blank_square && std::ranges::all_of(rows_, &Row::all_empty)) rows_.clear();
  if (rows_.empty()) return std::nullopt;
  if (rows_[0].size() == 0) source_.reject(rows_[0].line, tell("only-labels", "no value is left beside the labels"));
  layout_ = choose_layout(rows_, block_.ended, block_.table, here, source_);
  if (!block_.table && last_square_ > 2 && layout_->size == size_of(1, last_square_))
    source_.reject(
        rows_[0].line,
        tell("lone-row", "this lone row may belong to the grid above; take out the empty line, or say {@labels=top}"));
  return take_grid(*layout_);
}

// Plain rows that make one grid of the size that is known. The lines after them could not change that, and a program
// that waits for its answer has sent none.
bool Assembler::starts_with_expected_grid() {
  block_.fill(1);
  if (block_.table || expected_.cells || expected_.options.labels || rows_.empty() || !rows_[0].plain) return false;
  const std::size_t values = rows_[0].size() == 1 ? rows_[0].characters() : rows_[0].size();
  if (!expected_.size) return expected_.square && rows_[0].size() == 1 && values == kSudokuCells;
  const std::size_t height = expected_.size->rows;
  const std::size_t width = expected_.size->columns;
  // Shorter lines may state a size.
  if (values < 3) return false;
  if (height > 1 && values == height * width) return true;
  if (rows_[0].size() != width || (expected_.values != Values::latin && is_series(fields_of(rows_[0])))) return false;
  block_.fill(height);
  return rows_.size() >= height && block_.dashes.empty() &&
         std::ranges::all_of(rows_, [&](const Row& row) { return row.plain && row.size() == width; });
}

void Assembler::drop_titles() {
  for (block_.fill(1); !block_.table && !rows_.empty() && !rows_[0].plain && !rows_[0].named; block_.fill(1)) {
    const Row top = rows_[0];
    block_.fill(mostly_words(top) ? 4 : 2);
    // A header, or a row of words, may have an empty line below it.
    const Row* beyond = rows_.size() == 1 && top.size() > 1 && mostly_words(top) && !looks_like_flat_square(top)
                            ? block_.row_beyond()
                            : nullptr;
    if (beyond != nullptr &&
        (beyond->size() == top.size() || (beyond->size() == top.size() + 1 &&
                                          (series_length(fields_of(top)) > 1 || names_totals(top[top.size() - 1]))))) {
      block_.go_on();
      block_.fill(4);
    }
    // Whatever its shape, nothing but words can stand above a list's header or a Sudoku.
    const auto body = std::ranges::find_if(
        rows_, [](const Row& row) { return heads_cells(row) || !(row.all_empty() || mostly_words(row)); });
    if (body != rows_.begin() && body != rows_.end() && !top.all_empty() && !looks_like_flat_square(top) &&
        (heads_cells(*body) || (body->plain && body->size() == 1 && body->characters() == kSudokuCells))) {
      source_.leave_out(tell("a-title", "a title"), top.line);
      rows_.erase(rows_.begin(), body);
      return;
    }
    const bool totals = grids_ > 0 && rows_.size() == 1 && names_totals(top[0]);
    if (!totals && (heads_cells(top) || is_square_of_words(top) || !is_title(rows_))) return;
    source_.leave_out(totals ? tell("totals", "totals")
                             : (grids_ > 0 && rows_.size() == 1 ? tell("words-below", "words below the grid")
                                                                : tell("a-title", "a title")),
                      top.line);
    rows_.erase(rows_.begin());
  }
}

// "4" or "3 5" above a grid of that size; or the number of grids or of givens, alone or as in CSPLib after the order.
std::optional<model::Size> Assembler::take_numbers_above() {
  const Row top = rows_[0];
  const std::int64_t first = top.size() <= 2 && !block_.table && !top[0].starts_with('0') ? number_in(top, 0) : 0;
  const std::int64_t last = first > 0 ? number_in(top, top.size() - 1) : 0;
  if (last <= 0) return std::nullopt;
  block_.fill(12);
  const Row* below = rows_.size() > 1 ? &rows_[1] : block_.row_beyond();
  if (below == nullptr) return std::nullopt;
  const auto values = static_cast<std::int64_t>(
      looks_unspaced(*below, expected_) && (*below)[0].size() != top[0].size() ? below->characters() : below->size());
  const bool small = std::max(first, last) <= model::kLongestSide;
  const bool one_cell = top.size() == 1 && first == 1 && values == 1 && rows_.size() == 2;
  const bool sizes = one_cell || (small && last > std::ssize(top) && (values == last || values == first * last));
  const model::Size order = size_of(first, first);
  const bool lists = values == 3 && rows_.size() > 1 && first > 2 && first <= model::kLongestSide &&
                     (top.size() == 2 ? (last != 3 || first > 3) && below->plain && number_in(*below, 0) <= first &&
                                            number_in(*below, 1) <= first
                                      : are_triples(std::span(rows_).subspan(1), order));
  const bool ragged = rows_.size() > 3 && rows_[1].size() > 1 &&
                      (rows_[1].size() != rows_[2].size() || rows_[2].size() != rows_[3].size()) && values != 9 &&
                      values < 16;
  const bool counts = top.size() == 1 && !ragged && (values > 1 || (rows_.size() > 2 && rows_[2].size() > 1));
  if (!sizes && !lists && !counts) return std::nullopt;
  if (rows_.size() == 1) block_.go_on();
  rows_.erase(rows_.begin());
  block_.fill(lists && top.size() == 2 ? std::min<std::int64_t>(last, 4 * first * first) + 1 : 2);
  if (rows_.empty()) source_.reject(top.line, tell("no-grid-follows", "no grid follows this line"));
  if (lists && top.size() == 2) {
    if (std::ssize(rows_) != last)
      source_.reject(
          top.line,
          tell("short-first-line",
               "this line is short for a row, and if it announces {givens#given}, that is not how many follow", last));
    rows_ = grid_of_triples(rows_, order, source_);
    block_.bare = block_.table = true;
  }
  if (sizes || lists) return lists ? order : size_of(first, last);
  if (count_) check_count();
  count_ = {first, top.line, grids_};
  source_.leave_out(tell("leading-number", "the number above the grid"), top.line);
  return take_numbers_above();
}

// All the rest of the block, and of the blocks that go on with it.
Grid Assembler::take_list(std::optional<model::Size> triples) {
  block_.fill(SIZE_MAX);
  for (const Row* more = nullptr;
       (more = block_.row_beyond()) != nullptr && more->size() == rows_.back().size() && !heads_cells(*more);
       block_.fill(SIZE_MAX))
    block_.go_on();
  std::erase_if(rows_, [](const Row& row) { return row.all_empty(); });
  const auto add = [&](const Rows& cells) {
    listed_.push_back(expected_.cells ? listed_figure(cells)
                                      : read_values(cells, size_of(cells.size(), cells[0].size()), expected_, source_));
  };
  Rows all = std::exchange(rows_, {});
  if (triples) {
    add(grid_of_triples(all, *triples, source_));
  } else {
    for (const Rows& list : lists_of_each_grid(std::move(all)))
      std::ranges::for_each(grids_of_listed_cells(list, expected_, source_), add);
  }
  return take_listed();
}

// Its lines differ in length, so the places that the list leaves out are no cells.
Grid Assembler::listed_figure(const Rows& lines) {
  Row cells(lines[0].line);
  for (const Row& line : lines) {
    for (const std::string_view field : fields_of(line)) {
      if (!field.empty()) cells.add(field);
    }
  }
  if (expected_.cells != 0U && expected_.cells != cells.size())
    source_.reject(cells.line,
                   tell("wrong-cell-count",
                        "{values#value} where the shape has {cells} cells; list each cell, with a dot for a blank",
                        cells.size(), expected_.cells.value_or(0)));
  return read_values({&cells, 1}, size_of(1, cells.size()), expected_, source_);
}

Grid Assembler::take_listed() {
  Grid grid = std::move(listed_.front());
  listed_.pop_front();
  return grid;
}

// With no family named, lines as long as those of a star or a hexagon are one.
std::optional<Grid> Assembler::take_drawn_figure() {
  const std::span<const Row> own = std::span(rows_).subspan(rows_[0].underlined ? 1 : 0);
  if (!block_.ended || expected_.size || expected_.values != Values::unknown || own.size() < 3 ||
      own[0].size() >= own[1].size())
    return std::nullopt;
  std::size_t cells = 0;
  for (const Row& row : own) cells += row.size();
  const auto lines = static_cast<int>(own.size());
  const bool starry = own[0].size() == 1;
  if (starry ? cells < 10 || cells > 200 || cells % 2 != 0 : lines > 199 || lines % 2 == 0) return std::nullopt;
  const int size = starry ? static_cast<int>(cells / 2) : (lines + 1) / 2;
  const model::Puzzle figure = family_puzzle(model::parse_family(starry ? "star" : "hexagon"), {size, size}, {});
  for (int line = 1; line <= lines; ++line) {
    const auto length = static_cast<std::int64_t>(own[line - 1].size());
    if (!figure.shape.find(line, length) || figure.shape.find(line, length + 1) ||
        std::cmp_not_equal(cells, figure.cells()))
      return std::nullopt;
  }
  Grid grid = read_values(own, size_of(1, cells), expected_, source_);
  grid.places = figure.shape.places();
  grid.outlines = figure.outlines;
  rows_.clear();
  return grid;
}

Grid Assembler::take_grid(const Layout& layout) {
  const std::size_t height = layout.flat ? 1 : layout.size.rows;
  const std::size_t width = static_cast<std::size_t>(layout.size.columns) * (layout.flat ? layout.size.rows : 1);
  block_.fill(height);
  const auto own = std::span(rows_).first(std::min(height, rows_.size()));
  for (Row& row : own) {
    if (layout.unspaced) row = row.by_characters();
    if (row.size() == width) continue;
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (row[i] == "...")
        source_.reject(row.line,
                       tell("output-truncated", "'...' shows that the output was truncated; print the grid in full"));
    }
    source_.reject(
        row.line,
        width == 1 ? tell("row-not-single", "line {line} has {values#value} where 1 is expected", row.line, row.size())
                   : tell("wrong-row-length", "line {line} has {values#value} where {width} are expected", row.line,
                          row.size(), width));
  }
  if (own.size() < height || (block_.table && rows_.size() > height && !layout.flat)) {
    source_.reject(
        own.front().line,
        tell("wrong-row-count",
             "this grid has {rows#row} where {height} are expected; is the file truncated, or of another size?",
             rows_.size(), height));
  }
  Grid grid = read_values(own, layout.size, expected_, source_);
  block_.use_up(height);
  return grid;
}

Grid Assembler::take_figure() {
  const std::size_t wanted = expected_.cells.value_or(0);
  if (rows_[0].underlined) rows_.erase(rows_.begin());
  std::size_t cells = 0;
  std::size_t used = 0;
  while (cells < (wanted == 0 ? kMostFigureCells : wanted)) {
    block_.fill(used + 1);
    if (used == rows_.size()) break;
    cells += rows_[used++].size();
  }
  if (cells == 0 || (wanted != 0 && cells != wanted))
    source_.reject(used > 0 ? rows_[0].line : source_.number(),
                   tell("shape-not-filled", "{values#value} where the shape has {wanted} cells", cells, wanted));
  Grid grid = read_values(std::span(rows_).first(used), size_of(1, cells), expected_, source_);
  block_.use_up(used);
  return grid;
}

}  // namespace luoshu::reading
