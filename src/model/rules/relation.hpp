// Any other kind of rule. It only has to say which values it allows in a group, and no engine needs to know of it:
// `analysis` lowers it to a table of the allowed tuples where that is small, and to a test where it is not.
#pragma once

#include <memory>
#include <span>

#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

// What a new kind of rule implements. It may be asked from several threads at once.
class Predicate {
 public:
  virtual ~Predicate() = default;

  // Whether one group's values, in the order of its cells and each over that denominator, are allowed.
  [[nodiscard]] virtual bool holds(std::span<const Value> values, Value denominator) const = 0;
  // False if it only tells values apart or puts them in order, and so takes names as well as numbers.
  [[nodiscard]] virtual bool is_arithmetic() const { return true; }
  // The same text must always mean the same predicate.
  [[nodiscard]] virtual std::string digest_text() const = 0;
  [[nodiscard]] virtual Diagnostic demand(const Subject& subject) const = 0;
};

// Each group's values satisfy the predicate.
struct Relation {
  Groups groups;
  std::shared_ptr<const Predicate> predicate;

  void check(Inspection& grid) const;
  void define(Definition& definition) const;
  [[nodiscard]] std::string digest_text() const { return "relation " + predicate->digest_text(); }
  [[nodiscard]] Diagnostic demand(const Subject& subject) const { return predicate->demand(subject); }
};

}  // namespace luoshu::model
