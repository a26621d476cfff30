// Frozen: the first release's choices for Latin squares.
#pragma once

#include "engines/latin/census/class_table.hpp"
#include "upgrade/trees.hpp"

namespace luoshu::upgrade {

using namespace engines::latin;

// Null for any other method.
std::unique_ptr<Counter> open_latin(const model::Puzzle& puzzle, std::string_view method);

// The classes of graphs, in the order in which that release found them.
std::deque<GraphClass> classes_in_order(int order, int degree, const Invariant& invariant, Stages& stages);

}  // namespace luoshu::upgrade
