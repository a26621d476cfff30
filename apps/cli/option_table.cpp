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

constexpr VerbSet kCount = 1U << 0;
constexpr VerbSet kList = 1U << 1;
constexpr VerbSet kSolve = 1U << 2;
constexpr VerbSet kCheck = 1U << 3;
constexpr VerbSet kEstimate = 1U << 4;
constexpr VerbSet kMake = 1U << 5;
constexpr VerbSet kSample = 1U << 6;
constexpr VerbSet kGenerate = 1U << 7;
constexpr VerbSet kExplain = 1U << 8;
constexpr VerbSet kExport = 1U << 9;
constexpr VerbSet kShow = 1U << 10;
constexpr VerbSet kClassify = 1U << 11;
constexpr VerbSet kMerge = 1U << 12;
constexpr VerbSet kJudge = 1U << 13;
constexpr VerbSet kEveryVerb = ~0U;
constexpr VerbSet kOnPuzzles = kEveryVerb & ~(kShow | kClassify | kMerge | kJudge);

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
    throw BadInput(fmt::format(
        "{}: expected {}, not '{}'", typed.option,
        std::is_integral_v<Number> ? fmt::format("a whole number from {}", least) : "a number above 0", text));
  }
  return number;
}

Shard shard_in(const Setting& typed) {
  const std::size_t slash = typed.value.find('/');
  if (slash == std::string::npos)
    throw BadInput(fmt::format("{}: expected I/N, such as 1/16, not '{}'", typed.option, typed.value));
  return {number_in<std::uint64_t>({typed.option, typed.value.substr(0, slash)}, 1),
          number_in<std::uint64_t>({typed.option, typed.value.substr(slash + 1)}, 1)};
}

void set_objective(Arguments& to, const Setting& typed, bool maximise) {
  if (to.typed.objective) throw BadInput("--minimise and --maximise contradict each other");
  to.typed.objective = Objective{typed.value, maximise};
}

constexpr auto kVerbs = std::to_array<Verb>({
    {"count", kCount, "", "how many solutions there are, exactly",
     "luoshu count magic 4 --up-to symmetry\n"
     "luoshu count latin 9 --with reduced\n"
     "luoshu count magic 4 --shard 1/16 --journal shard-1.journal"},
    {"list", kList, "", "every solution, in order",
     "luoshu list magic 3 --format line\n"
     "luoshu list latin 5 --with reduced --limit 4 --format svg"},
    {"solve", kSolve, "", "one solution, for each grid in the file",
     "luoshu solve magic 4 --given 1,1=16 --given 4,2=15 --given 4,3=14\n"
     "luoshu solve magic 3 --values primes:1..200 --minimise sum\n"
     "luoshu generate sudoku 9 | luoshu solve sudoku - --unique"},
    {"check", kCheck, "", "whether each grid is a solution, and if not, why",
     "luoshu make magic 7 | luoshu check magic -\n"
     "luoshu list magic 3 | luoshu check magic - --all"},
    {"estimate", kEstimate, "", "about how many solutions, with a 95% interval",
     "luoshu estimate magic 6 --time-limit 2"},
    {"make", kMake, "", "one solution, by construction, at any order",
     "luoshu make magic 8 --with most-perfect\n"
     "luoshu make latin 5 --method orthogonal"},
    {"sample", kSample, "", "random solutions",
     "luoshu sample latin 6 --limit 3 --seed 1\n"
     "luoshu sample latin 4 --method williams --values Placebo,5mg,10mg,20mg --format long"},
    {"generate", kGenerate, "", "puzzles with exactly one solution",
     "luoshu generate sudoku 9 --difficulty hard --format svg -o sudoku.svg\n"
     "luoshu generate magic 4 --clues 9 --limit 6 --format html -o sheet.html --answers key.html"},
    {"explain", kExplain, "", "how the puzzle will be solved",
     "luoshu explain magic 5\n"
     "luoshu explain magic 3 --compare"},
    {"export", kExport, "", "the puzzle for another solver",
     "luoshu export latin 5 --to cnf\n"
     "luoshu export magic 4 --to minizinc -o magic.mzn"},
    {"show", kShow, "FILE", "the same grids in another format", "luoshu make magic 4 | luoshu show - --format latex"},
    {"classify", kClassify, "FILE", "every property that each grid has", "luoshu make magic 4 | luoshu classify -"},
    {"merge", kMerge, "JOURNAL...", "the total of a sharded count", "luoshu merge shard-*.journal"},
    {"judge", kJudge, "NAME", "a contest problem's answer", "echo 5 | luoshu judge latin",
     "latin lanqiao-magic4 p1274"},
});

