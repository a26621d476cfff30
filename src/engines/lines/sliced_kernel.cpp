// The line method with one piece of work in each lane: splits the values into rows, and hands their covers on in
// batches.
#include "engines/lines/kernel.hpp"

#include <memory>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/lines/sliced_kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include "engines/lines/sliced_columns.hpp"
#include "engines/lines/sliced_diagonals.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::lines::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
// A single lane has no bytes to slice.
constexpr SlicedSearch search_sliced = nullptr;  // NOLINT(readability-identifier-naming): it stands for the function
#else
namespace {

class Slicer {
 public:
  void run(const Task& task, Effort& effort, Findings& findings) {
    task_ = &task;
    effort_ = &effort;
    findings_ = &findings;
    rows_ = {task.rows[0], task.rows[1]};
    order_first_row();
    wanted_ = true;
    for (const bool twice : {true, false}) {
      also_transposed_ = twice;
      waiting_ = 0;
      fill_lists();
      if (lists_[0][0].size > 0) choose_third_row();
      pass_on(1);
    }
  }

 private:
  // The pivot's column comes first, and then the shortest lists, so that the longest is never looked at.
  void order_first_row() {
    std::array<int, kValues> lines_through{};
    for (const Line line : task_->crossing) ++lines_through[std::countr_zero(line & rows_[0])];
    Line rest = rows_[0];
    for (int& rank : first_row_) {
      rank = std::countr_zero(rest);
      rest &= rest - 1;
    }
    std::ranges::sort(first_row_, {}, [&](int rank) { return std::tuple(rank != kPivot, lines_through[rank], rank); });
  }

  void fill_lists() {
    const Line marks = (Line{1} << kNoColumn) | (Line{1} << kAlsoTransposed);
    for (int column = 0; column < 4; ++column) {
      const Line value = Line{1} << first_row_[column];
      const Line wanted = value | (column == 0 && also_transposed_ ? Line{1} << kAlsoTransposed : 0);
      LineList& list = lists_[0][column];
      int size = 0;
      for (const Line line : task_->crossing) {
        list.lines[size] = line & kAllValues;
        size += (line & (value | marks)) == wanted ? 1 : 0;
      }
      list.end_at(size);
    }
  }

  // False if the pivot has no column left.
  HWY_INLINE bool cross(int row) {
    ColumnLists& lists = lists_[row - 1];
    lists[0].keep_crossing(lists_[row - 2][0], rows_[row]);
    if (lists[0].size == 0) return false;
    for (int column = 1; column < 4; ++column) lists[column].keep_crossing(lists_[row - 2][column], rows_[row]);
    return true;
  }

  // Each row holds the least value that is left.
  void choose_third_row() {
    const Line left = kAllValues ^ rows_[0] ^ rows_[1];
    others_.assign(task_->other_rows.begin(), task_->other_rows.end());
    others_.resize(others_.size() + kLanes, kAllValues);
    last_rows_.resize(others_.size());
    for (const Line third : task_->other_rows) {
      if ((third & left & -left) == 0) continue;
      rows_[2] = third;
      int size = 0;
      for (std::size_t i = 0; i < task_->other_rows.size(); i += kLanes) {
        const Words rows = load_words(&others_[i]);
        const Selection apart(is_empty(hn::And(rows, each_lane(third))));
        apart.store(rows, &last_rows_[size]);
        size += apart.size();
      }
      if (size > 1) choose_last_rows(left ^ third, size);
      if (!wanted_) return;
    }
  }

  // The fifth row has the magic sum by itself, but the task may not allow it.
  void choose_last_rows(Line left, int size) {
    std::array<Line, 126 + 1> fourths;  // ten values split into two rows in 126 ways
    int found = 0;
    store_words(each_lane(0), &last_rows_[size]);
    for (int i = 0; i < size; ++i) {
      const Line row = last_rows_[i];
      WordMask allowed = hn::FirstN(WordTag(), 0);
      for (int j = 0; j < size; j += kLanes)
        allowed = hn::Or(allowed, hn::Eq(load_words(&last_rows_[j]), each_lane(left ^ row)));
      fourths[found] = row;
      found += static_cast<int>((row & left & -left) != 0) & static_cast<int>(!is_none(allowed));
    }
    if (found == 0 || !cross(2)) return;
    for (int i = 0; i < found && wanted_; ++i) {
      rows_[3] = fourths[i];
      rows_[4] = left ^ fourths[i];
      if (cross(3)) cover();
    }
    wanted_ &= effort_->spend(found);
  }

