// For each way to split the values into rows, about 76 lines cross every row once. Sets of those lines
// are bit sets, and the columns are found level by level in flat arrays, with no branch for each bit.
//
// A line that meets four columns an odd number of times meets all five once, so it is a permutation
// from rows to columns. Two of them can be the diagonals when they differ by two swaps, which for
// five points means: the same sign, and an odd number of values in common.
//
// The sign comes from five anticommuting Pauli matrices, one for each row: XI, ZI, YX, YZ and YY.
// Multiplied in the order in which a line's columns visit the rows, they give the permutation's sign.
// Written as bits (x1 x2, y1 y2), that is the parity of the sum of x(a) . y(b) over columns a before
// b, and so a few ANDs and XORs yield the signs of all candidates at once.
//
// The kernel includes this once for each instruction set, after Highway.
#if defined(LUOSHU_LINES_COVERS) == defined(HWY_TARGET_TOGGLE)
#ifdef LUOSHU_LINES_COVERS
#undef LUOSHU_LINES_COVERS
#else
#define LUOSHU_LINES_COVERS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <span>

#include "base/bits.hpp"
#include "engines/lines/frames.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::lines::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Four values decide a line's fifth, so at most 5^4 lines cross five rows.
constexpr int kMostWords = 10;
// A cover has 5! transversals, and each differs from 15 by two swaps.
constexpr std::size_t kMostDiagonals = 120;
constexpr std::size_t kMostCrossings = kMostDiagonals * 15 / 2;
constexpr int kPadding = 32;  // vector loads and stores may run this far past a list

// An array that only grows, and is never initialised.
template <class Item>
class Scratch {
 public:
  Item* room_for(std::size_t items) {
    if (items > capacity_) {
      capacity_ = 2 * items;
      bytes_ = std::make_unique_for_overwrite<std::byte[]>(capacity_ * sizeof(Item));
    }
    return reinterpret_cast<Item*>(bytes_.get());
  }

 private:
  std::unique_ptr<std::byte[]> bytes_;
  std::size_t capacity_ = 0;
};

template <int Words>
HWY_INLINE int pop_least(Bits<Words>& set) {
  if constexpr (Words <= 2) {
    const std::uint64_t low = set.words[0];
    const std::uint64_t high = Words == 2 ? set.words[Words - 1] : 0;
    const std::uint64_t low_is_empty = Words == 2 && low == 0 ? 1 : 0;
    set.words[Words - 1] = high & (high - low_is_empty);
    set.words[0] = low & (low - 1);
    return std::countr_zero(low) + (std::countr_zero(high) & -static_cast<int>(low_is_empty));
  } else {
    int least = 0;
    std::uint64_t none_yet = 1;
    for (std::uint64_t& word : set.words) {
      const std::uint64_t before = word;
      least += std::countr_zero(before) & -static_cast<int>(none_yet);
      word &= word - none_yet;
      none_yet &= before == 0 ? 1 : 0;
    }
    return least;
  }
}

template <int To, int From>
HWY_INLINE Bits<To> head(const Bits<From>& set) {
  Bits<To> part;
  std::copy_n(set.words.begin(), To, part.words.begin());
  return part;
}

// What becomes of the frames: they are kept, or their values at one kind of place are counted, or just they are.
class Collector {
 public:
  Line* room_for_values(std::size_t more, bool twice) {
    Lines& sets = values_[twice ? 1 : 0];
    if (sets.size() > 1024) count_values();
    sets.resize(sets.size() + more);
    return sets.data() + sets.size() - more;
  }

  const Histogram& count_values() {
    for (int weight = 1; weight <= 2; ++weight) {
      for (int rank = 0; rank < kValues; ++rank) {
        std::uint32_t times = 0;
        for (const Line values : values_[weight - 1]) times += (values >> rank) & 1;
        histogram_[rank] += std::uint64_t{times} * weight;
      }
      values_[weight - 1].clear();
    }
    return histogram_;
  }

