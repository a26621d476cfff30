#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/arguments.hpp"
#include "cli/console.hpp"

namespace luoshu::cli {
namespace {

// The words that stand for what a user types, as in "--journal FILE".
constexpr std::array kPlaceholders{
    phrase("any-file", "FILE"),          phrase("any-journals", "JOURNAL..."), phrase("any-name", "NAME"),
    phrase("any-rules", "RULES"),        phrase("any-text", "TEXT"),           phrase("any-list", "SPEC"),
    phrase("any-what", "WHAT"),          phrase("any-token", "TOKEN"),         phrase("any-where", "WHERE"),
    phrase("any-size", "SIZE"),          phrase("any-goal", "GOAL"),           phrase("any-seconds", "SECONDS"),
    phrase("any-language", "LANGUAGE"),  phrase("any-names", "NAMES"),         phrase("any-rectangle", "N or RxC"),
    phrase("any-latin-size", "N or KxN")};

std::string followed_by(std::string_view term, std::string_view placeholder) {
  if (placeholder.empty()) return std::string(term);
  const auto known = std::ranges::find(kPlaceholders, placeholder, &Phrase::english);
  return fmt::format("{} {}", term, known == kPlaceholders.end() ? std::string(placeholder) : worded(known->told()));
}

Diagnostic with_choices(const Phrase& help, std::string_view choices) {
  return choices.empty() ? help.told()
                         : tell("help-with-choices", "{help}: {choices:or}", help.told(), split_at(' ', choices));
}

HelpEntry entry_for(const Option& option, bool name_its_verbs) {
  Diagnostic meaning = with_choices(option.help, choices_of(option));
  if (name_its_verbs) meaning = tell("help-for-verbs", "({verbs:,}) {help}", verb_names(option.verbs), meaning);
  const std::string letter = option.letter != 0 ? fmt::format("-{}, ", option.letter) : "";
  return {letter + followed_by(option.name, option.argument), worded(meaning)};
}

HelpSection option_section(const Diagnostic& title, Option::Group group, const Verb* verb) {
  HelpSection section{worded(title)};
  for (const Option& option : option_table()) {
    if (option.group == group && (verb == nullptr || option.goes_with(*verb)))
      section.entries.push_back(entry_for(option, verb == nullptr && group == Option::Group::verb));
  }
  return section;
}

std::string wrapped(const HelpEntry& entry) {
  constexpr std::size_t kIndent = 24;
  constexpr std::size_t kWidth = 80;
  std::string text;
  std::string start = "  " + entry.term + ' ';
  for (const std::string& line : wrapped_lines(entry.meaning, kWidth - kIndent)) {
    text += start + std::string(kIndent - std::min(kIndent, text_columns(start)), ' ') + line + '\n';
    start.clear();
  }
  return text;
}

}  // namespace

std::vector<HelpSection> help_sections(const Verb* verb) {
  HelpSection verbs{worded(tell("section-verbs", "Verbs"))};
  for (const Verb& row : verb == nullptr ? verb_table() : std::span<const Verb>())
    verbs.entries.push_back({followed_by(row.name, row.operands), worded(with_choices(row.help, row.choices))});
  HelpSection kinds{worded(tell("section-families", "Families"))};
  for (const Family& row : verb == nullptr || verb->operands.empty() ? families() : std::vector<Family>()) {
    kinds.entries.push_back({followed_by(row.name, row.sizes),
                             worded(row.extras.empty() ? row.summary
                                                       : tell("help-with-extras", "{summary}; {@with} {extras:,}",
                                                              row.summary, row.extras))});
  }
  return {verbs,
          kinds,
          option_section(tell("section-puzzle", "Puzzle options"), Option::Group::puzzle, verb),
          option_section(tell("section-verb", "Verb options"), Option::Group::verb, verb),
          option_section(tell("section-run", "Run options"), Option::Group::run, verb),
          {worded(tell("section-status", "Exit status")),
           {{"0", worded(tell("status-0", "answered"))},
            {"1", worded(tell("status-1", "the answer is no"))},
            {"2", worded(tell("status-2", "bad arguments or input"))},
            {"3", worded(tell("status-3", "no answer within a limit of time, size or reach"))},
            {"4", worded(tell("status-4", "the run failed"))}}}};
}

std::vector<std::string_view> help_examples(const Verb* verb) {
  if (verb != nullptr) return split_at('\n', verb->examples);
  std::vector<std::string_view> firsts;
  for (const Verb& row : verb_table()) firsts.push_back(split_at('\n', row.examples).front());
  return firsts;
}

std::string help_text(const Verb* verb) {
  const auto heading = [](const std::string& title) {
    return '\n' + worded(tell("help-heading", "{title}:", title)) + '\n';
  };
  const Diagnostic purpose =
      verb == nullptr ? tell("purpose", "Counts, lists, completes, builds and checks magic and Latin squares.")
                      : tell("purpose-of-verb", "Prints {what}.", with_choices(verb->help, verb->choices));
  const Diagnostic usage =
      verb == nullptr || verb->operands.empty()
          ? tell("usage-with-puzzle",
                 "Usage: luoshu {verb} {operands} [options]\n  or:  luoshu {verb} {other_operands} [options]",
                 verb == nullptr ? tell("any-verb", "VERB") : verbatim(std::string(verb->name)),
                 kPuzzleOperands[0].told(), kPuzzleOperands[1].told())
          : tell("usage", "Usage: luoshu {verb} [options]", followed_by(verb->name, verb->operands));
  std::string text = worded(purpose) + "\n\n" + worded(usage) + '\n';
  for (const HelpSection& section : help_sections(verb)) {
    if (!section.entries.empty()) text += heading(section.title);
    for (const HelpEntry& entry : section.entries) text += wrapped(entry);
  }
  return text + heading(worded(tell("section-examples", "Examples"))) +
         fmt::format("  {}\n", fmt::join(help_examples(verb), "\n  "));
}

}  // namespace luoshu::cli
