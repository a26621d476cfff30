#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <luoshu/files.hpp>
#include <utility>

namespace luoshu {
namespace {

// The names of those that exist now. A signal handler may take no lock, so they stand in fixed slots.
std::array<std::atomic<const char*>, 16> replacement_names{};

// The mask can only be read by setting it. Meanwhile it is the strictest, in case another thread makes a file.
mode_t usual_permissions() {
  static const mode_t permissions = [] {
    const mode_t mask = umask(077);
    umask(mask);
    return 0666 & ~mask;
  }();
  return permissions;
}

}  // namespace

// Its name is not made from the target's, which may already be as long as a name can be.
ReplacementFile::ReplacementFile(std::filesystem::path target)
    : target_(std::move(target)), name_(target_.parent_path() / ".luoshu-XXXXXX") {
  // It is listed first, since `mkstemp` fills the name in where it stands.
  for (auto& slot : replacement_names) {
    if (const char* empty = nullptr; listing_ == nullptr && slot.compare_exchange_strong(empty, name_.c_str()))
      listing_ = &slot;
  }
  descriptor_ = mkstemp(name_.data());
  exists_ = descriptor_ >= 0;
  struct stat old{};
  if (exists_) fchmod(descriptor_, stat(target_.c_str(), &old) == 0 ? old.st_mode & 07777 : usual_permissions());
}

ReplacementFile::~ReplacementFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (exists_) unlink(name_.c_str());
  if (listing_ != nullptr) *listing_ = nullptr;
}

bool ReplacementFile::close() {
  // EINVAL means that this file system has nothing to wait for.
  return (fsync(descriptor_) == 0 || errno == EINVAL) && ::close(std::exchange(descriptor_, -1)) == 0;
}

bool ReplacementFile::commit() {
  exists_ = rename(name_.c_str(), target_.c_str()) != 0;
  return !exists_;
}

void remove_replacement_files() {
  for (const auto& slot : replacement_names) {
    if (const char* name = slot) unlink(name);
  }
}

}  // namespace luoshu
