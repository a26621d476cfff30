// Finds the diagonals of 512 semi-magic squares at once.
//
// Each square takes one byte lane, and each of its 25 cells one vector. A transversal's sum is then a few additions
// for all the squares, and comparing it with the magic sum gives a bit for each. The values are evenly spaced, so their
// ranks stand for them, and no sum is so far from the magic one that a byte could confuse the two.
//
// The kernel includes this once for each instruction set, after Highway.
#if defined(LUOSHU_LINES_SLICED_DIAGONALS) == defined(HWY_TARGET_TOGGLE)
#ifdef LUOSHU_LINES_SLICED_DIAGONALS
#undef LUOSHU_LINES_SLICED_DIAGONALS
#else
#define LUOSHU_LINES_SLICED_DIAGONALS
#endif

#include <span>
#include <utility>

#include "engines/lines/transversals.hpp"
#include "engines/lines/vector_steps.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::lines::HWY_NAMESPACE {

class SlicedDiagonals {
 public:
  static constexpr int kSquares = 512;

  // Row 0 is the same in all the squares. For each of the first four columns, a square has one word:
  //
  //   bits 31..24   23..16   15..8    7..0
  //        row 4    row 3    row 2    row 1      each as kExponentBias + rank
  //
  // The words beyond `squares` may be anything.
  HWY_NOINLINE void take(const std::array<int, kOrder>& first_row, const std::array<const Word*, 4>& columns,
                         int squares) {
    for (int at = 0; at < squares; at += kBytes) {
      std::array<std::array<Bytes, kOrder>, kOrder> cell;
      for (int column = 0; column < kOrder; ++column)
        cell[0][column] = hn::Set(ByteTag(), static_cast<std::uint8_t>(kExponentBias + first_row[column]));
      for (int column = 0; column < 4; ++column) {
        hn::LoadInterleaved4(ByteTag(), reinterpret_cast<const std::uint8_t*>(columns[column] + at), cell[1][column],
                             cell[2][column], cell[3][column], cell[4][column]);
      }
      for (int row = 1; row < kOrder; ++row)
        cell[row][4] =
            hn::Sub(magic_sum(), hn::Add(hn::Add(cell[row][0], cell[row][1]), hn::Add(cell[row][2], cell[row][3])));
      for (int i = 0; i < kValues; ++i) hn::Store(cell[i / kOrder][i % kOrder], ByteTag(), &cells_[i][at]);
      compare(cell, at, std::make_index_sequence<kTransversals.size()>());
    }
    if (squares < kSquares) forget_from(squares);
  }

  // Of a quartet, two magic transversals make one pair, three make 3, and four make 6.
  [[nodiscard]] HWY_NOINLINE std::uint64_t count_pairs() const {
    constexpr int kSetsInAByte = 30;  // each adds at most 8
    const hn::ScalableTag<std::uint64_t> sums;
    const auto bits_in = [](Words words) HWY_ATTR { return hn::PopulationCount(hn::BitCast(ByteTag(), words)); };
    auto pairs = hn::Zero(sums);
    for (int word = 0; word < kWords; word += kLanes) {
      for (int first = 0; first < kQuartets; first += kSetsInAByte) {
        Bytes twos = hn::Zero(ByteTag());
        for (const Quartet& quartet : std::span(quartets_).subspan(first, kSetsInAByte)) {
          const auto [two, three, four] = at_least(quartet, word);
          twos = hn::Add(twos, bits_in(two));
          if (HWY_LIKELY(is_none(has_any(three)))) continue;
          const Bytes threes = bits_in(three);
          const Bytes fours = bits_in(four);
          const Bytes both = hn::Add(threes, fours);
          pairs = hn::Add(pairs, hn::SumsOf8(hn::Add(hn::Add(both, both), fours)));
        }
        pairs = hn::Add(pairs, hn::SumsOf8(twos));
      }
    }
    return hn::GetLane(hn::SumOfLanes(sums, pairs));
  }

  // Calls `take(sources, square)` for each pair of diagonals.
  HWY_INLINE void each_pair(const auto& take_pair) {
    for (const Word found : find_pairs()) {
      const Quartet& quartet = quartets_[found / kSquares];
      const Word square = found % kSquares;
      unsigned magic = 0;
      for (int i = 0; i < 4; ++i) magic |= ((is_magic_[quartet.members[i]][square / 32] >> (square % 32)) & 1) << i;
      do {
        const int first = std::countr_zero(magic);
        magic &= magic - 1;
        unsigned seconds = magic;
        do {
          take_pair(quartet.orders[(4 * first) + std::countr_zero(seconds)], square);
        } while ((seconds &= seconds - 1) != 0);
      } while ((magic & (magic - 1)) != 0);
    }
  }

