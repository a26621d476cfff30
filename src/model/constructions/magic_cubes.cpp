// After Trenkler, "An algorithm for making magic cubes" (2005).
#include <algorithm>
#include <array>

#include "model/constructions/constructions.hpp"

namespace luoshu::model {
namespace {

// Each digit in base n is a Latin cube. Coordinates count from 0.
Value odd_cube_at(int n, int i, int j, int k) {
  const auto digit = [=](int sum) { return Value{(sum + (3 * n)) % n}; };
  return (((digit(i - j + k) * n) + digit(i - j - k - 1)) * n) + digit(i + j + k + 1);
}

// Counts up, and complements every other cell, in a pattern that changes at each half.
Value doubly_even_cube_at(int n, int i, int j, int k) {
  const Value plain = (((Value{i} * n) + j) * n) + k;
  return (i + j + k + (2 * i / n) + (2 * j / n) + (2 * k / n)) % 2 == 0 ? plain : (Value{n} * n * n) - 1 - plain;
}

// Eight mirrored cubes of half the order. Each of their cells shares out the eight leading digits.
Value singly_even_cube_at(int n, int i, int j, int k) {
  constexpr std::array<std::array<int, 8>, 5> kDigits{{{7, 3, 6, 2, 5, 1, 4, 0},
                                                       {3, 7, 2, 6, 1, 5, 0, 4},
                                                       {0, 1, 3, 2, 5, 4, 6, 7},
                                                       {0, 1, 2, 3, 4, 5, 6, 7},
                                                       {7, 6, 5, 4, 3, 2, 1, 0}}};
  const int half = n / 2;
  const int octant = (4 * (i / half)) + (2 * (j / half)) + (k / half);
  for (int* coordinate : {&i, &j, &k}) *coordinate = std::min(*coordinate, n - 1 - *coordinate);
  const int kind = (i - j + k + 1 + half) % half;
  return (Value{kDigits[kind < 3 ? kind : 4 - (kind % 2)][octant]} * half * half * half) + odd_cube_at(half, i, j, k);
}

}  // namespace

Square magic_cube(int n) {
  const auto at = n % 2 == 1 ? odd_cube_at : n % 4 == 0 ? doubly_even_cube_at : singly_even_cube_at;
  return tabulate(n * n, n, [=](int line, int k) { return at(n, line / n, line % n, k); });
}

}  // namespace luoshu::model