  HWY_INLINE void cover() {
    constexpr int kPiece = SlicedColumns::kPiece;
    const ColumnLists& lists = lists_[2];
    if (std::min({lists[1].size, lists[2].size, lists[3].size}) == 0) return;
    std::array<int, 4> start{};
    for (int advanced = 0; advanced < 4;) {
      std::array<const Line*, 4> piece;
      std::array<int, 4> size;
      std::array<Word*, 4> ends;
      for (int column = 0; column < 4; ++column) {
        piece[column] = &lists[column].lines[start[column]];
        size[column] = std::min(kPiece, lists[column].size - start[column]);
        ends[column] = &covers_[column][waiting_];
      }
      waiting_ += columns_.cover(piece, size, rows_, ends);
      if (waiting_ >= 2 * SlicedDiagonals::kSquares) pass_on(SlicedDiagonals::kSquares);
      // The next choice of pieces, as an odometer turns.
      for (advanced = 0; advanced < 4 && (start[advanced] += kPiece) >= lists[advanced].size; ++advanced)
        start[advanced] = 0;
    }
  }

  // In batches of at least so many.
  HWY_NOINLINE void pass_on(int fewest) {
    int at = 0;
    for (; waiting_ - at >= fewest && wanted_; at += SlicedDiagonals::kSquares) {
      diagonals_.take(first_row_, {&covers_[0][at], &covers_[1][at], &covers_[2][at], &covers_[3][at]},
                      std::min(SlicedDiagonals::kSquares, waiting_ - at));
      if (findings_->visitor) {
        visit_squares();
      } else if (findings_->place) {
        count_values(*findings_->place);
      } else {
        findings_->frames += (also_transposed_ ? 2 : 1) * diagonals_.count_pairs();
      }
    }
    waiting_ = wanted_ ? std::max(0, waiting_ - at) : 0;
    for (auto& words : covers_) std::copy_n(&words[at], at > 0 ? waiting_ : 0, words.begin());
  }

  void visit_squares() {
    squares_.clear();
    diagonals_.each_pair([&](const Sources& sources, Word square) HWY_ATTR {
      Ranks& ranks = squares_.emplace_back();
      for (int cell = 0; cell < kValues; ++cell)
        ranks[cell] = static_cast<std::int8_t>(diagonals_.rank(sources[cell], square));
    });
    wanted_ = findings_->visitor(squares_, also_transposed_);
  }

  // See the picture beside `Place`.
  void count_values(Place place) {
    const int weight = also_transposed_ ? 2 : 1;
    if (place == Place::centre) return count_values_in<12>(weight);
    if (place == Place::diagonal) return count_values_in<0, 4, 6, 8, 16, 18, 20, 24>(weight);
    if (place == Place::elsewhere) return count_values_in<1, 3, 5, 9, 15, 19, 21, 23>(weight);
    if (also_transposed_) return count_values_in<10, 11, 13, 14, 2, 7, 17, 22>(1);
    return place == Place::middle_row ? count_values_in<10, 11, 13, 14>(1) : count_values_in<2, 7, 17, 22>(1);
  }

  template <int... kCells>
  void count_values_in(int weight) {
    // One histogram for each cell, so that no addition waits for the one before.
    std::array<std::array<Word, kValues>, sizeof...(kCells)> times{};
    diagonals_.each_pair([&](const Sources& sources, Word square) HWY_ATTR {
      int place = 0;
      (++times[place++][diagonals_.rank(sources[kCells], square)], ...);
    });
    for (const auto& own : times) {
      for (int rank = 0; rank < kValues; ++rank) findings_->by_value[rank] += std::uint64_t{own[rank]} * weight;
    }
  }

  const Task* task_ = nullptr;
  Effort* effort_ = nullptr;
  Findings* findings_ = nullptr;
  bool wanted_ = true;
  bool also_transposed_ = false;
  std::array<Line, kOrder> rows_{};
  std::array<int, kOrder> first_row_{};  // its ranks, in the order of the columns
  Lines others_;
  Lines last_rows_;
  std::vector<Ranks> squares_;
  std::array<ColumnLists, 3> lists_;  // after two, three and four rows
  SlicedColumns columns_;
  SlicedDiagonals diagonals_;
  int waiting_ = 0;
  // The odd size keeps the four from falling on the same sets of the cache.
  alignas(
      64) std::array<std::array<Word, SlicedColumns::kMostCovers + (3 * SlicedDiagonals::kSquares) + 80>, 4> covers_;
};

void search_sliced(const Task& task, Effort& effort, Findings& findings) {
  // It is kept for the thread's later units, but not while it runs, since a visitor may start another search. Most of
  // it is room for the worst case, which is never touched.
  thread_local std::unique_ptr<Slicer> spare;
  auto slicer = spare ? std::move(spare) : std::make_unique_for_overwrite<Slicer>();
  slicer->run(task, effort, findings);
  spare = std::move(slicer);
}

}  // namespace
#endif

}  // namespace luoshu::engines::lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace luoshu::engines::lines {

SlicedSearch sliced_search(Vectors vectors) { return LUOSHU_KERNEL(vectors, search_sliced); }

}  // namespace luoshu::engines::lines
#endif
