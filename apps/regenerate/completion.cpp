#include "regenerate/completion.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/arguments.hpp"
#include "cli/help.hpp"
#include "regenerate/text.hpp"

namespace luoshu::cli {
namespace {

// What may follow the verb, beside a file.
std::string operand_choices(const Verb& verb) {
  if (!verb.operands.empty()) return std::string(verb.choices);
  std::vector<std::string_view> names;
  for (const Family& family : families()) names.push_back(family.name);
  return fmt::format("{}", fmt::join(names, " "));
}

std::string zsh_specification(const Option& option, std::string_view name) {
  const bool joins = !option.argument.empty() && name.starts_with("--");  // as in --name=value
  std::string text = fmt::format("{}{}{}[{}]", option.repeatable ? "*" : "", name, joins ? "=" : "",
                                 replaced(replaced(replaced(option.help.english, ':', "\\:"), '[', "\\["), ']', "\\]"));
  if (!option.argument.empty()) text += fmt::format(":{}:{}", option.argument, option.names_a_file() ? "_files" : "");
  if (!choices_of(option).empty())
    text += option.repeatable ? fmt::format("_values -s , {} {}", option.argument, choices_of(option))
                              : fmt::format("({})", choices_of(option));
  return '"' + text + '"';
}

}  // namespace

std::string bash_completion() {
  std::string by_option;
  std::string operands;
  std::string by_verb;
  for (const Option& option : option_table()) {
    if (!choices_of(option).empty())
      by_option += fmt::format("    {}) words='{}' ;;\n", option.name, choices_of(option));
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

}  // namespace luoshu::cli
