#include "read/block.hpp"

#include <luoshu/error.hpp>
#include <sstream>
#include <utility>

#include "read/layout.hpp"
#include "read/margins.hpp"

namespace luoshu::reading {

namespace {

using Kind = Piece::Kind;

bool starts_a_series(const Row& row) {
  return row.size() > 1 && row[0].size() == 1 && row[0] <= "1" && is_series(fields_of(row));
}

// What would be left of the rows as a block of their own. Nothing if that is in doubt.
Rows without_margins(Rows rows, const Expectation& expected) {
  std::istringstream nothing;
  LineSource unheard(nothing, "", "");
  try {
    const std::size_t before = rows.size() + rows.back().size();
    strip_margins(rows, true, expected, unheard);
    // So few rows are no evidence of labels.
    return rows.empty() || (rows.size() < 3 && rows.size() == rows.back().size() && 2 * rows.size() < before) ? Rows{}
                                                                                                              : rows;
  } catch (const BadInput&) {
    return {};
  }
}

}  // namespace

bool Block::start() {
  while (pieces_.peek().kind == Kind::gap) pieces_.pop();
  Piece& piece = pieces_.peek();
  rows_read_ = dashes_wide_ = 0;
  first_values_ = {};
  dashes.clear();
  ended = table = piece.kind == Kind::table;
  bare = piece.bare;
  if (piece.kind == Kind::end) return !(ended = true);
  if (!table) return true;
  rows = std::move(piece.table);
  pieces_.pop();
  return true;
}

void Block::fill(std::size_t count) {
  for (; !rest_of_table_.empty() && rows.size() < count; rest_of_table_.pop_back())
    rows.push_back(std::move(rest_of_table_.back()));
  for (; !ended && rows.size() < count; pieces_.pop()) {
    Piece& piece = pieces_.peek();
    if (piece.kind == Kind::dashes) {
      if (dashes_wide_ == as_cells(piece.row).size()) rows.push_back(piece.row);
      if (dashes_wide_ == 0 && dashes.size() <= model::kLongestSide) dashes.push_back(piece.row);
      continue;
    }
    ended = piece.kind != Kind::row || (rows_read_ > 0 && interrupts(piece.row, first_values_, rows_read_));
    if (ended) return;
    // A series may be a header, and a lone number an order: neither says what the values are like.
    const Row& row = piece.row;
    if (rows_read_ == 0 && !row.all_empty() && (row.plain || !is_title({&row, 1})) &&
        !(row.size() == 1 && row[0].size() < 3 && is_number(row[0])) && !(rows.size() < 3 && starts_a_series(row)))
      first_values_ = row;
    rows_read_ = first_values_.size() > 0 ? std::max(rows_read_, rows.size()) + 1 : 0;
    rows.push_back(std::move(piece.row));
  }
}

void Block::use_up(std::size_t count) {
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(count));
  // A table arrives whole. If it holds many grids, taking each from the front would move all the rest.
  for (; table && !rows.empty(); rows.pop_back()) rest_of_table_.push_back(std::move(rows.back()));
}

const Row* Block::row_beyond() {
  if (table || !ended) return nullptr;
  while (pieces_.peek().kind == Kind::gap) pieces_.pop();
  return pieces_.peek().kind == Kind::row || pieces_.peek().kind == Kind::dashes ? &pieces_.peek().row : nullptr;
}

void Block::go_on() {
  ended = row_beyond() == nullptr;
  rows_read_ = 0;
  first_values_ = {};
}

Row Block::as_cells(const Row& row) const { return looks_unspaced(row, expected_) ? row.by_characters() : row; }

void Block::settle_dashes(std::optional<model::Size> size) {
  if (dashes.empty()) return;
  Rows cells;
  for (const Row& row : rows) cells.push_back(as_cells(row));
  const std::size_t width = rows.empty() ? as_cells(dashes[0]).size() : cells.back().size();
  std::erase_if(dashes, [&](const Row& row) { return as_cells(row).size() != width; });
  if (dashes.empty()) return;
  const std::size_t height = size ? size->rows : width;
  const bool elsewhere = Survey(cells).dashes;
  const bool framing = !rows.empty() && (mostly_words(rows[0]) ||
                                         (dashes[0].line < rows[0].line && dashes.back().line > rows.back().line));
  const bool header =
      elsewhere && rows.size() > 2 && mostly_words(rows[0]) && !Survey(std::span(rows).subspan(1)).words;
  const std::size_t body = rows.size() - (header ? 1 : 0);
  const bool as_rows = (body + dashes.size()) % height == 0 && (elsewhere || !framing);
  const bool as_rules =
      !rows.empty() && (body % height == 0 || (elsewhere && body + dashes.size() > height && !as_rows));
  Evidence evidence = as_rows || elsewhere ? Evidence::likely : Evidence::against;
  if (ended && as_rules) evidence = elsewhere && body != height ? Evidence::possible : Evidence::against;
  if (choose<bool>({{true, evidence, tell("blank-row", "a row of blanks")},
                    {false, Evidence::possible, tell("rule-between-rows", "a rule between rows")}},
                   source_, dashes[0].line, tell("write-dots", "write the blanks as dots, or leave out the rules"))) {
    dashes_wide_ = width;
    rows.insert(rows.end(), dashes.begin(), dashes.end());
    std::ranges::stable_sort(rows, {}, &Row::line);
  }
  dashes.clear();
}

