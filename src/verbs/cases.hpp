// A count by sum, by a cell or as a formula is a count of several cases, each with its label.
#pragma once

#include <luoshu/options.hpp>

#include "analysis/birkhoff.hpp"
#include "engines/plan.hpp"
#include "engines/reduction.hpp"
#include "model/puzzle.hpp"

namespace luoshu::verbs {

// With a case for each sum that fixes its polynomial, and one to spare. BadInput unless it is known to have one.
model::Puzzle with_formula_cases(model::Puzzle puzzle, const Options& options);
// The polynomial, if these are the counts of such cases. Throws RunFailed if the spare one does not fit.
std::optional<analysis::Polynomial> formula_in(const engines::Table& table, const engines::Plans& plans);

// With a case for each sum, or each value of a cell, as `options.by` asks. The values must be finitely many.
model::Puzzle with_cases_by(model::Puzzle puzzle, const Options& options);

// The table that `options.by` asks for, where there is no solution: a zero for each sum that was named.
engines::Table no_solution_by(const model::Puzzle& puzzle, const Options& options);

}  // namespace luoshu::verbs
