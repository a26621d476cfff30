#include <algorithm>
#include <array>

#include "model/constructions/constructions.hpp"

namespace luoshu::model {
Square cyclic(int rows, int columns) {
  const int n = std::max(rows, columns);
  return tabulate(rows, columns, [=](int r, int c) { return r + c < n ? r + c : r + c - n; });
}

Square pandiagonal_latin(int n) {
  return tabulate(n, n, [=](int r, int c) { return ((2 * r) + c) % n; });
}

// Doubles a square of half the order that has two disjoint transversals: each cell becomes a 2x2 Latin
// square, flipped along the second transversal, and the copies of the lines are laid out so that both
// diagonals run through those cells. An odd order then gets a middle row and column, by moving a third
// transversal into them.
Square diagonal_latin(int n) {
  if (n == 1 || n == 5) return pandiagonal_latin(n);
  if (n == 4) return tabulate(4, 4, [](int r, int c) { return std::array{0, 2, 3, 1}[r] ^ c; });
  const int k = n / 2;
  const Square half = k % 2 == 1 ? cyclic(k, k) : diagonal_latin(k);
  // The first transversal is the main diagonal. This is the second one's column in a row.
  const auto second = [=](int x) { return k % 2 == 1 ? (x + 1) % k : k - 1 - x; };
  Square square(static_cast<std::size_t>(n) * n, n - 1);
  const auto at = [&](int r, int c) -> Value& { return square[(static_cast<std::size_t>(r) * n) + c]; };
  for (int r = 0; r < n; ++r) {
    for (int c = 0; c < n; ++c) {
      if (n % 2 == 1 && (r == k || c == k)) continue;
      const bool lower = r >= k;
      const bool right = c >= k;
      const int x = lower ? n - 1 - r : r;
      const int y = right ? second(n - 1 - c) : c;
      const Value symbol = half[(static_cast<std::size_t>(x) * k) + y] + ((lower != right) != (y == second(x)) ? k : 0);
      const bool moves = n % 2 == 1 && lower == right && y == (lower ? x : second(x));
      if (moves) at(r, k) = at(k, c) = symbol;
      if (!moves) at(r, c) = symbol;
    }
  }
  return square;
}

// Williams (1949): the first row is 0, 1, n - 1, 2, n - 2, ...
std::vector<Square> williams(int n) {
  const auto at = [=](int r, int c) { return (r + (c % 2 == 1 ? (c + 1) / 2 : n - (c / 2))) % n; };
  std::vector<Square> squares{tabulate(n, n, at)};
  if (n % 2 == 1) squares.push_back(tabulate(n, n, [=](int r, int c) { return at(r, n - 1 - c); }));
  return squares;
}

Square sudoku(int n, int height) {
  return tabulate(n, n, [=](int r, int c) { return ((r % height * (n / height)) + (r / height) + c) % n; });
}

}  // namespace luoshu::model
