// Reads a condition. docs/conditions.md has the language.
#pragma once

#include "model/conditions/expression.hpp"
#include "model/groups.hpp"

namespace luoshu::model {

// A cell's index is its number in the shape, or one of these for the names after "for".
inline constexpr int kFirstOfPair = -1;
inline constexpr int kSecondOfPair = -2;
inline constexpr int kWholeGroup = -3;

struct ParsedCondition {
  Expression truth;
  std::optional<Groups> each;  // what "for" runs through
  std::string names, body;     // after "for" and after its colon, as they were typed
};

// `values` are the puzzle's as they were typed, since [ABC] needs them to be digits. Throws BadInput, which points at
// the mistake.
ParsedCondition parse_condition(std::string_view text, const Shape& shape, std::string_view values);

}  // namespace luoshu::model
