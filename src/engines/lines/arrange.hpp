// The squares that a frame stands for, and those of them that agree with the givens.
#pragma once

#include "engines/lines/kernel.hpp"

namespace luoshu::engines::lines {

using Square = std::array<Value, kValues>;

Line complement(Line line);

Place place_of(Cell cell);
// If a frame has a value at such a place: how many of its squares, not transposed, have it in any one cell there.
int squares_with_a_value_at(Place place);

class Arranger {
 public:
  // `values` are those of the ranks. Solutions must also satisfy `less`.
  Arranger(const Square& values, const Ranks& givens, bool diagonals, std::vector<analysis::CellPair> less);

  [[nodiscard]] bool can_be_row(Line line) const { return fits_one_of(row_givens_, line); }
  [[nodiscard]] bool can_be_column(Line line) const { return fits_one_of(column_givens_, line); }
  [[nodiscard]] bool can_be_diagonal(Line line) const { return fits_one_of(diagonal_givens_, line); }

  // How many squares every frame is, if that does not depend on the frame.
  [[nodiscard]] std::optional<int> squares_per_frame() const;
  // Its cell and rank, if that is all that a square must agree with.
  [[nodiscard]] std::optional<std::pair<Cell, std::int8_t>> lone_given() const;
  // What the givens ask of a frame with diagonals, or of one whose complement is to hold them.
  [[nodiscard]] Pattern pattern(bool complemented) const;

  // These two also take in the frame's transpose if it stands for that, and if asked, its complement.
  [[nodiscard]] std::uint64_t count(const Frame& frame, bool also_complemented) const;
  void append(const Frame& frame, bool also_complemented, std::vector<Value>& squares) const;

  // The same from one magic square of the frame.
  [[nodiscard]] std::uint64_t count(const Ranks& base, bool also_transposed, bool also_complemented) const;
  void append(const Ranks& base, bool also_transposed, bool also_complemented, std::vector<Value>& squares) const;

 private:
  void append_arrangements(const Ranks& base, std::uint32_t fitting, std::vector<Value>& squares) const;
  template <std::size_t Size>
  [[nodiscard]] bool fits_one_of(const std::array<Line, Size>& givens, Line line) const {
    return std::ranges::find(givens, line & given_values_) != givens.end();
  }
  [[nodiscard]] bool diagonals_fit(Line first, Line second) const;
  [[nodiscard]] std::uint32_t fitting_arrangements(const Ranks& base, bool also_transposed) const;
  void each_magic_base(const Frame& frame, bool also_complemented, const auto& then) const;
  void append_semimagic(const Frame& frame, std::vector<Value>& squares) const;

  // The arrangements that fail if one cell of the base square is less than another, or greater.
  struct Comparison {
    int first, second;
    std::array<std::uint32_t, 2> failing;
  };

  [[nodiscard]] Square values_of(const Ranks& ranks) const;

  Square values_;
  std::vector<Comparison> comparisons_;
  bool diagonals_;
  std::vector<analysis::CellPair> less_;
  std::vector<std::pair<Cell, std::int8_t>> givens_;
  Line given_values_ = 0;
  std::array<Line, kOrder> row_givens_{};
  std::array<Line, kOrder> column_givens_{};
  std::array<Line, 2> diagonal_givens_{};
};

}  // namespace luoshu::engines::lines
