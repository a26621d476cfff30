// The sentences of steps. Each describes the board as it was before its step.
#pragma once

#include "reason/combinations.hpp"

namespace luoshu::reason {

// The values that a step leaves to a cell.
using Left = std::vector<std::pair<Cell, std::vector<Value>>>;

class Sentences {
 public:
  Sentences(const Structure& rules, const Progress& progress) : rules_(rules), progress_(progress) {}

  [[nodiscard]] Diagnostic last_in_line(const Line& line, Cell cell, Value value) const;
  [[nodiscard]] Diagnostic sum_from_line(const Line& line) const;
  [[nodiscard]] Diagnostic only_place(const Group& group, bool is_last, Cell cell, Value value) const;
  [[nodiscard]] Diagnostic only_value(Cell cell, Value value) const;
  [[nodiscard]] Diagnostic sign(const Line& line, const Left& left) const;
  // `sets` are the values of its blanks in each way to fill them.
  [[nodiscard]] Diagnostic ways(const Line& line, const std::vector<std::vector<Value>>& sets, const Left& left) const;
  [[nodiscard]] Diagnostic combination(const Combination& combination, const Left& left) const;
  [[nodiscard]] Diagnostic intersection(const Label& source, const Group& target, Value value,
                                        const Cells& losers) const;
  [[nodiscard]] Diagnostic subset(const Group& group, const Cells& cells, const std::vector<Value>& values) const;
  [[nodiscard]] Diagnostic hidden_subset(const Group& group, const Cells& cells,
                                         const std::vector<Value>& values) const;
  [[nodiscard]] Diagnostic x_wing(const std::array<const Group*, 4>& groups, Value value, const Cells& losers) const;
  [[nodiscard]] Diagnostic suppose(Cell cell, Value value) const;
  [[nodiscard]] Diagnostic guess(Cell cell, const std::vector<Value>& choices, Value value) const;

  // Contradictions.
  [[nodiscard]] Diagnostic no_value(Cell cell) const;
  [[nodiscard]] Diagnostic no_place(const Group& group, Value value) const;
  [[nodiscard]] Diagnostic no_way(const Line& line) const;
  [[nodiscard]] Diagnostic no_way(const Combination& combination) const;

 private:
  [[nodiscard]] Rational number(Wide value) const { return ratio(to_integer(value), rules_.notation.denominator); }
  [[nodiscard]] std::string spelled(const Rational& number) const;
  [[nodiscard]] std::string spelled(Value value) const;
  [[nodiscard]] std::vector<std::string> spelled(const std::vector<Value>& values) const;
  [[nodiscard]] std::vector<std::string> names(const Cells& cells) const;
  [[nodiscard]] std::string operand(const Rational& number, bool is_factor = false) const;
  [[nodiscard]] std::string term(const Rational& coefficient, const std::string& text, bool is_first) const;
  [[nodiscard]] std::string subtraction(const Line& line) const;
  [[nodiscard]] std::string division(const Line& line, Value value) const;
  [[nodiscard]] std::string filling(const Line& line, std::vector<Value> set) const;
  [[nodiscard]] Diagnostic choices(const std::vector<Value>& values) const;
  [[nodiscard]] Diagnostic conclusion(const Left& left) const;
  [[nodiscard]] Diagnostic recipe(const Combination& combination) const;
  [[nodiscard]] std::string equation(const Combination& combination) const;
  [[nodiscard]] Diagnostic centre_rule(const Combination& combination) const;

  const Structure& rules_;
  const Progress& progress_;
};

template <class Board>
Sentences about(const Board& board) {
  return {*board.rules, board};
}

}  // namespace luoshu::reason
