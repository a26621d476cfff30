// A 9×9 Sudoku as the search holds it.
#pragma once

#include <array>
#include <cstdint>

namespace luoshu::engines::lanes {

inline constexpr int kDigits = 9;
inline constexpr int kCells = kDigits * kDigits;

// Row by row: a digit from 0 to 8, or kOpen.
using Digits = std::array<std::uint8_t, kCells>;
inline constexpr std::uint8_t kOpen = kDigits;

}  // namespace luoshu::engines::lanes
