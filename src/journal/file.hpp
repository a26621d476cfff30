// A journal on disk: locked against a second writer, and only ever appended to.
#pragma once

#include <mutex>

#include "journal/format.hpp"

namespace luoshu::journal {

JournalContents read_journal(const std::string& path, HeaderReader read_header);

class Journal {
 public:
  // Opens or creates the file, and reads what it holds. It changes nothing yet.
  Journal(const std::string& path, HeaderReader read_header);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  [[nodiscard]] const JournalContents& contents() const { return contents_; }

  // Whether a later run would find any unit done. Ask it once the threads have ended.
  [[nodiscard]] bool keeps_work() const { return durable_ && error_ == 0 && (recorded_ || !contents_.counts.empty()); }

  // Drops a torn last line, and writes the header if the file has none.
  void begin(const JournalHeader& header, std::optional<Shard> shard);
  // From any thread. The record reaches the file at the next `flush`.
  void record(std::uint64_t unit, const engines::Counts& counts);
  // From one thread at a time, several times a second. Now and then it waits for the disk.
  void flush();
  // Like `record`, throws RunFailed if anything could not be written.
  void finish();

 private:
  void write_out(bool to_disk);
  void throw_if_failed() const;

  std::string path_;
  int file_ = -1;
  JournalContents contents_;
  std::optional<JournalLines> lines_;
  std::mutex mutex_;
  std::string pending_;
  int error_ = 0;
  bool durable_ = false;  // not a device
  bool recorded_ = false;
  unsigned flushes_ = 0;
};

}  // namespace luoshu::journal
