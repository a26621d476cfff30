// Latin rectangles by inclusion and exclusion (Doyle, "The number of Latin rectangles", 1980).
//
// Fix the first row, and allow each other row only some of the symbols. The columns are then independent: each has as
// many fillings as the permanent of what is allowed, less its own first symbol. Summing that product over all choices,
// with the sign of the symbols barred, leaves the fillings in which each row has every symbol.
#pragma once

#include "analysis/latin_form.hpp"
#include "engines/plan.hpp"

namespace luoshu::engines::latin {

// For 3 to 7 rows, and givens that only relabel. The variant orders the rows the other way, and takes other primes.
Method doyle_method(std::string name, Role role);

}  // namespace luoshu::engines::latin
