// The few steps on 32-bit lanes that the sliced search needs, and that Highway 1.0 lacks or does slowly.
//
// The kernel includes this once for each instruction set, after Highway.
#if defined(LUOSHU_LINES_VECTOR_STEPS) == defined(HWY_TARGET_TOGGLE)
#ifdef LUOSHU_LINES_VECTOR_STEPS
#undef LUOSHU_LINES_VECTOR_STEPS
#else
#define LUOSHU_LINES_VECTOR_STEPS
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "engines/lines/gatherings.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::lines::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Word = std::uint32_t;
using WordTag = hn::ScalableTag<Word>;
using Words = hn::Vec<WordTag>;
using WordMask = hn::Mask<WordTag>;
constexpr int kLanes = static_cast<int>(hn::MaxLanes(WordTag()));

HWY_INLINE Words each_lane(Word word) { return hn::Set(WordTag(), word); }
HWY_INLINE Words load_words(const Word* from) { return hn::LoadU(WordTag(), from); }
HWY_INLINE void store_words(Words words, Word* to) { hn::StoreU(words, WordTag(), to); }
HWY_INLINE WordMask is_empty(Words sets) { return hn::Eq(sets, each_lane(0)); }
HWY_INLINE WordMask has_any(Words sets) { return hn::Ne(sets, each_lane(0)); }

// Highway 1.0 takes a mask's bits through memory, though WebAssembly has an instruction for that.
HWY_INLINE bool is_none(WordMask mask) {
#if HWY_TARGET == HWY_WASM
  return !wasm_v128_any_true(mask.raw);
#else
  return hn::AllFalse(WordTag(), mask);
#endif
}

HWY_INLINE void store_bits(hn::Mask<hn::ScalableTag<std::uint8_t>> mask, std::uint8_t* to) {
#if HWY_TARGET == HWY_WASM
  const auto bits = static_cast<std::uint16_t>(wasm_i8x16_bitmask(mask.raw));
  hwy::CopyBytes<sizeof bits>(&bits, to);
#else
  hn::StoreMaskBits(hn::ScalableTag<std::uint8_t>(), mask, to);
#endif
}

// A power of two, converted to a float, has 127 plus its bit's number as its exponent, in bits 23 to 30.
constexpr int kExponentShift = 23;
constexpr int kExponentBias = 127;
HWY_INLINE Words as_float(Words bit) {
  return hn::BitCast(WordTag(),
                     hn::ConvertTo(hn::ScalableTag<float>(), hn::BitCast(hn::RebindToSigned<WordTag>(), bit)));
}

// Removes each lane's lowest bit, which is not bit 31, and returns it as a float.
HWY_INLINE Words pop_as_float(Words& sets) {
  const Words before = sets;
  sets = hn::And(before, hn::Sub(before, each_lane(1)));
  return as_float(hn::Xor(before, sets));
}

// Appends the chosen lanes of one or more vectors to lists. It writes a whole vector, so a list needs room to spare.
#if HWY_TARGET == HWY_WASM
class Selection {
 public:
  HWY_INLINE explicit Selection(WordMask mask) : lanes_(wasm_i32x4_bitmask(mask.raw)) {}

  [[nodiscard]] HWY_INLINE int size() const { return std::popcount(lanes_); }

  HWY_INLINE void store(Words words, Word* to) const {
    wasm_v128_store(to, wasm_i8x16_swizzle(words.raw, wasm_v128_load(kByteGatherings[lanes_].data())));
  }

 private:
  unsigned lanes_;
};
#else
class Selection {
 public:
  HWY_INLINE explicit Selection(WordMask mask) : mask_(mask) {}

  [[nodiscard]] HWY_INLINE int size() const { return static_cast<int>(hn::CountTrue(WordTag(), mask_)); }

  HWY_INLINE void store(Words words, Word* to) const {
#if HWY_TARGET == HWY_AVX3
    store_words(hn::Compress(words, mask_), to);
#else
    std::uint64_t lanes = 0;
    hn::StoreMaskBits(WordTag(), mask_, reinterpret_cast<std::uint8_t*>(&lanes));
    store_words(hn::TableLookupLanes(words, hn::SetTableIndices(WordTag(), kGatherings[lanes].data())), to);
#endif
  }

 private:
  WordMask mask_;
};
#endif

// Each lane's entry of a table of 32, by the low five bits of its index.
HWY_INLINE Words look_up(const Word* table, Words index) {
#if HWY_TARGET == HWY_AVX3
  return Words{_mm512_permutex2var_epi32(load_words(table).raw, index.raw, load_words(table + 16).raw)};
#elif HWY_TARGET == HWY_AVX2
  const auto eight = [&](int from) HWY_ATTR {
    return _mm256_permutevar8x32_ps(_mm256_castsi256_ps(load_words(table + from).raw), index.raw);
  };
  const __m256 by_eight = _mm256_castsi256_ps(hn::ShiftLeft<28>(index).raw);
  const __m256 by_sixteen = _mm256_castsi256_ps(hn::ShiftLeft<27>(index).raw);
  return Words{_mm256_castps_si256(_mm256_blendv_ps(_mm256_blendv_ps(eight(0), eight(8), by_eight),
                                                    _mm256_blendv_ps(eight(16), eight(24), by_eight), by_sixteen))};
#elif HWY_TARGET == HWY_WASM
  const v128_t places = hn::And(index, each_lane(31)).raw;
  v128_t entries = wasm_v128_load32_zero(table + wasm_i32x4_extract_lane(places, 0));
  entries = wasm_v128_load32_lane(table + wasm_i32x4_extract_lane(places, 1), entries, 1);
  entries = wasm_v128_load32_lane(table + wasm_i32x4_extract_lane(places, 2), entries, 2);
  return Words{wasm_v128_load32_lane(table + wasm_i32x4_extract_lane(places, 3), entries, 3)};
#else
  return hn::GatherIndex(WordTag(), table, hn::BitCast(hn::RebindToSigned<WordTag>(), hn::And(index, each_lane(31))));
#endif
}

}  // namespace luoshu::engines::lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