  [[nodiscard]] HWY_INLINE std::size_t rank(std::size_t cell, std::size_t square) const {
    return std::size_t{cells_[cell][square]} - kExponentBias;
  }

 private:
  using ByteTag = hn::ScalableTag<std::uint8_t>;
  using Bytes = hn::Vec<ByteTag>;
  static constexpr int kBytes = 4 * kLanes;
  static constexpr int kWords = kSquares / 32;

  static HWY_INLINE Bytes magic_sum() {
    return hn::Set(ByteTag(), static_cast<std::uint8_t>(kOrder * (kExponentBias + kPivot)));
  }

  // Written out in full, so that the compiler shares the partial sums.
  template <std::size_t... kIndex>
  HWY_INLINE void compare(const std::array<std::array<Bytes, kOrder>, kOrder>& cell, int at,
                          std::index_sequence<kIndex...> /*all*/) {
    (compare_one<kIndex>(cell, at), ...);
  }

  template <std::size_t kIndex>
  HWY_INLINE void compare_one(const std::array<std::array<Bytes, kOrder>, kOrder>& cell, int at) {
    constexpr Transversal kColumn = kTransversals[kIndex];
    const Bytes missing =
        hn::Sub(hn::Sub(hn::Sub(magic_sum(), cell[0][kColumn[0]]), cell[1][kColumn[1]]), cell[2][kColumn[2]]);
    store_bits(hn::Eq(missing, hn::Add(cell[3][kColumn[3]], cell[4][kColumn[4]])),
               reinterpret_cast<std::uint8_t*>(is_magic_[kIndex].data()) + (at / 8));
  }

  void forget_from(int square) {
    std::array<Word, kWords> kept{};
    std::fill_n(kept.begin(), square / 32, ~Word{0});
    kept[square / 32] = (Word{1} << (square % 32)) - 1;
    for (auto& bits : is_magic_) {
      for (int word = 0; word < kWords; word += kLanes)
        store_words(hn::And(load_words(&bits[word]), load_words(&kept[word])), &bits[word]);
    }
  }

  // The squares in which at least two, at least three, and all four of the quartet are magic.
  [[nodiscard]] HWY_INLINE std::array<Words, 3> at_least(const Quartet& quartet, int word) const {
    const auto member = [&](int i) HWY_ATTR { return load_words(&is_magic_[quartet.members[i]][word]); };
    const Words a = member(0);
    const Words b = member(1);
    const Words c = member(2);
    const Words d = member(3);
    const Words one_of_each = hn::And(hn::Or(a, b), hn::Or(c, d));
    const Words both_of_one = hn::OrAnd(hn::And(a, b), c, d);
    return {hn::Or(one_of_each, both_of_one), hn::And(one_of_each, both_of_one), hn::And(hn::And(a, b), hn::And(c, d))};
  }

  // Each as quartet × kSquares + square. Few bits are set, so the words that have any are gathered first.
  HWY_NOINLINE std::span<const Word> find_pairs() {
    int words = 0;
    Words first_bit = hn::ShiftLeft<5>(hn::Iota(WordTag(), 0));
    for (const Quartet& quartet : quartets_) {
      for (int word = 0; word < kWords; word += kLanes, first_bit = hn::Add(first_bit, each_lane(32 * kLanes))) {
        const Words two = at_least(quartet, word)[0];
        const Selection chosen(has_any(two));
        chosen.store(two, &words_[words]);
        chosen.store(first_bit, &first_bits_[words]);
        words += chosen.size();
      }
    }
    std::size_t found = 0;
    while (words > 0) {
      int left = 0;
      for (int i = 0; i < words; ++i) {
        const Word bits = words_[i];
        found_[found++] = first_bits_[i] + std::countr_zero(bits);
        first_bits_[left] = first_bits_[i];
        words_[left] = bits & (bits - 1);
        left += (bits & (bits - 1)) != 0 ? 1 : 0;
      }
      words = left;
    }
    return {found_.data(), found};
  }

  const std::array<Quartet, kQuartets>& quartets_ = quartets();
  alignas(64) std::array<std::array<std::uint8_t, kSquares>, kValues> cells_;
  // A bit for each square.
  alignas(64) std::array<std::array<Word, kWords>, kTransversals.size()> is_magic_;
  std::array<Word, (kQuartets * kWords) + kLanes> words_;
  std::array<Word, (kQuartets * kWords) + kLanes> first_bits_;
  std::array<Word, std::size_t{kQuartets} * kSquares> found_;
};

}  // namespace luoshu::engines::lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
