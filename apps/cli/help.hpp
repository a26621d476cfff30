// What `--help` prints, and the pieces of it that the man page shares.
#pragma once

#include <array>

#include "cli/option_table.hpp"

namespace luoshu::cli {

// The verb's own help, or the general one if it is null.
std::string help_text(const Verb* verb);

inline constexpr std::array kPuzzleOperands{phrase("operands-of-family", "FAMILY [SIZE] [GRID-FILE | -]"),
                                            phrase("operands-of-file", "PUZZLE.toml [GRID-FILE | -]")};

struct HelpEntry {
  std::string term;
  std::string meaning;
};

struct HelpSection {
  std::string title;
  std::vector<HelpEntry> entries;
};

std::vector<HelpSection> help_sections(const Verb* verb);
std::vector<std::string_view> help_examples(const Verb* verb);

}  // namespace luoshu::cli
