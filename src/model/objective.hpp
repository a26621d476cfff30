// What `solve` is to make best, as a whole-number cost that is always to be least.
#pragma once

#include <luoshu/spec.hpp>
#include <span>

#include "model/puzzle.hpp"

namespace luoshu::model {

class Objective {
 public:
  enum class Kind : std::uint8_t { linear, distance, largest };

  Objective(const luoshu::Objective& asked, const Puzzle& puzzle);

  [[nodiscard]] Wide cost(std::span<const Value> solution) const;
  // One cell's part of it. For `largest`, the cost is the part of the greatest value; otherwise the parts add up.
  [[nodiscard]] Wide part(Cell cell, Value value) const;
  // Among the values of a finite domain.
  [[nodiscard]] Wide least_part(Cell cell, const Domain& domain) const;
  // No solution of the puzzle, which has finitely many values, costs less.
  [[nodiscard]] Wide floor(const Puzzle& puzzle) const;
  // The objective's value at that cost.
  [[nodiscard]] std::string spell(const Rational& cost) const;

  // Whether every rearrangement of the cells that keeps the rules keeps the cost.
  [[nodiscard]] bool symmetric() const { return magic_sum || kind == Kind::largest; }

  [[nodiscard]] bool is_a_value() const { return is_a_value_; }
  // Whether it is the plain sum of the first row, and that is the magic sum.
  [[nodiscard]] bool is_first_row(const Puzzle& puzzle) const;

  Kind kind = Kind::linear;
  bool maximise = false;
  bool magic_sum = false;
  Diagnostic name;   // "magic sum"
  Solution numbers;  // by cell: the weight, or the target or kBlank
  Value targets_denominator = 1;

 private:
  void weigh_magic_sum(const Puzzle& puzzle);
  void take_grid(const Grid& grid, const Puzzle& puzzle);

  Notation notation_;
  Rational unit_ = 1;
  bool is_a_value_ = false;  // one of the puzzle's own, and no total
};

}  // namespace luoshu::model
