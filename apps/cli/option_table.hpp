// The verbs and options. The parser, the help, the man page, shell completion and Python's keywords are all made from
// these tables; after a change, run scripts/regenerate.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace luoshu::cli {

struct Arguments;

// A bit for each verb.
using VerbSet = unsigned;

struct Verb {
  std::string_view name;
  VerbSet bit = 0;
  std::string_view operands;  // empty if it takes a puzzle
  std::string_view help;
  std::string_view examples;  // one a line; the first also stands in the general help
  std::string_view choices;   // for the operand, parted by spaces
};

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
  std::string_view help;
  std::string_view choices;  // parted by spaces; the library is what checks them
  std::string_view keyword;  // in Python, with its type; empty if it has none
  void (*apply)(Arguments&, const Setting&) = nullptr;

  [[nodiscard]] bool names_a_file() const { return argument == "FILE"; }
  [[nodiscard]] bool goes_with(const Verb& verb) const { return (verbs & verb.bit) != 0; }
};

std::span<const Verb> verb_table();
std::span<const Option> option_table();

// What may follow the option, parted by spaces. For two of them the library's table of families says.
std::string choices_of(const Option& option);

std::vector<std::string_view> split_at(char mark, std::string_view text);

// Null if there is none.
const Verb* find_verb(std::string_view name);
std::vector<std::string_view> verb_names(VerbSet verbs = ~0U);

}  // namespace luoshu::cli
