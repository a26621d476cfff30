#include "make/make.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "base/words.hpp"
#include "make/constructions.hpp"
#include "make/designs.hpp"
#include "model/checker.hpp"
#include "verbs/solve.hpp"

namespace luoshu::making {
namespace {

using model::Family;

constexpr auto kMagicMethods = std::to_array<std::string_view>({"siamese", "lux", "strachey", "bordered", "matlab"});
constexpr auto kLatinMethods = std::to_array<std::string_view>({"cyclic", "williams", "orthogonal"});

bool has(const Kind& kind, std::string_view extra) { return std::ranges::count(kind.extras, extra) > 0; }
bool is_magic(const Kind& kind) { return kind.family == Family::magic || kind.family == Family::semimagic; }

// The same squares as MATLAB's magic(n), from Moler's description in "Experiments with MATLAB".
Square classical(int n) {
  if (n % 2 == 1) return siamese(n);
  return n % 4 == 0 ? doubly_even(n) : strachey(n);
}

std::optional<Square> usual_magic(int n, const Kind& kind) {
  const bool pandiagonal = has(kind, "pandiagonal");
  if (n == 2) return std::nullopt;
  if (has(kind, "concentric") && n > 4) return bordered(n);
  if (n % 4 == 0 && (has(kind, "most-perfect") || (pandiagonal && !has(kind, "associative")))) return most_perfect(n);
  if (pandiagonal && n > 4 && n % 4 != 2) return ultramagic(n);
  return classical(n);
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

std::optional<Square> usual_latin(model::Size size, const Kind& kind) {
  const int n = size.columns;
  const bool idempotent = has(kind, "idempotent");
  Square square;
  if ((has(kind, "pandiagonal") || has(kind, "self-orthogonal")) && std::gcd(n, 6) == 1) {
    square = pandiagonal_latin(n);
  } else if (has(kind, "row-complete") && size.square()) {
    square = williams(n)[0];
    if (has(kind, "reduced")) return rows_in_order(in_order_along(std::move(square), n, 1), n);
  } else if (n > 3 && (has(kind, "diagonal") || (idempotent && n % 2 == 0))) {
    square = diagonal_latin(n);
  } else {
    square = cyclic(size.rows, n);
  }
  return in_order_along(std::move(square), n, idempotent ? n + 1 : 1);
}

Grid with_values(const model::Puzzle& puzzle, Square square) {
  const model::Domain& domain = puzzle.domain;
  const std::int64_t needed = domain.size() >= puzzle.cells() ? 0 : std::ranges::max(square) + 1;
  for (Value& value : square) {
    if (!domain.finite()) value = (value + 1) * domain.notation.denominator;
    if (domain.finite()) value = domain[domain.size() >= needed ? value : 0];
  }
  return puzzle.grid(std::move(square));
}

std::vector<Square> by_method(const Options& options, model::Size size, const Kind& kind) {
  const std::string& method = options.method;
  if (!options.second_values.empty() && method != "orthogonal")
    throw BadInput("--second-values is for --method orthogonal");
  const int n = size.columns;
  const auto require = [&](bool holds, std::string_view orders) {
    if (!holds) throw BadInput(fmt::format("the method '{}' is for {}, not {}", method, orders, model::spell(size)));
  };
  if (!is_magic(kind) && kind.family != Family::latin) throw BadInput("--method is for magic and Latin squares");
  choose_word("method for this family", method,
              is_magic(kind) ? std::span<const std::string_view>(kMagicMethods) : kLatinMethods);
  if (method == "cyclic") return {cyclic(size.rows, n)};
  require(size.square(), "squares");
  if (method == "williams") return williams(n);
  if (method == "orthogonal") {
    if (n == 2 || n == 6)
      throw NoSolution(
          fmt::format("no two Latin squares of order {} are orthogonal{}", n, n == 6 ? " (Tarry, 1900)" : ""));
    return orthogonal_pair(n);
  }
  if (method == "siamese") require(n % 2 == 1, "odd orders");
  if (method == "lux" || method == "strachey") require(n % 4 == 2 && n > 2, "the orders 6, 10, 14 and so on");
  require(n != 2, "other orders");
  std::vector<Square> one(1);
  if (method == "bordered") one[0] = bordered(n);
  if (method != "bordered") one[0] = method == "lux" ? lux(n) : classical(n);
  return one;
}

void require_all_used(const model::Puzzle& puzzle, std::string_view option) {
  const int order = puzzle.shape.size().columns;
  if (puzzle.domain.finite() && puzzle.domain.size() != order)
    throw BadInput(fmt::format("{} lists {}, but {} uses {}", option, counted(puzzle.domain.size(), "value"),
                               puzzle.title, order));
}

std::vector<Grid> checked(std::vector<Square> squares, model::Puzzle puzzle, const Options& options) {
  std::vector<Grid> grids;
  for (Square& square : squares) {
    if (!grids.empty() && !options.second_values.empty()) {
      puzzle.domain = model::as_names(model::parse_domain(options.second_values), options.second_values);
      puzzle.domain.repeats = true;
      puzzle.givens.clear();
      require_all_used(puzzle, "--second-values");
    }
    const model::Report report = model::check(puzzle, grids.emplace_back(with_values(puzzle, std::move(square))));
    if (!report.passed())
      throw BadInput(fmt::format("the method '{}' does not solve this puzzle ({}); leave out --method", options.method,
                                 report.faults[0].message));
  }
  if (options.method == "orthogonal") certify_orthogonal(grids[0], grids[1]);
  return grids;
}

}  // namespace

void sample_designs(const model::Puzzle& puzzle, const Kind& kind, std::uint64_t seed, exec::Session& session,
                    const std::function<bool(const Grid&)>& take) {
  const Options& options = session.options;
  if (kind.family != Family::latin ||
      (!options.method.empty() && options.method != "williams" && options.method != "orthogonal"))
    throw BadInput("sample takes --method williams or orthogonal, for Latin squares");
  require_all_used(puzzle, "--values");
  const std::vector<Square> design = by_method(options, puzzle.shape.size(), kind);
  Random random(seed);
  for (std::uint64_t i = 0; i < options.limit.value_or(1); ++i) {
    poll_for_stop();
    const auto squares =
        (options.method == "williams" ? shuffled_williams : shuffled_pair)(design, puzzle.shape.size().rows, random);
    if (!std::ranges::all_of(checked(squares, puzzle, options), take)) return;
  }
}

void require_all_values_used(const model::Puzzle& puzzle, const Kind& kind) {
  if (model::is_latin(kind.family)) require_all_used(puzzle, "--values");
}

Kind kind_of(const Spec& spec) {
  if (spec.family.empty()) return {};
  const Family family = model::parse_family(spec.family);
  return {family, model::parse_extras(family, spec.with)};
}

std::optional<Grid> construct(const model::Puzzle& puzzle, const Kind& kind) {
  const model::Size size = puzzle.shape.size();
  std::optional<Square> square;
  if (is_magic(kind) && size.square()) square = usual_magic(size.rows, kind);
  if (kind.family == Family::latin) square = usual_latin(size, kind);
  if (kind.family == Family::sudoku) square = sudoku(size.rows, (puzzle.outlines[0].back() / size.columns) + 1);
  const int side = kind.family == Family::cube ? model::figure_size(Family::cube, puzzle.cells()) : 0;
  if (side > 2) square = magic_cube(side);
  if (!square) return std::nullopt;
  Grid grid = with_values(puzzle, std::move(*square));
  return model::check(puzzle, grid).passed() ? std::optional(std::move(grid)) : std::nullopt;
}

std::optional<std::string> known_impossible(const model::Puzzle& puzzle, const Kind& kind) {
  const model::Domain& domain = puzzle.domain;
  const auto [rows, n] = puzzle.shape.size();
  if (!domain.finite() || n == 1) return std::nullopt;
  if (is_magic(kind) && domain.all_different()) {
    if (rows == 2 && n == 2) return "at order 2, the sums would make two cells equal";
    if (rows != n && (rows + n) % 2 == 1 && domain.evenly_spaced() && domain.size() == puzzle.cells())
      return "with one side odd and one even, the lines along the odd side could not have a whole sum";
    if (has(kind, "most-perfect") && n % 2 == 1)
      return "at an odd order, 2x2 blocks with one sum would make all the cells equal";
    for (const std::string_view extra : {"pandiagonal", "most-perfect", "associative"}) {
      const bool consecutive = domain.evenly_spaced() && domain.size() == puzzle.cells();
      if (has(kind, extra) && rows == n && n % 4 == 2 && consecutive) {
        return fmt::format(
            "no square of order 2 modulo 4 is {}, by parity: a quarter of its cells would have to sum to a quarter of "
            "an odd total",
            extra);
      }
    }
  }
  if (kind.family == Family::latin && domain.size() == n) {
    if (has(kind, "pandiagonal") && std::gcd(n, 6) != 1)
      return "a pandiagonal Latin square needs an order that neither 2 nor 3 divides (Hedayat, 1977)";
    const bool distinct_diagonal = has(kind, "idempotent") || has(kind, "diagonal");
    if (has(kind, "symmetric") && distinct_diagonal && n % 2 == 0)
      return "in a symmetric square of even order, every symbol is on the diagonal an even number of times";
    if (has(kind, "self-orthogonal") && has(kind, "symmetric"))
      return "a symmetric square is its own transpose, and so not orthogonal to it";
    if (has(kind, "symmetric") && (has(kind, "diagonal") || has(kind, "pandiagonal")))
      return "symmetry makes the two ends of the other diagonal equal";
  }
  return std::nullopt;
}

std::vector<Grid> make(const model::Puzzle& puzzle, const Kind& kind, exec::Session& session) {
  if (const auto why = known_impossible(puzzle, kind)) throw NoSolution("none exists: " + *why);
  require_all_values_used(puzzle, kind);
  if (!session.options.method.empty() || !session.options.second_values.empty())
    return checked(by_method(session.options, puzzle.shape.size(), kind), puzzle, session.options);
  std::vector<Grid> grids;
  if (auto grid = construct(puzzle, kind)) {
    grids.push_back(std::move(*grid));
    return grids;
  }
  if (!puzzle.domain.finite()) {
    const verbs::Outcome outcome = verbs::solve(puzzle, session, true);
    if (!outcome.grid) throw NoSolution(outcome.reason);
    return {*outcome.grid};
  }
  constexpr std::uint64_t kShortSearch = 1'000'000;
  const verbs::Findings findings = verbs::find_solutions(
      puzzle, {.seed = session.options.seed.value_or(0), .most_work = kShortSearch, .threads = &session});
  if (findings.solutions.empty() && findings.no_others) throw NoSolution("none exists: " + findings.reason);
  if (findings.solutions.empty())
    throw OutOfReach(fmt::format(
        "there is no method here for {}, and a short search found none; `solve` searches without limit", puzzle.title));
  grids.push_back(puzzle.grid(findings.solutions[0]));
  model::certify(puzzle, grids[0]);
  return grids;
}

}  // namespace luoshu::making
