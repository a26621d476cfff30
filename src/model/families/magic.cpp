// Magic and semi-magic squares and rectangles.
#include <luoshu/error.hpp>

#include "model/families/rows.hpp"

namespace luoshu::model {
namespace {

Groups four_cells(Size size, int top, int left, Diagnostic label) {
  const auto at = [&](int r, int c) { return (r * size.columns) + c; };
  const int bottom = size.rows - 1 - top;
  const int right = size.columns - 1 - left;
  return listed_groups({{at(top, left), at(top, right), at(bottom, left), at(bottom, right)}}, {std::move(label)});
}

void require_magic_extra_suits(Size size, const std::string& extra) {
  const auto [rows, columns] = size;
  if (extra == "corners") {
    if (rows > 1 && columns > 1) return;
    throw BadInput(tell("extra-needs-corners", "'{extra}' needs four corners, and this grid is {rows}x{columns}", extra,
                        rows, columns)
                       .about("with"));
  }
  if (extra == "quadrants" || extra == "centre") {
    if (rows % 2 == 0 && columns % 2 == 0) return;
    throw BadInput(tell("extra-needs-even-order", "'{extra}' needs an even order, and this grid is {rows}x{columns}",
                        extra, rows, columns)
                       .about("with"));
  }
  if (extra != "associative") require_square(size, extra);
}

template <bool kWithDiagonals>
Puzzle magic_puzzle(Size size, const Extras& extras) {
  const int n = size.columns;
  Puzzle puzzle{.shape = Shape(size)};
  const auto add = [&](Groups groups) {
    puzzle.rules.emplace_back(Sum{.groups = std::move(groups), .magic = true, .per_cells = n});
  };
  std::vector lines{rows_of(size), columns_of(size)};
  if (size.square() && (kWithDiagonals || has(extras, "pandiagonal"))) lines.push_back(diagonals_of(n));
  for (const Groups& groups : lines) add(groups);

  for (const std::string& extra : extras) {
    require_magic_extra_suits(size, extra);
    if (extra == "associative") add(opposite_pairs_of(size));
    if (extra == "corners") add(four_cells(size, 0, 0, tell("four-corners", "the group of four corners")));
    if (extra == "quadrants") add(quadrants_of(size));
    if (extra == "centre") add(four_cells(size, (size.rows / 2) - 1, (n / 2) - 1, tell("the-centre", "the centre")));
    if (extra == "pandiagonal") add(broken_diagonals_of(n));
    if (extra == "bimagic") puzzle.rules.emplace_back(Sum{.groups = joined(lines), .power = 2});
    // At an odd order no cells lie half a diagonal apart, and the blocks alone make all cells equal.
    if (extra == "most-perfect" && n > 1) add(blocks_of(n));
    if (extra == "most-perfect" && n % 2 == 0) add(diagonal_pairs_of(n));
    // The inner square is magic exactly when each of its lines loses the same amount with the border.
    for (int depth = 0; extra == "concentric" && n - (2 * depth) > 4; ++depth)
      puzzle.rules.emplace_back(Sum{.groups = border_pairs_of(n, depth, kWithDiagonals)});
  }
  return puzzle;
}

Diagnostic magic_theorem(const Puzzle& puzzle) {
  const Domain& domain = puzzle.domain;
  const auto [rows, n] = puzzle.shape.size();
  const bool consecutive = domain.evenly_spaced() && domain.size() == puzzle.cells();
  if (!domain.all_different()) return {};
  if (rows == 2 && n == 2) return tell("no-order-2", "at order 2, the sums would make two cells equal");
  if ((rows + n) % 2 == 1 && consecutive)
    return tell("no-odd-by-even",
                "with one side odd and one even, the lines along the odd side could not have a whole sum");
  if (has(puzzle.extras, "most-perfect") && n % 2 == 1)
    return tell("no-odd-most-perfect", "at an odd order, 2x2 blocks with one sum would make all the cells equal");
  for (const std::string_view extra : {"pandiagonal", "most-perfect", "associative"}) {
    if (has(puzzle.extras, extra) && rows == n && n % 4 == 2 && consecutive) {
      return tell("no-singly-even",
                  "no square of order 2 modulo 4 is {extra}, by parity: a quarter of its cells would have to sum to a "
                  "quarter of an odd total",
                  extra);
    }
  }
  return {};
}

// The same squares as MATLAB's magic(n), from Moler's description in "Experiments with MATLAB".
Square classical(int n) {
  if (n % 2 == 1) return siamese(n);
  return n % 4 == 0 ? doubly_even(n) : strachey(n);
}

std::optional<Square> usual_magic(const Puzzle& puzzle) {
  const int n = puzzle.shape.size().rows;
  const Extras& extras = puzzle.extras;
  const bool pandiagonal = has(extras, "pandiagonal");
  if (n == 2 || !puzzle.shape.size().square()) return std::nullopt;
  if (has(extras, "bimagic") && n > 1) return bimagic(n);
  if (has(extras, "concentric") && n > 4) return bordered(n);
  if (n % 4 == 0 && (has(extras, "most-perfect") || (pandiagonal && !has(extras, "associative"))))
    return most_perfect(n);
  if (pandiagonal && n > 4 && n % 4 != 2) return ultramagic(n);
  return classical(n);
}

std::vector<Square> magic_by_method(std::string_view method, Size size, int /*squares*/) {
  const int n = size.columns;
  require_method_suits(size.square(), method, tell("squares", "squares"), size);
  require_method_suits(method != "siamese" || n % 2 == 1, method, tell("odd-orders", "odd orders"), size);
  require_method_suits((method != "lux" && method != "strachey") || (n % 4 == 2 && n > 2), method,
                       tell("singly-even-orders", "the orders 6, 10, 14 and so on"), size);
  require_method_suits(n != 2, method, tell("other-orders", "other orders"), size);
  std::vector<Square> one(1);  // a list in braces would copy the square
  one[0] = method == "bordered" ? bordered(n) : method == "lux" ? lux(n) : classical(n);
  return one;
}

}  // namespace

Family magic_family() {
  return {.name = "magic",
          .sizes = "N or RxC",
          .usual_size = "4",
          .noun = tell("name-magic", "magic"),
          .summary = tell("family-magic", "rows, columns and diagonals have one sum"),
          .heading = tell("heading-magic", "Magic squares"),
          .lines = Family::Lines::magic,
          .extras = {"pandiagonal", "associative", "most-perfect", "bimagic", "concentric", "corners", "quadrants",
                     "centre"},
          .build = magic_puzzle<true>,
          .theorem = magic_theorem,
          .construct = usual_magic,
          .methods = {"siamese", "lux", "strachey", "bordered", "matlab"},
          .by_method = magic_by_method};
}

Family semimagic_family() {
  Family family = magic_family();
  family.name = "semimagic";
  family.noun = tell("name-semimagic", "semimagic");
  family.summary = tell("family-semimagic", "as magic, without the diagonals");
  family.heading = tell("heading-semimagic", "Semi-magic squares");
  family.build = magic_puzzle<false>;
  return family;
}

}  // namespace luoshu::model
