// Finds the columns for a set of rows, with one partial cover in each lane.
//
// Every column holds one value of row 0, so the possible columns fall into five lists. A cover takes one line from each
// of the first four, and the fifth column is what is left. Each further row keeps only the lines that cross it once,
// and after the last row about 15 are left in a list. So a subset of a list fits one lane:
//
//   bit 31   30 ........ 1   0
//       0    lines 29 .. 0   0      as a float, the bit of line i has the exponent 128 + i
//
// A partial cover holds the subsets of the later lists that it still allows, and its lines so far as one byte each. A
// longer list is cut into pieces of 30.
//
// The kernel includes this once for each instruction set, after Highway.
#if defined(LUOSHU_LINES_SLICED_COLUMNS) == defined(HWY_TARGET_TOGGLE)
#ifdef LUOSHU_LINES_SLICED_COLUMNS
#undef LUOSHU_LINES_SLICED_COLUMNS
#else
#define LUOSHU_LINES_SLICED_COLUMNS
#endif

#include <algorithm>
#include <cassert>

#include "engines/lines/frames.hpp"
#include "engines/lines/vector_steps.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::lines::HWY_NAMESPACE {

// After the lines there is a vector of zeros.
struct LineList {
  // At most 244 lines hold one value. Loads and stores run past the end, by a piece of 30 and a vector at most.
  static constexpr int kSlack = 48;
  static constexpr int kCapacity = 256 + kSlack;

  HWY_INLINE void keep_crossing(const LineList& from, Line row) {
    int kept = 0;
    for (int i = 0; i < from.size; i += kLanes) {
      const Words all = load_words(&from.lines[i]);
      const Words shared = hn::And(all, each_lane(row));
      const Selection once(hn::And(has_any(shared), is_empty(hn::And(shared, hn::Sub(shared, each_lane(1))))));
      once.store(all, &lines[kept]);
      kept += once.size();
    }
    end_at(kept);
  }

  HWY_INLINE void end_at(int end) {
    assert(end + kSlack <= kCapacity);
    size = end;
    store_words(each_lane(0), &lines[end]);
  }

  alignas(64) std::array<Line, kCapacity> lines;
  int size;
};

using ColumnLists = std::array<LineList, 4>;

class SlicedColumns {
 public:
  // Four values decide a line's fifth, so a list ends with at most 5^3 lines. Three columns decide a fourth in one of
  // 16 ways, and a piece has 30.
  static constexpr int kPiece = 30;
  static constexpr int kMostCovers = kPiece * kPiece * kPiece * 16;

  // Appends the covers of one piece of each list to `columns`, in the form that SlicedDiagonals takes.
  HWY_INLINE int cover(const std::array<const Line*, 4>& piece, const std::array<int, 4>& size,
                       const std::array<Line, kOrder>& rows, const std::array<Word*, 4>& columns) {
    tabulate<2>(piece, size);
    tabulate<3>(piece, size);
    const int covers = choose_fourth(choose_third(choose_two(piece, size)));
    for (int list = 0; list < 4; ++list) {
      spell(piece[list], 0, rows, spelled_[list]);
      for (int i = kLanes; i < size[list]; i += kLanes) spell(piece[list], i, rows, spelled_[list]);
    }
    for (int i = 0; i < covers; i += kLanes) {
      const Words chosen = load_words(&covers_[i]);
      store_words(look_up(spelled_[0].data(), chosen), columns[0] + i);
      store_words(look_up(spelled_[1].data(), hn::ShiftRight<8>(chosen)), columns[1] + i);
      store_words(look_up(spelled_[2].data(), hn::ShiftRight<16>(chosen)), columns[2] + i);
      store_words(look_up(spelled_[3].data(), hn::ShiftRight<24>(chosen)), columns[3] + i);
    }
    return covers;
  }

 private:
  using Table = std::array<Word, 32>;

  // For each line of the earlier lists, the lines of this list that share no value with it.
  template <int kList>
  HWY_INLINE void tabulate(const std::array<const Line*, 4>& piece, const std::array<int, 4>& size) {
    const int longest = *std::max_element(size.begin(), size.begin() + kList);
    const Words members = each_lane(((Word{1} << size[kList]) - 1) << 1);
    for (int i = 0; i < longest; i += kLanes) {
      std::array<Words, kList> lines;
      std::array<Words, kList> sets;
      for (int earlier = 0; earlier < kList; ++earlier) {
        lines[earlier] = load_words(piece[earlier] + i);
        sets[earlier] = members;
      }
      // Whole groups of eight, since the end of a loop is hard to predict.
      Words bit = each_lane(2);
      for (int group = 0; group < size[kList]; group += 8) {
        HWY_UNROLL(8)
        for (int member = 0; member < 8; ++member, bit = hn::Add(bit, bit)) {
          const Words line = each_lane(piece[kList][group + member]);
          for (int earlier = 0; earlier < kList; ++earlier)
            sets[earlier] =
                hn::IfThenElse(is_empty(hn::And(lines[earlier], line)), sets[earlier], hn::AndNot(bit, sets[earlier]));
        }
      }
      for (int earlier = 0; earlier < kList; ++earlier) store_words(sets[earlier], &apart_[earlier][kList - 2][i]);
    }
  }

