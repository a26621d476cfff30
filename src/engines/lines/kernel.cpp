// Splits the values into rows, and hands each split to `Covers`.
#include "engines/lines/kernel.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/lines/kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include "engines/lines/covers.hpp"
#include "engines/lines/gatherings.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::lines::HWY_NAMESPACE {
namespace {

// Keeps the lines that meet `row` exactly once.
HWY_INLINE int keep_crossing(const Line* from, int size, Line row, Line* into) {
  const hn::CappedTag<Line, 8> d;
  int kept = 0;
  for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(d))) {
    const auto lines = hn::LoadU(d, from + i);
    const auto shared = hn::And(lines, hn::Set(d, row));
    const auto below = hn::Sub(shared, hn::Set(d, 1));
    const auto once = hn::AndNot(hn::Eq(shared, hn::Zero(d)), hn::Eq(hn::And(shared, below), hn::Zero(d)));
    std::uint64_t lanes = 0;
    hn::StoreMaskBits(d, once, reinterpret_cast<std::uint8_t*>(&lanes));
    hn::StoreU(hn::TableLookupLanes(lines, hn::SetTableIndices(d, kGatherings[lanes].data())), d, into + kept);
    kept += std::popcount(lanes);
  }
  for (int i = 0; i < kPadding; i += static_cast<int>(hn::Lanes(d))) hn::StoreU(hn::Zero(d), d, into + kept + i);
  return kept;
}

// Makes each size of table when it is first needed, and keeps it for the thread's later units.
template <int Near, int Words>
Covers<Near, Words>& covers() {
  thread_local const auto instance = std::make_unique<Covers<Near, Words>>();
  return *instance;
}

class RowSearch {
 public:
  RowSearch(const Task& task, Effort& effort, const FrameVisitor& visitor, Collector& collector)
      : task_(task), effort_(effort), visitor_(visitor), collector_(collector), rows_{task.rows[0], task.rows[1]} {
    for (Lines& lines : crossing_) lines.resize(task.crossing.size() + kPadding);
    // Sort by the value taken from the first row. The rarest go first, as the search branches on them.
    std::array<int, kValues> lines_through{};
    for (const Line line : task.crossing) ++lines_through[std::countr_zero(line & rows_[0])];
    std::vector<int> values;
    for (Line rest = rows_[0]; rest != 0; rest &= rest - 1) values.push_back(std::countr_zero(rest));
    std::ranges::sort(values, {}, [&](int value) { return std::tuple(value == kPivot, lines_through[value], value); });
    auto end = crossing_[0].begin();
    for (const int value : values)
      end = std::ranges::copy_if(task.crossing, end, [&](Line line) { return ((line >> value) & 1) != 0; }).out;
    std::copy_n(values.begin(), 3, through_.begin());
    for (const int value : through_) near_values_ |= Line{1} << value;
  }

  void run() {
    const Line left = kAllValues ^ rows_[0] ^ rows_[1];
    Lines rest(task_.other_rows.size() + 1);
    for (const Line third : task_.other_rows) {
      if ((third & left & -left) == 0) continue;
      std::size_t size = 0;
      for (const Line row : task_.other_rows) {
        rest[size] = row;
        size += (row & third) == 0 ? 1 : 0;
      }
      rows_[2] = third;
      if (size > 1 && !finish_rows(left ^ third, {rest.data(), size})) break;
    }
  }

 private:
  bool finish_rows(Line left, std::span<const Line> rest) {
    const int size =
        keep_crossing(crossing_[0].data(), static_cast<int>(task_.crossing.size()), rows_[2], crossing_[1].data());
    for (const Line fourth : rest) {
      if ((fourth & left & -left) == 0 || std::ranges::find(rest, left ^ fourth) == rest.end()) continue;
      rows_[3] = fourth;
      rows_[4] = left ^ fourth;
      cover({crossing_[2].data(),
             static_cast<std::size_t>(keep_crossing(crossing_[1].data(), size, fourth, crossing_[2].data()))});
      if ((!collector_.frames.empty() && !visitor_(collector_.frames)) || !effort_.spend()) return false;
      collector_.frames.clear();
    }
    return true;
  }

  void cover(std::span<const Line> lines) {
    const auto fits = [&](std::size_t near, std::size_t words) {
      return lines.size() <= 64 * words && (lines.size() <= 64 * near || (lines[64 * near] & near_values_) == 0);
    };
    if (fits(1, 2)) return covers<1, 2>().run(rows_, through_, lines, task_, collector_);
    if (fits(2, 4)) return covers<2, 4>().run(rows_, through_, lines, task_, collector_);
    return covers<kMostWords, kMostWords>().run(rows_, through_, lines, task_, collector_);
  }

  const Task& task_;
  Effort& effort_;
  const FrameVisitor& visitor_;
  Collector& collector_;
  std::array<Line, kOrder> rows_;
  std::array<int, 3> through_{};  // the values of the first row that the second to fourth columns hold
  Line near_values_ = 0;
  std::array<Lines, 3> crossing_;  // after two, three and four rows
};

}  // namespace

std::uint64_t search_rows(const Task& task, Effort& effort, const FrameVisitor& visitor) {
  Collector collector;
  collector.wants_frames = visitor != nullptr;
  RowSearch(task, effort, visitor, collector).run();
  return collector.total;
}

Histogram search_places(const Task& task, Place place, Effort& effort) {
  Collector collector;
  collector.place = place;
  RowSearch(task, effort, {}, collector).run();
  return collector.count_values();
}

}  // namespace luoshu::engines::lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace luoshu::engines::lines {

std::uint64_t find_frames(Vectors vectors, const Task& task, Effort& effort, const FrameVisitor& visitor) {
  return LUOSHU_KERNEL(vectors, search_rows)(task, effort, visitor);
}

Histogram frames_by_value(Vectors vectors, const Task& task, Place place, Effort& effort) {
  return LUOSHU_KERNEL(vectors, search_places)(task, place, effort);
}

}  // namespace luoshu::engines::lines
#endif
