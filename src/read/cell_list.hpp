// Tables that list a grid's cells, a line each: field books, long CSV, and benchmarks' triples.
#pragma once

#include "read/evidence.hpp"

namespace luoshu::reading {

// Whether it names a column of rows and a column of columns.
bool heads_cells(const Row& header);

// Whether each row is a different cell of a grid of this size, and its value.
bool are_triples(std::span<const Row> rows, model::Size size);

// A first column headed "grid" makes a table several lists. Each gets the header.
std::vector<Rows> lists_of_each_grid(Rows rows);

// These two give the rows of a grid.
Rows grid_of_triples(std::span<const Row> rows, model::Size size, const LineSource& source);
std::vector<Rows> grids_of_listed_cells(std::span<const Row> rows, const Expectation& expected, LineSource& source);

}  // namespace luoshu::reading