  bool wants_frames = false;
  std::optional<Place> place;
  std::vector<Frame> frames;
  std::uint64_t total = 0;

 private:
  std::array<Lines, 2> values_;
  Histogram histogram_{};
};

// The columns and diagonals for one set of rows. The second, third and fourth columns come from the
// first `Near` words of lines; all the lines fit `Words`.
template <int Near, int Words>
class Covers {
 public:
  using Set = Bits<Words>;
  using NearSet = Bits<Near>;

  void run(const std::array<Line, kOrder>& rows, const std::array<int, 3>& through, std::span<const Line> lines,
           const Task& task, Collector& collector) {
    transpose(lines);
    const Set firsts = holding_[kPivot] & ~holding_[kNoColumn];
    if (firsts.empty()) return;
    for (int level = 0; level < 3; ++level)
      through_[level] = head<Near>(holding_[through[level]] & ~holding_[kNoColumn]);
    tabulate(rows, lines);
    for (const bool twice : {false, true}) {
      const Set these = firsts & (twice ? holding_[kAlsoTransposed] : ~holding_[kAlsoTransposed]);
      if (these.empty()) continue;
      const std::span<const Chosen> covers = find_columns(these);
      const Frame begun{.rows = rows, .also_transposed = twice};
      if (collector.wants_frames) {
        write_frames(begun, lines.data(), covers, task, collector.frames);
      } else if (collector.place) {
        write_places(begun, lines.data(), covers, collector);
      } else {
        collector.total += (twice ? 2 : 1) * (task.diagonals ? count_diagonals(covers) : covers.size());
      }
    }
  }

 private:
  // The indices of the columns so far, 16 bits each.
  using Chosen = std::uint64_t;
  static HWY_INLINE int column(Chosen chosen, int which) { return static_cast<std::uint16_t>(chosen >> (16 * which)); }

  // Lines stand in the order of the levels, so the least that is free is the next to try.
  struct Partial {
    NearSet free;  // the lines that miss all the columns so far
    Chosen chosen;
  };

  // Some possible diagonals of one sign.
  struct Diagonals {
    Set lines;
    Chosen cover;
  };
  struct Crossing {
    Chosen cover;
    Line first, second;
  };
  struct Partners {
    Set seconds;
    Chosen cover;
    Line first;
  };

  // How every other line meets one line.
  using Halves = std::array<std::uint64_t, std::size_t{2} * Words>;  // two sets, side by side
  struct alignas(32) Meetings {
    Halves x, y;
  };

  // holding_[bit] becomes the set of lines that have that bit.
  HWY_NOINLINE void transpose(std::span<const Line> lines) {
    const hn::CappedTag<std::uint8_t, 32> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    for (Set& set : holding_)
      each_vector([&](const auto& load, const auto& store) HWY_ATTR { store(hn::Xor(load(set), load(set)), set); });
    for (int i = 0; i < std::ssize(lines); i += lanes) {
      hn::Vec<decltype(d)> plane0, plane1, plane2, plane3;
      hn::LoadInterleaved4(d, reinterpret_cast<const std::uint8_t*>(lines.data() + i), plane0, plane1, plane2, plane3);
      const auto spread = [&](auto plane, int byte) HWY_ATTR {
        HWY_UNROLL(8)
        for (int bit = 7; bit >= 0; --bit) {
          std::uint64_t members = 0;
          const auto top = hn::MaskFromVec(
              HWY_TARGET <= HWY_AVX2 ? plane : hn::VecFromMask(d, hn::TestBit(plane, hn::Set(d, 0x80))));
          hn::StoreMaskBits(d, top, reinterpret_cast<std::uint8_t*>(&members));
          holding_[(8 * byte) + bit].words[i / 64] |= members << (i % 64);
          plane = hn::Add(plane, plane);
        }
      };
      spread(plane0, 0);
      spread(plane1, 1);
      spread(plane2, 2);
      spread(plane3, 3);
    }
  }