// `body` is what the margins leave of the joined rows.
Evidence Block::as_one_grid(const Rows& joined, const Rows& body, bool even) const {
  // Latin rectangles often begin with 1 2 3, which is then no header.
  const auto is_rectangle = [&](std::size_t first) {
    const Survey part{std::span(joined).subspan(first, rows.size())};
    return part.latin() && !part.words;
  };
  if (even && rows.size() > 1 && joined.size() > joined[0].size() && is_rectangle(0) && is_rectangle(rows.size()) &&
      (body.empty() || !Survey(body).fits(expected_)) && !Survey(std::span(joined).subspan(1)).fits(expected_))
    return Evidence::against;
  if (body.empty()) return Evidence::likely;  // so that the doubt about its labels is what is reported
  const Survey all(body);
  const bool near_square = all.height + 2 >= all.width;
  if (all.square() && (all.height < joined.size() || all.width < joined.back().size())) return Evidence::likely;
  if (!even) return near_square || all.fits(expected_) ? Evidence::likely : Evidence::against;
  if (rows.size() == 1) {
    if (all.fits(expected_) && (near_square || square_root(all.width) < 3)) return Evidence::likely;
    if (all.height + 1 < all.width || all.height > all.width + 1 || square_root(all.width) > 2)
      return Evidence::against;
    return all.square() && expected_.values == Expectation::Values::mostly_different ? Evidence::likely
                                                                                     : Evidence::possible;
  }
  if (!all.square() || !all.fits(expected_)) return Evidence::against;
  const bool bands = rows.size() > 2 && rows.size() * rows.size() == all.width;
  return bands || (all.different() && !all.blanks) ? Evidence::likely : Evidence::possible;
}

// Empty lines between the bands of a Sudoku, or between all rows, do not end a grid that must be taller.
void Block::settle_gaps(const Expectation& here) {
  const auto size = here.size;
  if (!ended || table || rows.empty() || rows[0].underlined) return;
  const bool spread =
      rows[0].characters() == rows.back().characters() &&
      std::ranges::any_of(rows, [&](const Row& row) { return rows[0].size() < 5 && looks_unspaced(row, here); });
  if (!spread && rows[0].plain && rows.size() >= rows[0].size() && !starts_a_series(rows[0])) return;
  const Row last = spread ? rows.back().by_characters() : rows.back();
  const std::size_t width = last.size();
  if (width < 2 || width > 100 || lone_shape_ == size_of(rows.size(), width) ||
      (size && std::cmp_greater(width, size->columns + 3)))
    return;
  const Survey line({&last, 1});
  if (rows.size() == 1 && square_root(width) > 1 &&
      (size ? std::cmp_equal(width, size->rows * size->columns)
            : (width > 25 ||
               (width > 4 && here.values != Expectation::Values::latin && !line.blanks &&
                std::cmp_less_equal(line.largest, width)) ||
               (width > 4 && line.repeats && line.kinds <= square_root(width)))))
    return;  // a whole grid on one line
  const auto lacking = [&](const Rows& body) {
    return body.empty() ? 1
                        : (size ? size->rows : static_cast<int>(body.back().size())) - static_cast<int>(body.size());
  };
  Rows joined;
  for (const Row& row : rows)
    joined.push_back(row.size() == rows.back().size() && row.size() != width ? row.by_characters() : row);
  const Rows own = without_margins(joined, here);
  const bool may_be_header = lacking(own) == 0 && starts_a_series(own[0]) && !Survey(own).fits(here);
  const bool numbered = starts_a_series(rows[0]) || series_length(fields_of(rows[0], 1)) > 1;
  if (lacking(own) <= (may_be_header ? -1 : 0)) return;

  // The rows beyond that are as wide, and how many rows there are at the end of each block.
  std::vector<std::size_t> ends{rows.size()};
  const bool known = size || here.square;
  std::size_t taken = 0;
  for (std::size_t ahead = 0;
       joined.size() < 3 * width + 8 && !(known && taken > 0 && (!numbered || ends.back() > taken + 1)); ++ahead) {
    const Piece& piece = pieces_.peek(ahead);
    const Row& row = piece.row;
    const bool goes_on = (piece.kind == Kind::row || piece.kind == Kind::dashes) &&
                         (row.size() == width || (row.size() == rows.back().size() && row.characters() == width) ||
                          (joined.size() == 1 && row.size() == width + 1) || row.size() == joined.back().size()) &&
                         (row.size() > 1 || row.characters() == width);
    if (goes_on) joined.push_back(row.size() >= width ? row : row.by_characters());
    if (!goes_on && joined.size() > ends.back()) {
      ends.push_back(joined.size());
      // The first that makes a square; but a header of numbers, or totals, may need a row more.
      if ((taken == 0 || joined.size() <= taken + (numbered ? 2 : 1)) && joined.size() < width + 8 &&
          lacking(without_margins(joined, here)) == 0)
        taken = joined.size();
    }
    if (!goes_on && piece.kind != Kind::gap) break;
  }
  if (taken == 0 || (!known && joined.size() == ends.back() && joined.size() % taken != 0 && taken % rows.size() == 0))
    taken = joined.size();
  if (taken == rows.size() || taken > width + 8 || (may_be_header && taken > rows.size() + 2)) return;
  joined.resize(taken);
  std::erase_if(ends, [&](std::size_t end) { return end > taken; });
  const bool even =
      ends.size() * rows.size() == taken && std::ranges::all_of(ends, [&](auto end) { return end % rows.size() == 0; });
  const Evidence evidence = known ? Evidence::likely : as_one_grid(joined, without_margins(joined, here), even);
  if (!choose<bool>({{true, evidence, tell("one-grid-with-gaps", "one grid with empty lines in it")},
                     {false, Evidence::possible, tell("several-smaller", "several smaller ones")}},
                    source_, rows[0].line, ask_for_size())) {
    lone_shape_ = size_of(rows.size(), width);
    return;
  }
  while (rows.size() + dashes.size() < taken && row_beyond() != nullptr) {
    go_on();
    fill(taken + 1);
  }
}

}  // namespace luoshu::reading
