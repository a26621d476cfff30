#include <algorithm>
#include <array>
#include <numeric>

#include "model/constructions/constructions.hpp"

namespace luoshu::model {
namespace {

// For 0 <= x < 3n, without a division.
int wrap(int x, int n) { return x - (x >= n ? n : 0) - (x >= 2 * n ? n : 0); }

Value siamese_at(int n, int r, int c) { return (Value{n} * wrap(r + c + 1 + (n / 2), n)) + wrap(r + (2 * c) + 1, n); }

// Four numbers, evenly spaced from `first`, with signs that make them cancel.
void add_cancelling(std::vector<int>& numbers, int first, int step = 1) {
  numbers.insert(numbers.end(), {first, -(first + step), -(first + (2 * step)), first + (3 * step)});
}

// A border of order n holds the 2n - 2 least numbers, +k here, and their complements, -k. These are
// its bottom corners and the rest of its bottom and right sides; the complements stand opposite.
struct Border {
  int bottom_right, bottom_left;
  std::vector<int> bottom, right;
};

Border border_of(int n) {
  if (const int m = n / 2; n % 2 == 1) {
    Border border{m + 1, (3 * m) + 1, {-m}, {-((2 * m) + 1)}};
    for (int i = 1; i < m; ++i) {
      border.bottom.insert(border.bottom.end(), {-i, (2 * m) + 1 + i});
      border.right.insert(border.right.end(), {m + 1 + i, -((3 * m) + 1 + i)});
    }
    return border;
  }
  Border border = n % 4 == 2 ? Border{1, 6, {5, -2, -3, -7}, {8, 10, -4, -9}}
                             : Border{1, 2, {13, 14, -3, -4, -11, -12}, {5, 8, 10, -6, -7, -9}};
  for (int next = n % 4 == 2 ? 11 : 15; next < 2 * n - 2; next += 8) {
    add_cancelling(border.bottom, next);
    add_cancelling(border.right, next + 4);
  }
  return border;
}

// A permutation of 0..n-1 that commutes with reversal, for odd n. If 3 divides n, its entries in every
// third place have the same sum, which is what a diagonal that visits only those places needs.
std::vector<int> balanced_digits(int n) {
  std::vector<int> digits(n);
  std::iota(digits.begin(), digits.end(), 0);
  if (n % 3 != 0) return digits;
  const int half = n / 2;
  std::vector<int> zero_sum = n / 3 % 4 == 3 ? std::vector{1, 2, -3} : std::vector{1, 2, 6, -4, -5};
  for (int next = 7; std::ssize(zero_sum) < n / 3; next += 4) add_cancelling(zero_sum, next);
  std::vector<bool> used(half + 1);
  const auto put = [&](int place, int centred) {
    digits[place] = half + centred;
    digits[n - 1 - place] = half - centred;
    used[std::abs(centred)] = true;
  };
  for (int i = 0; i < n / 3; ++i) put(3 * i, zero_sum[i]);
  for (int place = 1, spare = 1; place < half; place += 3) {
    while (used[spare]) ++spare;
    put(place, spare);
  }
  return digits;
}

// Each value has two digits in base n. The high one is `digits[column]`, complemented in the rows that
// `flips` names, and the low one is the same with rows and columns exchanged.
Square from_flipped_digits(const std::vector<int>& digits, const auto& flips) {
  const auto n = static_cast<int>(digits.size());
  const auto digit = [&](int line, int place) { return flips(line) ? n - 1 - digits[place] : digits[place]; };
  return tabulate(n, n, [&](int r, int c) { return (Value{n} * digit(r, c)) + digit(c, r); });
}

}  // namespace

// De la Loubère's rule, start top-middle and move up and right, as a formula.
Square siamese(int n) {
  return tabulate(n, n, [=](int r, int c) { return siamese_at(n, r, c); });
}

// Counts up, then complements the diagonals of every 4x4 block.
Square doubly_even(int n) {
  return tabulate(n, n, [=](int r, int c) {
    const Value plain = (Value{r} * n) + c;
    return (((r + 1) ^ (c + 1)) & 2) == 0 ? (Value{n} * n) - 1 - plain : plain;
  });
}

// Conway: each cell of a Siamese square becomes a 2x2 block, filled in the shape of an L, a U or an X.
Square lux(int n) {
  constexpr std::array<std::array<int, 4>, 3> kLetters{{{3, 0, 1, 2}, {0, 3, 1, 2}, {0, 3, 2, 1}}};
  const int middle = n / 4;
  return tabulate(n, n, [=](int r, int c) {
    int letter = std::clamp((r / 2) - middle, 0, 2);
    if (c / 2 == middle && (r / 2 == middle || r / 2 == middle + 1)) letter = 1 - letter;
    return (4 * siamese_at(n / 2, r / 2, c / 2)) + kLetters[letter][(2 * (r % 2)) + (c % 2)];
  });
}

// Four Siamese squares as quarters, with some columns exchanged between the upper and lower ones.
Square strachey(int n) {
  constexpr std::array<std::array<int, 2>, 2> kQuarters{{{0, 2}, {3, 1}}};
  const int half = n / 2;
  const int k = n / 4;
  return tabulate(n, n, [=](int r, int c) {
    const int row = wrap(r, half);
    const bool exchanged = (row == k ? c >= 1 && c <= k : c < k) || c > n - k;
    return siamese_at(half, row, wrap(c, half)) +
           (Value{half} * half * kQuarters[(r >= half) != exchanged ? 1 : 0][c >= half ? 1 : 0]);
  });
}

Square bordered(int n) {
  const Value largest = (Value{n} * n) - 1;
  Square square(largest + 1, largest / 2);
  const auto at = [&](int r, int c) -> Value& { return square[(static_cast<std::size_t>(r) * n) + c]; };
  for (int order = n; order > 1; order -= 2) {
    const int first = (n - order) / 2;
    const int last = n - 1 - first;
    const Value below = (largest + 1 - (Value{order} * order)) / 2;  // the outer borders took these
    if (order == 4) {
      const Square core = doubly_even(4);
      for (int cell = 0; cell < 16; ++cell) at(first + (cell / 4), first + (cell % 4)) = below + core[cell];
      break;
    }
    const auto put = [&](int number, Value& here, Value& opposite) {
      (number > 0 ? here : opposite) = below + std::abs(number) - 1;
      (number > 0 ? opposite : here) = largest - (below + std::abs(number) - 1);
    };
    const Border border = border_of(order);
    put(border.bottom_right, at(last, last), at(first, first));
    put(border.bottom_left, at(last, first), at(first, last));
    for (int i = 1; i < order - 1; ++i) {
      put(border.bottom[i - 1], at(last, first + i), at(first, first + i));
      put(border.right[i - 1], at(first + i, last), at(first + i, first));
    }
  }
  return square;
}

Square most_perfect(int n) {
  std::vector<int> digits(n);
  std::iota(digits.begin(), digits.end(), 0);
  std::reverse(digits.begin() + (n / 2), digits.end());
  return from_flipped_digits(digits, [](int line) { return line % 2 == 1; });
}

Square ultramagic(int n) {
  if (n % 2 == 1) {
    const std::vector<int> digits = balanced_digits(n);
    // Both digits are in the middle at the middle cell.
    return tabulate(
        n, n, [&](int r, int c) { return (Value{n} * digits[((2 * r) + c + 1) % n]) + digits[((2 * r) + n - c) % n]; });
  }
  // Twice each digit's distance from the mean. Those in the places 0 and 1 modulo 4 must cancel.
  std::vector<int> zero_sum = n % 8 == 0 ? std::vector<int>{} : std::vector{1, 3, 5, 9, -7, -11};
  while (std::ssize(zero_sum) < n / 2) add_cancelling(zero_sum, (2 * static_cast<int>(zero_sum.size())) + 1, 2);
  std::vector<int> digits(n);
  for (int i = 0; i < n / 2; ++i) {
    const int place = (4 * (i / 2)) + (i % 2);
    digits[place] = (n - 1 + zero_sum[i]) / 2;
    digits[n - 1 - place] = n - 1 - digits[place];
  }
  return from_flipped_digits(digits, [](int line) { return ((line + 1) & 2) != 0; });
}

}  // namespace luoshu::model
