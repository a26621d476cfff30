#include "engines/lines/transversals.hpp"

#include <cassert>

namespace luoshu::engines::lines {
namespace {

// Puts `main` on the main diagonal and `other` on the other.
Sources order_for(const Transversal& main, const Transversal& other, int middle_row) {
  std::array<int, kOrder> rows{-1, -1, middle_row, -1, -1};
  for (int row = 0, placed = 0; row < kOrder; ++row) {
    if (std::ranges::count(rows, row) > 0) continue;
    rows[kOrder - 1 - placed] = static_cast<int>(std::ranges::find(main, other[row]) - main.begin());
    rows[placed++] = row;
  }
  Sources sources{};
  for (int cell = 0; cell < kValues; ++cell)
    sources[cell] = static_cast<std::uint8_t>((rows[cell / kOrder] * kOrder) + main[rows[cell % kOrder]]);
  return sources;
}

// Numbering the other four rows from 0 to 3, the three double swaps are XOR with 1, 2 and 3.
Transversal swapped(const Transversal& transversal, int middle_row, int swap) {
  const auto row = [&](int other) { return other < middle_row ? other : other + 1; };
  Transversal image = transversal;
  for (int other = 0; other < 4; ++other) image[row(other)] = transversal[row(other ^ swap)];
  return image;
}

Quartet quartet_of(const std::array<Transversal, 4>& members, int middle_row) {
  Quartet quartet{};
  for (int i = 0; i < 4; ++i) {
    quartet.members[i] =
        static_cast<std::uint8_t>(std::ranges::lower_bound(kTransversals, members[i]) - kTransversals.begin());
    for (int j = i + 1; j < 4; ++j) quartet.orders[(4 * i) + j] = order_for(members[i], members[j], middle_row);
  }
  return quartet;
}

}  // namespace

const std::array<Quartet, kQuartets>& quartets() {
  static const auto all = [] {
    std::array<Quartet, kQuartets> made{};
    int size = 0;
    for (int middle_row = 0; middle_row < kOrder; ++middle_row) {
      for (const Transversal& first : kTransversals) {
        const std::array members{first, swapped(first, middle_row, 1), swapped(first, middle_row, 2),
                                 swapped(first, middle_row, 3)};
        if (first == std::ranges::min(members)) made.at(size++) = quartet_of(members, middle_row);
      }
    }
    assert(size == kQuartets);
    return made;
  }();
  return all;
}

}  // namespace luoshu::engines::lines
