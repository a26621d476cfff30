// Youden designs, from difference sets.
//
// In a difference set of k elements of a group of n, every element but 0 is equally often the difference of two
// members. Let each row be the group, shifted by one member. Then each column is a shifted copy of the set, and every
// two values share a column equally often. The elements that a difference set leaves out are one too.
#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <luoshu/error.hpp>

#include "model/constructions/constructions.hpp"
#include "model/constructions/finite_field.hpp"

namespace luoshu::model {
namespace {

// A set that may be a difference set. The group's elements are numbered from 0.
struct Candidate {
  std::function<int(int, int)> add;
  std::function<bool(int)> has;
};

Candidate in_cycle(int n, std::function<bool(int)> has) {
  return {[n](int a, int b) { return (a + b) % n; }, std::move(has)};
}

// The squares, fourth powers or eighth powers of a field, with or without 0 (Paley; Chowla; Lehmer).
void add_powers(int n, std::vector<Candidate>& all) {
  if (prime_powers(n).size() != 1) return;
  const FiniteField field(prime_powers(n)[0]);
  for (const int exponent : {2, 4, 8}) {
    for (const bool with_zero : {false, true}) {
      all.push_back({[field](int a, int b) { return field.add(a, b); },
                     [=](int a) { return a == 0 ? with_zero : field.logarithm(a) % exponent == 0; }});
    }
  }
}

// A hyperplane of a projective space, whose n = 1 + q + q² + ... points are powers of one element (Singer, 1938).
void add_hyperplanes(int n, std::vector<Candidate>& all) {
  for (int q = 2; q * q < n; ++q) {
    int dimension = 0;
    int points = 0;
    for (; points < n; ++dimension) points = (points * q) + 1;
    if (points != n || prime_powers(q).size() != 1) continue;
    const FiniteField field({prime_powers(q)[0].prime, prime_powers(q)[0].exponent * dimension});
    all.push_back(in_cycle(n, [=](long long exponent) {
      int trace = 0;
      for (int i = 0; i < dimension; ++i, exponent *= q) trace = field.add(trace, field.power(exponent));
      return trace == 0;
    }));
  }
}

// For n = q(q + 2), where both are prime powers (Stanton and Sprott, 1958).
void add_twins(int n, std::vector<Candidate>& all) {
  const int q = static_cast<int>(std::lround(std::sqrt(n + 1))) - 1;
  if (q * (q + 2) != n || prime_powers(q).size() != 1 || prime_powers(q + 2).size() != 1) return;
  const FiniteField small(prime_powers(q)[0]);
  const FiniteField large(prime_powers(q + 2)[0]);
  all.push_back(
      {[=](int a, int b) { return small.add(a % q, b % q) + (q * large.add(a / q, b / q)); },
       [=](int a) { return a < q || (a % q != 0 && (small.logarithm(a % q) + large.logarithm(a / q)) % 2 == 0); }});
}

// Menon's (1962): for a power of 4, from the product of two halves of the bits; for 36, three lines through 0.
void add_menons(int n, std::vector<Candidate>& all) {
  if (std::has_single_bit(static_cast<unsigned>(n)))
    all.push_back({std::bit_xor<int>(), [](unsigned a) { return std::popcount(a & (a >> 1) & 0x55555555U) % 2 == 1; }});
  if (n == 36)
    all.push_back({[](int a, int b) { return ((a + b) % 6) + (6 * (((a / 6) + (b / 6)) % 6)); },
                   [](int a) { return a != 0 && (a < 6 || a % 6 == 0 || a % 6 == a / 6); }});
}

bool is_difference_set(const std::vector<int>& members, const Candidate& group, int n) {
  std::vector<bool> is_member(n);
  for (const int member : members) is_member[member] = true;
  for (int shift = 1; shift < n; ++shift) {
    const auto shared =
        std::ranges::count_if(members, [&](int member) -> bool { return is_member[group.add(member, shift)]; });
    if (shared * (n - 1) != std::ssize(members) * (std::ssize(members) - 1)) return false;
  }
  return true;
}

bool is_square(std::int64_t number) {
  const auto root = std::llround(std::sqrt(static_cast<double>(std::max<std::int64_t>(number, 0))));
  return root * root == number;
}

// The theorem of Bruck, Ryser and Chowla (1950). If its equation has a solution, Holzer's bound says that it has a
// small one.
bool passes_bruck_ryser_chowla(int n, int k, std::int64_t together) {
  const std::int64_t apart = k - together;
  if (n % 2 == 0) return is_square(apart);
  for (std::int64_t y = 0; y * y <= std::max<std::int64_t>(together, 1); ++y) {
    for (std::int64_t z = y == 0 ? 1 : 0; z * z <= apart; ++z) {
      if (is_square((apart * y * y) + ((n % 4 == 1 ? together : -together) * z * z))) return true;
    }
  }
  return false;
}

void require_youden_possible(int k, int n) {
  if (k == n) return;
  if (k * (k - 1) % (n - 1) != 0)
    throw NoSolution(tell("youden-not-whole",
                          "there is no such Youden design: two values would share {pairs}/{others} short lines",
                          k * (k - 1), n - 1));
  if (!passes_bruck_ryser_chowla(n, k, k * (k - 1) / (n - 1)))
    throw NoSolution(tell("youden-ruled-out", "there is no such Youden design (Bruck, Ryser and Chowla, 1950)"));
  if (n == 111 && std::min(k, n - k) == 11)
    throw NoSolution(tell("youden-no-plane", "there is no such Youden design (Lam, Thiel and Swiercz, 1989)"));
}

}  // namespace

Square youden(int rows, int columns) {
  const int k = std::min(rows, columns);
  const int n = std::max(rows, columns);
  require_youden_possible(k, n);
  if (k == 1 || k >= n - 1) return cyclic(rows, columns);
  std::vector<Candidate> candidates;
  for (const auto add : {add_powers, add_hyperplanes, add_twins, add_menons}) add(n, candidates);
  for (const Candidate& candidate : candidates) {
    for (const bool inside : {true, false}) {
      std::vector<int> members;
      for (int element = 0; element < n; ++element) {
        if (candidate.has(element) == inside) members.push_back(element);
      }
      if (std::ssize(members) != k || !is_difference_set(members, candidate, n)) continue;
      return tabulate(rows, columns, [&](int r, int c) {
        return rows == k ? candidate.add(members[r], c) : candidate.add(members[c], r);
      });
    }
  }
  throw OutOfReach(tell("youden-out-of-reach",
                        "no construction here makes a Youden design of {rows}x{columns}, though one may exist", rows,
                        columns));
}

}  // namespace luoshu::model
