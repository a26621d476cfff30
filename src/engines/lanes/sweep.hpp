// Propagation for as many Sudokus as a vector has lanes, with no table and no branch.
//
// A band is three rows. For each digit and band, one word has a bit for each cell where that digit may still stand:
//
//            box 0      box 1      box 2
//   row 0    0  1  2    3  4  5    6  7  8
//   row 1    9 10 11   12 13 14   15 16 17
//   row 2   18 19 20   21 22 23   24 25 26
//
// Within a band, a digit takes one row in each box, so its places form a permutation of a 3×3 matrix of rows by boxes.
// Clearing the entries that lie on no permutation finds hidden singles and locked candidates at once. The same goes for
// bands by columns within each stack. The layout is that of Zhou's solver and of JCZSolve, which use tables for this.
//
// The kernel includes this once for each instruction set, after Highway.
#if defined(LUOSHU_LANES_SWEEP) == defined(HWY_TARGET_TOGGLE)
#ifdef LUOSHU_LANES_SWEEP
#undef LUOSHU_LANES_SWEEP
#else
#define LUOSHU_LANES_SWEEP
#endif

#include <hwy/highway.h>

#include "engines/lanes/digits.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Word = std::uint32_t;
using Tag = hn::ScalableTag<Word>;
using Words = hn::Vec<Tag>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(Tag()));

constexpr int kBands = 3;
constexpr int kBandCells = kCells / kBands;
constexpr Word kWholeBand = (Word{1} << kBandCells) - 1;
// Times a pattern of nine bits, it puts that in every row.
constexpr Word kEveryRow = 1 | (1 << 9) | (1 << 18);

HWY_INLINE Words all(Word word) { return hn::Set(Tag(), word); }
HWY_INLINE Words in_rows(Word pattern) { return all(pattern * kEveryRow); }
// The bits of `yes` where `mask` has them, and of `no` elsewhere.
#if HWY_TARGET == HWY_AVX3
HWY_INLINE Words mix(Words mask, Words yes, Words no) { return hn::IfVecThenElse(mask, yes, no); }
#else
HWY_INLINE Words mix(Words mask, Words yes, Words no) { return (mask & yes) | hn::AndNot(mask, no); }
#endif

// Rotations: each place gets what the next row, box, or column of its box had.
HWY_INLINE Words next_row(Words bits) { return (hn::ShiftRight<9>(bits) | hn::ShiftLeft<18>(bits)) & all(kWholeBand); }
HWY_INLINE Words next_box(Words bits) { return mix(in_rows(0700), hn::ShiftLeft<6>(bits), hn::ShiftRight<3>(bits)); }
HWY_INLINE Words next_column(Words bits) { return mix(in_rows(0444), hn::ShiftLeft<2>(bits), hn::ShiftRight<1>(bits)); }

// An entry lies on a permutation if the 2×2 matrix that is left without its row and column has a full diagonal.
template <Words kNext(Words)>
HWY_INLINE Words on_a_permutation(Words matrix) {
  const Words across = kNext(matrix);
  return matrix & next_row(kNext((matrix & next_row(across)) | (across & next_row(matrix))));
}

// The top bit of each row that is not empty. Adding to its lower eight bits carries into the ninth.
HWY_INLINE Words filled_rows(Words bits) { return (((bits & in_rows(0xFF)) + in_rows(0xFF)) | bits) & in_rows(0x100); }
// From those top bits, the whole rows.
HWY_INLINE Words whole_rows(Words tops) { return (tops + tops) - hn::ShiftRight<8>(tops); }

// One word for each lane.
using Slice = std::array<Word, kLanes>;

