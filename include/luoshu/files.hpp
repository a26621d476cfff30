#pragma once

#include <atomic>
#include <filesystem>
#include <string>

namespace luoshu {

/// A temporary file that is to take another's place, whole or not at all. It is removed unless it is committed.
/// Its functions say that they failed by returning false, and leave the reason in `errno`.
class ReplacementFile {
 public:
  /// It lies beside `target`, to be on the same file system, and gets the permissions that `target` has or would get.
  explicit ReplacementFile(std::filesystem::path target);
  ReplacementFile(const ReplacementFile&) = delete;
  ReplacementFile& operator=(const ReplacementFile&) = delete;
  ~ReplacementFile();

  /// Open for reading and writing, or -1 if the file could not be made.
  [[nodiscard]] int descriptor() const { return descriptor_; }
  /// Waits until the disk has it all. Otherwise a crash just after `commit` could leave neither file.
  [[nodiscard]] bool close();
  [[nodiscard]] bool commit();

 private:
  std::filesystem::path target_;
  std::string name_;
  std::atomic<const char*>* listing_ = nullptr;
  int descriptor_ = -1;
  bool exists_ = false;
};

/// For a program that is about to end without unwinding. It is safe in a signal handler.
void remove_replacement_files();

}  // namespace luoshu
