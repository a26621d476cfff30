#include "engines/lanes/lanes.hpp"

#include <algorithm>
#include <cassert>

#include "engines/lanes/kernel.hpp"
#include "engines/tree_units.hpp"

namespace luoshu::engines::lanes {
namespace {

// The rows are groups 0 to 8, the columns 9 to 17, and the boxes 18 to 26.
std::uint32_t groups_through(Cell cell) {
  const int row = cell / kDigits;
  const int column = cell % kDigits;
  return (1U << row) | (1U << (9 + column)) | (1U << (18 + (row / 3 * 3) + (column / 3)));
}

bool is_sudoku(const Problem& problem) {
  if (problem.cells() != kCells || problem.domain().size() != kDigits || !problem.domain().repeats) return false;
  std::uint32_t stated = 0;
  for (const Cells& group : problem.distinct) {
    std::uint32_t within = UINT32_MAX;
    for (const Cell cell : group) within &= groups_through(cell);
    if (within == 0) return false;
    if (group.size() == kDigits) stated |= within;
  }
  return std::popcount(stated) == 3 * kDigits;
}

// Between a puzzle's values and the kernel's digits.
class Alphabet {
 public:
  explicit Alphabet(const model::Domain& domain) {
    for (int digit = 0; digit < kDigits; ++digit) values_[digit] = domain[digit];
  }

  [[nodiscard]] Value value(std::int64_t digit) const { return values_[digit]; }

  // kOpen for anything that is no value.
  [[nodiscard]] std::uint8_t digit(Value value) const {
    if (values_.back() - values_[0] != kDigits - 1)
      return static_cast<std::uint8_t>(std::ranges::find(values_, value) - values_.begin());
    return static_cast<std::uint8_t>(std::min<std::uint64_t>(static_cast<std::uint64_t>(value) - values_[0], kOpen));
  }

  [[nodiscard]] Digits digits(std::span<const Value> cells) const {
    Digits all;
    std::ranges::transform(cells, all.begin(), [&](Value one) { return digit(one); });
    return all;
  }

  void spell(const Digits& digits, std::span<Value> cells) const {
    std::ranges::transform(digits, cells.begin(), [&](std::uint8_t one) { return values_[one]; });
  }

  [[nodiscard]] TakeSolution passing_to(const Visitor& visit) const {
    return [this, &visit](std::size_t, const Digits& solution) {
      std::array<Value, kCells> cells;
      spell(solution, cells);
      return visit(cells);
    };
  }

 private:
  std::array<Value, kDigits> values_{};
};

// Two equal givens in a row stand for any contradiction.
Digits start_of(const Problem& problem) {
  return problem.contradiction.empty() ? Alphabet(problem.domain()).digits(problem.puzzle.start()) : Digits{};
}

// It branches on the open cells in list order, and starts afresh below each node.
class SudokuTree final : public CellTree {
 public:
  SudokuTree(const Problem& problem, Vectors vectors)
      : vectors_(vectors), alphabet_(problem.domain()), start_(start_of(problem)) {
    for (Cell cell = 0; cell < kCells; ++cell) {
      if (start_[cell] == kOpen) open_.push_back(cell);
    }
  }

  bool branch(const Path& path, Path& choices) const override {
    choices.clear();
    // A full grid that breaks a rule is a dead end, and no solution.
    if (path.size() == open_.size()) return digits_left(vectors_, filled(path), 0) == 0;
    for (unsigned left = digits_left(vectors_, filled(path), open_[path.size()]); left != 0; left &= left - 1)
      choices.push_back(std::countr_zero(left));
    return true;
  }

  void visit(const Path& path, Effort& effort, const Visitor& visitor) const override {
    search_all(vectors_, filled(path), effort, alphabet_.passing_to(visitor));
  }

  [[nodiscard]] Integer count(const Path& path, Effort& effort) const override {
    return to_integer(search_all(vectors_, filled(path), effort, {}));
  }

  [[nodiscard]] double seconds_per_node() const override { return cost::kSweptLane; }

  [[nodiscard]] Placement placement(std::size_t depth, std::int64_t choice) const override {
    return {open_[depth], alphabet_.value(choice)};
  }

  [[nodiscard]] std::optional<std::int64_t> choice(std::size_t depth, Placement placement) const override {
    const std::uint8_t digit = alphabet_.digit(placement.value);
    if (depth >= open_.size() || open_[depth] != placement.cell || digit == kOpen) return std::nullopt;
    return digit;
  }

