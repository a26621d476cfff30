// The named families: each gives a shape, its rules and its usual values.
#pragma once

#include <span>

#include "model/puzzle.hpp"

namespace luoshu::model {

enum class Family : std::uint8_t { magic, semimagic, latin, sudoku, star, hexagon, cube, grid };

Family parse_family(std::string_view word);

inline bool is_latin(Family family) { return family == Family::latin || family == Family::sudoku; }

// Stars, hexagons and cubes.
inline bool is_figure(Family family) {
  return family == Family::star || family == Family::hexagon || family == Family::cube;
}

// The `with` words that a family knows.
std::span<const std::string_view> extras_of(Family family);

// `with` words split at commas, spelled one way, and checked against the family.
std::vector<std::string> parse_extras(Family family, const std::vector<std::string>& with);

// The shape, rules and default values. Extras that are givens come from `implied_givens`.
Puzzle family_puzzle(Family family, Size size, const std::vector<std::string>& extras);

// For `first-row`, `reduced` and `idempotent`: cells, each with the index of its value.
std::map<Cell, int> implied_givens(Size size, const std::vector<std::string>& extras);

// The magic sum, if the values decide it: where every value is used, and the first lines cover the cells evenly.
std::optional<Rational> usual_magic_sum(const Puzzle& puzzle);

Puzzle star(int points);
Puzzle hexagon(int side);
Puzzle cube(int order);

// The size at which a figure has so many cells.
int figure_size(Family family, std::size_t cells);

}  // namespace luoshu::model
