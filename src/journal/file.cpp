#include "journal/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <utility>

namespace luoshu::journal {
namespace {

JournalContents read_from(int file, const std::string& path, HeaderReader read_header) {
  struct stat status{};
  if (fstat(file, &status) == 0 && S_ISCHR(status.st_mode)) return {};  // a device holds nothing, and may never end
  std::string text;
  std::array<char, 1 << 16> buffer{};
  for (ssize_t got = 0; (got = read(file, buffer.data(), buffer.size())) != 0;) {
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) throw BadInput(tell("cannot-read", "cannot read {path}: {reason}", path, system_reason(errno)));
    if (text.empty())
      parse_journal({buffer.data(), static_cast<std::size_t>(got)}, path,
                    read_header);  // refuse a large stranger at once
    text.append(buffer.data(), got);
  }
  return parse_journal(text, path, read_header);
}

// Closes the file if `use` throws.
auto with_file(int file, const auto& use) {
  try {
    return use();
  } catch (...) {
    close(file);
    throw;
  }
}

}  // namespace

JournalContents read_journal(const std::string& path, HeaderReader read_header) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) throw BadInput(tell("cannot-open", "cannot open {path}: {reason}", path, system_reason(errno)));
  JournalContents contents = with_file(file, [&] { return read_from(file, path, read_header); });
  close(file);
  return contents;
}

Journal::Journal(const std::string& path, HeaderReader read_header)
    : path_(path), file_(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0666)) {
  if (file_ < 0 && errno == EISDIR)
    throw BadInput(tell("journal-is-folder", "{path} is a folder, not a journal", path));
  if (file_ < 0)
    throw RunFailed(
        tell("cannot-write-journal", "cannot write the journal {path}: {reason}", path, system_reason(errno)));
  contents_ = with_file(file_, [&] {
    struct stat status{};
    durable_ = fstat(file_, &status) == 0 && S_ISREG(status.st_mode);
    if (!durable_ && (!S_ISCHR(status.st_mode) || isatty(file_) != 0))
      throw BadInput(
          tell("journal-not-a-file", "{path} is no file that could be read again, so it cannot be a journal", path));
    // A run that was just killed may hold its lock a moment longer. Without the lock, two runs could interleave
    // their lines, so a file system that has none cannot hold a journal.
    constexpr int kTries = 20;
    for (int tries = 1; flock(file_, LOCK_EX | LOCK_NB) != 0; ++tries) {
      if (errno != EWOULDBLOCK && errno != EINTR)
        throw RunFailed(tell("cannot-lock-journal",
                             "cannot lock the journal {path}: {reason}; keep it on a file system that has locks", path,
                             system_reason(errno)));
      if (tries == kTries) throw BadInput(tell("journal-in-use", "another run is writing the journal {path}", path));
      usleep(5000);
    }
    return read_from(file_, path, read_header);
  });
}

Journal::~Journal() {
  if (lines_) write_out(true);
  close(file_);
}

void Journal::begin(const JournalHeader& header, std::optional<Shard> shard) {
  if (ftruncate(file_, static_cast<off_t>(contents_.whole_bytes)) != 0 && errno != EINVAL) error_ = errno;
  const JournalLines& lines = lines_.emplace(contents_.header.value_or(header));
  if (!contents_.header) pending_ = lines.header();
  if (shard && !contents_.shards.contains({shard->number, shard->of})) pending_ += lines.shard(*shard);
  write_out(false);
  throw_if_failed();
}

void Journal::record(std::uint64_t unit, const engines::Counts& counts) {
  const std::scoped_lock lock(mutex_);
  throw_if_failed();
  if (lines_) pending_ += lines_->unit(unit, counts);
  recorded_ = true;
}

void Journal::flush() {
  constexpr unsigned kFlushesPerSync = 40;
  write_out(++flushes_ % kFlushesPerSync == 0);
}

void Journal::finish() {
  write_out(true);
  throw_if_failed();
}

// After one failure nothing more is written, so that a torn line can only be the last.
void Journal::write_out(bool to_disk) {
  std::unique_lock lock(mutex_);
  const std::string text = std::exchange(pending_, {});
  int error = error_;
  lock.unlock();
  for (std::string_view rest = text; !rest.empty() && error == 0;) {
    const ssize_t written = write(file_, rest.data(), rest.size());
    if (written >= 0) rest.remove_prefix(written);
    if (written < 0 && errno != EINTR) error = errno;
  }
  if (to_disk && error == 0 && fsync(file_) != 0 && errno != EINVAL) error = errno;
  lock.lock();
  error_ = error;
}

void Journal::throw_if_failed() const {
  if (error_ != 0)
    throw RunFailed(durable_ ? tell("journal-cut-short",
                                    "cannot write the journal {path}: {reason}; whatever it holds can still be resumed",
                                    path_, system_reason(error_))
                             : tell("cannot-write-journal", "cannot write the journal {path}: {reason}", path_,
                                    system_reason(error_)));
}

}  // namespace luoshu::journal
