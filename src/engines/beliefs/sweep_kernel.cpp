// Only exactly rounded operations are used, so every instruction set gives the same numbers.
#include "engines/beliefs/sweep_kernel.hpp"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/beliefs/sweep_kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::beliefs::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, kBlockWidth>;
using Vector = hn::Vec<Tag>;
constexpr Tag kFloats;
constexpr hn::RebindToSigned<Tag> kWholes;

HWY_INLINE Vector all(float number) { return hn::Set(kFloats, number); }

// Roughly, since a float's bits are nearly its logarithm; and within 2^-20 and 2^20.
HWY_INLINE Vector rough_power(Vector base, float exponent) {
  const auto one = hn::BitCast(kWholes, all(1));
  const Vector logarithm = hn::ConvertTo(kFloats, hn::BitCast(kWholes, base) - one) * all(exponent);
  return hn::BitCast(kFloats,
                     hn::ConvertTo(kWholes, hn::Clamp(logarithm, all(-20 * 0x1p23F), all(20 * 0x1p23F))) + one);
}

// Updates one vector's worth of a block's constraints. Returns their best odds.
template <bool kCells>
HWY_INLINE Vector update(Beliefs& beliefs, int first, int rows, float* weights, float gamma) {
  const std::int32_t* sources = beliefs.sources.data() + first;
  const float* every_odds = beliefs.odds.data();
  float* odds = beliefs.odds.data() + first;
  float* messages = beliefs.messages.data() + first;
  float* priors = kCells ? beliefs.priors.data() + first : nullptr;
  float* scratch = beliefs.scratch.data();
  const int end = rows * kBlockWidth;
  const Vector weight = hn::LoadU(kFloats, weights);
  const Vector slack = all(0.016F) / weight;
  // The others' sum comes from those before and those after: the total less one's own would cancel.
  Vector before = slack;
  for (int at = 0; at < end; at += kBlockWidth) {
    Vector own = hn::GatherIndex(kFloats, every_odds, hn::LoadU(kWholes, sources + at));
    const Vector divisor = hn::LoadU(kFloats, messages + at);
    if constexpr (kCells) {
      const Vector prior = rough_power(hn::Max(own, all(0x1p-10F)), gamma);
      own = own / (divisor * hn::LoadU(kFloats, priors + at)) * prior;
      hn::StoreU(prior, kFloats, priors + at);
    } else {
      own = own / divisor;
    }
    hn::StoreU(own, kFloats, scratch + at);
    hn::StoreU(before, kFloats, scratch + end + at);
    before += own;
  }
  Vector after = all(0);
  Vector best = all(0);
  const Vector least = all(beliefs.least_message);
  for (int at = end - kBlockWidth; at >= 0; at -= kBlockWidth) {
    const Vector own = hn::LoadU(kFloats, scratch + at);
    const Vector message = hn::Max(least, all(1) / (hn::LoadU(kFloats, scratch + end + at) + after));
    hn::StoreU(message, kFloats, messages + at);
    hn::StoreU(own * message, kFloats, odds + at);
    best = hn::Max(best, own * message);
    after += own;
  }
  const Vector unsatisfied = slack / before;
  hn::StoreU(hn::Min(all(1000), (all(1) + (all(0.91F) * (weight - all(1)))) * (all(1) + (all(4.5F) * unsatisfied))),
             kFloats, weights);
  return best;
}

}  // namespace

float sweep_blocks(Beliefs& beliefs, float gamma) {
  std::array<float, kBlockWidth> chances{};
  for (std::size_t block = 0; block < beliefs.block_ends.size(); ++block) {
    const int first = block == 0 ? 0 : beliefs.block_ends[block - 1];
    const int rows = (beliefs.block_ends[block] - first) / kBlockWidth;
    for (int lane = 0; lane < kBlockWidth; lane += static_cast<int>(hn::Lanes(kFloats))) {
      float* weights = &beliefs.weights[(block * kBlockWidth) + lane];
      if (block >= beliefs.cell_blocks) {
        update<false>(beliefs, first + lane, rows, weights, gamma);
        continue;
      }
      const Vector best = update<true>(beliefs, first + lane, rows, weights, gamma);
      hn::StoreU(hn::LoadU(kFloats, &chances[lane]) + (best / (all(1) + best)), kFloats, &chances[lane]);
    }
  }
  return std::accumulate(chances.begin(), chances.end(), 0.0F);
}

}  // namespace luoshu::engines::beliefs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace luoshu::engines::beliefs {

float sweep(Vectors vectors, Beliefs& beliefs, float gamma) {
  return LUOSHU_KERNEL(vectors, sweep_blocks)(beliefs, gamma);
}

}  // namespace luoshu::engines::beliefs
#endif
