// Latin squares and rectangles, Sudoku, and the puzzles that are played on them.
#include <luoshu/error.hpp>
#include <numeric>

#include "model/families/rows.hpp"

namespace luoshu::model {
namespace {

Puzzle latin_puzzle(Size size, const Extras& extras) {
  for (const std::string& extra : extras) {
    if (extra != "first-row" && extra != "reduced" && extra != "row-complete") require_square(size, extra);
  }
  std::vector<Rule> rules{Distinct{rows_of(size)}, Distinct{columns_of(size)}};
  if (has(extras, "diagonal") || has(extras, "pandiagonal")) rules.emplace_back(Distinct{diagonals_of(size.rows)});
  if (has(extras, "pandiagonal")) rules.emplace_back(Distinct{broken_diagonals_of(size.rows)});
  if (has(extras, "symmetric")) rules.emplace_back(Equal{mirrored_pairs_of(size.rows)});
  if (has(extras, "row-complete")) rules.emplace_back(DistinctPairs{neighbours_in_rows_of(size)});
  if (has(extras, "self-orthogonal")) rules.emplace_back(DistinctPairs{cells_with_mirror_images_of(size.rows)});
  return {.shape = Shape(size), .rules = std::move(rules)};
}

std::map<Cell, int> latin_givens(Size size, const Extras& extras) {
  std::map<Cell, int> givens;
  for (int i = 0; i < size.longer(); ++i) {
    if ((has(extras, "first-row") || has(extras, "reduced")) && i < size.columns) givens[i] = i;
    if (has(extras, "reduced") && i < size.rows) givens[i * size.columns] = i;
    if (has(extras, "idempotent")) givens[(i * size.columns) + i] = i;
  }
  return givens;
}

Diagnostic latin_theorem(const Puzzle& puzzle) {
  const int n = puzzle.shape.size().columns;
  const Extras& extras = puzzle.extras;
  if (puzzle.domain.size() != n) return {};
  if (has(extras, "pandiagonal") && std::gcd(n, 6) != 1)
    return tell("no-pandiagonal-latin",
                "a pandiagonal Latin square needs an order that neither 2 nor 3 divides (Hedayat, 1977)");
  if (!has(extras, "symmetric")) return {};
  if ((has(extras, "idempotent") || has(extras, "diagonal")) && n % 2 == 0)
    return tell("no-even-symmetric",
                "in a symmetric square of even order, every symbol is on the diagonal an even number of times");
  if (has(extras, "self-orthogonal"))
    return tell("no-symmetric-self-orthogonal", "a symmetric square is its own transpose, and so not orthogonal to it");
  if (has(extras, "diagonal") || has(extras, "pandiagonal"))
    return tell("no-symmetric-diagonal", "symmetry makes the two ends of the other diagonal equal");
  return {};
}

// Renames the symbols so that those at every `stride`th cell come in order.
Square in_order_along(Square square, int n, std::size_t stride) {
  std::vector<Value> renamed(n);
  for (int i = 0; i < n; ++i) renamed[square[i * stride]] = i;
  for (Value& symbol : square) symbol = renamed[symbol];
  return square;
}

Square rows_in_order(const Square& square, int n) {
  Square sorted(square.size());
  for (auto row = square.begin(); row != square.end(); row += n) std::copy_n(row, n, sorted.begin() + (*row * n));
  return sorted;
}

std::optional<Square> usual_latin(const Puzzle& puzzle) {
  const auto [rows, n] = puzzle.shape.size();
  const Extras& extras = puzzle.extras;
  if (rows > n) return cyclic(rows, n);
  const bool idempotent = has(extras, "idempotent");
  Square square;
  if ((has(extras, "pandiagonal") || has(extras, "self-orthogonal")) && std::gcd(n, 6) == 1) {
    square = pandiagonal_latin(n);
  } else if (has(extras, "row-complete") && rows == n) {
    square = williams(n)[0];
    if (has(extras, "reduced")) return rows_in_order(in_order_along(std::move(square), n, 1), n);
  } else if (n > 3 && (has(extras, "diagonal") || (idempotent && n % 2 == 0))) {
    square = diagonal_latin(n);
  } else {
    square = cyclic(rows, n);
  }
  return in_order_along(std::move(square), n, idempotent ? n + 1 : 1);
}

std::vector<Square> latin_by_method(std::string_view method, Size size, int squares) {
  const int n = size.columns;
  if (method == "cyclic") return {cyclic(size.rows, n)};
  if (method == "youden") return {youden(size.rows, n)};
  require_method_suits(size.square(), method, tell("squares", "squares"), size);
  return method == "williams" ? williams(n) : orthogonal_set(n, squares);
}

Size sudoku_box(Size size) {
  for (const Size box :
       {Size{2, 2}, Size{2, 3}, Size{2, 4}, Size{3, 3}, Size{2, 5}, Size{3, 4}, Size{4, 4}, Size{5, 5}}) {
    if (size.square() && box.rows * box.columns == size.rows) return box;
  }
  throw BadInput(tell("no-such-sudoku", "sudoku has the sizes 4, 6, 8, 9, 10, 12, 16 and 25, not {size}", spell(size))
                     .about("size"));
}

Puzzle sudoku_puzzle(Size size, const Extras& extras) {
  const Groups boxes = boxes_of(size, sudoku_box(size));
  Puzzle puzzle = latin_puzzle(size, extras);
  puzzle.rules.emplace_back(Distinct{boxes});
  for (int box = 0; box < boxes.size; ++box) puzzle.outlines.push_back(boxes[box]);
  return puzzle;
}

Puzzle latin_square_puzzle(Size size, const Extras& extras) {
  if (!size.square())
    throw BadInput(tell("puzzle-is-square", "this family has only squares, so its size is one number").about("size"));
  return latin_puzzle(size, extras);
}

Family played_on(Puzzle (*build)(Size, const Extras&), ClueKind clues, std::string_view name, Diagnostic noun,
                 Diagnostic summary, Diagnostic heading, Diagnostic how_to_play = {}) {
  return {.name = name,
          .sizes = "N",
          .usual_size = "6",
          .noun = std::move(noun),
          .summary = std::move(summary),
          .heading = std::move(heading),
          .lines = Family::Lines::latin,
          .only_squares = true,
          .clues = clues,
          .how_to_play = std::move(how_to_play),
          .build = build};
}

std::optional<Square> usual_sudoku(const Puzzle& puzzle) {
  return sudoku(puzzle.shape.size().rows, sudoku_box(puzzle.shape.size()).rows);
}

}  // namespace

Family latin_family() {
  return {.name = "latin",
          .sizes = "N or KxN",
          .usual_size = "5",
          .noun = tell("name-latin", "latin"),
          .summary = tell("family-latin", "no value twice in a row or column"),
          .heading = tell("heading-latin", "Latin squares"),
          .lines = Family::Lines::latin,
          .extras = {"first-row", "reduced", "diagonal", "pandiagonal", "symmetric", "idempotent", "row-complete",
                     "self-orthogonal"},
          .build = latin_puzzle,
          .implied_givens = latin_givens,
          .theorem = latin_theorem,
          .construct = usual_latin,
          .methods = {"cyclic", "williams", "orthogonal", "youden"},
          .by_method = latin_by_method};
}

Family sudoku_family() {
  return {.name = "sudoku",
          .sizes = "N",
          .usual_size = "9",
          .noun = tell("name-sudoku", "sudoku"),
          .summary = tell("family-sudoku", "Latin with boxes, at 4, 6, 8, 9, 10, 12, 16 or 25"),
          .heading = tell("heading-sudoku", "Sudoku"),
          .lines = Family::Lines::latin,
          .only_squares = true,
          .extras = {"diagonal"},
          .build = sudoku_puzzle,
          .construct = usual_sudoku};
}

Family calcudoku_family() {
  return played_on(latin_square_puzzle, ClueKind::arithmetic_cages, "calcudoku", tell("name-calcudoku", "calcudoku"),
                   tell("family-calcudoku", "Latin, with cages that add, subtract, multiply or divide"),
                   tell("heading-calcudoku", "Calcudoku"),
                   tell("play-calcudoku",
                        "the numbers in each heavily outlined cage must make its clue by the operation that is shown, "
                        "and may repeat within it"));
}

Family killer_family() {
  return played_on(sudoku_puzzle, ClueKind::sum_cages, "killer", tell("name-killer", "killer"),
                   tell("family-killer", "Sudoku, with cages of different values that have sums"),
                   tell("heading-killer", "Killer Sudoku"),
                   tell("play-killer", "the numbers in each dotted cage are all different, and add up to its clue"));
}

Family jigsaw_family() {
  return played_on(latin_square_puzzle, ClueKind::regions, "jigsaw", tell("name-jigsaw", "jigsaw"),
                   tell("family-jigsaw", "Latin, with N regions of different values"),
                   tell("heading-jigsaw", "Jigsaw Sudoku"),
                   tell("play-jigsaw", "no value may stand twice in a heavily outlined region"));
}

Family futoshiki_family() {
  return played_on(latin_square_puzzle, ClueKind::signs, "futoshiki", tell("name-futoshiki", "futoshiki"),
                   tell("family-futoshiki", "Latin, with signs between neighbours"),
                   tell("heading-futoshiki", "Futoshiki"),
                   tell("play-futoshiki", "a sign between two cells points at the smaller of them"));
}

}  // namespace luoshu::model
