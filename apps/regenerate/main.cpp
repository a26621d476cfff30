// luoshu-regenerate FOLDER: writes the files that are made from the option table, as they lie in the repository.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <fstream>

#include "cli/help.hpp"

namespace luoshu::cli {
namespace {

constexpr std::string_view kNotice = "Made by scripts/regenerate from apps/cli/option_table.cpp. Do not edit.";

std::string replaced(std::string_view text, char old, std::string_view replacement) {
  std::string result;
  for (const char& c : text) result += c == old ? replacement : std::string_view(&c, 1);
  return result;
}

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
                                 kNotice, roff(kPuzzleOperands[0]), roff(kPuzzleOperands[1]));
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

// What may follow the verb, beside a file.
std::string operand_choices(const Verb& verb) {
  if (!verb.operands.empty()) return std::string(verb.choices);
  std::vector<std::string_view> names;
  for (const Family& family : family_table()) names.push_back(family.name);
  return fmt::format("{}", fmt::join(names, " "));
}

std::string bash_completion() {
  std::string by_option;
  std::string operands;
  std::string by_verb;
  for (const Option& option : option_table()) {
    if (!option.choices.empty()) by_option += fmt::format("    {}) words='{}' ;;\n", option.name, option.choices);
  }
  for (const Verb& verb : verb_table()) {
    operands += fmt::format("          {}) words='{}' ;;\n", verb.name, operand_choices(verb));
    std::vector<std::string_view> names;
    for (const Option& option : option_table()) {
      if (option.goes_with(verb)) names.push_back(option.name);
    }
    by_verb += fmt::format("          {}) words='{}' ;;\n", verb.name, fmt::join(names, " "));
  }
  std::vector<std::string_view> all_with_values;
  for (const Option& option : option_table()) {
    if (!option.argument.empty()) all_with_values.push_back(option.name);
  }
  return fmt::format(R"(# {}

_luoshu() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words= before= option= operands=() each
  # Finds the operands so far, and the option that waits for its value. Bash makes three words of --name=value.
  for each in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    if [[ $each == = ]]; then
      continue
    elif [[ $option ]]; then
      option=
    elif [[ ' -o {} ' == *" $each "* ]]; then
      option=$each
    elif [[ $each != -?* ]]; then
      operands+=("$each")
    fi
  done
  [[ $word == = ]] && word=
  [[ $option == --with && $word == *,* ]] && before=${{word%,*}}, word=${{word##*,}}
  case $option in
{}    '')
      if [[ $word == -* ]]; then
        case ${{operands[0]-}} in
{}          *) words='--help --version' ;;
        esac
      elif ((${{#operands[@]}} == 1)); then
        case ${{operands[0]}} in
{}        esac
      elif ((${{#operands[@]}} == 0)); then
        words='{}'
      fi
      ;;
  esac
  COMPREPLY=($(compgen -P "$before" -W "$words" -- "$word"))
}}
complete -o default -F _luoshu luoshu
)",
                     kNotice, fmt::join(all_with_values, " "), by_option, by_verb, operands,
                     fmt::join(verb_names(), " "));
}

std::string zsh_specification(const Option& option, std::string_view name) {
  const bool joins = !option.argument.empty() && name.starts_with("--");  // as in --name=value
  std::string text = fmt::format("{}{}{}[{}]", option.repeatable ? "*" : "", name, joins ? "=" : "",
                                 replaced(option.help, ':', "\\:"));
  if (!option.argument.empty()) text += fmt::format(":{}:{}", option.argument, option.names_a_file() ? "_files" : "");
  if (!option.choices.empty())
    text += option.repeatable ? fmt::format("_values -s , {} {}", option.argument, option.choices)
                              : fmt::format("({})", option.choices);
  return '"' + text + '"';
}

std::string zsh_completion() {
  std::string text =
      fmt::format("#compdef luoshu\n# {}\n\nlocal verb=${{words[(r)({})]}} operands\nlocal -a accepted\n", kNotice,
                  fmt::join(verb_names(), "|"));
  for (const Verb& verb : verb_table())
    text += fmt::format("[[ $verb == {} ]] && operands='{}'\n", verb.name, operand_choices(verb));
  for (const Option& option : option_table()) {
    if (verb_names(option.verbs) != verb_names())
      text += fmt::format("[[ $verb == ({}) ]] &&\n  ", fmt::join(verb_names(option.verbs), "|"));
    text += "accepted+=(" + zsh_specification(option, option.name);
    if (option.letter != 0) text += ' ' + zsh_specification(option, std::string{'-', option.letter});
    text += ")\n";
  }
  return text + fmt::format(R"zsh(
_arguments $accepted '1:verb:({})' \
  '2:name or file:{{_alternative "names:name:($operands)" "files:file:_files"}}' '*:size or file:_files'
)zsh",
                            fmt::join(verb_names(), " "));
}

std::string python_keywords() {
  std::string text = fmt::format(R"(# {}
"""The command's options as keywords."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict


class Keywords(TypedDict, total=False):
    grid: Any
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
