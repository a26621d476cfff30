// The command's verbs. After a change, run scripts/regenerate.
#pragma once

#include <luoshu/diagnostic.hpp>
#include <span>

namespace luoshu::cli {

// Words that wait in a constant table. A Diagnostic there would have to be built at every start.
struct Phrase {
  std::string_view code, english;

  [[nodiscard]] Diagnostic told() const { return {code, english, {}}; }
};

// Its name is how scripts/translations finds the words.
constexpr Phrase phrase(std::string_view code, std::string_view english) { return {code, english}; }

// A bit for each verb.
using VerbSet = unsigned;

inline constexpr VerbSet kCount = 1U << 0;
inline constexpr VerbSet kList = 1U << 1;
inline constexpr VerbSet kSolve = 1U << 2;
inline constexpr VerbSet kCheck = 1U << 3;
inline constexpr VerbSet kEstimate = 1U << 4;
inline constexpr VerbSet kMake = 1U << 5;
inline constexpr VerbSet kSample = 1U << 6;
inline constexpr VerbSet kGenerate = 1U << 7;
inline constexpr VerbSet kExplain = 1U << 8;
inline constexpr VerbSet kExport = 1U << 9;
inline constexpr VerbSet kShow = 1U << 10;
inline constexpr VerbSet kClassify = 1U << 11;
inline constexpr VerbSet kMerge = 1U << 12;
inline constexpr VerbSet kJudge = 1U << 13;
inline constexpr VerbSet kGrade = 1U << 14;
inline constexpr VerbSet kBook = 1U << 15;
inline constexpr VerbSet kEveryVerb = ~0U;
inline constexpr VerbSet kOnPuzzles = kEveryVerb & ~(kShow | kClassify | kMerge | kJudge | kBook);

struct Verb {
  std::string_view name;
  VerbSet bit = 0;
  std::string_view operands;  // empty if it takes a puzzle
  Phrase help;
  std::string_view examples;  // one a line; the first also stands in the general help
  std::string_view choices;   // for the operand, parted by spaces
};

std::span<const Verb> verb_table();

// Null if there is none.
const Verb* find_verb(std::string_view name);
std::vector<std::string_view> verb_names(VerbSet verbs = kEveryVerb);

}  // namespace luoshu::cli
