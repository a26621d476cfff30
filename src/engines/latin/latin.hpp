// Counts Latin squares without visiting them. Its methods all merge partial squares whose futures are
// isomorphic as graphs. Each takes a form whose givens break no rule.
#pragma once

#include "analysis/latin_form.hpp"
#include "engines/descriptor.hpp"
#include "engines/latin/census/census.hpp"

namespace luoshu::engines::latin {

Descriptor descriptor();

using analysis::LatinForm;

// By formulas: for up to three rows, and givens that only relabel. `sieve` takes other formulas, to check a count.
Offer<ForecastCounter> thin_counter(const LatinForm& form, bool sieve = false);

// From tables of all regular graphs: for givens that only relabel, and whole rows, columns or symbols.
Offer<ForecastCounter> census_counter(const LatinForm& form, CensusSettings settings = {});

// Band by band: for empty Sudoku grids.
Offer<ForecastCounter> band_counter(const LatinForm& form, CensusSettings settings = {});

// From the graph of rows and symbols: for empty Sudoku grids with boxes of two rows.
Offer<ForecastCounter> two_row_counter(const LatinForm& form, CensusSettings settings = {});

}  // namespace luoshu::engines::latin