class Sweeper {
 public:
  // Draws every conclusion once. Returns a bit for each lane that is dead, or in which nothing changed.
  HWY_NOINLINE unsigned sweep() {
    std::array<Words, kBands> taken{all(0), all(0), all(0)};
    std::array<std::array<Words, kBands>, kDigits> taken_so_far;
    Words faults = all(0);
    Words changes = all(0);
    for (int digit = 0; digit < kDigits; ++digit) {
      std::array<Words, kBands> own;
      for (int band = 0; band < kBands; ++band)
        own[band] = narrow_in_band(hn::AndNot(taken[band], load(places[digit][band])), load(open[band]), faults);
      const Words columns = on_a_permutation<next_column>(columns_of(own[0]) | hn::ShiftLeft<9>(columns_of(own[1])) |
                                                          hn::ShiftLeft<18>(columns_of(own[2])));
      const std::array<Words, kBands> by_band{columns & all(0777), hn::ShiftRight<9>(columns) & all(0777),
                                              hn::ShiftRight<18>(columns)};
      for (int band = 0; band < kBands; ++band) {
        const Words left =
            own[band] & hn::Or3(by_band[band], hn::ShiftLeft<9>(by_band[band]), hn::ShiftLeft<18>(by_band[band]));
        faults = faults | (filled_rows(left) ^ in_rows(0x100));
        // Subtracting 1 from each row removes its lowest bit. A row with no other takes that cell from the other
        // digits.
        taken[band] = taken[band] | hn::AndNot(whole_rows(filled_rows(left & (left - in_rows(1)))), left);
        taken_so_far[digit][band] = taken[band];
        changes = changes | (left ^ load(places[digit][band]));
        store(left, places[digit][band]);
      }
    }
    for (int band = 0; band < kBands; ++band) {
      Words one = all(0);
      Words two = all(0);
      Words three = all(0);
      for (int digit = 0; digit < kDigits; ++digit) {
        const Words before = load(places[digit][band]);
        const Words left = hn::AndNot(taken[band] ^ taken_so_far[digit][band], before);  // by later digits
        changes = changes | (left ^ before);
        store(left, places[digit][band]);
        three = hn::OrAnd(three, two, left);
        two = hn::OrAnd(two, one, left);
        one = one | left;
      }
      faults = faults | (one ^ all(kWholeBand));
      changes = changes | (two ^ load(open[band]));
      store(two, open[band]);
      store(hn::AndNot(three, two), pairs[band]);
    }
    dead = bits_of(hn::Ne(faults, all(0)));
    return dead | bits_of(hn::Eq(changes, all(0)));
  }

  alignas(64) std::array<std::array<Slice, kBands>, kDigits> places{};
  alignas(64) std::array<Slice, kBands> open{};   // the cells that may have more than one digit
  alignas(64) std::array<Slice, kBands> pairs{};  // those with exactly two
  unsigned dead = 0;

 private:
  static HWY_INLINE Words load(const Slice& slice) { return hn::LoadU(Tag(), slice.data()); }
  static HWY_INLINE void store(Words words, Slice& slice) { hn::StoreU(words, Tag(), slice.data()); }

  static HWY_INLINE unsigned bits_of(hn::Mask<Tag> mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(Tag(), mask, reinterpret_cast<std::uint8_t*>(&bits));
    return static_cast<unsigned>(bits);
  }

  static HWY_INLINE Words columns_of(Words band) {
    return hn::Or3(band, hn::ShiftRight<9>(band), hn::ShiftRight<18>(band)) & all(0777);
  }

  // A cell that has only this digit clears the rest of its row. Then the matrix of rows by boxes has its say.
  static HWY_INLINE Words narrow_in_band(Words own, Words open_cells, Words& faults) {
    const Words settled = hn::AndNot(open_cells, own);
    const Words rows = filled_rows(settled);
    // Two in one row. The empty rows get a bit first, so that they do not borrow.
    faults = hn::OrAnd(faults, settled, (settled | (rows ^ in_rows(0x100))) - in_rows(1));
    own = hn::AndNot(whole_rows(rows) & open_cells, own);
    const Words matrix =
        on_a_permutation<next_box>(hn::Or3(own, hn::ShiftRight<1>(own), hn::ShiftRight<2>(own)) & in_rows(0111));
    return own & (hn::ShiftLeft<3>(matrix) - matrix);
  }
};

}  // namespace luoshu::engines::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
