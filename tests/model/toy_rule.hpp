// A kind of rule that no engine has heard of, in one file: the first cell of a group divides the sum of the others.
#pragma once

#include <numeric>

#include "model/rules/rule.hpp"

namespace luoshu::test {

class Divides : public model::Predicate {
 public:
  static model::Rule parse(const model::TypedRule& typed) {
    return model::Relation{typed.groups, std::make_shared<Divides>()};
  }

  [[nodiscard]] bool holds(std::span<const Value> values, Value /*denominator*/) const override {
    return std::reduce(values.begin() + 1, values.end()) % values[0] == 0;
  }

  [[nodiscard]] std::string digest_text() const override { return "divides"; }

  [[nodiscard]] Diagnostic demand(const model::Subject& subject) const override {
    return tell("divides", "in {groups}, the first number divides the sum of the others", subject.groups);
  }
};

// And its one row.
inline const bool kDividesIsListed = (model::rule_kinds().push_back({"divides", "", Divides::parse}), true);

}  // namespace luoshu::test
