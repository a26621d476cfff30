// Counts the Latin squares that one rearrangement of the cells keeps, up to renaming the values. Those are the terms of
// Burnside's lemma for `UpTo::equivalence`.
#pragma once

#include "engines/descriptor.hpp"

namespace luoshu::engines::orbits {

Descriptor descriptor();

}  // namespace luoshu::engines::orbits
