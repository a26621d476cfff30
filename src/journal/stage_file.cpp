// The file is a line of text, then blocks of 64-bit words in this machine's byte order: the number of words, the words,
// and a checksum of the file's name and all words so far. An empty block ends it.
#include "journal/stage_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "base/random.hpp"
#include "journal/digest.hpp"

namespace luoshu::journal {
namespace {

constexpr std::string_view kStageHeading = "luoshu stage 1\n";
constexpr std::uint64_t kLongestBlock = 1 << 20;

std::uint64_t first_checksum(const std::string& path) {
  return checksum(std::filesystem::path(path).filename().string());
}

std::uint64_t next_checksum(std::uint64_t sum, const StageBlock& block) {
  for (const std::uint64_t word : block) sum = combine(sum, word);
  return combine(sum, block.size());
}

char* bytes_of(std::uint64_t* words) { return reinterpret_cast<char*>(words); }

}  // namespace

std::string stage_path(const std::string& journal, const std::string& stage) {
  return std::filesystem::path(journal).replace_filename(fmt::format("luoshu-{}.stage", stage)).string();
}

// It does not poll: a stop now would lose the whole stage.
bool write_stage(const std::string& path, const std::function<void(StageBlock&)>& next) {
  const std::string part = fmt::format("{}.{:08x}.part", path, std::random_device()());  // shards may write at once
  std::ofstream file(part, std::ios::binary);
  file << kStageHeading;
  std::uint64_t sum = first_checksum(path);
  for (std::uint64_t size = 1; file && size > 0;) {
    StageBlock block;
    next(block);
    size = block.size();
    sum = next_checksum(sum, block);
    file.write(bytes_of(&size), sizeof size);
    file.write(bytes_of(block.data()), static_cast<std::streamsize>(size * sizeof size));
    file.write(bytes_of(&sum), sizeof sum);
  }
  file.close();
  std::error_code error;
  if (file) std::filesystem::rename(part, path, error);
  const bool written = file && !error;
  std::filesystem::remove(part, error);
  return written;
}

StageFile read_stage(const std::string& path, const std::function<void(const StageBlock&)>& take) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return StageFile::missing;
  std::string heading(kStageHeading.size(), ' ');
  file.read(heading.data(), std::ssize(heading));
  StageBlock block;
  for (std::uint64_t sum = first_checksum(path), size = 0, stated = 0; heading == kStageHeading; poll_for_stop()) {
    if (!file.read(bytes_of(&size), sizeof size) || size > kLongestBlock) break;
    block.resize(size);
    file.read(bytes_of(block.data()), static_cast<std::streamsize>(size * sizeof size));
    sum = next_checksum(sum, block);
    if (!file.read(bytes_of(&stated), sizeof stated) || stated != sum) break;
    if (size == 0) return StageFile::whole;
    take(block);
  }
  return StageFile::damaged;
}

}  // namespace luoshu::journal
