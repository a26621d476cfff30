// Tables with a line for each cell, such as a field book.
#pragma once

#include "read/expectation.hpp"
#include "read/row.hpp"

namespace luoshu::reading {

// Whether it names a column for the rows and one for the columns: those of `ReadOptions::columns`, if that is set.
bool heads_cells(const Row& header, const Expectation& expected);
// Whether `ReadOptions::columns` has only numbers, so that the list needs no header.
bool names_no_heading(const Expectation& expected);
struct ListedGrid {
  Rows cells;
  std::vector<Rows> factors;    // further ones, if they are to be kept
  bool has_treatments = false;  // which are names, even if they look like numbers
};

// A column `grid` or `replicate` parts several. So do the squares of a crossover trial.
std::vector<ListedGrid> grids_of_listed_cells(Rows rows, const Expectation& expected, LineSource& source);

// Bare lines of a row, a column and a value.
bool are_triples(std::span<const Row> rows, model::Size size);
Rows grid_of_triples(std::span<const Row> rows, model::Size size, const LineSource& source);

}  // namespace luoshu::reading
