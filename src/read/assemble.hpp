// Runs the reader's stages, block by block:
//   decode   bytes to lines of text
//   unwrap   lines to rows of fields; `block` gathers them, and `layout` or `cell_list` says how they make grids
//   margins  titles, totals and labels are left out
//   values   fields to values
#pragma once

#include <deque>
#include "read/block.hpp"

#include "read/layout.hpp"

namespace luoshu::reading {

class Assembler {
 public:
  Assembler(std::istream& input, std::string name, Expectation expected)
      : expected_(std::move(expected)),
        source_(input, std::move(name), expected_.options.encoding),
        block_(source_, expected_) {}

  std::optional<Grid> next();
  LineSource& source() { return source_; }

 private:
  std::optional<Grid> first_of_block();
  bool starts_with_expected_grid();
  void drop_titles();
  std::optional<model::Size> take_numbers_above();
  Grid take_list(std::optional<model::Size> triples);
  Grid listed_figure(const Rows& lines);
  Grid take_listed();
  Grid take_grid(const Layout& layout);
  Grid take_figure();
  std::optional<Grid> take_drawn_figure();
  void check_count();

  Expectation expected_;
  LineSource source_;
  Block block_;
  Rows& rows_ = block_.rows;
  std::optional<Layout> layout_;  // of the rest of the block
  std::int64_t grids_ = 0;
  int last_square_ = 0;  // the order of the last grid, if it was one
  // A number above the grids that is not their order must count them, or the givens of the first.
  struct Count {
    std::int64_t number, line, grids_before;
  };
  std::optional<Count> count_;
  std::deque<Grid> listed_;  // that one table of cells has given
};

}  // namespace luoshu::reading
