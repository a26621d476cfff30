#pragma once

#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// Each group holds one value throughout. Only families and symmetries make this rule.
struct Equal {
  Groups groups;

  void check(Inspection& grid) const;
  void define(Definition& definition) const;
  [[nodiscard]] std::string digest_text() const;
  [[nodiscard]] Diagnostic demand(const Subject& subject) const;
};

}  // namespace luoshu::model
