// The lines in hand: read, and not yet part of a grid. It reads no further than it is asked to, since a program that
// waits for its answer has sent no more.
#pragma once

#include "read/unwrap.hpp"

namespace luoshu::reading {

class Window {
 public:
  Window(LineSource& source, const Expectation& expected) : pieces_(source, expected) {}

  // Makes sure that there is a row. False at the end of the input.
  bool start();
  // Reads until there are so many rows, or an empty line or the end of a table comes.
  void fill(std::size_t count);
  // Goes on beyond the empty lines, with one row. False if no row comes next.
  bool go_on();
  void use_up(std::size_t count) { rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(count)); }
  // Whether an empty line or the end comes after so many rows.
  bool ends_after(std::size_t count);

  Rows rows;
  bool ended = true;   // `fill` would add nothing
  bool table = false;  // brackets or mark-up make it one grid
  bool bare = false;   // and it cannot have labels

 private:
  Unwrapper pieces_;
  Rows rest_of_table_;  // last first
};

inline bool is_sudoku_line(const Row& row) { return row.plain && row.size() == 1 && row[0].size() == 81; }

}  // namespace luoshu::reading
