// Each byte lane holds one matching. Two rows are weighted by the columns that they share, and taking
// out the matching lowers that by one if either row loses a column of the other: two table look-ups.
// The rows' colours are refined along those weights. Different graphs often have the same weights, so
// each column then takes its colour from its rows, and the sketch sums the columns' colours.
#include "engines/latin/census/sketch_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/latin/census/sketch_kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include <hwy/highway.h>

// Asked to unroll these nested loops where the order is not known, clang runs out of memory.
#undef LUOSHU_EACH_ROW
#if HWY_COMPILER_CLANG
#define LUOSHU_EACH_ROW
#else
#define LUOSHU_EACH_ROW HWY_UNROLL(16)
#endif

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::latin::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::uint8_t, Matchings::kPadding>;
using Vector = hn::Vec<Tag>;
using Table = std::array<std::uint8_t, 16>;
constexpr Tag kTag;
constexpr int kRounds = 3;
constexpr std::uint8_t kNowhere = 0x80;

// Arbitrary bytes, which serve as the tables of hash functions.
constexpr auto kNoise = [] {
  std::array<std::uint8_t, 512> bytes{};
  for (std::uint64_t state = 1; std::uint8_t& byte : bytes) {
    state = (state * 6364136223846793005) + 1442695040888963407;
    byte = static_cast<std::uint8_t>(state >> 56);
  }
  return bytes;
}();

// `table` has 16 entries, and the index kNowhere gives 0.
HWY_INLINE Vector look_up(const std::uint8_t* table, Vector indices) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(kTag, hn::GetLane(indices) == kNowhere ? 0 : table[hn::GetLane(indices)]);
#else
  return hn::TableLookupBytesOr0(hn::LoadDup128(kTag, table), indices);
#endif
}

HWY_INLINE Vector low_half(Vector bytes) { return hn::And(bytes, hn::Set(kTag, 15)); }

HWY_INLINE Vector hash(Vector bytes, int which) {
  const std::uint8_t* tables = &kNoise[32 * (1 + which)];
  return hn::Xor(look_up(tables, low_half(bytes)), look_up(tables + 16, hn::ShiftRight<4>(bytes)));
}

template <class Item>
using PerRow = std::array<Item, kLargestOrder>;
using Weights = PerRow<PerRow<Vector>>;  // [r][s] for s < r

// `Order` is 0 unless it pays to compile for one.
template <int Order>
class Sketching {
 public:
  Sketching(const Bigraph& graph, int order) : by_column_(transposed(graph, order)), any_order_(order) {
    for (int r = 0; r < order; ++r) {
      for (int c = 0; c < order; ++c) holds_[r][c] = (graph.row(r) >> c) & 1;
      for (int s = 0; s < r; ++s) weight_by_loss_[r][s] = &kNoise[16 - std::popcount(graph.row(r) & graph.row(s))];
    }
  }

  // With no matchings, the first sketch is that of the whole graph.
  HWY_NOINLINE void run(const Matchings* removed, Sketch* sketches) const {
    for (std::size_t first = 0; first < (removed != nullptr ? removed->size : 1); first += hn::Lanes(kTag)) {
      PerRow<Vector> lost;
      if (removed != nullptr) {
        load(*removed, first, lost);
      } else {
        lost.fill(hn::Set(kTag, kNowhere));
      }
      Weights weights;
      PerRow<Vector> colours;
      weigh(lost, weights, colours);
      for (int round = 0; round < kRounds; ++round) refine(weights, round, colours);
      sum_columns(lost, colours, sketches + first);
    }
  }

 private:
  [[nodiscard]] int order() const { return Order != 0 ? Order : any_order_; }

  // The column that each row loses.
  HWY_INLINE void load(const Matchings& removed, std::size_t first, PerRow<Vector>& lost) const {
    const int rows = order();
    for (int half = 0; half < 2; ++half) {
      std::array<Vector, 4> bytes;
      hn::LoadInterleaved4(kTag, reinterpret_cast<const std::uint8_t*>(removed.halves[half].data() + first), bytes[0],
                           bytes[1], bytes[2], bytes[3]);
      HWY_UNROLL(8)
      for (int r = half; r < rows; r += 2)
        lost[r] = r % 4 < 2 ? low_half(bytes[r / 4]) : hn::ShiftRight<4>(bytes[r / 4]);
    }
  }

