// The options. The parser, the help, the man page, shell completion and Python's keywords are all made from this table
// and that of the verbs; after a change, run scripts/regenerate.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/verb_table.hpp"

namespace luoshu::cli {

struct Arguments;

// One option as it was typed.
struct Setting {
  std::string_view option;
  std::string value;  // empty for a flag
};

struct Option {
  enum class Group : std::uint8_t { puzzle, verb, run };

  std::string_view name;  // with its dashes
  char letter = 0;
  std::string_view argument;  // empty for a flag
  bool repeatable = false;
  Group group = Group::run;
  VerbSet verbs = 0;
  Phrase help;
  std::string_view choices;  // parted by spaces; the library is what checks them
  std::string_view keyword;  // in Python, with its type; empty if it has none
  void (*apply)(Arguments&, const Setting&) = nullptr;

  [[nodiscard]] bool names_a_file() const { return argument == "FILE"; }
  [[nodiscard]] bool goes_with(const Verb& verb) const { return (verbs & verb.bit) != 0; }
};

std::span<const Option> option_table();

// What may follow the option, parted by spaces. For two of them the library's table of families says.
std::string choices_of(const Option& option);

std::vector<std::string_view> split_at(char mark, std::string_view text);

}  // namespace luoshu::cli
