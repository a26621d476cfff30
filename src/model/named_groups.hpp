// The groups that one word stands for, in a rule's `groups` and after a condition's "in".
#pragma once

#include <array>

#include "model/groups.hpp"

namespace luoshu::model {

inline constexpr std::array<std::string_view, 3> kLineWords{"rows", "columns", "diagonals"};
inline constexpr std::array<std::string_view, 3> kPairWords{"adjacent", "touching", "knight"};

// Nothing if the word is none of those. Throws BadInput if the shape has no such groups.
std::optional<Groups> named_groups(std::string_view word, const Shape& shape);

}  // namespace luoshu::model
