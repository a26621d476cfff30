// A row is a perfect matching of the columns with the symbols that they still lack. The rows with most givens go first,
// while there is choice, and by Hall's theorem those with none can always be added.
#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "engines/beliefs/beliefs.hpp"

namespace luoshu::engines::beliefs {
namespace {

class RowMatcher final : public Finder {
 public:
  RowMatcher(SharedProblem problem, analysis::LatinForm form, std::uint64_t seed)
      : problem_(std::move(problem)), form_(std::move(form)), words_((form_.order + 63) / 64), random_(seed) {}

  bool advance(Effort& effort, const Visitor& visit) override {
    // An attempt takes many turns' worth of work, so it waits until it has earned them.
    for (credit_ += effort.left(); credit_ >= owed_;) {
      credit_ -= std::exchange(owed_, 1 + (static_cast<std::uint64_t>(problem_->cells()) * words_ / 20));
      if (attempt() && !visit(solution_)) break;
    }
    return false;
  }

 private:
  using Set = std::vector<std::uint64_t>;
  static void remove(Set& set, int member) { set[member / 64] &= ~(std::uint64_t{1} << (member % 64)); }

  bool attempt() {
    const int n = form_.order;
    every_.assign(words_, UINT64_MAX);
    for (int beyond = n; beyond < 64 * words_; ++beyond) remove(every_, beyond);
    lacking_.assign(n, every_);
    std::vector<std::vector<analysis::Triple>> givens(form_.rows);
    for (const analysis::Triple& given : form_.givens) {
      remove(lacking_[given[1]], given[2]);
      givens[given[0]].push_back(given);
    }
    std::vector<int> rows(form_.rows);
    std::iota(rows.begin(), rows.end(), 0);
    random_.shuffle(rows);
    std::ranges::stable_sort(rows, std::greater{}, [&](int row) { return givens[row].size(); });
    solution_ = problem_->puzzle.start();
    return std::ranges::all_of(rows, [&](int row) { return fill(row, givens[row]); });
  }

  bool fill(int row, const std::vector<analysis::Triple>& givens) {
    poll_for_stop();
    const int n = form_.order;
    Value* cells = &solution_[static_cast<std::size_t>(row) * n];
    Set wanted = every_;
    for (const analysis::Triple& given : givens) remove(wanted, given[2]);
    unused_ = wanted;
    holder_.assign(n, -1);
    std::vector<int> columns(n);
    std::iota(columns.begin(), columns.end(), 0);
    random_.shuffle(columns);
    for (const int column : columns) {
      if (cells[column] != kBlank) continue;
      unseen_ = wanted;
      if (!place(column)) return false;
    }
    for (int symbol = 0; symbol < n; ++symbol) {
      if (holder_[symbol] < 0) continue;
      cells[holder_[symbol]] = problem_->domain()[symbol];
      remove(lacking_[holder_[symbol]], symbol);
    }
    return true;
  }

  // -1 if there is none.
  int any_lacking(int column, const Set& among) {
    const auto start = static_cast<int>(random_.next() % (64 * words_));
    for (int i = 0; i < words_; ++i) {
      const int word = ((start / 64) + i) % words_;
      if (const std::uint64_t both = lacking_[column][word] & among[word]; both != 0)
        return (64 * word) + ((std::countr_zero(std::rotr(both, start % 64)) + start) % 64);
    }
    return -1;
  }

  // With an unused symbol, or one whose column can take another.
  bool place(int column) {
    int symbol = any_lacking(column, unused_);
    if (symbol >= 0) remove(unused_, symbol);
    while (symbol < 0) {
      const int held = any_lacking(column, unseen_);
      if (held < 0) return false;
      remove(unseen_, held);
      if (place(holder_[held])) symbol = held;
    }
    holder_[symbol] = column;
    return true;
  }

  SharedProblem problem_;
  analysis::LatinForm form_;
  int words_;
  Random random_;
  std::uint64_t credit_ = 0;
  std::uint64_t owed_ = 0;
  std::vector<Set> lacking_;  // by column
  Set every_, unused_, unseen_;
  std::vector<int> holder_;  // by symbol, in the row in hand
  Solution solution_;
};

}  // namespace

std::unique_ptr<Finder> row_matcher(SharedProblem problem, analysis::LatinForm form, std::uint64_t seed) {
  return std::make_unique<RowMatcher>(std::move(problem), std::move(form), seed);
}

}  // namespace luoshu::engines::beliefs
