// Answers other than grids, as text or as JSON.
#pragma once

#include "cli/arguments.hpp"

namespace luoshu::cli {

// Each ends with a newline.
std::string report(const Count& count, double seconds, Format format);
std::string report(const Estimate& estimate, UpTo up_to, Format format);
std::string report(const Classification& classification, Format format, bool first);
// In JSON the grid comes with them, and in CSV they are the whole table.
std::string report_steps(const Answer& answer, Format format);

// Without its last line end.
std::string written(const Grid& grid, Format format);
// Text is escaped as in any other CSV.
std::string csv_line(const std::vector<std::string>& fields);
// "2,3"
std::string row_and_column(const Grid& grid, int cell);

}  // namespace luoshu::cli
