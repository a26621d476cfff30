#pragma once

#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// A sum where the cells of a group have coefficients, or the totals need only agree modulo a number.
struct WeightedSum {
  Groups groups;
  int power = 1;
  std::vector<Rational> totals;
  std::vector<Rational> coefficients;  // none if all are 1
  Integer modulus;                     // 0 if there is none

  [[nodiscard]] Rational reduced(const Rational& sum) const;
  [[nodiscard]] Rational coefficient(std::size_t place) const { return coefficients.empty() ? 1 : coefficients[place]; }
  // The least number that makes every coefficient whole.
  [[nodiscard]] Integer denominator() const;

  static WeightedSum parse(const TypedRule& typed);
  void check(Inspection& grid) const;
  void define(Definition& definition) const;
  [[nodiscard]] std::string digest_text() const;
  [[nodiscard]] Diagnostic demand(const Subject& subject) const;
};

}  // namespace luoshu::model
