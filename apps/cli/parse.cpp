#include "cli/parse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <getopt.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "cli/console.hpp"
#include "cli/destination.hpp"
#include "cli/option_table.hpp"

namespace luoshu::cli {
namespace {

// "-" is standard input, and "-4" a size to complain of later.
bool is_like_an_option(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && (word[1] < '0' || word[1] > '9');
}

// The option that "--name", "--name=value" or "-x" names, if any.
const Option* find_option(std::string_view word) {
  std::string name(word.substr(0, word.find('=')));
  if (name.ends_with("mize")) name[name.size() - 2] = 's';
  for (const Option& option : option_table()) {
    if (name == option.name || word == std::string{'-', option.letter}) return &option;
  }
  return nullptr;
}

Diagnostic suggestion(std::string_view prefix, std::string_view word) {
  return word.empty() ? Diagnostic()
                      : tell("the-nearest", "the nearest is '{word}'; ", fmt::format("{}{}", prefix, word));
}

Diagnostic nearest_option(std::string_view word) {
  std::vector<std::string_view> names;
  for (const Option& option : option_table()) names.push_back(option.name.substr(2));
  word = word.substr(0, word.find('='));
  return suggestion("--", nearest_word(word.substr(std::min(word.find_first_not_of('-'), word.size())), names));
}

class Parser {
 public:
  Parser(int argc, char** argv) : argc_(argc), argv_(argv) {
    for (const Option& row : option_table()) {
      const bool flag = row.argument.empty();
      long_options_.push_back({row.name.data() + 2, flag ? optional_argument : required_argument, nullptr, 0});
      if (row.letter != 0) (letters_ += row.letter) += flag ? "" : ":";
    }
    for (const char* american : {"minimize", "maximize"})
      long_options_.push_back({american, required_argument, nullptr, 0});
    long_options_.push_back({});
  }

  Arguments parse() {
    std::vector<std::string>& words = result_.words;
    for (optind = 1; optind < argc_;) {
      if (const std::string_view word = argv_[optind]; word == "--") {
        words.insert(words.end(), argv_ + optind + 1, argv_ + argc_);
        break;
      } else if (is_like_an_option(word)) {
        take_option(word);
      } else {
        words.emplace_back(argv_[optind++]);
      }
    }
    result_.writing.language = command_wording().language;
    if (!words.empty() && words[0] == "help") {
      result_.help = true;
      words.erase(words.begin());
    }
    if (!words.empty()) {
      result_.verb = words[0];
      words.erase(words.begin());
    }
    if (!result_.help && !result_.version) {
      check_verb();
      choose_formats();
    }
    return result_;
  }

 private:
  void take_option(std::string_view word) {
    const int found = getopt_long(argc_, argv_, letters_.c_str(), long_options_.data(), nullptr);
    // By the whole name, since getopt_long takes abbreviations, which any new option could break.
    const Option* row =
        find_option(word.starts_with("--") ? std::string(word)
                                           : std::string{'-', static_cast<char>(found == ':' ? optopt : found)});
    if (row == nullptr)
      throw BadInput(tell("unknown-option", "unknown option '{word}'; {suggestion}see luoshu {@help}", word,
                          nearest_option(word)));
    const Setting setting{row->name, found == ':' || optarg == nullptr ? "" : optarg};
    if (!row->argument.empty()) check_value(*row, setting.value, found == ':');
    if (row->argument.empty() && word.find('=') != std::string_view::npos)
      throw BadInput(tell("option-takes-no-value", "{option} takes no value", row->name));
    seen_.push_back(row);
    row->apply(result_, setting);
  }

  // Each file's name chooses, unless --format does. A key with no telling name takes the format of its puzzles.
  void choose_formats() {
    const auto of_output = format_named_by(result_.output);
    const auto of_answers = format_named_by(result_.answers);
    const Option* format = find_option("--format");
    const bool by_name = std::ranges::count(seen_, format) == 0 && format->goes_with(*find_verb(result_.verb));
    if (!format->goes_with(*find_verb(result_.verb)) && of_output && of_output != Format::markdown)
      throw BadInput(tell("name-promises-format",
                          "{verb} writes plain text, and the name {name} promises another format", result_.verb,
                          result_.output));
    if (by_name) result_.format = of_output.value_or(result_.verb == "book" ? Format::html : Format::text);
    // An answer is a grid, whereas TOML is for a whole puzzle.
    const Format of_key = result_.format == Format::toml ? Format::text : result_.format;
    result_.answers_format = by_name || result_.format == Format::toml ? of_answers.value_or(of_key) : of_key;
  }

  void check_value(const Option& row, const std::string& value, bool missing) const {
    if (missing || (value.empty() && !row.repeatable))
      throw BadInput(tell("option-needs-value", "{option} needs a value", row.name));
    const bool own_word = optarg == argv_[optind - 1];
    if (own_word && (find_option(value) != nullptr || (row.names_a_file() && value.starts_with("--"))))
      throw BadInput(
          tell("value-like-option",
               "{option} needs a value, and '{value}' looks like an option; if it is none, write {option}={value}",
               row.name, value));
    if (!row.repeatable && std::ranges::count(seen_, &row) > 0)
      throw BadInput(tell("option-twice", "{option} is given twice", row.name));
  }