  HWY_INLINE int choose_two(const std::array<const Line*, 4>& piece, const std::array<int, 4>& size) {
    int found = 0;
    for (int i = 0; i < size[1]; i += kLanes) {
      const Words seconds = load_words(piece[1] + i);
      const Words thirds = hn::IfThenElseZero(hn::FirstN(WordTag(), size[1] - i), load_words(&apart_[1][0][i]));
      const Words fourths = load_words(&apart_[1][1][i]);
      Words chosen = hn::ShiftLeft<8>(hn::Iota(WordTag(), i));
      for (int first = 0; first < size[0]; ++first, chosen = hn::Add(chosen, each_lane(1))) {
        const Words third = hn::And(thirds, each_lane(apart_[0][0][first]));
        const Words fourth = hn::And(fourths, each_lane(apart_[0][1][first]));
        const Selection alive(
            hn::And(is_empty(hn::And(seconds, each_lane(piece[0][first]))), has_any(hn::Min(third, fourth))));
        alive.store(third, &twos_.thirds[found]);
        alive.store(fourth, &twos_.fourths[found]);
        alive.store(chosen, &twos_.chosen[found]);
        found += alive.size();
      }
    }
    store_words(each_lane(0), &twos_.thirds[found]);
    return found;
  }

  HWY_INLINE int choose_third(int twos) {
    int found = 0;
    for (int i = 0; i < twos; i += kLanes) {
      Words thirds = load_words(&twos_.thirds[i]);
      const Words fourths = load_words(&twos_.fourths[i]);
      const Words chosen = load_words(&twos_.chosen[i]);
      WordMask live = has_any(thirds);
      do {
        const Words third = pop_as_float(thirds);
        const Words fourth = hn::And(fourths, look_up(apart_[2][1].data(), hn::ShiftRight<kExponentShift>(third)));
        const Selection alive(hn::And(live, has_any(fourth)));
        alive.store(fourth, &threes_.fourths[found]);
        alive.store(hn::Or(chosen, hn::ShiftRight<kExponentShift - 16>(third)), &threes_.chosen[found]);
        found += alive.size();
      } while (!is_none(live = has_any(thirds)));
    }
    store_words(each_lane(0), &threes_.fourths[found]);
    return found;
  }

  HWY_INLINE int choose_fourth(int threes) {
    int found = 0;
    for (int i = 0; i < threes; i += kLanes) {
      Words fourths = load_words(&threes_.fourths[i]);
      const Words chosen = load_words(&threes_.chosen[i]);
      WordMask live = has_any(fourths);
      do {
        const Selection alive(live);
        alive.store(hn::Or(chosen, hn::ShiftLeft<24 - kExponentShift>(pop_as_float(fourths))), &covers_[found]);
        found += alive.size();
      } while (!is_none(live = has_any(fourths)));
    }
    return found;
  }

  // A line's ranks in rows 1 to 4, a byte each.
  static HWY_INLINE void spell(const Line* piece, int i, const std::array<Line, kOrder>& rows, Table& spelled) {
    const Words lines = load_words(piece + i);
    const auto in_row = [&](int row) HWY_ATTR { return as_float(hn::And(lines, each_lane(rows[row]))); };
    store_words(hn::Or(hn::Or3(hn::ShiftRight<kExponentShift>(in_row(1)), hn::ShiftRight<kExponentShift - 8>(in_row(2)),
                               hn::ShiftRight<kExponentShift - 16>(in_row(3))),
                       hn::ShiftLeft<24 - kExponentShift>(in_row(4))),
                &spelled[i]);
  }

  // apart_[a][b - 2][i] holds the lines of list b that share no value with line i of list a.
  alignas(64) std::array<std::array<Table, 2>, 3> apart_{};
  alignas(64) std::array<Table, 4> spelled_{};
  struct {
    alignas(64) std::array<Word, (kPiece * kPiece) + kLanes> thirds, fourths, chosen;
  } twos_;
  struct {
    alignas(64) std::array<Word, (kPiece * kPiece * kPiece) + kLanes> fourths, chosen;
  } threes_;
  alignas(64) std::array<Word, kMostCovers + kLanes> covers_;
};

}  // namespace luoshu::engines::lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
