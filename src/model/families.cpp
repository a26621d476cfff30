#include "model/families.hpp"

#include <fmt/ranges.h>

#include <luoshu/error.hpp>

#include "model/families/rows.hpp"

namespace luoshu::model {

namespace {

Puzzle without_rules(Size size, const Extras& /*extras*/) { return {.shape = Shape(size)}; }

}  // namespace

std::deque<Family>& families() {
  static std::deque<Family> all{
      magic_family(),
      semimagic_family(),
      latin_family(),
      sudoku_family(),
      calcudoku_family(),
      killer_family(),
      jigsaw_family(),
      futoshiki_family(),
      triangle_family(),
      star_family(),
      hexagon_family(),
      cube_family(),
      {.name = "grid",
       .sizes = "RxC",
       .usual_size = "3",
       .noun = tell("name-grid", "grid"),
       .summary = tell("family-grid", "no rules of its own: the base for conditions and puzzle files"),
       .heading = tell("heading-grid", "Number puzzles"),
       .build = without_rules},
      {.name = "cells",
       .sizes = "NAMES",
       .usual_size = "A B C D",
       .summary = tell("family-cells", "the same for named cells, as in cells \"A B C\""),
       .heading = tell("heading-grid", "Number puzzles"),
       .build = without_rules},
  };
  return all;
}

const Family& parse_family(std::string_view word) {
  std::vector<std::string_view> names;
  for (const Family& family : families()) names.push_back(family.name);
  return families()[choose_word("family", word, names)];
}

Extras parse_extras(const Family& family, const std::vector<std::string>& with) {
  std::vector<bool> wanted(family.extras.size());
  for (const std::string& words : with) {
    for (const std::string_view word : split(words, ", ")) {
      if (family.extras.empty())
        throw BadInput(tell("family-has-no-extras", "{family} takes no {@with} rule such as {word}", family.name,
                            in_quotes(word)));
      wanted[choose_word("with", word == "center" ? "centre" : word, family.extras)] = true;
    }
  }
  Extras extras;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i]) extras.emplace_back(family.extras[i]);
  }
  return extras;
}

Puzzle family_puzzle(const Family& family, Size size, const Extras& extras) {
  if (family.is_figure() && !size.square())
    throw BadInput(tell("size-is-one-number", "the size of a {family} is one number", family.name).about("size"));
  Puzzle puzzle = family.build(size, extras);
  puzzle.family = &family;
  puzzle.extras = extras;
  puzzle.domain = Domain::range(1, 1, family.is_latin() ? size.longer() : puzzle.cells());
  const Diagnostic noun = family.noun.empty() ? verbatim(std::string(family.name)) : family.noun;
  puzzle.title = size.square() ? tell("title", "{family} {size}", noun, spell(size))
                               : tell("title-of-rectangle", "{family} {size}", noun, spell(size));
  if (!extras.empty())
    puzzle.title = tell("title-with", "{puzzle} with {extras}", puzzle.title, fmt::to_string(fmt::join(extras, ",")));
  return puzzle;
}

std::map<Cell, int> implied_givens(const Puzzle& puzzle) {
  const auto givens = puzzle.family->implied_givens;
  return givens == nullptr || puzzle.extras.empty() ? std::map<Cell, int>{}
                                                    : givens(puzzle.shape.size(), puzzle.extras);
}

Diagnostic known_impossible(const Puzzle& puzzle) {
  const bool asks = puzzle.family->theorem != nullptr && puzzle.domain.finite() && puzzle.shape.size().columns > 1;
  return asks ? puzzle.family->theorem(puzzle) : Diagnostic();
}

int figure_size(const Family& family, std::size_t cells) {
  for (int size = 1; size <= kLargestFigure; ++size) {
    if (family.cells(size) == cells) return size;
  }
  throw BadInput(
      tell("no-figure-of-that-size", "no figure of this family has {cells} cells; give its size", cells).about("size"));
}

void require_square(Size size, std::string_view extra) {
  if (!size.square())
    throw BadInput(tell("extra-needs-square", "'{extra}' needs a square, and this grid is {rows}x{columns}", extra,
                        size.rows, size.columns)
                       .about("with"));
}

void require_method_suits(bool suits, std::string_view method, const Diagnostic& sizes, Size size) {
  if (!suits)
    throw BadInput(
        tell("method-not-for-size", "the method '{method}' is for {sizes}, not {size}", method, sizes, spell(size))
            .about("method"));
}

bool awaits_clues(const Puzzle& puzzle) {
  return puzzle.family->clues != ClueKind::none && puzzle.clues.regions.empty() && puzzle.clues.cages.empty() &&
         puzzle.clues.signs.empty();
}

void require_clues(const Puzzle& puzzle) {
  if (awaits_clues(puzzle) && puzzle.family->clues != ClueKind::signs)
    throw BadInput(
        tell("regions-missing", "{puzzle} needs its `regions`, in a puzzle file; `generate` invents them", puzzle.title)
            .about("regions"));
}

void require_values_differ(const Puzzle& puzzle) {
  if (puzzle.treatments)
    throw BadInput(
        tell("treatment-twice",
             "{@values}: a Latin square with a value that is listed twice can only be made, sampled or checked"));
}

}  // namespace luoshu::model
