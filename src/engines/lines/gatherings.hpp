// For each set of eight lanes, the order that brings them to the front. Highway 1.0's own Compress copies such a table
// on every call.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace luoshu::engines::lines {

alignas(32) inline constexpr auto kGatherings = [] {
  std::array<std::array<std::int32_t, 8>, 256> orders{};
  for (unsigned lanes = 0; lanes < orders.size(); ++lanes) {
    for (unsigned rest = lanes, to = 0; rest != 0; rest &= rest - 1) orders[lanes][to++] = std::countr_zero(rest);
  }
  return orders;
}();

// The same for four lanes, as the order of their bytes.
alignas(16) inline constexpr auto kByteGatherings = [] {
  std::array<std::array<std::uint8_t, 16>, 16> orders{};
  for (unsigned lanes = 0; lanes < orders.size(); ++lanes) {
    for (unsigned byte = 0; byte < 16; ++byte) orders[lanes][byte] = (4 * kGatherings[lanes][byte / 4]) + (byte % 4);
  }
  return orders;
}();

}  // namespace luoshu::engines::lines
