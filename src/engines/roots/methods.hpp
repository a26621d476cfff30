// The engine's methods of counting.
#pragma once

#include "engines/plan.hpp"

namespace luoshu::engines::roots {

// Any table. The variant takes roots of a higher order, and other primes.
Method table_method(std::string name, Role role);
// Semi-magic squares, by the repeated roots of a point.
Method core_method(std::string name);
// Semi-magic squares with a large sum, from those with small ones. The variant takes other primes, and so other roots.
Method polynomial_method(std::string name, Role role);
// Different values. The variants are as for tables.
Method rectangle_method(std::string name, Role role);
Method associative_method(std::string name, Role role);
Method concentric_method(std::string name);
Method most_perfect_method(std::string name);

}  // namespace luoshu::engines::roots
