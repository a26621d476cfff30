#include "cli/help.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace luoshu::cli {
namespace {

// ": a, b or c"
std::string one_of(std::string_view choices) {
  const auto words = split_at(' ', choices);
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view between = i + 1 == words.size() ? " or " : ", ";
    (text += i == 0 ? ": " : between) += words[i];
  }
  return text;
}

HelpEntry entry_for(const Option& option, bool name_its_verbs) {
  HelpEntry entry{std::string(option.name), std::string(option.help) + one_of(choices_of(option))};
  if (option.letter != 0) entry.term = fmt::format("-{}, {}", option.letter, entry.term);
  if (!option.argument.empty()) (entry.term += ' ') += option.argument;
  if (name_its_verbs) entry.meaning = fmt::format("({}) {}", fmt::join(verb_names(option.verbs), ", "), entry.meaning);
  return entry;
}

HelpSection option_section(std::string_view title, Option::Group group, const Verb* verb) {
  HelpSection section{title};
  for (const Option& option : option_table()) {
    if (option.group == group && (verb == nullptr || option.goes_with(*verb)))
      section.entries.push_back(entry_for(option, verb == nullptr && group == Option::Group::verb));
  }
  return section;
}

std::string wrapped(const HelpEntry& entry) {
  constexpr std::size_t kIndent = 23;
  constexpr std::size_t kWidth = 80;
  std::string text;
  std::string line = fmt::format("  {:<{}}", entry.term, kIndent - 2);
  for (const std::string_view word : split_at(' ', entry.meaning)) {
    if (line.size() + 1 + word.size() > kWidth) {
      text += line + '\n';
      line.assign(kIndent, ' ');
    }
    (line += ' ') += word;
  }
  return text + line + '\n';
}

}  // namespace

std::vector<HelpSection> help_sections(const Verb* verb) {
  HelpSection verbs{"Verbs"};
  for (const Verb& row : verb == nullptr ? verb_table() : std::span<const Verb>()) {
    verbs.entries.push_back({fmt::format("{}{}{}", row.name, row.operands.empty() ? "" : " ", row.operands),
                             std::string(row.help) + one_of(row.choices)});
  }
  HelpSection kinds{"Families"};
  for (const Family& row : verb == nullptr || verb->operands.empty() ? families() : std::vector<Family>()) {
    kinds.entries.push_back({fmt::format("{} {}", row.name, row.sizes), words(row.summary)});
    if (!row.extras.empty()) kinds.entries.back().meaning += fmt::format("; --with {}", fmt::join(row.extras, ", "));
  }
  return {verbs,
          kinds,
          option_section("Puzzle options", Option::Group::puzzle, verb),
          option_section("Verb options", Option::Group::verb, verb),
          option_section("Run options", Option::Group::run, verb),
          {"Exit status",
           {{"0", "answered"},
            {"1", "the answer is no"},
            {"2", "bad arguments or input"},
            {"3", "no answer within a limit of time, size or reach"},
            {"4", "the run failed"}}}};
}

std::vector<std::string_view> help_examples(const Verb* verb) {
  if (verb != nullptr) return split_at('\n', verb->examples);
  std::vector<std::string_view> firsts;
  for (const Verb& row : verb_table()) firsts.push_back(split_at('\n', row.examples).front());
  return firsts;
}

std::string help_text(const Verb* verb) {
  std::string text = verb == nullptr ? "Counts, lists, completes, builds and checks magic and Latin squares.\n"
                                     : fmt::format("Prints {}{}.\n", verb->help, one_of(verb->choices));
  if (verb == nullptr || verb->operands.empty()) {
    text += fmt::format("\nUsage: luoshu {0} {1} [options]\n  or:  luoshu {0} {2} [options]\n",
                        verb == nullptr ? "VERB" : verb->name, kPuzzleOperands[0], kPuzzleOperands[1]);
  } else {
    text += fmt::format("\nUsage: luoshu {} {} [options]\n", verb->name, verb->operands);
  }
  for (const HelpSection& section : help_sections(verb)) {
    if (!section.entries.empty()) text += fmt::format("\n{}:\n", section.title);
    for (const HelpEntry& entry : section.entries) text += wrapped(entry);
  }
  return text + fmt::format("\nExamples:\n  {}\n", fmt::join(help_examples(verb), "\n  "));
}

}  // namespace luoshu::cli
