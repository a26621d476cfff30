#include "cli/option_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "cli/arguments.hpp"

namespace luoshu::cli {
namespace {

using Group = Option::Group;

template <class Number>
Number number_in(const Setting& typed, Number least) {
  const std::string_view text = typed.value;
  Number number{};
  bool read = false;
  if constexpr (std::is_integral_v<Number>) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    read = error == std::errc{} && end == text.data() + text.size();
  } else {  // libc++ has no from_chars for fractions
    std::istringstream input{std::string(text)};
    read = input >> number && input.eof();
  }
  if (!read || !(number >= least && number <= std::numeric_limits<Number>::max())) {
    if constexpr (std::is_integral_v<Number>)
      throw BadInput(tell("option-not-whole", "{option}: expected a whole number from {least}, not '{text}'",
                          typed.option, least, text));
    throw BadInput(
        tell("option-not-positive", "{option}: expected a number above 0, not '{text}'", typed.option, text));
  }
  return number;
}

Shard shard_in(const Setting& typed) {
  const std::size_t slash = typed.value.find('/');
  if (slash == std::string::npos)
    throw BadInput(tell("bad-shard", "{@shard}: expected I/N, such as 1/16, not '{text}'", typed.value));
  return {number_in<std::uint64_t>({typed.option, typed.value.substr(0, slash)}, 1),
          number_in<std::uint64_t>({typed.option, typed.value.substr(slash + 1)}, 1)};
}

void set_objective(Arguments& to, const Setting& typed, bool maximise) {
  if (to.typed.objective)
    throw BadInput(tell("minimise-and-maximise", "{@minimise} and {@maximise} contradict each other"));
  to.typed.objective = Objective{typed.value, maximise};
}

constexpr auto kOptions = std::to_array<Option>({
    {.name = "--with",
     .argument = "RULES",
     .repeatable = true,
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help = phrase("help-with", "more rules, separated by commas"),
     .keyword = "with_: str | Iterable[str]",
     .apply = [](Arguments& to, const Setting& typed) { to.typed.with.push_back(typed.value); }},
    {.name = "--given",
     .argument = "R,C=V",
     .repeatable = true,
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help = phrase("help-given", "fix a cell; rows and columns count from 1; repeatable"),
     .keyword = "given: Mapping[tuple[int, int] | str, object] | str | Iterable[str]",
     .apply = [](Arguments& to, const Setting& typed) { to.typed.givens.push_back(typed.value); }},
    {.name = "--rule",
     .argument = "TEXT",
     .repeatable = true,
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help = phrase(
         "help-rule",
         "a condition, such as 'r1c1 < r1c2', '[AB] * C = [DE]' or 'for x y in adjacent: prime(x + y)'; repeatable"),
     .keyword = "rule: str | Iterable[str]",
     .apply = [](Arguments& to, const Setting& typed) { to.typed.rules.push_back(condition(typed.value)); }},
    {.name = "--omit",
     .argument = "R,C",
     .repeatable = true,
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help = phrase("help-omit", "for grid, a cell that is not there; repeatable"),
     .keyword = "omit: Iterable[tuple[int, int] | str] | str",
     .apply = [](Arguments& to, const Setting& typed) { to.typed.omit.push_back(typed.value); }},
    {.name = "--values",
     .argument = "SPEC",
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help =
         phrase("help-values",
                "-7..8, -16..16:4, 5,17,29, 1,1,2,2, 1/8,0.25, A..F, primes:1..1000, positive, integers or rationals"),
     .keyword = "values: str | Iterable[object]",
     .apply = [](Arguments& to, const Setting& typed) { to.typed.values = typed.value; }},
    {.name = "--repeats",
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help = phrase("help-repeats", "any value any number of times"),
     .keyword = "repeats: bool",
     .apply = [](Arguments& to, const Setting&) { to.typed.repeats = true; }},
    {.name = "--distinct",
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help = phrase("help-distinct", "no value twice"),
     .keyword = "distinct: bool",
     .apply = [](Arguments& to, const Setting&) { to.typed.distinct = true; }},
    {.name = "--sum",
     .argument = "S",
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help = phrase("help-sum", "the magic sum, or a range of them, A..B"),
     .keyword = "sum: object",
     .apply = [](Arguments& to, const Setting& typed) { to.typed.sum = typed.value; }},
    {.name = "--orthogonal-to",
     .argument = "FILE",
     .repeatable = true,
     .group = Group::puzzle,
     .verbs = kOnPuzzles,
     .help = phrase("help-orthogonal-to", "with that Latin square, every pair of symbols occurs once; repeatable"),
     .keyword = "orthogonal_to: Iterable[Any]",
     .apply = [](Arguments& to, const Setting& typed) { to.orthogonal_to.push_back(typed.value); }},
    {.name = "--up-to",
     .argument = "WHAT",
     .group = Group::puzzle,
     .verbs = kCount | kList | kSolve | kCheck | kEstimate | kExplain,
     .help = phrase("help-up-to", "when two solutions are one"),
     .choices = "symmetry isotopy main-class rearrangement",
     .keyword = "up_to: str",
     .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.options.up_to); }},
    {.name = "--blank",
     .argument = "TOKEN",
     .group = Group::puzzle,
     .verbs = kOnPuzzles | kShow | kClassify,
     .help = phrase("help-blank", "what marks an empty cell, in the grid file and in the output"),
     .keyword = "blank: object",
     .apply = [](Arguments& to, const Setting& typed) { to.writing.blank = typed.value; }},
    {.name = "--labels",
     .argument = "WHERE",
     .group = Group::puzzle,
     .verbs = kOnPuzzles | kShow | kClassify,
     .help = phrase("help-labels", "which margins of the grid file are labels, where that is in doubt"),
     .choices = "none top left both",
     .keyword = "labels: str",
     .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.reading.labels.emplace()); }},
    {.name = "--range",
     .argument = "B2:E5",
     .group = Group::puzzle,
     .verbs = kOnPuzzles | kShow | kClassify,
     .help = phrase("help-range", "only those fields of the grid file, as a spreadsheet numbers them"),
     .keyword = "range: str",
     .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.reading.range.emplace()); }},
    {.name = "--columns",
     .argument = "R,C,V",
     .group = Group::puzzle,
     .verbs = kOnPuzzles | kShow | kClassify,
     .help = phrase("help-columns", "the row, column and value of a list of cells, by heading or number"),
     .keyword = "columns: str | Iterable[object]",
     .apply =
         [](Arguments& to, const Setting& typed) {
           for (const std::string_view word : split_at(',', typed.value)) to.reading.columns.emplace_back(word);
         }},
    {.name = "--encoding",
     .argument = "NAME",
     .group = Group::puzzle,
     .verbs = kOnPuzzles | kShow | kClassify,
     .help = phrase("help-encoding", "the grid file's encoding, if it is not UTF-8, by its iconv name"),
     .keyword = "encoding: str",
     .apply = [](Arguments& to, const Setting& typed) { to.reading.encoding = typed.value; }},
    {.name = "--size",
     .argument = "SIZE",
     .group = Group::puzzle,
     .verbs = kOnPuzzles | kShow | kClassify,
     .help = phrase("help-size", "the size of the grids: N or RxC"),
     .apply = [](Arguments& to, const Setting& typed) { to.typed.size = typed.value; }},
    {.name = "--by",
     .argument = "WHAT",
     .group = Group::verb,
     .verbs = kCount,
     .help = phrase("help-by", "a line for each magic sum (sum), or each value of a cell (R,C or its name)"),
     .apply = [](Arguments& to, const Setting& typed) { to.options.by = typed.value; }},
    {.name = "--formula",
     .group = Group::verb,
     .verbs = kCount,
     .help = phrase("help-formula", "the count as a polynomial in the magic sum"),
     .apply = [](Arguments& to, const Setting&) { to.options.formula = true; }},
    {.name = "--double-check",
     .group = Group::verb,
     .verbs = kCount,
     .help = phrase("help-double-check", "again, by another method"),
     .keyword = "double_check: bool",
     .apply = [](Arguments& to, const Setting&) { to.options.double_check = true; }},
    {.name = "--force",
     .group = Group::verb,
     .verbs = kCount | kList | kJudge,
     .help = phrase("help-force", "even if forecast to take over a day"),
     .keyword = "force: bool",
     .apply = [](Arguments& to, const Setting&) { to.options.force = true; }},
    {.name = "--journal",
     .argument = "FILE",
     .group = Group::verb,
     .verbs = kCount,
     .help = phrase("help-journal", "record finished work, and resume from it"),
     .keyword = "journal: str | os.PathLike[str]",
     .apply = [](Arguments& to, const Setting& typed) { to.options.journal = typed.value; }},
    {.name = "--shard",
     .argument = "I/N",
     .group = Group::verb,
     .verbs = kCount,
     .help = phrase("help-shard", "only this part; needs --journal"),
     .apply = [](Arguments& to, const Setting& typed) { to.shard = shard_in(typed); }},
    {.name = "--limit",
     .argument = "N",
     .group = Group::verb,
     .verbs = kList | kSample | kGenerate,
     .help = phrase("help-limit", "how many"),
     .apply = [](Arguments& to, const Setting& typed) { to.options.limit = number_in<std::uint64_t>(typed, 0); }},
    {.name = "--unordered",
     .group = Group::verb,
     .verbs = kList,
     .help = phrase("help-unordered", "any order, which can be much faster"),
     .keyword = "unordered: bool",
     .apply = [](Arguments& to, const Setting&) { to.options.unordered = true; }},
    {.name = "--least",
     .group = Group::verb,
     .verbs = kSolve,
     .help = phrase("help-least", "the first in list order"),
     .keyword = "least: bool",
     .apply = [](Arguments& to, const Setting&) { to.options.least = true; }},
    {.name = "--unique",
     .group = Group::verb,
     .verbs = kSolve,
     .help = phrase("help-unique", "status 1 unless there is exactly one"),
     .keyword = "unique: bool",
     .apply = [](Arguments& to, const Setting&) { to.options.unique = true; }},
    {.name = "--steps",
     .group = Group::verb,
     .verbs = kSolve,
     .help = phrase("help-steps", "the reasoning, a line a step, before the grid"),
     .apply = [](Arguments& to, const Setting&) { to.options.steps = true; }},
    {.name = "--totals",
     .group = Group::verb,
     .verbs = kCheck,
     .help = phrase("help-totals", "also what each line comes to"),
     .apply = [](Arguments& to, const Setting&) { to.totals = true; }},
    {.name = "--all",
     .group = Group::verb,
     .verbs = kCheck,
     .help = phrase("help-all", "whether the file is every solution, once each"),
     .apply = [](Arguments& to, const Setting&) { to.all = true; }},
    {.name = "--minimise",
     .argument = "GOAL",
     .group = Group::verb,
     .verbs = kSolve | kExport,
     .help =
         phrase("help-minimise", "the best by sum, largest, a cell, weights:FILE or distance:FILE; also --minimize"),
     .keyword = "minimise: str | tuple[str, Any]",
     .apply = [](Arguments& to, const Setting& typed) { set_objective(to, typed, false); }},
    {.name = "--maximise",
     .argument = "GOAL",
     .group = Group::verb,
     .verbs = kSolve | kExport,
     .help = phrase("help-maximise", "the same, for the greatest; also --maximize"),
     .keyword = "maximise: str | tuple[str, Any]",
     .apply = [](Arguments& to, const Setting& typed) { set_objective(to, typed, true); }},
    {.name = "--value-only",
     .group = Group::verb,
     .verbs = kSolve,
     .help = phrase("help-value-only", "the best value, in place of the grid"),
     .apply = [](Arguments& to, const Setting&) { to.value_only = true; }},
    {.name = "--method",
     .argument = "NAME",
     .group = Group::verb,
     .verbs = kMake | kSample,
     .help = phrase("help-method", "the construction; sample randomises the last two"),
     .keyword = "method: str",
     .apply = [](Arguments& to, const Setting& typed) { to.options.method = typed.value; }},
    {.name = "--second-values",
     .argument = "SPEC",
     .group = Group::verb,
     .verbs = kMake | kSample,
     .help = phrase("help-second-values", "the symbols of an orthogonal pair's second square"),
     .keyword = "second_values: str | Iterable[object]",
     .apply = [](Arguments& to, const Setting& typed) { to.options.second_values = typed.value; }},
    {.name = "--clues",
     .argument = "N",
     .group = Group::verb,
     .verbs = kGenerate,
     .help = phrase("help-clues", "exactly so many givens"),
     .keyword = "clues: int",
     .apply = [](Arguments& to, const Setting& typed) { to.options.clues = number_in(typed, 0); }},
    {.name = "--difficulty",
     .argument = "D",
     .group = Group::verb,
     .verbs = kGenerate,
     .help = phrase("help-difficulty", "the reasoning needed, medium by default"),
     .choices = "easy medium hard",
     .keyword = "difficulty: str",
     .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.options.difficulty.emplace()); }},
    {.name = "--replace",
     .argument = "N",
     .repeatable = true,
     .group = Group::verb,
     .verbs = kGenerate,
     .help = phrase("help-replace", "with the same --seed, another puzzle in that place; repeatable"),
     .keyword = "replace: Iterable[int]",
     .apply = [](Arguments& to,
                 const Setting& typed) { to.options.replace.push_back(number_in<std::uint64_t>(typed, 1)); }},
    {.name = "--answers",
     .argument = "FILE",
     .group = Group::verb,
     .verbs = kGenerate,
     .help = phrase("help-answers", "write the solutions there"),
     .apply = [](Arguments& to, const Setting& typed) { to.answers = typed.value; }},
    {.name = "--compare",
     .group = Group::verb,
     .verbs = kExplain,
     .help = phrase("help-compare", "run each kind of pruning, and time it"),
     .apply = [](Arguments& to, const Setting&) { to.compare = true; }},
    {.name = "--to",
     .argument = "LANGUAGE",
     .group = Group::verb,
     .verbs = kExport,
     .help = phrase("help-to", "the other solver's language"),
     .choices = "minizinc cnf",
     .apply = [](Arguments& to, const Setting& typed) { to.language = typed.value; }},
    {.name = "--format",
     .argument = "F",
     .verbs = kEveryVerb & ~(kExplain | kExport | kJudge),
     .help = phrase("help-format", "how to write; by default as the output's name says, or else as text"),
     .choices = "text line csv json markdown latex svg html long compact",
     .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.format); }},
    {.name = "--title",
     .argument = "TEXT",
     .verbs = kList | kSolve | kCheck | kMake | kSample | kGenerate | kShow,
     .help = phrase("help-title", "the heading of a sheet, in html, svg and latex"),
     .apply = [](Arguments& to, const Setting& typed) { to.typed.title = typed.value; }},
    {.name = "--output",
     .letter = 'o',
     .argument = "FILE",
     .verbs = kEveryVerb,
     .help = phrase("help-output", "write there; a failed run leaves the file as it was"),
     .apply = [](Arguments& to, const Setting& typed) { to.output = typed.value; }},
    {.name = "--threads",
     .argument = "N",
     .verbs = kEveryVerb,
     .help = phrase("help-threads", "by default, every core that the process may use"),
     .keyword = "threads: int",
     .apply = [](Arguments& to, const Setting& typed) { to.options.threads = number_in(typed, 1U); }},
    {.name = "--engine",
     .argument = "NAME",
     .verbs = kCount | kList | kSolve | kEstimate | kSample | kGenerate | kExplain | kJudge,
     .help = phrase("help-engine", "the method, auto by default"),
     .choices = "auto plain search lines graphs sat local roots beliefs lanes",
     .keyword = "engine: str",
     .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.options.engine); }},
    {.name = "--time-limit",
     .argument = "SECONDS",
     .verbs = kEveryVerb,
     .help = phrase("help-time-limit", "stop with status 3 after that long"),
     .keyword = "time_limit: float",
     .apply = [](Arguments& to, const Setting& typed) { to.options.time_limit.emplace(number_in(typed, 1e-9)); }},
    {.name = "--seed",
     .argument = "N",
     .verbs = kEveryVerb,
     .help = phrase("help-seed", "the same seed gives the same output"),
     .keyword = "seed: int",
     .apply = [](Arguments& to, const Setting& typed) { to.options.seed = number_in<std::uint64_t>(typed, 0); }},
    {.name = "--lang",
     .argument = "LANGUAGE",
     .verbs = kEveryVerb,
     .help = phrase("help-lang", "of help, messages, steps and sheets; by default the locale's"),
     .choices = "en zh",
     .keyword = "lang: str",
     .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.writing.language); }},
    {.name = "--stats",
     .verbs = kEveryVerb,
     .help = phrase("help-stats", "figures about the run, on standard error"),
     .apply = [](Arguments& to, const Setting&) { to.stats = true; }},
    {.name = "--quiet",
     .verbs = kEveryVerb,
     .help = phrase("help-quiet", "no progress and no notes"),
     .apply = [](Arguments& to, const Setting&) { to.quiet = true; }},
    {.name = "--help",
     .letter = 'h',
     .verbs = kEveryVerb,
     .help = phrase("help-help", "print help; after a verb, that verb's own"),
     .apply = [](Arguments& to, const Setting&) { to.help = true; }},
    {.name = "--version",
     .verbs = kEveryVerb,
     .help = phrase("help-version", "print the version"),
     .apply = [](Arguments& to, const Setting&) { to.version = true; }},
});

}  // namespace

std::span<const Option> option_table() { return kOptions; }

std::string choices_of(const Option& option) {
  if (option.name != "--with" && option.name != "--method") return std::string(option.choices);
  std::vector<std::string_view> all;
  for (const Family& family : families()) {
    for (const std::string_view word : option.name == "--with" ? family.extras : family.methods) {
      if (std::ranges::count(all, word) == 0) all.push_back(word);
    }
  }
  return fmt::to_string(fmt::join(all, " "));
}

std::vector<std::string_view> split_at(char mark, std::string_view text) {
  std::vector<std::string_view> pieces;
  for (; !text.empty(); text.remove_prefix(std::min(text.size(), pieces.back().size() + 1)))
    pieces.push_back(text.substr(0, text.find(mark)));
  return pieces;
}

}  // namespace luoshu::cli
