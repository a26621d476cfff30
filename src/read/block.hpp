// The rows that belong together: up to an empty line or a title, unless the grid goes on beyond that.
#pragma once

#include "read/evidence.hpp"
#include "read/reading.hpp"
#include "read/unwrap.hpp"

namespace luoshu::reading {

class Block {
 public:
  Block(LineSource& source, const Expectation& expected)
      : source_(source), pieces_(source, expected), expected_(expected) {}

  // Moves on to the next block. False at the end of the input.
  bool start();
  // Reads until there are so many rows, or the block ends.
  void fill(std::size_t count);
  void use_up(std::size_t count);
  // The first row beyond the empty lines after this block, if rows come next.
  const Row* row_beyond();
  // Makes that row's block part of this one.
  void go_on();

  // These two settle what lines of dashes and empty lines mean, once there are enough rows for a grid of this size.
  void settle_dashes(std::optional<model::Size> size);
  void settle_gaps(const Expectation& here);

  Rows rows;           // read but not yet used
  Rows dashes;         // lines of them that are not settled yet
  bool ended = true;   // it has no rows beyond `rows`
  bool table = false;  // brackets or mark-up make it one grid
  bool bare = false;   // it cannot have labels

 private:
  [[nodiscard]] Row as_cells(const Row& row) const;
  [[nodiscard]] Evidence as_one_grid(const Rows& joined, const Rows& body, bool even) const;

  LineSource& source_;
  Unwrapper pieces_;
  const Expectation& expected_;
  Rows rest_of_table_;                     // what follows `rows`, last first
  std::size_t rows_read_ = 0;              // in this block
  Row first_values_;                       // a row of this block that is no title
  std::size_t dashes_wide_ = 0;            // once settled: a line of so many dashes is a row
  std::optional<model::Size> lone_shape_;  // blocks of this shape are grids of their own
};

}  // namespace luoshu::reading
