// Givens as they are typed or read, turned into a puzzle's own values.
#pragma once

#include "model/puzzle.hpp"

namespace luoshu::model {

// Where a given or a cell's name was typed: in an option, or at a place in a file.
struct Source {
  std::string_view field;
  std::string place;

  [[nodiscard]] Diagnostic blame(const Diagnostic& fault) const { return fault.about(field).at(place); }
};

// Finds values in one notation, which must outlive it, without going through all its symbols for each.
class Translator {
 public:
  explicit Translator(const Notation& to);

  // Nothing if it cannot be written there.
  [[nodiscard]] std::optional<Value> parse(std::string_view text) const;
  [[nodiscard]] std::optional<Value> operator()(Value value, const Notation& from) const;

 private:
  const Notation& to_;
  std::vector<std::pair<std::string_view, Value>> sorted_;  // the symbols
};

// "2,3" or "a". Messages start with `place`.
Cell find_cell(const Puzzle& puzzle, std::string_view name, const Source& source);

// "2,3=7" or "a=1". The translator is for the puzzle's notation. Messages start with `place`.
void add_given(Puzzle& puzzle, const Translator& translator, std::string_view text, const Source& source);

// The grid's filled cells. `bind` must have said which are blank.
void add_givens(Puzzle& puzzle, const Grid& grid);

void require_same_size(const Puzzle& puzzle, const Grid& grid);

// One value of one notation in another, if it can be written there. For many, use a Translator.
std::optional<Value> translate(Value value, const Notation& from, const Notation& to);

// The symbols of a Latin grid of this order, if it shows others than 1..N. A `finished` grid has no blanks.
std::optional<Domain> shown_symbols(const Grid& grid, int order, bool finished);

}  // namespace luoshu::model
