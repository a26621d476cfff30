// Runs solvers that we did not write on our exports.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <fstream>

namespace luoshu::test {

// Runs a command on the model, and counts the lines that it prints which start with `start`.
inline int lines_from(const std::string& command, const std::string& model, const char* extension,
                      std::string_view start) {
  const std::string path =
      std::filesystem::temp_directory_path() / fmt::format("luoshu-model-{}.{}", getpid(), extension);
  std::ofstream(path) << model;
  FILE* output = popen(fmt::format("{} '{}' 2>&1", command, path).c_str(), "r");
  int found = 0;
  bool finished = false;
  for (std::array<char, 4096> line{}; fgets(line.data(), line.size(), output) != nullptr;) {
    const std::string_view text(line.data());
    found += text.starts_with(start) ? 1 : 0;
    finished |= text.starts_with("==========") || text.starts_with("=====UNSAT") || text.starts_with("s ");
  }
  pclose(output);
  std::filesystem::remove(path);
  return finished ? found : -1;
}

inline int solutions_by_gecode(const std::string& model) {
  return lines_from("minizinc --solver gecode -a", model, "mzn", "----------");
}

// 1 if it is satisfiable, 0 if it is not.
inline int verdict_of_cadical(const std::string& model) {
  return lines_from("cadical -q", model, "cnf", "s SATISFIABLE");
}

}  // namespace luoshu::test
