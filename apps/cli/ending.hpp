// Ends the process from outside the work, on a signal or past the time limit, and tidies up.
#pragma once

#include <chrono>
#include <luoshu/diagnostic.hpp>
#include <string>

namespace luoshu::cli {

using Seconds = std::chrono::duration<double>;

// Ctrl-C ends the process at once, leaving no temporary file and no half-drawn progress bar.
void handle_signals();

// The library stops by itself only where it polls. This ends the process with status 3 wherever it is, even in a
// read or a write that blocks, once `delay` has passed. A later call replaces an earlier one.
void set_backstop(Seconds delay, Seconds time_limit);

Diagnostic time_limit_message(Seconds time_limit);

// The answer is complete: from here on, neither a signal nor the backstop ends the process.
void finish_undisturbed();

// GMP and nauty end the process themselves when memory runs out. While this lives, they do so with status 3.
class OutOfMemoryGuard {
 public:
  OutOfMemoryGuard();
  OutOfMemoryGuard(const OutOfMemoryGuard&) = delete;
  OutOfMemoryGuard& operator=(const OutOfMemoryGuard&) = delete;
  ~OutOfMemoryGuard();
};

}  // namespace luoshu::cli
