#include "reason/ladder.hpp"

#include <cassert>

#include "reason/suppositions.hpp"

namespace luoshu::reason {
namespace {

template <class Marks>
class LadderOf final : public Ladder {
 public:
  explicit LadderOf(const Structure& rules) : rules_(rules) {}

  Rating rate(const model::Solution& start, const model::Solution& answer, Difficulty most,
              const Cells& goal) override {
    board_.start(rules_, start);
    Rating rating;
    std::optional<Supposer<Marks>> supposer;
    const auto is_blank = [&](Cell cell) { return board_.is_blank(cell); };
    for (int round = 1; goal.empty() ? board_.open > 0 : std::ranges::any_of(goal, is_blank); ++round) {
      if (round % 64 == 0) poll_for_stop();
      const Rung<Marks>* rung = climb(board_, answer, most);
      assert(!board_.broken);
      if (rung == nullptr) {
        if (most < Difficulty::expert || (!supposer && finds_other_solution(answer))) return rating;
        if (!(supposer ? *supposer : supposer.emplace(answer)).remove_any(board_)) return rating;
      }
      const std::pair used = rung != nullptr ? std::pair(grade_of(*rung, rules_), rung->technique)
                                             : std::pair(Difficulty::expert, Technique::suppose);
      std::tie(rating.difficulty, rating.hardest) = std::max(used, std::pair(rating.difficulty, rating.hardest));
    }
    rating.solved = true;
    return rating;
  }

  [[nodiscard]] const model::Solution& reached() const override { return board_.values; }

  std::vector<Deduction> steps(const model::Solution& start, const model::Solution& answer,
                               const std::function<bool()>& is_unique, bool only_next) override {
    const Rating rating = rate(start, answer, Difficulty::hard, {});
    const Difficulty most = rating.solved ? rating.difficulty : Difficulty::hard;
    const bool supposes = !rating.solved && !rules_.values.empty() && is_unique();
    std::vector<Deduction> plain = write_steps(start, answer, most, supposes, only_next);
    if (most != Difficulty::medium || !rules_.lines_have_sums || rules_.cells() > 9) return plain;
    // The rule of a 3×3's centre belongs to a higher grade, but may spare a pupil much trying.
    std::vector<Deduction> clever = write_steps(start, answer, Difficulty::hard, false, only_next);
    return clever.size() <= plain.size() ? clever : plain;
  }

  std::optional<model::Solution> random_solution(const model::Solution& start, Random& random, int tries) override {
    board_.start(rules_, start);
    return fill(board_, tries, [&](Cell, const std::vector<Value>& left) { return random.pick(left); });
  }

 private:
  std::vector<Deduction> write_steps(const model::Solution& start, const model::Solution& answer, Difficulty most,
                                     bool supposes, bool only_next) {
    Notebook notebook;
    board_.start(rules_, start, &notebook);
    Supposer<Marks> supposer(answer);
    for (const int last = only_next ? std::max(board_.open - 1, 0) : 0; board_.open > last; poll_for_stop()) {
      if (take_step(board_, answer, most)) continue;
      supposes ? supposer.take_step(board_) : guess(answer);
    }
    std::vector<Deduction> shown;
    for (const int step : board_.steps.empty() ? std::vector<int>{} : needed_steps(notebook, board_.steps, true))
      shown.push_back(std::move(notebook[step]));
    return shown;
  }

  // Without pencil marks, it is a cell of a line that is nearly full.
  static Cell tightest_blank(const Board<Marks>& board) {
    std::pair best(INT32_MAX, -1);
    for (Cell cell = 0; cell < board.rules->cells(); ++cell) {
      if (!board.is_blank(cell)) continue;
      int choices = board.has_marks() ? board.marks[cell].size() : INT32_MAX - 1;
      for (const int line : board.has_marks() ? std::span<const int>() : board.rules->lines_at[cell])
        choices = std::min(choices, board.blanks[line]);
      best = std::min(best, {choices, cell});
    }
    return best.second;
  }

  void guess(const model::Solution& answer) {
    const Cell cell = tightest_blank(board_);
    board_.begin(Technique::guess, [&] {
      board_.look_at({cell}, board_.every_value);
      return about(board_).guess(cell, board_.values_of(board_.marks[cell]), answer[cell]);
    });
    board_.place(cell, answer[cell]);
  }

  // No supposition can tell two solutions apart, and a short search shows that far sooner than trying them all.
  [[nodiscard]] bool finds_other_solution(const model::Solution& answer) const {
    if (!board_.has_marks()) return false;
    int tries = 4 * rules_.cells();
    const auto other_first = [&](Cell cell, const std::vector<Value>& left) {
      return left.front() == answer[cell] ? left.back() : left.front();
    };
    return fill(board_, tries, other_first).value_or(answer) != answer;
  }

  // A backtracking search, in which `choose` picks the next value to try from those that a cell has left.
  static std::optional<model::Solution> fill(Board<Marks> board, int& tries, const auto& choose) {
    board.supposing = true;
    while (--tries > 0) {
      while (!board.broken && climb(board, {}, Difficulty::medium) != nullptr) {
      }
      if (board.broken) break;
      if (board.open == 0) return board.values;
      const Cell cell = tightest_blank(board);
      const Value value = choose(cell, board.values_of(board.marks[cell]));
      Board<Marks> next = board;
      next.place(cell, value);
      if (auto solution = fill(std::move(next), tries, choose)) return solution;
      board.remove(cell, Marks::only(board.rules->index_of(value)));
    }
    return std::nullopt;
  }

  const Structure& rules_;
  Board<Marks> board_;
};

}  // namespace

std::unique_ptr<Ladder> Ladder::over(const Structure& rules) {
  if (rules.values.size() <= Bits<1>::kCapacity) return std::make_unique<LadderOf<Bits<1>>>(rules);
  if (rules.values.size() <= Bits<4>::kCapacity) return std::make_unique<LadderOf<Bits<4>>>(rules);
  return std::make_unique<LadderOf<Bits<64>>>(rules);
}

}  // namespace luoshu::reason
