#include "verbs/stored.hpp"

#include "journal/digest.hpp"
#include "upgrade/version_1.hpp"

#include <cassert>

namespace luoshu::verbs {

std::optional<journal::JournalHeader> read_header(std::string_view text) {
  const auto old = upgrade::open_version_1(text);
  return old ? old->header : journal::parse_header(text);
}

bool is_journal_of(const journal::JournalHeader& header, const model::Puzzle& puzzle, UpTo up_to) {
  const auto old = upgrade::open_version_1(header.text);
  return old ? old->is_of(puzzle, up_to) : header.puzzle == journal::puzzle_digest(puzzle, up_to);
}

plan::OpenCount open_stored(const journal::JournalHeader& header, const model::Puzzle& puzzle, UpTo up_to,
                            const std::map<std::uint64_t, engines::Counts>& recorded) {
  assert(!header.plans.empty());
  const auto old = upgrade::open_version_1(header.text);
  return old ? plan::OpenCount(old->open(puzzle, up_to, recorded)) : plan::OpenCount(puzzle, up_to, header.plans);
}

}  // namespace luoshu::verbs
