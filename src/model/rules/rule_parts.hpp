// What the kinds of rule have in common.
//
// Each kind is a struct with its `groups`, in a file of its own, and with these members:
//
//   parse        from a [[rule]] of a puzzle file
//   check        its meaning for the checker, which says what is wrong with a grid
//   define       its meaning for `plain`, as tests on filled cells; written apart, so that the two check each other
//   digest_text  what tells it from other rules in a journal. For a rule that a release has had, it must never change.
//   demand       its wording, for sheets and `explain`
#pragma once

#include <luoshu/spec.hpp>

#include "base/number.hpp"
#include "model/groups.hpp"

namespace luoshu::model {

class Inspection;
class Definition;

// A value for every cell, in cell order.
using Solution = std::vector<Value>;

// A rule as it was typed, with its groups already found. Errors name the key at fault as their field.
struct TypedRule {
  const RuleSpec& spec;
  Groups groups;
  bool in_magic_family = false;

  // None, one for all groups, or one for each. A lone group needs one, unless it is to have the magic sum.
  [[nodiscard]] std::vector<Rational> totals(bool may_be_magic = false) const;
};

// What a rule's wording is about.
struct Subject {
  Diagnostic groups;  // "every row"
  int group = 0;      // one of them
  const Notation& notation;
  bool sum_is_shown = false;  // as it is beside each puzzle of a sheet

  [[nodiscard]] std::string number(const Rational& value) const;
};

// The total stated for one group, if any.
inline const Rational* stated_total(const std::vector<Rational>& totals, int group) {
  return totals.empty() ? nullptr : &totals[totals.size() == 1 ? 0 : group];
}

// For a digest: " =15 =20".
std::string digest_of(const std::vector<Rational>& numbers);

// Throws BadInput about that key unless the text is a number.
Rational number_in(std::string_view text, std::string_view key);

}  // namespace luoshu::model
