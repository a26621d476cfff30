// What each verb of the command asks of the library, and how it prints the answer.
#pragma once

#include "cli/job.hpp"

namespace luoshu::cli {

// Returns the exit status.
int run_verb(Job& job);

}  // namespace luoshu::cli
