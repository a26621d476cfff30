// The text of a journal. docs/long-runs.md describes it.
#pragma once

#include <luoshu/options.hpp>
#include <map>
#include <set>

#include "journal/header.hpp"

namespace luoshu::journal {

// Writes lines. Their checksums start from the header's, so no line passes in another count's journal.
class JournalLines {
 public:
  explicit JournalLines(const JournalHeader& header);
  [[nodiscard]] const std::string& header() const { return header_; }
  [[nodiscard]] std::string unit(std::uint64_t number, const engines::Counts& counts) const;
  [[nodiscard]] std::string shard(Shard shard) const;

 private:
  std::string header_;
  std::uint64_t seed_;
};

struct JournalContents {
  std::optional<JournalHeader> header;  // absent if the text stops before the header's end
  std::map<std::uint64_t, engines::Counts> counts;
  std::uint64_t repeats = 0;  // records of a unit after its first
  std::set<std::pair<std::uint64_t, std::uint64_t>> shards;
  std::size_t whole_bytes = 0;  // all but a torn last line

  // Once every unit is there.
  [[nodiscard]] engines::Table table() const;
  // Throws RunFailed if the unit already has another count.
  void add(std::uint64_t unit, const engines::Counts& own, std::string_view where);
};

// Throws BadInput for damage, or for text that is no journal.
JournalContents parse_journal(std::string_view text, const std::string& name, HeaderReader read_header);

}  // namespace luoshu::journal
