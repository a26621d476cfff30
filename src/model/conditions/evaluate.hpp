// What an expression comes to, exactly.
#pragma once

#include "model/conditions/expression.hpp"

namespace luoshu::model {

// `values` are those of its cells, each over that denominator. It is false if any part is undefined, even one that the
// answer would not depend on. Both throw OutOfReach for a number too large to work with.
bool is_true(const Expression& truth, std::span<const Value> values, Value denominator);

// Of an expression without cells; nothing if it is undefined.
std::optional<Rational> value_of_constant(const Expression& expression);

}  // namespace luoshu::model
