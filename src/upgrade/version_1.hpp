// Journals of format 1, which the first release wrote.
//
// Such a journal names its methods, but does not hold how they split the work. So this folder repeats that release's
// choices. It is frozen: to tune anything here would change what a recorded unit means. It shares exact deductions with
// the live engines, and two guards catch a change in those: the journal's digest of its split, and a unit counted
// again.
#pragma once

#include "journal/format.hpp"

namespace luoshu::upgrade {

struct OldJournal {
  journal::JournalHeader header;  // its Plans name today's methods, and hold no settings
  std::function<bool(const model::Puzzle&, UpTo)> is_of;
  // A counter with the journal's units. Once prepared, it has counted one of `recorded` again, or thrown RunFailed.
  std::function<std::unique_ptr<engines::Counter>(const model::Puzzle&, UpTo,
                                                  const std::map<std::uint64_t, engines::Counts>& recorded)>
      open;
};

// Nothing unless this is the header of such a journal.
std::optional<OldJournal> open_version_1(std::string_view header);

}  // namespace luoshu::upgrade
