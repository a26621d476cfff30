#include "read/window.hpp"

#include <algorithm>

namespace luoshu::reading {

bool Window::start() {
  fill(1);
  if (!rows.empty()) return true;
  table = bare = false;
  if (go_on()) return true;
  if (pieces_.peek().kind == Piece::Kind::end) return false;
  rest_of_table_ = std::move(pieces_.peek().table);
  std::ranges::reverse(rest_of_table_);
  table = true;
  bare = pieces_.peek().bare;
  ended = false;
  pieces_.pop();
  return start();
}

void Window::fill(std::size_t count) {
  for (; !rest_of_table_.empty() && rows.size() < count; rest_of_table_.pop_back())
    rows.push_back(std::move(rest_of_table_.back()));
  if (table) ended = rest_of_table_.empty();
  for (; !ended && rows.size() < count; pieces_.pop()) {
    Piece& piece = pieces_.peek();
    // A Sudoku on one line has nothing to do with the lines above it.
    if (piece.kind != Piece::Kind::row) ended = true;
    if (ended || (!rows.empty() && is_sudoku_line(piece.row) && !is_sudoku_line(rows[0]))) {
      ended = true;
      return;
    }
    rows.push_back(std::move(piece.row));
  }
}

bool Window::go_on() {
  if (table || !ended) return false;
  while (pieces_.peek().kind == Piece::Kind::gap) pieces_.pop();
  Piece& piece = pieces_.peek();
  if (piece.kind != Piece::Kind::row || (!rows.empty() && (is_sudoku_line(piece.row) || piece.row.underlined)))
    return false;
  piece.row.follows_gap = true;
  ended = false;
  fill(rows.size() + 1);
  return true;
}

bool Window::ends_after(std::size_t count) {
  fill(count + 1);
  return rows.size() == count || (rows.size() > count && rows[count].follows_gap);
}

}  // namespace luoshu::reading
