// A condition in MiniZinc, which has only whole numbers. Each part of it becomes a numerator and a positive
// denominator.
#pragma once

#include <functional>

#include "model/conditions/expression.hpp"
#include "model/domain.hpp"
#include "model/shape.hpp"

namespace luoshu::writing {

// What a condition needs of the model that it goes into.
struct MiniZincHooks {
  std::function<void(std::string_view)> constrain;
  // Declares a variable that equals the expression, and returns its name.
  std::function<std::string(const std::string&)> define;
  // Takes a bound on the size of a number that the model may reach.
  std::function<void(const Integer&)> may_reach;
};

// False if it has a power whose exponent is not a plain number.
bool has_minizinc_form(const model::Expression& truth);

// The values are finitely many.
void add_to_minizinc(const model::Expression& truth, const model::Cells& cells, const model::Domain& domain,
                     const MiniZincHooks& model);

}  // namespace luoshu::writing
