// Tabu search over swaps within rows, after SRLS ("A swap relaxation-based local
// search for the Latin square completion problem", IJCAI 2024).
//
// Every row always holds each value once, and the cost is the number of clashes in the other groups. A
// cell may hold a value that the givens rule out, which keeps the moves connected; among equally good
// moves, those that leave fewer such cells win.
#include <algorithm>
#include <numeric>

#include "analysis/candidates.hpp"
#include "base/random.hpp"
#include "engines/local/local.hpp"

namespace luoshu::engines::local {
namespace {

// The first full groups that share no cell.
std::vector<int> rows_of(const Problem& problem) {
  std::vector<int> rows;
  std::vector<bool> covered(problem.cells());
  for (int group = 0; group < std::ssize(problem.distinct); ++group) {
    const Cells& cells = problem.distinct[group];
    if (std::ssize(cells) != problem.domain().size() ||
        std::ranges::any_of(cells, [&](Cell cell) { return covered[cell]; }))
      continue;
    for (const Cell cell : cells) covered[cell] = true;
    rows.push_back(group);
  }
  return rows;
}

class TabuSearch final : public Finder {
 public:
  TabuSearch(SharedProblem problem, std::uint64_t seed)
      : problem_(std::move(problem)), values_(static_cast<int>(problem_->domain().size())), random_(seed) {}

  bool advance(Effort& effort, const Visitor& visit) override {
    if (value_at_.empty()) load();
    while (possible_) {
      if (clashes_ == 0) {
        Solution found;
        for (const int value : value_at_) found.push_back(problem_->domain()[value]);
        shuffle();
        if (!visit(found)) return false;
      }
      if (!effort.spend(1 + (step() / 200))) break;
    }
    return false;
  }

 private:
  struct Move {
    Cell first = -1;
    Cell second = -1;
    int change = INT32_MAX;  // clashes, then cells with ruled-out values, as one number
    int ties = 0;
  };
  static constexpr int kClashWeight = 8;

  void load() {
    const auto left = analysis::candidates(*problem_);
    const std::vector<int> rows = rows_of(*problem_);
    value_at_.assign(problem_->cells(), 0);
    ruled_out_.assign(left.size() * values_, 1);
    row_of_.resize(left.size());
    groups_at_.resize(left.size());
    for (int group = 0; group < std::ssize(problem_->distinct); ++group) {
      const bool is_row = std::ranges::binary_search(rows, group);
      if (is_row) open_in_row_.emplace_back();
      std::vector<int> missing(values_);
      std::iota(missing.begin(), missing.end(), 0);
      for (const Cell cell : problem_->distinct[group]) {
        if (!is_row) {
          groups_at_[cell].push_back(group * values_);
          continue;
        }
        row_of_[cell] = static_cast<int>(open_in_row_.size()) - 1;
        for (const int value : left[cell]) ruled_out_[index(cell, value)] = 0;
        possible_ &= !left[cell].empty();
        if (left[cell].size() == 1) std::erase(missing, value_at_[cell] = left[cell][0]);
        if (left[cell].size() > 1) open_in_row_.back().push_back(cell);
      }
      for (std::size_t i = 0; is_row && possible_ && i < open_in_row_.back().size(); ++i)
        value_at_[open_in_row_.back()[i]] = missing[i];
    }
    for (const Cells& cells : open_in_row_) open_.insert(open_.end(), cells.begin(), cells.end());
    tabu_until_.resize(ruled_out_.size());
    shuffle();
  }

  [[nodiscard]] std::size_t index(Cell cell, int value) const {
    return (static_cast<std::size_t>(cell) * values_) + value;
  }

  void shuffle() {
    for (const Cells& cells : open_in_row_) {
      for (std::size_t i = 1; i < cells.size(); ++i)
        std::swap(value_at_[cells[i]], value_at_[cells[random_.below(i + 1)]]);
    }
    recount();
    best_ = value_at_;
    fewest_clashes_ = clashes_;
  }

  void recount() {
    holders_.assign(problem_->distinct.size() * values_, 0);
    clashes_ = 0;
    for (Cell cell = 0; cell < problem_->cells(); ++cell) put(cell, value_at_[cell]);
  }

  void put(Cell cell, int value) {
    value_at_[cell] = value;
    for (const int group : groups_at_[cell]) clashes_ += holders_[group + value]++;
  }

  void lift(Cell cell) {
    for (const int group : groups_at_[cell]) clashes_ -= --holders_[group + value_at_[cell]];
  }

