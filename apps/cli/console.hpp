// The standard streams: notes and the progress bar.
#pragma once

#include <luoshu/diagnostic.hpp>
#include <luoshu/options.hpp>

namespace luoshu::cli {

// Call it before any file is opened. That file would take a closed stream's number, and get what was meant for it.
void hold_closed_streams();

bool error_is_terminal();

// A line on standard error, in place of any progress bar.
void say(std::string_view text);

// By `--lang`, or else by the locale. It comes before all else, since even a mistake in the arguments is told in it.
void choose_language(int argc, char** argv);

// In the command's own words, where the option `up_to` is "--up-to".
Wording command_wording();
inline std::string worded(const Diagnostic& diagnostic) { return words(diagnostic, command_wording()); }
inline void say(const Diagnostic& diagnostic) { say(worded(diagnostic)); }

// Draws a bar on standard error once a second has passed. `say` and `clear_progress` remove it.
std::function<void(const Progress&)> progress_bar();
void clear_progress();

}  // namespace luoshu::cli
