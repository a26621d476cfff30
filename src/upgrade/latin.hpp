// Frozen: a version 1 journal names its method but does not hold its split, so this repeats release 1's choices for
// Latin squares. Never tune it.
#pragma once

#include "engines/latin/census/class_table.hpp"
#include "engines/latin/placements/placements.hpp"

namespace luoshu::engines::latin::v1 {

PlacementSettings placement_settings(const LatinForm& form, bool mirrored);

std::deque<GraphClass> classes_in_order(int order, int degree, const Invariant& invariant, Stages& stages);

// Sets `members` to each unit's classes.
Split runs_of_classes(const std::deque<GraphClass>& classes, std::vector<std::vector<std::uint32_t>>& members);

}  // namespace luoshu::engines::latin::v1
