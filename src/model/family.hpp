// One row of the table of families.
#pragma once

#include "model/constructions/constructions.hpp"
#include "model/puzzle.hpp"

namespace luoshu::model {

// A family's further rules, by their `with` words.
using Extras = std::vector<std::string>;

inline bool has(const Extras& extras, std::string_view word) { return std::ranges::find(extras, word) != extras.end(); }

// What a family leaves empty, it does not have.
struct Family {
  enum class Lines : std::uint8_t {
    none,
    magic,  // they have the magic sum, and each value is used once
    latin   // each holds every value once
  };

  std::string_view name;
  std::string_view sizes;  // "N or RxC"
  std::string_view usual_size;
  Diagnostic noun;     // its name in a message, for other languages to translate
  Diagnostic summary;  // for help
  Diagnostic heading;  // of a sheet
  Lines lines = Lines::none;
  bool only_squares = false;
  ClueKind clues = ClueKind::none;
  Diagnostic how_to_play;  // for a sheet: what its cages or signs mean
  std::vector<std::string_view> extras;

  // The shape and the rules. Throws BadInput for a size or an extra that does not suit.
  Puzzle (*build)(Size, const Extras&) = nullptr;
  // For a figure, whose size is one number and no side of a grid: its cells at that size.
  std::size_t (*cells)(std::size_t size) = nullptr;
  // For extras that are givens: cells, each with the index of its value.
  std::map<Cell, int> (*implied_givens)(Size, const Extras&) = nullptr;

  // Why the puzzle, which has finitely many values, has no solution; empty if no theorem says so.
  Diagnostic (*theorem)(const Puzzle&) = nullptr;
  // A square that is likely to solve the puzzle. The checker decides.
  std::optional<Square> (*construct)(const Puzzle&) = nullptr;
  // Constructions that can be asked for by name. Some yield several squares, and `squares` says how many are
  // orthogonal.
  std::vector<std::string_view> methods;
  std::vector<Square> (*by_method)(std::string_view method, Size, int squares) = nullptr;

  [[nodiscard]] bool is_latin() const { return lines == Lines::latin; }
  [[nodiscard]] bool is_figure() const { return cells != nullptr; }
};

}  // namespace luoshu::model
