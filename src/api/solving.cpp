#include <algorithm>
#include <utility>

#include "api/access.hpp"
#include "model/build.hpp"
#include "read/reader.hpp"
#include "verbs/batch.hpp"
#include "verbs/solve.hpp"

namespace luoshu {
namespace {

// Beyond this, a construction is far quicker than a search.
constexpr int kMostCellsSearched = 36;

verbs::Outcome construct_or_search(const model::Puzzle& puzzle, exec::Session& session, bool alone) {
  const Options& options = session.options;
  const bool any_will_do =
      !options.least && !options.unique && !options.seed && options.engine == Engine::automatic && !puzzle.objective;
  if (any_will_do && puzzle.cells() > kMostCellsSearched && puzzle.domain.finite()) {
    if (auto grid = making::construct(puzzle)) return {.grid = std::move(grid), .engine = Engine::automatic};
  }
  return verbs::solve(puzzle, session, alone);
}

Answer as_answer(verbs::Outcome outcome, const model::Puzzle& puzzle, exec::Session& session) {
  std::vector<Step> steps =
      session.options.steps && outcome.grid ? steps_to(*outcome.grid, puzzle, session) : std::vector<Step>{};
  if (!outcome.remark.empty()) session.note(outcome.remark);
  if (!outcome.grid || outcome.engine != Engine::automatic) session.statistic("engine", name(outcome.engine));
  return {std::move(outcome.grid),  outcome.several,          std::move(outcome.reason),
          std::move(outcome.value), std::move(outcome.bound), std::move(steps)};
}

// Gathers puzzles until there are enough to keep the threads busy.
class PuzzleBatch {
 public:
  using Take = std::function<void(const Grid&, const Answer&)>;

  PuzzleBatch(const Spec& spec, exec::Session& session, const Take& take)
      : builder_(spec), session_(session), take_(take) {}

  void add(const Grid& grid) {
    constexpr std::size_t kCellsAtOnce = 1 << 16;
    // The first grid has shown by now that the puzzle can be built.
    if (first_size_ && !std::exchange(looked_for_batch_, true)) start_batch(*first_size_);
    if (!first_size_) first_size_ = {grid.rows, grid.columns};
    if (batch_) {
      if (batch_->takes(grid)) {
        if (!waiting_.empty()) answer_all();
        return batch_->add(grid);
      }
      batch_->flush();
    }
    const bool blank = std::ranges::all_of(grid.cells, [](Value value) { return value == kBlank; });
    waiting_.push_back({to_search(builder_.with_givens(grid), session_.options), grid.origin, blank});
    cells_ += grid.cells.size();
    if (cells_ >= kCellsAtOnce && waiting_.size() >= session_.threads()) answer_all();
  }

  void answer_all() {
    if (batch_) batch_->flush();
    const auto puzzles = std::exchange(waiting_, {});
    cells_ = 0;
    const auto answer = [&](std::uint64_t index, bool alone) -> exec::Session::Fold {
      const Entry& entry = puzzles[index];
      // A construction would hardly ever fit a grid's givens.
      return [this, &entry,
              outcome = entry.blank ? construct_or_search(entry.puzzle, session_, alone)
                                    : verbs::solve(entry.puzzle, session_, alone)] {
        Grid givens = entry.puzzle.grid(entry.puzzle.start());
        givens.origin = entry.origin;
        take_(givens, as_answer(outcome, entry.puzzle, session_));
      };
    };
    if (puzzles.size() == 1) answer(0, true)();
    if (puzzles.size() > 1)
      session_.run(tell("stage-solving", "solving"), puzzles.size(),
                   [&](std::uint64_t index, engines::Effort&) { return answer(index, false); });
  }

 private:
  void start_batch(model::Size size) {
    constexpr int kMostCells = 256;
    if (size.rows * size.columns > kMostCells) return;
    const Grid blank{size.rows, size.columns,
                     model::Solution(static_cast<std::size_t>(size.rows) * size.columns, kBlank)};
    batch_ = verbs::Batch::for_puzzle(builder_.with_givens(blank), session_,
                                      [this](const Grid& givens, verbs::Outcome& outcome) {
                                        session_.statistic("engine", name(outcome.engine));
                                        // The batch fills one grid again and again, so it gets it back.
                                        Answer answer{std::move(outcome.grid), outcome.several};
                                        if (!answer.grid) answer.reason = outcome.reason;
                                        take_(givens, answer);
                                        outcome.grid = std::move(answer.grid);
                                      });
  }

  struct Entry {
    model::Puzzle puzzle;
    std::string origin;
    bool blank = false;
  };

  model::Builder builder_;
  exec::Session& session_;
  const Take& take_;
  std::vector<Entry> waiting_;
  std::size_t cells_ = 0;
  std::optional<model::Size> first_size_;
  bool looked_for_batch_ = false;
  std::unique_ptr<verbs::Batch> batch_;
};

}  // namespace

Diagnostic Answer::shortfall() const {
  return tell("not-proved-best", "not proved best: this solution has the value {value}, and the best is {bound}", value,
              bound.diagnostic);
}

Answer solve(const Puzzle& puzzle, const Options& options) {
  return in_session(options, [&](exec::Session& session) {
    return as_answer(construct_or_search(to_search(puzzle, options), session, true), Access::model(puzzle), session);
  });
}

void solve_each(const Spec& spec, GridReader& grids, const PuzzleBatch::Take& take, const Options& options) {
  in_session(options, [&](exec::Session& session) {
    PuzzleBatch batch(spec, session, take);
    const BeforeWaiting answer_first(grids, [&] { batch.answer_all(); });
    try {
      while (const auto grid = grids.next()) batch.add(*grid);
    } catch (const BadInput&) {
      batch.answer_all();  // the puzzles before a bad one
      throw;
    }
    batch.answer_all();
  });
}

}  // namespace luoshu