  HWY_INLINE void weigh(const PerRow<Vector>& lost, Weights& weights, PerRow<Vector>& colours) const {
    const int rows = order();
    LUOSHU_EACH_ROW
    for (int r = 0; r < rows; ++r) {
      colours[r] = hn::Zero(kTag);
      LUOSHU_EACH_ROW
      for (int s = 0; s < r; ++s) {
        const Vector loss = hn::Add(look_up(holds_[r].data(), lost[s]), look_up(holds_[s].data(), lost[r]));
        weights[r][s] = look_up(weight_by_loss_[r][s], loss);
        colours[r] = hn::Add(colours[r], weights[r][s]);
        colours[s] = hn::Add(colours[s], weights[r][s]);
      }
    }
  }

  HWY_INLINE void refine(const Weights& weights, int round, PerRow<Vector>& colours) const {
    const int rows = order();
    PerRow<Vector> hashed;
    LUOSHU_EACH_ROW
    for (int r = 0; r < rows; ++r) hashed[r] = hash(colours[r], round);
    LUOSHU_EACH_ROW
    for (int r = 0; r < rows; ++r) {
      LUOSHU_EACH_ROW
      for (int s = 0; s < rows; ++s) {
        if (s != r) colours[r] = hn::Add(colours[r], hn::Xor(weights[std::max(r, s)][std::min(r, s)], hashed[s]));
      }
    }
  }

  HWY_INLINE void sum_columns(const PerRow<Vector>& lost, PerRow<Vector>& colours, Sketch* sketches) const {
    for (int r = 0; r < order(); ++r) colours[r] = hash(colours[r], kRounds);
    std::array<Vector, 4> sums{hn::Zero(kTag), hn::Zero(kTag), hn::Zero(kTag), hn::Zero(kTag)};
    for (int c = 0; c < order(); ++c) {
      const Vector column = hn::Set(kTag, static_cast<std::uint8_t>(c));
      Vector colour = hn::Zero(kTag);
      for (unsigned rows = by_column_.row(c); rows != 0; rows &= rows - 1) {
        const int r = std::countr_zero(rows);
        colour = hn::Add(colour, hn::IfThenZeroElse(hn::Eq(lost[r], column), colours[r]));
      }
      HWY_UNROLL(4)
      for (int byte = 0; byte < 4; ++byte) sums[byte] = hn::Add(sums[byte], hash(colour, kRounds + 1 + byte));
    }
    hn::StoreInterleaved4(sums[0], sums[1], sums[2], sums[3], kTag, reinterpret_cast<std::uint8_t*>(sketches));
  }

  Bigraph by_column_;
  int any_order_;
  PerRow<Table> holds_{};
  PerRow<PerRow<const std::uint8_t*>> weight_by_loss_;
};

}  // namespace

void sketch_all(const Bigraph& graph, int order, const Matchings* removed, Sketch* sketches) {
  if (order == 10) return Sketching<10>(graph, order).run(removed, sketches);
  if (order == 11) return Sketching<11>(graph, order).run(removed, sketches);
  Sketching<0>(graph, order).run(removed, sketches);
}

}  // namespace luoshu::engines::latin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace luoshu::engines::latin {

void Sketcher::apply(const Bigraph& graph, int order, const Matchings& removed, std::vector<Sketch>& sketches) const {
  sketches.resize(std::max(sketches.size(), removed.size + Matchings::kPadding));
  LUOSHU_KERNEL(vectors, sketch_all)(graph, order, &removed, sketches.data());
  for (Sketch& sketch : std::span(sketches).first(removed.size)) sketch = (sketch & kept_bits) | 1;
}

Sketch Sketcher::of_whole(const Bigraph& graph, int order) const {
  std::array<Sketch, Matchings::kPadding> sketches;
  LUOSHU_KERNEL(vectors, sketch_all)(graph, order, nullptr, sketches.data());
  return (sketches[0] & kept_bits) | 1;
}

}  // namespace luoshu::engines::latin
#endif