  void check_verb() const {
    if (result_.verb.empty())
      throw BadInput(tell("no-verb", "say what to do, as in 'luoshu count magic 4'; see luoshu {@help}"));
    const Verb* verb = find_verb(result_.verb);
    if (verb == nullptr)
      throw BadInput(tell("unknown-verb", "unknown verb '{word}'; {suggestion}the verbs are: {verbs}", result_.verb,
                          suggestion("", nearest_word(result_.verb, verb_names())),
                          fmt::to_string(fmt::join(verb_names(), " "))));
    for (const Option* row : seen_) {
      if (!row->goes_with(*verb))
        throw BadInput(tell("option-not-for-verb", "{option} does not go with {verb}; it is for: {verbs}", row->name,
                            verb->name, fmt::to_string(fmt::join(verb_names(row->verbs), " "))));
    }
  }

  int argc_;
  char** argv_;
  std::string letters_ = "+:";  // keep the order of the words, and print nothing
  std::vector<option> long_options_;
  std::vector<const Option*> seen_;
  Arguments result_;
};

// A family or a puzzle file. A grid file in its place means that the family was left out.
Spec spec_named(const std::string& word, const std::string& verb) {
  const Diagnostic advice =
      tell("family-missing",
           "if {word} holds a grid, a family is missing before it, as in 'luoshu {verb} magic {word}'", word, verb);
  std::error_code ignored;
  const bool family = std::ranges::count(families(), word, &Family::name) > 0;
  if (word == "-" ||
      (!family && word.find_first_of("./") == std::string::npos && std::filesystem::is_regular_file(word, ignored)))
    throw BadInput(tell("file-for-family", "unknown family '{word}'; {advice}", word, advice));
  if (word.find_first_of("./") == std::string::npos) return {.family = word};
  try {
    return read_puzzle_file(word);
  } catch (const BadInput& error) {
    if (word.ends_with(".toml")) throw;
    throw BadInput(tell("no-puzzle-file", "{advice} (as a puzzle file: {reason})", advice, error.diagnostic()));
  }
}

// What is typed wins over the puzzle file, but givens and further rules add to its own.
void apply_typed(const Arguments& arguments, Spec& spec) {
  const Spec& typed = arguments.typed;
  if (!typed.size.empty()) spec.size = typed.size;
  spec.with.insert(spec.with.end(), typed.with.begin(), typed.with.end());
  if (!typed.values.empty()) spec.values = typed.values;
  if (!typed.title.empty()) spec.title = typed.title;
  if (!typed.sum.empty()) spec.sum = typed.sum;
  if (typed.repeats || typed.distinct) std::tie(spec.repeats, spec.distinct) = std::pair(typed.repeats, typed.distinct);
  spec.givens.insert(spec.givens.end(), typed.givens.begin(), typed.givens.end());
  spec.rules.insert(spec.rules.end(), typed.rules.begin(), typed.rules.end());
  spec.omit.insert(spec.omit.end(), typed.omit.begin(), typed.omit.end());
  if (typed.objective)
    spec.objective =
        read_objective(typed.objective->of, typed.objective->maximise, spec, {.encoding = arguments.reading.encoding});
}

}  // namespace

Arguments parse_arguments(int argc, char** argv) { return Parser(argc, argv).parse(); }

Subject subject_of(const Arguments& arguments) {
  std::span<const std::string> words = arguments.words;
  if (words.empty())
    throw BadInput(tell("no-puzzle-named", "say which puzzle, as in 'luoshu {verb} magic 4'", arguments.verb));
  Subject subject;
  if (words[0].find_first_of("./") != std::string::npos) require_not_written(words[0], arguments);
  subject.spec = spec_named(words[0], arguments.verb);
  if (subject.spec.objective && subject.spec.objective->grid)
    require_not_written(subject.spec.objective->file, arguments);
  words = words.subspan(1);
  std::error_code ignored;
  const bool sized = !words.empty() && words[0] != "-" &&
                     (subject.spec.family == "cells" ||
                      words[0].find_first_not_of("0123456789x") == std::string::npos || words.size() > 1 ||
                      (words[0].find_first_of("-0123456789") == 0 &&
                       words[0].find_first_not_of("-.0123456789xX×*") == std::string::npos &&
                       !std::filesystem::exists(words[0], ignored)));
  if (sized && !arguments.typed.size.empty() && arguments.typed.size != words[0])
    throw BadInput(
        tell("size-twice", "the size is given as both {size} and {@size=$other}", words[0], arguments.typed.size));
  if (sized) subject.spec.size = words[0];
  words = words.subspan(sized ? 1 : 0);
  if (words.size() > 1 && subject.spec.family == "cells")
    throw BadInput(tell("names-not-quoted", "put the cells' names in one pair of quotes, as in cells \"A B C\""));
  if (words.size() > 1)
    throw BadInput(tell("unexpected-argument",
                        "unexpected argument '{word}'; after the family come a size and one grid file", words[1]));
  if (!words.empty()) subject.grid_file = words[0];
  apply_typed(arguments, subject.spec);
  if (subject.spec.objective && subject.spec.objective->grid)
    require_not_written(subject.spec.objective->file, arguments);
  for (const std::string& path : arguments.orthogonal_to) {
    require_not_written(path, arguments);
    std::ifstream file(path, std::ios::binary);
    if (!file) throw BadInput(tell("cannot-open-mate", "{@orthogonal_to}: cannot open {name}", path));
    GridReader squares(file, path, {.family = "latin", .size = subject.spec.size}, {}, arguments.reading);
    while (auto square = squares.next()) subject.spec.orthogonal_to.push_back(std::move(*square));
  }
  return subject;
}

}  // namespace luoshu::cli
