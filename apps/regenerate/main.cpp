// luoshu-regenerate FOLDER: writes the files that are made from the option table, as they lie in the repository.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <fstream>

#include "cli/arguments.hpp"
#include "cli/help.hpp"
#include "regenerate/completion.hpp"
#include "regenerate/text.hpp"

namespace luoshu::cli {
namespace {

std::string roff(std::string_view text) { return replaced(text, '-', "\\-"); }

std::string man_page() {
  std::string page = fmt::format(R"(.\" {}
.TH LUOSHU 1 "" "Luoshu" "User Commands"
.SH NAME
luoshu \- count, list, complete, build and check magic and Latin squares
.SH SYNOPSIS
.B luoshu
VERB {} [options]
.br
.B luoshu
VERB {} [options]
.SH DESCRIPTION
A size is N or RxC.
A grid file supplies the givens, and the size if none is typed.
.B luoshu\-mpi
takes the arguments of
.B count
under mpirun.
)",
                                 kNotice, roff(kPuzzleOperands[0].english), roff(kPuzzleOperands[1].english));
  for (const HelpSection& section : help_sections(nullptr)) {
    page += ".SH ";
    for (const char letter : section.title) page += static_cast<char>(std::toupper(letter));
    page += '\n';
    for (const HelpEntry& entry : section.entries)
      page += fmt::format(".TP\n.B {}\n{}\n", roff(entry.term), roff(entry.meaning));
  }
  page += ".SH EXAMPLES\n.nf\n";
  for (const std::string_view example : help_examples(nullptr)) page += roff(example) + '\n';
  return page + ".fi\n.SH SEE ALSO\nThe manual in\n.IR share/doc/luoshu ,\nunder the prefix of the installation.\n";
}

std::string python_keywords() {
  std::string text = fmt::format(R"(# {}
"""The command's options as keywords."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict


class Keywords(TypedDict, total=False):
    grid: Any
    regions: Any
)",
                                 kNotice);
  for (const Option& option : option_table()) {
    if (!option.keyword.empty()) text += fmt::format("    {}\n", option.keyword);
  }
  return text;
}

bool save(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  return static_cast<bool>(std::ofstream(path) << text << std::flush);
}

bool save_all(const std::filesystem::path& root) {
  return save(root / "packaging/luoshu.1", man_page()) && save(root / "packaging/completion.bash", bash_completion()) &&
         save(root / "packaging/completion.zsh", zsh_completion()) &&
         save(root / "python/luoshu/_keywords.py", python_keywords());
}

}  // namespace
}  // namespace luoshu::cli

int main(int argc, char** argv) {
  if (argc == 2 && luoshu::cli::save_all(argv[1])) return 0;
  fmt::print(stderr, "usage: luoshu-regenerate FOLDER, where it may write\n");
  return 2;
}
