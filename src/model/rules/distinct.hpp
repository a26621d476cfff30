#pragma once

#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// No value stands twice in a group.
struct Distinct {
  Groups groups;

  static Distinct parse(const TypedRule& typed);
  void check(Inspection& grid) const;
  void define(Definition& definition) const;
  [[nodiscard]] std::string digest_text() const;
  [[nodiscard]] Diagnostic demand(const Subject& subject) const;
};

}  // namespace luoshu::model
