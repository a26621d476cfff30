// For tests that need files, or that change the catalogue.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "support.hpp"
#include "verbs/stored.hpp"

namespace luoshu::test {

inline std::string contents(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

// Afterwards the files are gone, and the catalogue is as it was.
class WithFiles : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder_); }
  void TearDown() override {
    std::filesystem::remove_all(folder_);
    plan::catalogue() = catalogue_;
  }

  std::string file(const std::string& name, const std::optional<std::string>& text = {}) {
    const std::string path = folder_ / name;
    if (text) std::ofstream(path) << *text;
    return path;
  }

 private:
  std::filesystem::path folder_ = std::filesystem::temp_directory_path() / fmt::format("luoshu-tests-{}", getpid());
  std::vector<plan::Descriptor> catalogue_ = plan::catalogue();
};

}  // namespace luoshu::test
