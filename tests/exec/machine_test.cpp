#include <unistd.h>

#include <deque>
#include <fstream>
#include <luoshu/files.hpp>

#include "exec/memory.hpp"
#include "files.hpp"
#include "support.hpp"

namespace luoshu::test {
namespace {

using Machine = WithFiles;

TEST_F(Machine, TheLimitMayStandOnAnyControlGroupAbove) {
  const std::filesystem::path root = file("root");
  const auto put = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text << '\n';
  };
  EXPECT_EQ(exec::control_group_limit(root), HUGE_VAL);
  put("proc/self/cgroup", "0::/slurm/job_7/step_0");
  put("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max");
  put("sys/fs/cgroup/slurm/job_7/memory.max", "4000");
  put("sys/fs/cgroup/slurm/job_8/memory.max", "10");
  EXPECT_EQ(exec::control_group_limit(root), 4000);
  put("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/slurm/job_7");
  put("sys/fs/cgroup/memory/slurm/memory.limit_in_bytes", "3000");
  EXPECT_EQ(exec::control_group_limit(root), 3000);
}

TEST_F(Machine, ManyReplacementFilesHaveNamesOfTheirOwnAndLeaveNothing) {
  const std::filesystem::path target = file("sheet");
  {
    std::deque<ReplacementFile> files;
    for (int i = 0; i < 200; ++i) ASSERT_GE(files.emplace_back(target).descriptor(), 0);
    ASSERT_EQ(write(files[7].descriptor(), "seven", 5), 5);
    ASSERT_TRUE(files[7].close() && files[7].commit());
  }
  EXPECT_EQ(std::filesystem::file_size(target), 5U);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(target.parent_path()), {}), 1);
}

}  // namespace
}  // namespace luoshu::test
