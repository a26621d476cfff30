// Arithmetic on cells that must come out true, such as "A + B/C = 10".
#pragma once

#include "model/conditions/expression.hpp"
#include "model/rules/relation.hpp"

namespace luoshu::model {

class Condition final : public Predicate {
 public:
  // The parts that "and" joins become relations of their own, so that each can be tested as soon as its own cells are
  // filled. Those that differ only in their cells, as after "for", are the groups of one relation.
  static std::vector<Relation> parse(std::string_view text, const Shape& shape, std::string_view values);

  Condition(Expression its_truth, std::shared_ptr<const Diagnostic> wording)
      : truth(std::move(its_truth)), wording_(std::move(wording)) {}

  [[nodiscard]] bool holds(std::span<const Value> values, Value denominator) const override;
  [[nodiscard]] bool is_arithmetic() const override;
  [[nodiscard]] std::string digest_text() const override { return truth.text(); }
  // It words all that was typed, whichever part of that it is.
  [[nodiscard]] Diagnostic demand(const Subject& /*subject*/) const override { return *wording_; }

  const Expression truth;  // a cell's index is its place in a group

 private:
  std::shared_ptr<const Diagnostic> wording_;
};

// Null for a relation of another kind.
inline const Condition* condition_of(const Relation& rule) {
  return dynamic_cast<const Condition*>(rule.predicate.get());
}

}  // namespace luoshu::model
