// The head of a journal: which count it is, and how that is split. docs/long-runs.md describes the text.
#pragma once

#include "engines/plan.hpp"

namespace luoshu::journal {

struct JournalHeader {
  std::string release;  // of the program that began it; empty before 2.0.0
  std::string title;    // for people
  std::string puzzle;   // its digest
  std::string up_to;
  std::string engine;
  bool only_sums_that_occur = false;  // its table is by sum, and zeros at either end are no part of the answer
  engines::Plans plans;
  engines::Splits splits;  // one for each of the Plans
  std::string text;        // as the file has it, up to its line `end`; empty until it is written

  [[nodiscard]] bool splits_like(const JournalHeader& other) const {
    return text.substr(0, text.find('\n')) == other.text.substr(0, other.text.find('\n')) && plans == other.plans &&
           splits == other.splits;
  }
};

inline constexpr int kJournalFormat = 2;

// All but its last line, `end`.
std::string header_text(const JournalHeader& header);
// Nothing unless `header_text` would give just this text.
std::optional<JournalHeader> parse_header(std::string_view text);

// A reader that knows of other formats can stand in for it.
using HeaderReader = std::optional<JournalHeader> (*)(std::string_view text);

// The Plans alone, as a header has them.
std::string plans_text(const engines::Plans& plans);
engines::Plans parse_plans(std::string_view text);

// Digits alone.
std::optional<Integer> parse_count(std::string_view text);
std::optional<std::uint64_t> parse_number(std::string_view text, int base = 10);

}  // namespace luoshu::journal
