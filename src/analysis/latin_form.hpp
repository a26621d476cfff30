// Recognises a Latin square or rectangle by its rules, whatever it is called.
#pragma once

#include <array>
#include <set>

#include "analysis/problem.hpp"

namespace luoshu::analysis {

// A given as its row, its column and the index of its symbol.
using Triple = std::array<int, 3>;

struct LatinForm {
  int rows = 0;
  int order = 0;
  std::vector<Triple> givens;
  std::vector<Cells> more_groups;  // beyond rows and columns; each holds every symbol once
  std::vector<CellPair> equal;

  [[nodiscard]] bool square() const { return rows == order; }
  [[nodiscard]] bool plain() const { return more_groups.empty() && equal.empty(); }
  // The same plain square with coordinate `first` (0, 1 or 2) of every triple in the role of the row.
  [[nodiscard]] LatinForm conjugate(int first) const;
};

// If every solution is a Latin rectangle, whatever else it must be: the distinct groups besides its rows and columns.
std::optional<std::set<Cells>> beyond_latin_lines(const Problem& problem);

std::optional<LatinForm> latin_form(const Problem& problem);

// For counting alone: the same, but a rectangle that has more rows than columns is transposed.
std::optional<LatinForm> latin_form_either_way(const Problem& problem);

// If its further groups are just the boxes of a Sudoku: how many rows each has.
std::optional<int> box_height(const LatinForm& form);

// If the givens of a plain form only relabel (they lie within one row and one column, say), the share
// of all rectangles that agree with them.
std::optional<Rational> relabelling_share(const LatinForm& form);

// The same for a square with any rules, if the givens lie within one group and so only name symbols.
std::optional<Rational> naming_share(const LatinForm& form);

// Whether it is a Latin rectangle without givens, whose further rules hold however the symbols are named.
bool names_are_free(const Problem& problem);

// Whether it is a Latin rectangle without givens, and small enough to list the sets of cells that one value could fill.
bool has_few_patterns(const Problem& problem);

// The puzzle with its givens replaced by a first row in order, and if asked a first column too.
Puzzle with_ordered_start(Puzzle puzzle, bool first_column);

// All rectangles of this size, divided by the reduced ones.
Integer rectangles_per_reduced(int rows, int order);

}  // namespace luoshu::analysis
