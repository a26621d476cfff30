#pragma once

#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// The values of each group, or their powers, add up to one total, or to the totals that are stated.
struct Sum {
  Groups groups;
  int power = 1;
  std::vector<Rational> totals;  // none, one for all groups, or one for each
  bool magic = false;            // their total is the puzzle's magic sum...
  int per_cells = 0;             // ...or, if this is set, that much for every so many cells

  // In a magic family, a plain sum without a total is the magic sum.
  static Sum parse(const TypedRule& typed);
  void check(Inspection& grid) const;
  void define(Definition& definition) const;
  [[nodiscard]] std::string digest_text() const;
  [[nodiscard]] Diagnostic demand(const Subject& subject) const;
};

// The part of the shared total that a group of so many cells makes.
inline Rational share_of(const Sum& rule, std::size_t cells) {
  return rule.per_cells == 0 ? Rational(1) : ratio(cells, rule.per_cells);
}

}  // namespace luoshu::model
