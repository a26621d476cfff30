#pragma once

#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// Each group is two cells, and no two groups hold the same values in the same order.
struct DistinctPairs {
  Groups groups;

  static DistinctPairs parse(const TypedRule& typed);
  void check(Inspection& grid) const;
  void define(Definition& definition) const;
  [[nodiscard]] std::string digest_text() const;
  [[nodiscard]] Diagnostic demand(const Subject& subject) const;
};

}  // namespace luoshu::model
