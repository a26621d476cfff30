#include "exec/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/words.hpp"

namespace luoshu::exec {

// Each line of /proc/self/cgroup is NUMBER:CONTROLLERS:GROUP, with no controllers in version 2. A limit may stand on
// any group above ours: Slurm puts it on the job, and runs the process in a step within that.
double control_group_limit(const std::filesystem::path& root) {
  double bytes = HUGE_VAL;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, group;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);) {
    const bool version_2 = controllers.empty();
    if (!version_2 && std::ranges::count(split(controllers, ","), "memory") == 0) continue;
    std::filesystem::path folder = root / (version_2 ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
    for (const std::string path = "./" + group; const std::string_view name : split(path, "/")) {
      folder /= name;
      if (double limit = 0; std::ifstream(folder / (version_2 ? "memory.max" : "memory.limit_in_bytes")) >> limit)
        bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

double usable_memory() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  return std::min(bytes, control_group_limit("/"));
}

}  // namespace luoshu::exec
