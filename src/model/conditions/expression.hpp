// A condition, or a part of one, as a tree.
#pragma once

#include <span>
#include <vector>

#include "base/number.hpp"

namespace luoshu::model {

struct Expression {
  // a - b is a sum with a negative, a / b a product with a reciprocal, and a > b is b < a.
  enum class Kind : std::uint8_t {
    number,
    cell,
    sum,
    product,
    negative,
    reciprocal,
    remainder,
    power,
    absolute,
    least,
    greatest,
    // The rest are true or false.
    equal,
    unequal,
    less,
    at_most,
    prime,
    not_prime,
    all,
    any
  };

  static Expression of_number(Rational value);
  static Expression of_cell(int its_index) { return {.kind = Kind::cell, .index = its_index}; }
  static Expression of(Kind kind, std::vector<Expression> parts) { return {.kind = kind, .parts = std::move(parts)}; }

  [[nodiscard]] bool is_truth() const { return kind >= Kind::equal; }
  [[nodiscard]] std::size_t size() const;
  // Two expressions have the same text exactly when they are the same. Journals hold digests of it.
  [[nodiscard]] std::string text() const;

  Kind kind = Kind::number;
  int index = 0;  // of a cell: its place among the values that the expression is given
  std::vector<Expression> parts;
  std::optional<Rational> number;
  // The number again, if machine words hold it. Otherwise the denominator is 0.
  Value numerator = 0, denominator = 0;
};

// It is true where that one is false, and undefined where that one is.
Expression opposite_of(Expression truth);

}  // namespace luoshu::model
