// Answers other than grids, as text or as JSON.
#pragma once

#include "cli/arguments.hpp"

namespace luoshu::cli {

// Each ends with a newline.
std::string report(const Count& count, double seconds, Format format);
std::string report(const Estimate& estimate, UpTo up_to, Format format);
std::string report(const Classification& classification, Format format, bool first);
std::string report(const Grade& grade, Format format, bool first);
// In JSON the grid comes with them, and in CSV they are the whole table.
std::string report_steps(const Answer& answer, Format format);

// The objective's value alone.
std::string report_value(const Answer& answer, Format format);

// Text is escaped as in any other CSV.
std::string csv_line(const std::vector<std::string>& fields);

}  // namespace luoshu::cli
