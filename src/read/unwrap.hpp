// The reader's second stage: lines become rows of fields, without what programs and mark-up put around them.
#pragma once

#include <deque>

#include "read/expectation.hpp"
#include "read/row.hpp"

namespace luoshu::reading {

struct Piece {
  enum class Kind : std::uint8_t {
    row,    // one of a block, whose shape is still to be worked out
    table,  // rows that brackets or mark-up make one grid
    gap,
    end
  };
  Kind kind = Kind::end;
  Row row;
  Rows table;
  bool bare = false;  // a table that cannot have labels
};

class Unwrapper {
 public:
  Unwrapper(LineSource& source, const Expectation& expected) : source_(source), expected_(expected) {}

  // Valid until `pop`.
  Piece& peek();
  void pop() { pieces_.pop_front(); }

 private:
  void read_line();
  void read_range(const Range& range);
  bool read_names(std::string_view line);
  void read_unusual(std::string_view line);
  void read_literal(std::string_view start);
  void read_latex(std::string_view start);
  bool read_dimacs(std::string_view start);
  bool read_sudoku(std::string_view line);
  bool add_sudoku(std::string_view cells);
  void add_rows(Rows rows, bool as_table, bool bare = false);
  void add_gap() { pieces_.push_back({.kind = Piece::Kind::gap}); }

  LineSource& source_;
  const Expectation& expected_;
  std::deque<Piece> pieces_;
};

struct Literal {
  Rows rows;
  bool shaped = true;  // false for one flat list
};

// The grids in a statement of Python, MATLAB, R, Mathematica, Sage, MiniZinc, C or JSON.
std::vector<Literal> parse_literal(std::string_view text, std::int64_t first_line, const LineSource& source);

// The rows between \begin{...} and \end{...}.
Rows parse_latex(std::string_view body, std::int64_t first_line);

inline constexpr int kDeepestNesting = 16;
// How far to look for the end of a name or an option, so that one left open costs no search of all the rest.
inline constexpr std::size_t kLongestLatexWord = 64;

}  // namespace luoshu::reading