  [[nodiscard]] bool clashes_at(Cell cell) const {
    return std::ranges::any_of(groups_at_[cell], [&](int group) { return holders_[group + value_at_[cell]] > 1; });
  }

  // For `cell` alone, when it swaps with `other`.
  [[nodiscard]] int change_at(Cell cell, Cell other) const {
    const int from = value_at_[cell];
    const int to = value_at_[other];
    int clashes = 0;
    for (const int group : groups_at_[cell]) {
      const bool shared = groups_at_[cell].size() > 1 && std::ranges::count(groups_at_[other], group) > 0;
      clashes += shared ? 0 : holders_[group + to] - holders_[group + from] + 1;
    }
    return (kClashWeight * clashes) + ruled_out_[index(cell, to)] - ruled_out_[index(cell, from)];
  }

  // Returns how many cells and moves it looked at.
  std::size_t step() {
    constexpr int kMostClashesSeen = 64;  // far from a solution, a sample has good moves enough
    ++steps_;
    Move best;
    std::size_t looked_at = 0;
    int seen = 0;
    const std::size_t start = open_.empty() ? 0 : random_.below(open_.size());
    for (std::size_t i = 0; i < open_.size() && seen < kMostClashesSeen; ++i, ++looked_at) {
      const Cell cell = open_[start + i < open_.size() ? start + i : start + i - open_.size()];
      if (!clashes_at(cell)) continue;
      ++seen;
      looked_at += 3 * open_in_row_[row_of_[cell]].size();
      for (const Cell other : open_in_row_[row_of_[cell]]) consider(cell, other, best);
    }
    if (best.first >= 0) make(best);
    return looked_at;
  }

  void consider(Cell cell, Cell other, Move& best) {
    const int change = change_at(cell, other) + change_at(other, cell);
    if (change > best.change || other == cell) return;
    const bool tabu =
        tabu_until_[index(cell, value_at_[other])] > steps_ || tabu_until_[index(other, value_at_[cell])] > steps_;
    if (tabu && (kClashWeight * (clashes_ - fewest_clashes_)) + change >= -kClashWeight / 2) return;
    const int ties = change == best.change ? best.ties + 1 : 1;
    if (random_.below(ties) == 0) best = {cell, other, change};
    best.ties = ties;
  }

  void make(const Move& move) {
    const int first = value_at_[move.first];
    const int second = value_at_[move.second];
    const std::uint64_t until = steps_ + (2 * clashes_ / 5) + 1 + random_.below(10);
    for (const Cell cell : {move.first, move.second}) {
      if (clashes_at(cell)) tabu_until_[index(cell, value_at_[cell])] = until;
    }
    lift(move.first);
    lift(move.second);
    put(move.first, second);
    put(move.second, first);
    // Go back to the best so far whenever the search drifts too far from it, and slowly allow more drift.
    if (clashes_ <= fewest_clashes_) {
      fewest_clashes_ = clashes_;
      if (clashes_ < 256) best_ = value_at_;
    } else if (fewest_clashes_ < 256 && clashes_ > fewest_clashes_ + std::min(15, 10 + (returns_ / 1000))) {
      ++returns_;
      value_at_ = best_;
      recount();
      steps_ += 1000;  // so that nothing is tabu
    }
  }

  SharedProblem problem_;
  int values_;
  Random random_;
  bool possible_ = true;
  Cells open_;
  std::vector<Cells> open_in_row_;
  std::vector<int> row_of_;
  std::vector<std::vector<int>> groups_at_;  // other than rows, as positions in `holders_`
  std::vector<std::int8_t> ruled_out_;       // by cell and value

  std::vector<int> value_at_, best_;
  std::vector<int> holders_;  // by group and value
  std::vector<std::uint64_t> tabu_until_;
  std::int64_t clashes_ = 0;
  std::int64_t fewest_clashes_ = 0;
  std::uint64_t steps_ = 0;
  int returns_ = 0;
};

}  // namespace

Offer<Finder> tabu_search(const SharedProblem& problem, std::uint64_t seed) {
  if (Diagnostic refusal = analysis::candidates_refusal(*problem); !refusal.empty()) return refusal;
  if (!problem->only({Feature::distinct, Feature::repeats}) ||
      std::ssize(rows_of(*problem)) * problem->domain().size() != problem->cells()) {
    return tell("tabu-rules", "it needs rows that each hold every value, and no cells that must be equal");
  }
  return std::make_unique<TabuSearch>(problem, seed);
}

}  // namespace luoshu::engines::local
