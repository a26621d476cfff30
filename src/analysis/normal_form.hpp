// A condition in a form that does not depend on how it was written: 2b + a < 7 and 7 - a > b + b have the same one.
#pragma once

#include <map>

#include "model/conditions/expression.hpp"
#include "model/shape.hpp"

namespace luoshu::analysis {

// A tree whose branches have no order. Where the order of operands matters, each hangs below a node that names its
// role.
struct Outline {
  std::string kind;
  model::Cell cell = -1;       // for a leaf
  std::vector<Outline> parts;  // sorted

  static Outline of(std::string its_kind, std::vector<Outline> its_parts);
  [[nodiscard]] Outline moved(const model::Permutation& rearrangement) const;
  std::strong_ordering operator<=>(const Outline& other) const;
  bool operator==(const Outline& other) const { return std::is_eq(*this <=> other); }
};

// `cells` are those that the expression's indices stand for.
Outline outline_of(const model::Expression& truth, const model::Cells& cells);

// The coefficients times the cells, plus the constant.
struct LinearSum {
  std::vector<Rational> coefficients;
  Rational constant;
};

// A comparison's left side less its right, if that is linear in its cells.
std::optional<LinearSum> linear_difference(const model::Expression& comparison, std::size_t cells);

}  // namespace luoshu::analysis
