// Counting with a tree: its units are the nodes of one level.
#pragma once

#include "engines/plan.hpp"
#include "engines/tree.hpp"

namespace luoshu::engines {

// Nodes that hold every solution once, as many as suit a count of so many seconds that is one of so many terms.
std::vector<Path> cut_into_units(const Tree& tree, double seconds, std::size_t terms = 1);

// Sets `units` to a trie of the nodes, and `scale`. Commas part the nodes. Each is the number of placements that it
// shares with the one before, and then its own as cell=value: "0 5=1 6=2,1 6=3,0 5=2 6=1".
void set_units(Plan& plan, const CellTree& tree, const std::vector<Path>& units, const Rational& scale);

// A unit is the number of solutions that have its placements, so any tree that can make them will do.
std::unique_ptr<Counter> open_units(const Plan& plan, const Problem& problem, std::shared_ptr<const CellTree> tree);

// For where no Plan is needed.
std::unique_ptr<Selector> tree_selector(std::shared_ptr<const Tree> tree, double seconds, Rational scale);

}  // namespace luoshu::engines