  static HWY_INLINE auto* words_of(auto& set) {
    if constexpr (requires { set.words; })
      return set.words.data();
    else
      return set;
  }

  static HWY_INLINE void each_vector(const auto& operate) {
    const hn::CappedTag<std::uint64_t, Words % 4 == 0 ? 4 : 2> d;
    for (std::size_t w = 0; w < Words; w += hn::Lanes(d)) {
      operate([&](const auto& set) HWY_ATTR { return hn::LoadU(d, words_of(set) + w); },
              [&](auto vector, auto&& set) HWY_ATTR { hn::StoreU(vector, d, words_of(set) + w); });
    }
  }

  HWY_NOINLINE void tabulate(const std::array<Line, kOrder> rows, std::span<const Line> lines) {
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const Line line = lines[i];
      each_vector([&](const auto& load, const auto& store) HWY_ATTR {
        const auto in_row = [&](int row) HWY_ATTR { return load(holding_[std::countr_zero(line & rows[row])]); };
        const auto h0 = in_row(0);
        const auto h1 = in_row(1);
        const auto h2 = in_row(2);
        const auto h3 = in_row(3);
        const auto h4 = in_row(4);
        const auto x2 = hn::Xor(h2, h4);
        const auto last_three = hn::Xor(x2, h3);
        const auto x1 = hn::Xor(h0, last_three);
        Meetings& meetings = meetings_[i];
        store(x1, meetings.x.data());
        store(x2, meetings.x.data() + Words);
        store(hn::Xor(h1, last_three), meetings.y.data());
        store(hn::Xor(h3, h4), meetings.y.data() + Words);
        store(hn::Xor(x1, h1), odd_[i]);
        store(hn::Or(hn::Or3(h0, h1, h2), hn::Or(h3, h4)), touching_[i]);
      });
    }
  }

  // Takes one candidate from each entry, which rejoins the queue if it has more. Here and below, an entry is always
  // written, and kept by moving the end past it: no branch could be predicted.
  template <class Entry>
  static HWY_INLINE void drain(Entry* queue, Entry* end, const auto& take) {
    for (; queue != end; ++queue) {
      Entry entry = *queue;
      const bool more = take(entry);
      *end = entry;
      end += more ? 1 : 0;
    }
  }

  // Chooses the column of one level for each partial cover.
  template <int kLevel>
  HWY_NOINLINE Partial* descend(Partial* queue, Partial* queue_end, Partial* end) const {
    const NearSet own = through_[kLevel];
    const NearSet next = through_[kLevel + 1];
    const NearSet last = through_[2];
    drain(queue, queue_end, [&, own, next, last](Partial& partial) HWY_ATTR {
      const int line = pop_least(partial.free);
      const NearSet free = partial.free & ~head<Near>(touching_[line]);
      *end = {free, (partial.chosen << 16) | line};
      end += static_cast<std::size_t>(kLevel == 1 ? !free.empty() : !(free & next).empty() & !(free & last).empty());
      return !(partial.free & own).empty();
    });
    return end;
  }

  HWY_NOINLINE std::span<const Chosen> find_columns(Set firsts) {
    const auto room = [&](int level, std::size_t entries) {
      return partials_[level].room_for((entries * (through_[level].size() + 1)) + 1);
    };
    const NearSet near = through_[0] | through_[1] | through_[2];
    Partial* const ones = room(0, firsts.size());
    Partial* end = ones;
    while (!firsts.empty()) {
      const int first = pop_least(firsts);
      const NearSet free = near & ~head<Near>(touching_[first]);
      *end = {free, static_cast<Chosen>(first)};
      end += (free & through_[0]).empty() ? 0 : 1;
    }
    Partial* const twos = room(1, (end - ones) * through_[0].size());
    end = descend<0>(ones, end, twos);
    Partial* const threes = room(2, (end - twos) * through_[1].size());
    end = descend<1>(twos, end, threes);
    Chosen* const covers = covers_.room_for(((end - threes) * through_[2].size()) + 1);
    std::size_t found = 0;
    drain(threes, end, [&](Partial& partial) HWY_ATTR {
      covers[found++] = (partial.chosen << 16) | pop_least(partial.free);
      return !partial.free.empty();
    });
    return {covers, found};
  }

  // The possible diagonals of a cover, split by sign.
  HWY_INLINE void split_diagonals(Chosen cover, Set& even, Set& odd) const {
    const Meetings& a = meetings_[column(cover, 0)];
    const Meetings& b = meetings_[column(cover, 1)];
    const Meetings& c = meetings_[column(cover, 2)];
    const Meetings& e = meetings_[column(cover, 3)];
    // The fifth column's y is the sum of the other four, so its terms come to x . y of itself, which
    // up to a constant is the sum of x . y over the other four.
    const hn::CappedTag<std::uint64_t, 4> d;
    Halves terms;
    for (std::size_t w = 0; w < terms.size(); w += hn::Lanes(d)) {
      const auto load = [&](const Halves& halves) HWY_ATTR { return hn::Load(d, halves.data() + w); };
      const auto ab = hn::Xor(load(a.y), load(b.y));
      const auto abc = hn::Xor(ab, load(c.y));
      hn::StoreU(hn::Xor(hn::Xor(hn::And(load(a.x), load(a.y)), hn::And(load(b.x), ab)),
                         hn::Xor(hn::And(load(c.x), abc), hn::And(load(e.x), hn::Xor(abc, load(e.y))))),
                 d, terms.data() + w);
    }
    each_vector([&](const auto& load, const auto& store) HWY_ATTR {
      const auto sign = hn::Xor(load(terms.data()), load(terms.data() + Words));
      const auto odd_with = [&](int which) HWY_ATTR { return load(odd_[column(cover, which)]); };
      const auto all = hn::AndNot(load(holding_[kNoDiagonal]),
                                  hn::And(hn::And(odd_with(0), odd_with(1)), hn::And(odd_with(2), odd_with(3))));
      store(hn::AndNot(sign, all), even);
      store(hn::And(sign, all), odd);
    });
  }

  // Calls `take(first, seconds, cover)` for each possible diagonal, with the later ones that can cross it.
  template <bool kWithCover>
  HWY_INLINE void each_diagonal(std::span<const Chosen> covers, const auto& take) {
    using Entry = std::conditional_t<kWithCover, Diagonals, Set>;
    Set* const signs = signs_.room_for(2 * covers.size());
    for (std::size_t i = 0; i < covers.size(); ++i) split_diagonals(covers[i], signs[2 * i], signs[(2 * i) + 1]);
    auto* const queue = reinterpret_cast<Entry*>(queue_.room_for((covers.size() * kMostDiagonals) + 1));
    Entry* end = queue;
    for (std::size_t i = 0; i < 2 * covers.size(); ++i) {
      if constexpr (kWithCover) *end = {signs[i], covers[i / 2]};
      if constexpr (!kWithCover) *end = signs[i];
      end += signs[i].size() > 1 ? 1 : 0;
    }
    drain(queue, end, [&](Entry& entry) HWY_ATTR {
      Set& rest = reinterpret_cast<Set&>(entry);
      const int first = pop_least(rest);
      take(first, rest & odd_[first], entry);
      return rest.size() > 1;
    });
  }

  HWY_NOINLINE std::uint64_t count_diagonals(std::span<const Chosen> covers) {
    std::uint64_t pairs = 0;
    each_diagonal<false>(covers, [&](int, const Set& seconds, const Set&) HWY_ATTR { pairs += seconds.size(); });
    return pairs;
  }

  HWY_NOINLINE std::span<const Crossing> find_crossings(const Line* lines, std::span<const Chosen> covers) {
    Partners* const queue = partners_.room_for((covers.size() * kMostCrossings) + 1);
    Partners* end = queue;
    each_diagonal<true>(covers, [&](int first, const Set& seconds, const Diagonals& entry) HWY_ATTR {
      *end = {seconds, entry.cover, lines[first] & kAllValues};
      end += seconds.empty() ? 0 : 1;
    });
    Crossing* const crossings = crossings_.room_for(covers.size() * kMostCrossings);
    std::size_t found = 0;
    drain(queue, end, [&](Partners& entry) HWY_ATTR {
      crossings[found++] = {entry.cover, entry.first, lines[pop_least(entry.seconds)] & kAllValues};
      return !entry.seconds.empty();
    });
    return {crossings, found};
  }

  static HWY_INLINE std::array<Line, kOrder> columns_of(Chosen cover, const Line* lines) {
    std::array<Line, kOrder> columns;
    columns[4] = kAllValues;
    for (int i = 0; i < 4; ++i) columns[4] ^= columns[i] = lines[column(cover, i)] & kAllValues;
    return columns;
  }

  HWY_NOINLINE void write_places(const Frame& begun, const Line* lines, std::span<const Chosen> covers,
                                 Collector& collector) {
    const std::span<const Crossing> crossings = find_crossings(lines, covers);
    const Place place = *collector.place;
    const bool middle = place == Place::middle_row || place == Place::middle_column;
    Line* out = collector.room_for_values(crossings.size(), begun.also_transposed && !middle);
    const auto write = [&](const auto& values) HWY_ATTR {
      for (const auto [cover, first, second] : crossings) *out++ = values(cover, first & second, first | second);
    };
    if (place == Place::centre) return write([](Chosen, Line centre, Line) { return centre; });
    if (place == Place::diagonal) return write([](Chosen, Line centre, Line both) { return both ^ centre; });
    const Line in_row = place != Place::middle_column || begun.also_transposed ? kAllValues : 0;
    const Line in_column = place != Place::middle_row || begun.also_transposed ? kAllValues : 0;
    write([&, rows = begun.rows](Chosen cover, Line centre, Line both) HWY_ATTR {
      const Line cross =
          (line_through(rows, centre) & in_row) | (line_through(columns_of(cover, lines), centre) & in_column);
      return middle ? cross ^ centre : kAllValues ^ (cross | both);
    });
  }

  void write_frames(Frame frame, const Line* lines, std::span<const Chosen> covers, const Task& task,
                    std::vector<Frame>& frames) {
    for (const Chosen cover : task.diagonals ? std::span<const Chosen>() : covers) {
      frame.columns = columns_of(cover, lines);
      frames.push_back(frame);
    }
    if (!task.diagonals) return;
    for (const auto [cover, first, second] : find_crossings(lines, covers)) {
      frame.columns = columns_of(cover, lines);
      frame.diagonals = {first, second};
      const Line cross = line_through(frame.rows, first & second) | line_through(frame.columns, first & second);
      if (task.patterns[0].fits(first | second, cross) | task.patterns[1].fits(first | second, cross))
        frames.push_back(frame);
    }
  }

  alignas(64) std::array<Set, 33> holding_;
  alignas(64) std::array<Set, Set::kCapacity> touching_;
  alignas(64) std::array<Set, Set::kCapacity> odd_;  // the lines that meet each an odd number of times
  alignas(64) std::array<Meetings, Set::kCapacity> meetings_;
  std::array<NearSet, 3> through_;
  std::array<Scratch<Partial>, 3> partials_;
  Scratch<Chosen> covers_;
  Scratch<Set> signs_;
  Scratch<Diagonals> queue_;
  Scratch<Partners> partners_;
  Scratch<Crossing> crossings_;
};

}  // namespace luoshu::engines::lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
