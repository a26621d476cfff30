#pragma once

#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// The values rise along each group.
struct Increasing {
  Groups groups;

  static Increasing parse(const TypedRule& typed);
  void check(Inspection& grid) const;
  void define(Definition& definition) const;
  [[nodiscard]] std::string digest_text() const;
  [[nodiscard]] Diagnostic demand(const Subject& subject) const;
};

}  // namespace luoshu::model
