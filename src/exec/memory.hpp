// How much memory this process may use.
#pragma once

#include <filesystem>

namespace luoshu::exec {

// In bytes: the least of the machine's memory, the process's own limit, and the limits of its control groups.
double usable_memory();

// The last of those, as the files below `root` state it; infinite if there is none.
double control_group_limit(const std::filesystem::path& root);

}  // namespace luoshu::exec
