// Randomising a design: whatever keeps its property is permuted, and nothing else.
#pragma once

#include "base/random.hpp"
#include "model/constructions/constructions.hpp"

namespace luoshu::making {

using model::Square;

// The symbols, and each square's rows. The periods may only be reversed.
std::vector<Square> shuffled_williams(const std::vector<Square>& design, int n, Random& random);
// The rows, the columns, and each square's symbols.
std::vector<Square> shuffled_pair(const std::vector<Square>& design, int n, Random& random);

// Throws RunFailed unless every pair of their values occurs once.
void certify_orthogonal(const Grid& first, const Grid& second);

}  // namespace luoshu::making
