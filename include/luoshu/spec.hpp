#pragma once

#include <luoshu/diagnostic.hpp>
#include <luoshu/grid.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace luoshu {

/// A rule added to a family's own: a `[[rule]]` of a puzzle file.
struct RuleSpec {
  std::string kind;  ///< sum, product, different-sums, distinct, increasing, distinct-pairs or condition.
  std::vector<std::string> groups;  ///< "a b c", "r1c1 r2c2", or a word such as "rows" or "adjacent".
  std::vector<std::string> totals;  ///< None, one for all groups, or one for each.
  int power = 1;
  std::vector<std::string> coefficients;  ///< For a sum: one for each cell of a group.
  std::string modulo;                     ///< For a sum: the totals need only agree modulo this.
  std::string holds;                      ///< For a condition: its text.
};

/// The rule that `text`, such as "A + B/C = 10", must hold.
inline RuleSpec condition(std::string text) { return {.kind = "condition", .holds = std::move(text)}; }

/// What `solve` makes as small, or as large, as it can.
struct Objective {
  std::string of;  ///< "sum", "largest", "weights", "distance", or a cell as "2,3" or by name.
  bool maximise = false;
  std::optional<Grid> grid;  ///< The weights, or what the distance is from. Its blanks are left out.
  std::string file;          ///< Where that grid was read, if anywhere.
};

/// A puzzle in the words of the command line and of puzzle files. Empty means the default.
struct Spec {
  std::string family;  ///< One of `families()`: magic, latin, sudoku, ...
  std::string size;    ///< "4" or "3x5"; for the family "cells", their names. Left out, it is that of `grid`.
  std::vector<std::string> with;
  std::string values;  ///< "1..16", "5,17,29", "primes:1..1000", "A..F", "positive", ...
  bool repeats = false;
  bool distinct = false;
  std::string sum;
  std::vector<std::string> givens;  ///< "2,3=7" for row 2, column 3; "a=1" for a named cell.
  std::optional<Grid> grid;         ///< More givens.
  std::string cells;                ///< In place of a family: cell names, laid out as text.
  std::vector<RuleSpec> rules;
  std::map<std::string, std::string> origins;  ///< For messages: where a puzzle file said what.
  Message note;                                ///< What was left out of a puzzle file's grid.
  std::vector<Grid> orthogonal_to;             ///< Latin squares, with each of which every pair of symbols occurs once.
  std::optional<Objective> objective;
  std::string title;  ///< A puzzle file's heading for sheets.
  /// A free shape's turns and flips. Each lists the cells as they stand after one; together they generate the rest.
  std::vector<std::string> symmetries;
  std::vector<std::string> omit;  ///< For the family "grid": cells that are not there, as "2,3".
  std::string
      regions;  ///< For calcudoku, killer and jigsaw: like a grid, with the name of its region or cage in each cell.
  std::vector<std::string> clues;  ///< "a = 7+" for each cage, or for futoshiki, "r1c1 < r1c2".
};

/// The text for `Spec::values` that lists these items. A name that holds a comma is put in quotes.
std::string list_of_values(const std::vector<std::string>& items);

}  // namespace luoshu
