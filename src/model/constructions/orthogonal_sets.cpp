// Mutually orthogonal Latin squares. Over a finite field, the squares a·row + column for the different a ≠ 0 are
// orthogonal (Bose, 1938). MacNeish's product (1922) does that in each prime power of the order at once.
#include <algorithm>
#include <luoshu/error.hpp>

#include "model/constructions/constructions.hpp"
#include "model/constructions/finite_field.hpp"

namespace luoshu::model {
namespace {

bool is_sum_of_two_squares(int n) {
  return std::ranges::none_of(prime_powers(n),
                              [](PrimePower part) { return part.prime % 4 == 3 && part.exponent % 2 == 1; });
}

void require_possible(int n, int squares) {
  if (n == 1 || squares == 1) return;
  if (n == 2) throw NoSolution(tell("no-pair-of-order-2", "no two Latin squares of order 2 are orthogonal"));
  if (n == 6)
    throw NoSolution(tell("no-pair-of-order-6", "no two Latin squares of order 6 are orthogonal (Tarry, 1900)"));
  if (squares >= n)
    throw NoSolution(
        tell("too-many-orthogonal", "at most {most} Latin squares of order {order} are mutually orthogonal", n - 1, n));
  // So many would extend to a complete set (Shrikhande, 1961), which is a projective plane.
  if (squares >= n - 3 && (n == 10 || ((n % 4 == 1 || n % 4 == 2) && !is_sum_of_two_squares(n))))
    throw NoSolution(
        tell("no-plane",
             "so many orthogonal squares would make a projective plane of order {order}, and there is none "
             "(Bruck and Ryser, 1949; Lam, Thiel and Swiercz, 1989)",
             n));
}

}  // namespace

std::vector<Square> orthogonal_set(int n, int squares) {
  constexpr std::int64_t kMostCells = 200'000'000;
  require_possible(n, squares);
  if (squares == 1) return {cyclic(n, n)};
  if (squares == 2) return orthogonal_pair(n);
  std::vector<FiniteField> fields;
  int most = n == 1 ? 1000 : n;
  for (const PrimePower part : prime_powers(n)) most = std::min(most, fields.emplace_back(part).size() - 1);
  if (squares > most)
    throw OutOfReach(tell("orthogonal-out-of-reach",
                          "the constructions here make {most} orthogonal squares of order {order}, not {squares}",
                          std::max(most, 2), n, squares));
  if (std::int64_t{n} * n * squares > kMostCells)
    throw OutOfReach(tell("design-too-large", "a design has at most {most} cells", kMostCells));
  std::vector<Square> all;
  all.reserve(squares);
  for (int square = 0; square < squares; ++square) {
    all.push_back(tabulate(n, n, [&](int r, int c) {
      int value = 0;
      int unit = 1;
      for (const FiniteField& field : fields) {
        value +=
            unit * field.add(field.multiply(field.power(square), r / unit % field.size()), c / unit % field.size());
        unit *= field.size();
      }
      return value;
    }));
  }
  return all;
}

}  // namespace luoshu::model
