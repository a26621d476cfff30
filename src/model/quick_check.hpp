// A checker for streams of small grids, which says only "surely right" or "ask the full checker". Like that one, it
// shares no code with the engines.
#pragma once

#include <span>

#include "model/puzzle.hpp"

namespace luoshu::model {

class QuickCheck {
 public:
  // It knows puzzles of a few consecutive values, whose rules are distinct groups and groups with the magic sum.
  explicit QuickCheck(const Puzzle& puzzle);

  // The cells are in the puzzle's own notation. False says nothing.
  [[nodiscard]] bool surely_solves(std::span<const Value> cells) const;

 private:
  static constexpr int kMostCells = 256;
  static constexpr int kMostValues = 56;  // so that a bit for each cell adds up within 64 bits

  // Groups of one size, one after another.
  struct FlatGroups {
    bool add(const Groups& groups);

    std::size_t length = 0;
    std::vector<std::uint8_t> cells;
  };

  bool knows_ = false;
  Value least_ = 0;
  std::uint64_t values_ = 0;
  bool all_different_ = false;
  FlatGroups distinct_;
  FlatGroups magic_;
};

}  // namespace luoshu::model
