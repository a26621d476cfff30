// The file is a line of text, then blocks of 64-bit words in this machine's byte order: the number of words, the words,
// and a checksum of the file's name and all words so far. An empty block ends it.
#include "journal/stage_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <luoshu/files.hpp>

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

bool write_all(int file, std::string_view bytes) {
  for (ssize_t written = 0; !bytes.empty(); bytes.remove_prefix(std::max<ssize_t>(written, 0))) {
    if (written = write(file, bytes.data(), bytes.size()); written < 0 && errno != EINTR) return false;
  }
  return true;
}

// To open a pipe would wait for ever, and nothing but a file is ours to replace.
bool is_other_than_a_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored);
}

}  // namespace

std::string stage_path(const std::string& journal, const std::string& stage) {
  return std::filesystem::path(journal).replace_filename(fmt::format("luoshu-{}.stage", stage)).string();
}

// It does not poll: a stop now would lose the whole stage.
bool write_stage(const std::string& path, const std::function<void(StageBlock&)>& next) {
  if (is_other_than_a_file(path)) return false;
  ReplacementFile file(path);
  bool written = write_all(file.descriptor(), kStageHeading);
  std::uint64_t sum = first_checksum(path);
  for (std::uint64_t size = 1; written && size > 0;) {
    StageBlock block;
    next(block);
    size = block.size();
    sum = next_checksum(sum, block);
    block.insert(block.begin(), size);
    block.push_back(sum);
    written = write_all(file.descriptor(), {bytes_of(block.data()), block.size() * sizeof size});
  }
  return written && file.close() && file.commit();
}

StageFile read_stage(const std::string& path, const std::function<void(const StageBlock&)>& take) {
  if (is_other_than_a_file(path)) return StageFile::missing;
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
