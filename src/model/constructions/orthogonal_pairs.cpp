// Euler thought that no orthogonal pair has an order of 2 modulo 4. Bose, Shrikhande and Parker (1960) showed that all
// but 2 and 6 have one.
#include <array>
#include <numeric>

#include "model/constructions/constructions.hpp"

namespace luoshu::model {
namespace {

// Times t, in the polynomials modulo 2 and t^k + t + 1, where `size` is 2^k. Both this and this plus
// the identity are one-to-one.
int times_t(int x, int size) { return size == 1 ? 0 : (2 * x) ^ (2 * x >= size ? size | 3 : 0); }

// MacNeish's product: x + y and f(x) + y, where f doubles the odd part and multiplies the rest by t.
std::vector<Square> product_pair(int n) {
  const int twos = n & -n;
  const int odd = n / twos;
  const auto plus = [=](int x, int y) { return ((x / twos + y / twos) % odd * twos) + ((x ^ y) & (twos - 1)); };
  return {tabulate(n, n, plus), tabulate(n, n, [=](int r, int c) {
            return plus((2 * (r / twos) % odd * twos) + times_t(r % twos, twos), c);
          })};
}

// A row, a column and the two symbols there. In an orthogonal pair, any two of the four decide the others.
using Entry = std::array<int, 4>;

class PairBuilder {
 public:
  explicit PairBuilder(int n) : squares(2, Square(static_cast<std::size_t>(n) * n)), n_(n) {}

  void add(const Entry& entry) {
    for (int i = 0; i < 2; ++i) squares[i][(static_cast<std::size_t>(entry[0]) * n_) + entry[1]] = entry[2 + i];
  }

  // Adds a smaller pair, with `rename(which of the four, number)` applied.
  void add_all(const std::vector<Square>& pair, int order, const auto& rename, int first = 0) {
    for (int cell = first; cell < order * order; ++cell) {
      Entry entry{cell / order, cell % order, static_cast<int>(pair[0][cell]), static_cast<int>(pair[1][cell])};
      for (int i = 0; i < 4; ++i) entry[i] = rename(i, entry[i]);
      add(entry);
    }
  }

  std::vector<Square> squares;

 private:
  int n_;
};

// Orders 10 and 14, from entries that are turned, and shifted modulo n - 3. The last three numbers stay as they are.
std::vector<Square> by_differences(int n) {
  const int m = n - 3;
  // Those for 14 are Menon's (1961).
  const std::vector<Entry> starters =
      n == 10 ? std::vector<Entry>{{7, 0, 2, 1}, {8, 0, 4, 2}, {9, 0, 1, 4}}
              : std::vector<Entry>{{0, 1, 4, 6}, {11, 0, 4, 1}, {12, 0, 6, 2}, {13, 0, 9, 8}};
  PairBuilder pair(n);
  for (int shift = 0; shift < m; ++shift) {
    pair.add({shift, shift, shift, shift});
    for (const Entry& starter : starters) {
      for (int turn = 0; turn < 4; ++turn) {
        Entry entry{};
        for (int i = 0; i < 4; ++i) entry[(i + turn) % 4] = starter[i] < m ? (starter[i] + shift) % m : starter[i];
        pair.add(entry);
      }
    }
  }
  pair.add_all(product_pair(3), 3, [=](int, int number) { return m + number; });
  return std::move(pair.squares);
}

std::vector<Square> tripled(const std::vector<Square>& small, int order) {
  const std::vector<Square> three = product_pair(3);
  std::vector<Square> squares;
  squares.reserve(2);
  for (int i = 0; i < 2; ++i) {
    squares.push_back(tabulate(3 * order, 3 * order, [&](int r, int c) {
      return (3 * small[i][(r / 3 * order) + (c / 3)]) + three[i][(r % 3 * 3) + (c % 3)];
    }));
  }
  return squares;
}

// Wilson (1974): order 3t + u, where t is prime to 6 and u is odd and at most t. Each entry of a pair of order t
// becomes a pair of order 3, or of 4 where a third orthogonal square holds one of u symbols.
std::vector<Square> by_wilson(int t, int u) {
  const std::vector<Square> three = product_pair(3);
  const std::vector<Square> four = product_pair(4);  // its first entry is all 0
  PairBuilder pair((3 * t) + u);
  for (int a = 0; a < t; ++a) {
    for (int b = 0; b < t; ++b) {
      const Entry base{a, b, (a + b) % t, (a + (2 * b)) % t};
      const int extra = (a + (3 * b)) % t;
      if (extra >= u) pair.add_all(three, 3, [&](int i, int number) { return (3 * base[i]) + number; });
      if (extra < u)
        pair.add_all(
            four, 4, [&](int i, int number) { return number == 0 ? (3 * t) + extra : (3 * base[i]) + number - 1; }, 1);
    }
  }
  pair.add_all(product_pair(u), u, [=](int, int number) { return (3 * t) + number; });
  return std::move(pair.squares);
}

}  // namespace

std::vector<Square> orthogonal_pair(int n) {
  if (n % 4 != 2) return product_pair(n);
  if (n <= 14) return by_differences(n);
  int t = n / 3;
  while (std::gcd(t, 6) != 1) --t;
  // Only at 30 is that too far below.
  return n - (3 * t) <= t ? by_wilson(t, n - (3 * t)) : tripled(by_differences(10), 10);
}

}  // namespace luoshu::model
