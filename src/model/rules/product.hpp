#pragma once

#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// The values of each group multiply to one total, or to the totals that are stated.
struct Product {
  Groups groups;
  std::vector<Rational> totals;  // none, one for all groups, or one for each

  static Product parse(const TypedRule& typed);
  void check(Inspection& grid) const;
  void define(Definition& definition) const;
  [[nodiscard]] std::string digest_text() const;
  [[nodiscard]] Diagnostic demand(const Subject& subject) const;
};

}  // namespace luoshu::model