 private:
  [[nodiscard]] Digits filled(const Path& path) const {
    Digits digits = start_;
    for (std::size_t depth = 0; depth < path.size(); ++depth)
      digits[open_[depth]] = static_cast<std::uint8_t>(path[depth]);
    return digits;
  }

  Vectors vectors_;
  Alphabet alphabet_;
  Digits start_;
  Cells open_;
};

// It starts again each time, in one lane, so that what it finds first never depends on the vectors.
class SudokuFinder final : public Finder {
 public:
  SudokuFinder(const Problem& problem, Vectors vectors)
      : vectors_(vectors), alphabet_(problem.domain()), start_(start_of(problem)) {}

  bool advance(Effort& effort, const Visitor& visit) override {
    bool wanted = true;
    const Visitor note_wish = [&](std::span<const Value> solution) { return wanted = visit(solution); };
    return search_each(vectors_, {&start_, 1}, effort, alphabet_.passing_to(note_wish)) && wanted;
  }

 private:
  Vectors vectors_;
  Alphabet alphabet_;
  Digits start_;
};

Choice choose_units(const SharedProblem& problem, Vectors vectors) {
  // Most puzzles are done before a sample of their tree would be.
  constexpr std::uint64_t kSweepsOfATrial = 2000;
  const auto tree = std::make_shared<SudokuTree>(*problem, vectors);
  const Digits start = start_of(*problem);
  Effort trial(kSweepsOfATrial);
  const bool small = search_each(vectors, {&start, 1}, trial, [](std::size_t, const Digits&) { return true; });
  const double work = small ? static_cast<double>(trial.spent()) * cost::kSweptLane : survey(*tree).seconds;
  return {work, [=](std::size_t terms) {
            Plan plan;
            set_units(plan, *tree, small ? std::vector<Path>{{}} : cut_into_units(*tree, work, terms), 1);
            return plan;
          }};
}

std::vector<int> solve_many(const Alphabet& alphabet, Vectors vectors, std::span<Value> grids, int wanted,
                            Effort& effort) {
  assert(grids.size() % kCells == 0);
  std::vector<Digits> puzzles(grids.size() / kCells);
  for (std::size_t i = 0; i < puzzles.size(); ++i) puzzles[i] = alphabet.digits(grids.subspan(i * kCells, kCells));
  std::vector<int> found(puzzles.size());
  search_each(vectors, puzzles, effort, [&](std::size_t puzzle, const Digits& solution) {
    if (found[puzzle]++ == 0) alphabet.spell(solution, grids.subspan(puzzle * kCells, kCells));
    return found[puzzle] < wanted;
  });
  return found;
}

}  // namespace

Descriptor descriptor(Vectors vectors) {
  return {
      .engine = Engine::lanes,
      .name = "lanes",
      .limitation = tell("lanes-only-searches", "it only solves, counts and lists"),
      .features = {Feature::distinct, Feature::repeats},
      .refusal =
          [](const Problem& problem) {
            return is_sudoku(problem) ? Diagnostic() : tell("lanes-for-sudoku", "it takes plain 9x9 Sudoku");
          },
      .methods = {{"lanes/1", Role::main, [=](const SharedProblem& problem) { return choose_units(problem, vectors); },
                   [=](const SharedProblem& problem, const Plan& plan) -> Offer<Counter> {
                     return open_units(plan, *problem, std::make_shared<SudokuTree>(*problem, vectors));
                   }}},
      .finders = [=](const SharedProblem& problem, const PortfolioSettings& portfolio) -> Offer<Solvers> {
        if (portfolio.at_random || (portfolio.seed != 0 && !portfolio.alone))
          return tell("lanes-not-random", "its solutions do not vary with the seed");
        return lone_solver(std::make_unique<SudokuFinder>(*problem, vectors));
      },
      .trees =
          [=](const SharedProblem& problem, [[maybe_unused]] const std::vector<CellPair>& less) {
            assert(less.empty());  // only puzzles whose values all differ have any
            return same_at_any_depth(std::make_shared<SudokuTree>(*problem, vectors));
          },
      .outruns_search = true,
      .batch_solver = [=](const Problem& problem) -> BatchSolver {
        return [=, alphabet = Alphabet(problem.domain())](std::span<Value> grids, int wanted, Effort& effort) {
          return solve_many(alphabet, vectors, grids, wanted, effort);
        };
      }};
}

}  // namespace luoshu::engines::lanes
