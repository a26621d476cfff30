// Frozen: the first release's choices for the engines `search` and `plain`.
#pragma once

#include "upgrade/trees.hpp"

namespace luoshu::upgrade {

// Null for any other method.
std::unique_ptr<Counter> open_search(const model::Puzzle& puzzle, std::string_view method);

}  // namespace luoshu::upgrade
