#include "make/designs.hpp"

#include <algorithm>
#include <luoshu/error.hpp>
#include <numeric>

#include "model/domain.hpp"

namespace luoshu::making {
namespace {

using Order = std::vector<int>;

Order in_order(int n) {
  Order order(n);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Order at_random(int n, Random& random) {
  Order order = in_order(n);
  random.shuffle(order);
  return order;
}

Square permuted(const Square& square, const Order& rows, const Order& columns, const Order& symbols) {
  const auto n = static_cast<int>(rows.size());
  return model::tabulate(n, n, [&](int r, int c) { return symbols[square[(rows[r] * rows.size()) + columns[c]]]; });
}

}  // namespace

std::vector<Square> shuffled_williams(const std::vector<Square>& design, int n, Random& random) {
  const Order symbols = at_random(n, random);
  Order periods = in_order(n);
  if (random.below(2) == 0) std::ranges::reverse(periods);
  std::vector<Square> squares = design;
  for (Square& square : squares) square = permuted(square, at_random(n, random), periods, symbols);
  return squares;
}

std::vector<Square> shuffled_pair(const std::vector<Square>& design, int n, Random& random) {
  const Order rows = at_random(n, random);
  const Order columns = at_random(n, random);
  std::vector<Square> squares = design;
  for (Square& square : squares) square = permuted(square, rows, columns, at_random(n, random));
  return squares;
}

void certify_orthogonal(const Grid& first, const Grid& second) {
  const auto symbols = [](const Grid& grid) {
    return model::Domain::list({grid.cells.begin(), grid.cells.begin() + grid.columns});
  };
  const model::Domain firsts = symbols(first);
  const model::Domain seconds = symbols(second);
  std::vector<bool> seen(first.cells.size());
  for (std::size_t cell = 0; cell < seen.size(); ++cell)
    seen[(firsts.lower_bound(first.cells[cell]) * first.columns) + seconds.lower_bound(second.cells[cell])] = true;
  if (std::find(seen.begin(), seen.end(), false) != seen.end())
    throw RunFailed(tell("not-orthogonal", "the squares that were made are not orthogonal, which is a bug"));
}

}  // namespace luoshu::making
