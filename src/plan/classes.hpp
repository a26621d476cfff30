// Classes that are found one by one: by isotopy, main class or equivalence. Under the first two, solutions are one when
// they are equivalent as Latin squares; givens and further rules only decide which classes occur.
#pragma once

#include "plan/catalogue.hpp"

namespace luoshu::plan {

inline bool is_latin_class(UpTo up_to) { return up_to == UpTo::isotopy || up_to == UpTo::main_class; }
inline bool is_found_by_class(UpTo up_to) { return is_latin_class(up_to) || up_to == UpTo::equivalence; }

// Throws unless the puzzle has such classes, and the engine can look for them.
void require_classes(const analysis::Problem& problem, UpTo up_to, Engine engine);

// The first that takes the puzzle, so that the members do not depend on a forecast.
std::unique_ptr<engines::ClassFinder> class_finder(const analysis::SharedProblem& problem, UpTo up_to, Engine engine);

// The engine's methods of counting up to this equivalence.
std::vector<engines::Method> methods_for(const Descriptor& engine, UpTo up_to);

}  // namespace luoshu::plan
