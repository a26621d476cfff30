// Takes up a count from the header of its journal, in whichever format that was written.
#pragma once

#include "journal/file.hpp"
#include "plan/open.hpp"

namespace luoshu::verbs {

std::optional<journal::JournalHeader> read_header(std::string_view text);

bool is_journal_of(const journal::JournalHeader& header, const model::Puzzle& puzzle, UpTo up_to);

// Its Plans as work. `recorded` are the units that are done.
plan::OpenCount open_stored(const journal::JournalHeader& header, const model::Puzzle& puzzle, UpTo up_to,
                            const std::map<std::uint64_t, engines::Counts>& recorded = {});

}  // namespace luoshu::verbs
