// Frozen: how the first release measured a search tree, and cut it into units.
#pragma once

#include "engines/tree.hpp"

namespace luoshu::upgrade {

using namespace engines;

double surveyed_nodes(const Tree& tree, std::size_t width);

// The units suit a count of so many seconds.
std::unique_ptr<Counter> cut(std::shared_ptr<const Tree> tree, double seconds, const Rational& scale);

}  // namespace luoshu::upgrade
