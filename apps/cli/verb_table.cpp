#include "cli/verb_table.hpp"

#include <algorithm>
#include <array>

namespace luoshu::cli {
namespace {

constexpr auto kVerbs = std::to_array<Verb>({
    {"count", kCount, "", phrase("verb-count", "how many solutions there are, exactly"),
     "luoshu count magic 4 --up-to symmetry\n"
     "luoshu count latin 9 --with reduced\n"
     "luoshu count magic 4 --shard 1/16 --journal shard-1.journal"},
    {"list", kList, "", phrase("verb-list", "every solution, in order"),
     "luoshu list magic 3 --format line\n"
     "luoshu list latin 5 --with reduced --limit 4 --format svg"},
    {"solve", kSolve, "", phrase("verb-solve", "one solution, for each grid in the file"),
     "luoshu solve magic 4 --given 1,1=16 --given 4,2=15 --given 4,3=14\n"
     "luoshu solve magic 3 --values primes:1..200 --minimise sum\n"
     "luoshu generate sudoku 9 | luoshu solve sudoku - --unique"},
    {"check", kCheck, "", phrase("verb-check", "whether each grid is a solution, and if not, why"),
     "luoshu make magic 7 | luoshu check magic -\n"
     "luoshu list magic 3 | luoshu check magic - --all"},
    {"estimate", kEstimate, "", phrase("verb-estimate", "about how many solutions, with a 95% interval"),
     "luoshu estimate magic 6 --time-limit 2"},
    {"make", kMake, "", phrase("verb-make", "one solution, by construction, at any order"),
     "luoshu make magic 8 --with most-perfect\n"
     "luoshu make latin 5 --method orthogonal"},
    {"sample", kSample, "", phrase("verb-sample", "random solutions"),
     "luoshu sample latin 6 --limit 3 --seed 1\n"
     "luoshu sample latin 4 --method williams --values Placebo,5mg,10mg,20mg --format long"},
    {"generate", kGenerate, "", phrase("verb-generate", "puzzles with exactly one solution"),
     "luoshu generate sudoku 9 --difficulty hard --format svg -o sudoku.svg\n"
     "luoshu generate magic 4 --clues 9 --limit 6 --format html -o sheet.html --answers key.html\n"
     "luoshu generate calcudoku 6 --difficulty easy,medium,hard --limit 12 -o week.html"},
    {"grade", kGrade, "", phrase("verb-grade", "how hard each puzzle is, and the hardest technique that it needs"),
     "luoshu generate sudoku 9 --limit 3 | luoshu grade sudoku -"},
    {"book", kBook, "FILE", phrase("verb-book", "a booklet of puzzles with its key, from a file of sections"),
     "luoshu book week.toml -o week.html"},
    {"explain", kExplain, "", phrase("verb-explain", "how the puzzle will be solved"),
     "luoshu explain magic 5\n"
     "luoshu explain magic 3 --compare"},
    {"export", kExport, "", phrase("verb-export", "the puzzle for another solver"),
     "luoshu export latin 5 --to cnf\n"
     "luoshu export magic 4 --to minizinc -o magic.mzn"},
    {"show", kShow, "FILE", phrase("verb-show", "the same grids in another format"),
     "luoshu make magic 4 | luoshu show - --format latex"},
    {"classify", kClassify, "FILE", phrase("verb-classify", "every property that each grid has"),
     "luoshu make magic 4 | luoshu classify -"},
    {"merge", kMerge, "JOURNAL...", phrase("verb-merge", "the total of a sharded count"),
     "luoshu merge shard-*.journal"},
    {"judge", kJudge, "NAME", phrase("verb-judge", "a contest problem's answer"), "echo 5 | luoshu judge latin",
     "latin lanqiao-magic4 p1274"},
});

}  // namespace

std::span<const Verb> verb_table() { return kVerbs; }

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
