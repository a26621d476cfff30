// Lists the ways to read the lines in hand, and puts them in order of their cost.
#pragma once

#include <deque>

#include "read/reading.hpp"

namespace luoshu::reading {

class Proposals {
 public:
  // `rows` must outlive it, unchanged. A `bare` table has no margins.
  Proposals(const Rows& rows, const Context& context, bool bare);

  // Null if every reading is impossible. It may still be unreadable.
  [[nodiscard]] const Reading* best() const { return readings_.empty() ? nullptr : readings_.data(); }
  // One that costs hardly more than the best, and has other cells.
  [[nodiscard]] const Reading* rival() const;

 private:
  void add_crops(const Table& table);
  void add_heights(const Table& table, std::size_t top, std::size_t left, std::size_t right);

  const Context& context_;
  bool bare_;
  std::deque<Table> tables_;
  std::vector<Reading> readings_;
};

// Whether each field of the lines that it uses up is a cell, or empty, or in a line or column that the note names.
bool accounts_for_every_field(const Reading& reading);
Diagnostic describe(const Reading& reading);

}  // namespace luoshu::reading