constexpr auto kOptions =
    std::to_array<Option>({
        {.name = "--with",
         .argument = "RULES",
         .repeatable = true,
         .group = Group::puzzle,
         .verbs = kOnPuzzles,
         .help = "more rules, separated by commas",
         .keyword = "with_: str | Iterable[str]",
         .apply = [](Arguments& to, const Setting& typed) { to.typed.with.push_back(typed.value); }},
        {.name = "--given",
         .argument = "R,C=V",
         .repeatable = true,
         .group = Group::puzzle,
         .verbs = kOnPuzzles,
         .help = "fix a cell; rows and columns count from 1; repeatable",
         .keyword = "given: Mapping[tuple[int, int] | str, object] | str | Iterable[str]",
         .apply = [](Arguments& to, const Setting& typed) { to.typed.givens.push_back(typed.value); }},
        {.name = "--values",
         .argument = "SPEC",
         .group = Group::puzzle,
         .verbs = kOnPuzzles,
         .help = "-7..8, -16..16:4, 5,17,29, 1,1,2,2, 1/8,0.25, A..F, primes:1..1000, positive, integers or rationals",
         .keyword = "values: str | Iterable[object]",
         .apply = [](Arguments& to, const Setting& typed) { to.typed.values = typed.value; }},
        {.name = "--repeats",
         .group = Group::puzzle,
         .verbs = kOnPuzzles,
         .help = "any value any number of times",
         .keyword = "repeats: bool",
         .apply = [](Arguments& to, const Setting&) { to.typed.repeats = true; }},
        {.name = "--distinct",
         .group = Group::puzzle,
         .verbs = kOnPuzzles,
         .help = "no value twice",
         .keyword = "distinct: bool",
         .apply = [](Arguments& to, const Setting&) { to.typed.distinct = true; }},
        {.name = "--sum",
         .argument = "S",
         .group = Group::puzzle,
         .verbs = kOnPuzzles,
         .help = "the magic sum, or a range of them, A..B",
         .keyword = "sum: object",
         .apply = [](Arguments& to, const Setting& typed) { to.typed.sum = typed.value; }},
        {.name = "--orthogonal-to",
         .argument = "FILE",
         .repeatable = true,
         .group = Group::puzzle,
         .verbs = kOnPuzzles,
         .help = "with that Latin square, every pair of symbols occurs once; repeatable",
         .keyword = "orthogonal_to: Iterable[Any]",
         .apply = [](Arguments& to, const Setting& typed) { to.orthogonal_to.push_back(typed.value); }},
        {.name = "--up-to",
         .argument = "WHAT",
         .group = Group::puzzle,
         .verbs = kCount | kList | kSolve | kCheck | kEstimate | kExplain,
         .help = "when two solutions are one",
         .choices = "symmetry isotopy main-class rearrangement",
         .keyword = "up_to: str",
         .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.options.up_to); }},
        {.name = "--blank",
         .argument = "TOKEN",
         .group = Group::puzzle,
         .verbs = kOnPuzzles | kShow | kClassify,
         .help = "what marks an empty cell in the grid file",
         .keyword = "blank: object",
         .apply = [](Arguments& to, const Setting& typed) { to.blank = typed.value; }},
        {.name = "--labels",
         .argument = "WHERE",
         .group = Group::puzzle,
         .verbs = kOnPuzzles | kShow | kClassify,
         .help = "which margins of the grid file are labels, where that is in doubt",
         .choices = "none top left both",
         .keyword = "labels: str",
         .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.reading.labels.emplace()); }},
        {.name = "--range",
         .argument = "B2:E5",
         .group = Group::puzzle,
         .verbs = kOnPuzzles | kShow | kClassify,
         .help = "only those fields of the grid file, as a spreadsheet numbers them",
         .keyword = "range: str",
         .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.reading.range.emplace()); }},
        {.name = "--columns",
         .argument = "R,C,V",
         .group = Group::puzzle,
         .verbs = kOnPuzzles | kShow | kClassify,
         .help = "the row, column and value of a list of cells, by heading or number",
         .keyword = "columns: str | Iterable[object]",
         .apply =
             [](Arguments& to, const Setting& typed) {
               for (const std::string_view word : split_at(',', typed.value)) to.reading.columns.emplace_back(word);
             }},
        {.name = "--encoding",
         .argument = "NAME",
         .group = Group::puzzle,
         .verbs = kOnPuzzles | kShow | kClassify,
         .help = "the grid file's encoding, if it is not UTF-8, by its iconv name",
         .keyword = "encoding: str",
         .apply = [](Arguments& to, const Setting& typed) { to.reading.encoding = typed.value; }},
        {.name = "--size",
         .argument = "SIZE",
         .group = Group::puzzle,
         .verbs = kOnPuzzles | kShow | kClassify,
         .help = "the size of the grids: N or RxC",
         .apply = [](Arguments& to, const Setting& typed) { to.typed.size = typed.value; }},
        {.name = "--by",
         .argument = "WHAT",
         .group = Group::verb,
         .verbs = kCount,
         .help = "a line for each magic sum (sum), or each value of a cell (R,C or its name)",
         .apply = [](Arguments& to, const Setting& typed) { to.options.by = typed.value; }},
        {.name = "--formula",
         .group = Group::verb,
         .verbs = kCount,
         .help = "the count as a polynomial in the magic sum",
         .apply = [](Arguments& to, const Setting&) { to.options.formula = true; }},
        {.name = "--double-check",
         .group = Group::verb,
         .verbs = kCount,
         .help = "again, by another method",
         .keyword = "double_check: bool",
         .apply = [](Arguments& to, const Setting&) { to.options.double_check = true; }},
        {.name = "--force",
         .group = Group::verb,
         .verbs = kCount | kList | kJudge,
         .help = "even if forecast to take over a day",
         .keyword = "force: bool",
         .apply = [](Arguments& to, const Setting&) { to.options.force = true; }},
        {.name = "--journal",
         .argument = "FILE",
         .group = Group::verb,
         .verbs = kCount,
         .help = "record finished work, and resume from it",
         .keyword = "journal: str | os.PathLike[str]",
         .apply = [](Arguments& to, const Setting& typed) { to.options.journal = typed.value; }},
        {.name = "--shard",
         .argument = "I/N",
         .group = Group::verb,
         .verbs = kCount,
         .help = "only this part; needs --journal",
         .apply = [](Arguments& to, const Setting& typed) { to.shard = shard_in(typed); }},
        {.name = "--limit",
         .argument = "N",
         .group = Group::verb,
         .verbs = kList | kSample | kGenerate,
         .help = "how many",
         .apply = [](Arguments& to, const Setting& typed) { to.options.limit = number_in<std::uint64_t>(typed, 0); }},
        {.name = "--unordered",
         .group = Group::verb,
         .verbs = kList,
         .help = "any order, which can be much faster",
         .keyword = "unordered: bool",
         .apply = [](Arguments& to, const Setting&) { to.options.unordered = true; }},
        {.name = "--least",
         .group = Group::verb,
         .verbs = kSolve,
         .help = "the first in list order",
         .keyword = "least: bool",
         .apply = [](Arguments& to, const Setting&) { to.options.least = true; }},
        {.name = "--unique",
         .group = Group::verb,
         .verbs = kSolve,
         .help = "status 1 unless there is exactly one",
         .keyword = "unique: bool",
         .apply = [](Arguments& to, const Setting&) { to.options.unique = true; }},
        {.name = "--steps",
         .group = Group::verb,
         .verbs = kSolve,
         .help = "the reasoning, a line a step, before the grid",
         .apply = [](Arguments& to, const Setting&) { to.options.steps = true; }},
        {.name = "--totals",
         .group = Group::verb,
         .verbs = kCheck,
         .help = "also what each line comes to",
         .apply = [](Arguments& to, const Setting&) { to.totals = true; }},
        {.name = "--all",
         .group = Group::verb,
         .verbs = kCheck,
         .help = "whether the file is every solution, once each",
         .apply = [](Arguments& to, const Setting&) { to.all = true; }},
        {.name = "--minimise",
         .argument = "GOAL",
         .group = Group::verb,
         .verbs = kSolve | kExport,
         .help = "the best by sum, largest, a cell, weights:FILE or distance:FILE; also --minimize",
         .keyword = "minimise: str | tuple[str, Any]",
         .apply = [](Arguments& to, const Setting& typed) { set_objective(to, typed, false); }},
        {.name = "--maximise",
         .argument = "GOAL",
         .group = Group::verb,
         .verbs = kSolve | kExport,
         .help = "the same, for the greatest; also --maximize",
         .keyword = "maximise: str | tuple[str, Any]",
         .apply = [](Arguments& to, const Setting& typed) { set_objective(to, typed, true); }},
        {.name = "--method",
         .argument = "NAME",
         .group = Group::verb,
         .verbs = kMake | kSample,
         .help = "the construction; sample randomises the last two",
         .keyword = "method: str",
         .apply = [](Arguments& to, const Setting& typed) { to.options.method = typed.value; }},
        {.name = "--second-values",
         .argument = "SPEC",
         .group = Group::verb,
         .verbs = kMake | kSample,
         .help = "the symbols of an orthogonal pair's second square",
         .keyword = "second_values: str | Iterable[object]",
         .apply = [](Arguments& to, const Setting& typed) { to.options.second_values = typed.value; }},
        {.name = "--clues",
         .argument = "N",
         .group = Group::verb,
         .verbs = kGenerate,
         .help = "exactly so many givens",
         .keyword = "clues: int",
         .apply = [](Arguments& to, const Setting& typed) { to.options.clues = number_in(typed, 0); }},
        {.name = "--difficulty",
         .argument = "D",
         .group = Group::verb,
         .verbs = kGenerate,
         .help = "the reasoning needed, medium by default",
         .choices = "easy medium hard",
         .keyword = "difficulty: str",
         .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.options.difficulty.emplace()); }},
        {.name = "--replace",
         .argument = "N",
         .repeatable = true,
         .group = Group::verb,
         .verbs = kGenerate,
         .help = "with the same --seed, another puzzle in that place; repeatable",
         .keyword = "replace: Iterable[int]",
         .apply = [](Arguments& to,
                     const Setting& typed) { to.options.replace.push_back(number_in<std::uint64_t>(typed, 1)); }},
        {.name = "--answers",
         .argument = "FILE",
         .group = Group::verb,
         .verbs = kGenerate,
         .help = "write the solutions there",
         .apply = [](Arguments& to, const Setting& typed) { to.answers = typed.value; }},
        {.name = "--compare",
         .group = Group::verb,
         .verbs = kExplain,
         .help = "run each kind of pruning, and time it",
         .apply = [](Arguments& to, const Setting&) { to.compare = true; }},
        {.name = "--to",
         .argument = "LANGUAGE",
         .group = Group::verb,
         .verbs = kExport,
         .help = "the other solver's language",
         .choices = "minizinc cnf",
         .apply = [](Arguments& to, const Setting& typed) { to.language = typed.value; }},
        {.name = "--format",
         .argument = "F",
         .verbs = kEveryVerb & ~(kExplain | kExport | kJudge),
         .help = "how to write; by default as the output's name says, or else as text",
         .choices = "text line csv json markdown latex svg html long",
         .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.format); }},
        {.name = "--title",
         .argument = "TEXT",
         .verbs = kList | kSolve | kCheck | kMake | kSample | kGenerate | kShow,
         .help = "the heading of a sheet, in html, svg and latex",
         .apply = [](Arguments& to, const Setting& typed) { to.typed.title = typed.value; }},
        {.name = "--output",
         .letter = 'o',
         .argument = "FILE",
         .verbs = kEveryVerb,
         .help = "write there; a failed run leaves the file as it was",
         .apply = [](Arguments& to, const Setting& typed) { to.output = typed.value; }},
        {.name = "--threads",
         .argument = "N",
         .verbs = kEveryVerb,
         .help = "by default, every core that the process may use",
         .keyword = "threads: int",
         .apply = [](Arguments& to, const Setting& typed) { to.options.threads = number_in(typed, 1U); }},
        {.name = "--engine",
         .argument = "NAME",
         .verbs = kCount | kList | kSolve | kEstimate | kSample | kGenerate | kExplain | kJudge,
         .help = "the method, auto by default",
         .choices = "auto plain search lines graphs sat local roots beliefs lanes",
         .keyword = "engine: str",
         .apply = [](Arguments& to, const Setting& typed) { parse(typed.value, to.options.engine); }},
        {.name = "--time-limit",
         .argument = "SECONDS",
         .verbs = kEveryVerb,
         .help = "stop with status 3 after that long",
         .keyword = "time_limit: float",
         .apply = [](Arguments& to, const Setting& typed) { to.options.time_limit.emplace(number_in(typed, 1e-9)); }},
        {.name = "--seed",
         .argument = "N",
         .verbs = kEveryVerb,
         .help = "the same seed gives the same output",
         .keyword = "seed: int",
         .apply = [](Arguments& to, const Setting& typed) { to.options.seed = number_in<std::uint64_t>(typed, 0); }},
        {.name = "--stats",
         .verbs = kEveryVerb,
         .help = "figures about the run, on standard error",
         .apply = [](Arguments& to, const Setting&) { to.stats = true; }},
        {.name = "--quiet",
         .verbs = kEveryVerb,
         .help = "no progress and no notes",
         .apply = [](Arguments& to, const Setting&) { to.quiet = true; }},
        {.name = "--help",
         .letter = 'h',
         .verbs = kEveryVerb,
         .help = "print help; after a verb, that verb's own",
         .apply = [](Arguments& to, const Setting&) { to.help = true; }},
        {.name = "--version",
         .verbs = kEveryVerb,
         .help = "print the version",
         .apply = [](Arguments& to, const Setting&) { to.version = true; }},
    });

}  // namespace

std::span<const Verb> verb_table() { return kVerbs; }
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

const Verb* find_verb(std::string_view name) {
  const auto verb = std::ranges::find(kVerbs, name, &Verb::name);
  return verb == kVerbs.end() ? nullptr : &*verb;
}

std::vector<std::string_view> verb_names(VerbSet verbs) {
  std::vector<std::string_view> names;
  for (const Verb& verb : kVerbs) {
    if ((verb.bit & verbs) != 0) names.push_back(verb.name);
  }
  return names;
}

}  // namespace luoshu::cli
