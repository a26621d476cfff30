// What a puzzle on a Latin square has besides givens: regions, cages and signs.
#pragma once

#include <luoshu/spec.hpp>

#include "model/rules/rule.hpp"

namespace luoshu::model {

struct Cage {
  Cells cells;  // in reading order
  Value total = 0;
  char sign = '+';  // or one of - * /

  auto operator<=>(const Cage&) const = default;
};

struct Clues {
  std::vector<Cells> regions;  // each holds every value once
  std::vector<Cage> cages;
  std::vector<std::pair<Cell, Cell>> signs;  // the first cell is the lesser
  bool cages_differ = false;                 // no value stands twice in a cage, and so its clue needs no sign

  auto operator<=>(const Clues&) const = default;
};

// Which of those a family has.
enum class ClueKind : std::uint8_t { none, arithmetic_cages, sum_cages, regions, signs };

// From `regions` and `clues`. Errors have the key at fault as their field.
Clues parse_clues(const Spec& spec, ClueKind kind, const Shape& shape);
// The side of the square that `regions` draws.
int side_of_regions(const Spec& spec);
// + - * or /, from any way of writing them; 0 if it is none.
char parse_operation(std::string_view word);

std::vector<Rule> rules_of(const Clues& clues, const Shape& shape);
bool comes_from_clues(const Rule& rule);
// Puts them into the grid's picture.
void draw_clues(const Clues& clues, Grid& grid);

Diagnostic region_label(Cell first, const Shape& shape);
Diagnostic cage_label(const Cage& cage, bool with_sign, const Shape& shape);
Diagnostic sign_label(std::pair<Cell, Cell> sign, const Shape& shape);

// The words between spaces, commas and the like, which may be Chinese ones.
std::vector<std::string_view> split_list(std::string_view text);

}  // namespace luoshu::model
