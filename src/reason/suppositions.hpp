// The last resort: suppose that a cell has some value, and reason on until that fails.
#pragma once

#include <luoshu/error.hpp>

#include "reason/rungs.hpp"

namespace luoshu::reason {

// Those of the steps that the last one depends on, or if `every_entry`, that any entry does.
inline std::vector<int> needed_steps(const Notebook& notebook, const std::vector<int>& steps, bool every_entry) {
  std::vector<int> needed;
  std::set<int> wanted{steps.back()};
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    if (!wanted.contains(*step) && !(every_entry && notebook[*step].cell >= 0)) continue;
    wanted.insert(notebook[*step].needs.begin(), notebook[*step].needs.end());
    needed.push_back(*step);
  }
  return {needed.rbegin(), needed.rend()};
}

template <class Marks>
class Supposer {
 public:
  // It must outlive this. Outside a supposition, its values are never supposed, since they could not fail.
  explicit Supposer(const model::Solution& answer) : answer_(answer) {}

  // For posing: removes some value that fails without a further supposition, among the few that a person would try.
  bool remove_any(Board<Marks>& board) {
    constexpr std::size_t kMostTried = 150;
    std::vector<Candidate> all = candidates(board);
    all.resize(std::min(all.size(), kMostTried));
    const auto found =
        std::ranges::find_if(all, [&](Candidate each) { return fails(board, each, Difficulty::medium, INT32_MAX); });
    if (found != all.end()) board.remove(found->cell, Marks::only(found->index));
    return found != all.end();
  }

  // For steps: the supposition with the shortest refutation. Only if none fails by itself does it nest. The puzzle has
  // one solution, and `board` has a notebook.
  void take_step(Board<Marks>& board) {
    const std::vector<Candidate> all = candidates(board);
    if (all.empty())
      throw RunFailed(tell("supposition-holds", "a supposition led to a second solution, which is a bug"));
    // Failing that, it is a value of a cell with the fewest, and of those, the one from which most follows.
    std::pair<Candidate, int> furthest{all[0], -1};
    for (const Difficulty most : {Difficulty::medium, Difficulty::hard}) {
      if (most == Difficulty::hard && board.supposing) break;
      std::optional<Candidate> best;
      harmless_.assign(board.marks.size(), Marks{});
      for (int shortest = INT32_MAX; const Candidate each : all) {
        if (harmless_[each.cell].has(each.index)) continue;
        if (fails(board, each, most, shortest)) std::tie(best, shortest) = std::pair(each, trial_.deductions);
        if (each.choices == all[0].choices && trial_.deductions > furthest.second) furthest = {each, trial_.deductions};
        if (best && most == Difficulty::hard) break;  // these trials are ten times as slow
      }
      if (best) return refute(board, *best, most);
    }
    refute(board, furthest.first, Difficulty::hard);
  }

 private:
  struct Candidate {
    int choices;  // that its cell has
    Cell cell;
    int index;
    auto operator<=>(const Candidate&) const = default;
  };

  [[nodiscard]] std::vector<Candidate> candidates(const Board<Marks>& board) const {
    std::vector<Candidate> all;
    for (Cell cell = 0; cell < std::ssize(board.marks); ++cell) {
      board.marks[cell].each([&](int index) {
        if (board.supposing || board.rules->values[index] != answer_[cell])
          all.push_back({board.marks[cell].size(), cell, index});
      });
    }
    std::ranges::sort(all);
    return all;
  }

  // Whether it fails in fewer than so many deductions.
  bool fails(const Board<Marks>& board, Candidate candidate, Difficulty most, int limit) {
    if (++trials_ % 64 == 0) poll_for_stop();
    trial_.copy_silently(board);
    trial_.supposing = true;
    trial_.place(candidate.cell, board.rules->values[candidate.index]);
    while (!trial_.broken && trial_.deductions < limit && climb(trial_, answer_, most) != nullptr) {
    }
    // If this ran to its end unbroken, so would any value that follows from it.
    for (Cell cell = 0; !trial_.broken && trial_.deductions < limit && cell < std::ssize(harmless_); ++cell) {
      if (board.is_blank(cell) && !trial_.is_blank(cell))
        harmless_[cell].add(board.rules->index_of(trial_.values[cell]));
    }
    return trial_.broken && trial_.deductions < limit;
  }

  void refute(Board<Marks>& board, Candidate candidate, Difficulty most) {
    constexpr std::size_t kMostSteps = 300'000;
    Notebook& notebook = *board.notebook;
    if (notebook.size() > kMostSteps)
      throw OutOfReach(tell("too-many-steps", "the reasoning would take over {most} steps", kMostSteps));
    const Value value = board.rules->values[candidate.index];
    const auto first = static_cast<int>(notebook.size());
    Board<Marks> inner = board;
    inner.supposing = true;
    inner.steps.clear();
    inner.begin(Technique::suppose, [] { return Diagnostic(); });
    inner.place(candidate.cell, value);
    while (!inner.broken) {
      if (!reason::take_step(inner, answer_, most)) take_step(inner);
    }
    Deduction whole;
    for (const int step : needed_steps(notebook, inner.steps, false)) {
      std::ranges::copy_if(notebook[step].needs, std::back_inserter(whole.needs),
                           [&](int earlier) { return earlier < first; });
      if (step != first) whole.then.push_back(std::move(notebook[step]));
    }
    board.begin(Technique::suppose, [&] { return about(board).suppose(candidate.cell, value); });
    std::tie(board.step().group, board.step().needs, board.step().then) =
        std::tuple(Cells{candidate.cell}, std::move(whole.needs), std::move(whole.then));
    board.remove(candidate.cell, Marks::only(candidate.index));
  }

  const model::Solution& answer_;
  Board<Marks> trial_;
  std::vector<Marks> harmless_;  // by cell: values that need no trial of their own
  std::uint64_t trials_ = 0;
};

}  // namespace luoshu::reason
