// Frozen: a version 1 journal names its method but does not hold its split, so this repeats how release 1 measured and
// cut a tree. Never tune it.
#pragma once

#include "engines/tree_units.hpp"

namespace luoshu::engines::v1 {

double surveyed_nodes(const Tree& tree, std::size_t width);

// Sets the units, the scale, and the digest that the journal must have.
void cut(Plan& plan, const CellTree& tree, double seconds, const Rational& scale);

}  // namespace luoshu::engines::v1
