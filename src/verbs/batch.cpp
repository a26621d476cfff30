#include "verbs/batch.hpp"

#include <algorithm>

#include "model/checker.hpp"

namespace luoshu::verbs {
namespace {

// Lanes stand idle while the last searches of a part end, so a part is long.
constexpr std::size_t kGridsInAPart = 2048;
constexpr std::size_t kMostWaiting = 32 * kGridsInAPart;

}  // namespace

std::unique_ptr<Batch> Batch::for_puzzle(model::Puzzle blank, Session& session, Take take) {
  const Options& options = session.options;
  const model::Domain& values = blank.domain;
  const bool counts_from_one = values.finite() && values.evenly_spaced() && values[0] == 1 && values.step() == 1 &&
                               values.notation == Notation{};
  if (options.least || options.steps || options.seed || options.up_to != UpTo::nothing || blank.objective ||
      blank.cases || !blank.givens.empty() || !counts_from_one)
    return nullptr;
  const analysis::Problem problem(blank);
  const plan::Descriptor& engine = plan::searcher_for(problem, options.engine);
  if (!engine.batch_solver || !plan::refusal(engine, problem).empty()) return nullptr;
  return std::make_unique<Batch>(std::move(blank), engine, session, std::move(take));
}

Batch::Batch(model::Puzzle blank, const plan::Descriptor& engine, Session& session, Take take)
    : blank_(std::move(blank)),
      check_(blank_),
      engine_(engine.engine),
      solver_(engine.batch_solver(analysis::Problem(blank_))),
      session_(session),
      take_(std::move(take)) {}

// It takes only the two cases in which `model::bind` and the builder could have no doubt: the values with sure blanks,
// and the values with zeros.
bool Batch::takes(const Grid& grid) const {
  if (model::Size{grid.rows, grid.columns} != blank_.shape.size() || grid.notation != blank_.domain.notation)
    return false;
  const auto largest = static_cast<std::uint64_t>(blank_.domain.size());
  const bool has_blanks = std::ranges::find(grid.cells, kBlank) != grid.cells.end();
  // With more zeros than rows, one row repeats it, so it is no symbol.
  if (!has_blanks && std::ranges::count(grid.cells, 0) <= grid.rows) return false;
  // Where the blanks are cannot be predicted, so there is no branch on that.
  const std::uint64_t mark = has_blanks ? kBlank : 0;
  std::uint64_t greatest = 0;
  bool has_zero = false;
  for (const Value value : grid.cells) {
    greatest = std::max(greatest, static_cast<std::uint64_t>(value) &
                                      -static_cast<std::uint64_t>(static_cast<std::uint64_t>(value) != mark));
    has_zero |= value == 0;
  }
  // A grid without givens has a construction.
  return greatest > 0 && greatest <= largest && !(has_zero && has_blanks);
}

void Batch::add(const Grid& grid) {
  givens_.insert(givens_.end(), grid.cells.begin(), grid.cells.end());
  if (std::ranges::find(grid.cells, kBlank) == grid.cells.end()) {
    for (Value& value : std::span(givens_).last(grid.cells.size())) value += value == 0 ? kBlank : 0;
  }
  origins_.push_back(grid.origin);
  if (origins_.size() >= std::min(kMostWaiting, 2 * kGridsInAPart * session_.threads())) flush();
}

void Batch::flush() {
  if (origins_.empty()) return;
  constexpr std::size_t kFewestInAPart = 64;
  const std::size_t size = std::clamp((origins_.size() / session_.threads()) + 1, kFewestInAPart, kGridsInAPart);
  solutions_ = givens_;
  // Whatever is thrown, no grid is answered twice.
  const auto forget = [&] {
    givens_.clear();
    origins_.clear();
  };
  try {
    session_.run(tell("stage-solving", "solving"), (origins_.size() + size - 1) / size,
                 [&](std::uint64_t part, Effort& effort) {
                   return solve_part(part * size, std::min<std::size_t>(size, origins_.size() - (part * size)), effort);
                 });
  } catch (...) {
    forget();
    throw;
  }
  forget();
}

Session::Fold Batch::solve_part(std::size_t first, std::size_t size, Effort& effort) {
  const std::size_t cells = blank_.cells();
  const auto givens_of = [=, this](std::size_t i) { return std::span(givens_).subspan((first + i) * cells, cells); };
  const auto solution_of = [=, this](std::size_t i) {
    return std::span(solutions_).subspan((first + i) * cells, cells);
  };
  const std::vector<int> found =
      solver_(std::span(solutions_).subspan(first * cells, size * cells), session_.options.unique ? 2 : 1, effort);
  const auto keeps_givens = [&](std::size_t i) {
    bool kept = true;
    for (std::size_t cell = 0; cell < cells; ++cell)
      kept &= static_cast<bool>(static_cast<int>(givens_of(i)[cell] == kBlank) |
                                static_cast<int>(givens_of(i)[cell] == solution_of(i)[cell]));
    return kept;
  };
  // The others take the long way, which says why there is no answer, or has the full checker look at it.
  std::map<std::size_t, Outcome> others;
  for (std::size_t i = 0; i < size; ++i) {
    if (found[i] == 1 && keeps_givens(i) && check_.surely_solves(solution_of(i))) continue;
    model::Puzzle puzzle = blank_;
    for (std::size_t cell = 0; cell < cells; ++cell) {
      if (givens_of(i)[cell] != kBlank) puzzle.givens[static_cast<model::Cell>(cell)] = givens_of(i)[cell];
    }
    others[i] = solve(puzzle, session_, false);
  }
  return [=, this]() mutable {
    Grid givens = blank_.grid({});
    Outcome solved{.grid = givens, .engine = engine_};
    for (std::size_t i = 0; i < size; ++i) {
      givens.cells.assign(givens_of(i).begin(), givens_of(i).end());
      givens.origin = std::move(origins_[first + i]);
      solved.grid.value().cells.assign(solution_of(i).begin(), solution_of(i).end());
      take_(givens, others.contains(i) ? others[i] : solved);
    }
  };
}

}  // namespace luoshu::verbs
