// What a puzzle asks of whatever works on it.
//
// Each engine and analysis lists the features that it accepts, never those that it rejects. So a new feature is refused
// everywhere until someone has taught it there.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <luoshu/diagnostic.hpp>
#include <string_view>

namespace luoshu::analysis {

// With none of the last three, the values are finitely many and each is used at most once.
enum class Feature : std::uint8_t {
  sums,
  powers,
  products,
  different_sums,
  distinct,
  increasing,
  equal,
  ranges,
  weights,
  remainders,
  distinct_pairs,
  relations,
  budget,
  renaming,
  repeats,
  listed_twice,
  unbounded
};

Diagnostic describe(Feature feature);

class Features {
 public:
  constexpr Features(std::initializer_list<Feature> features = {}) {
    for (const Feature feature : features) add(feature);
  }

  constexpr void add(Feature feature) { bits_ |= 1U << static_cast<unsigned>(feature); }
  [[nodiscard]] constexpr bool has(Feature feature) const { return Features{feature}.within(*this); }
  [[nodiscard]] constexpr bool within(Features accepted) const { return (bits_ & ~accepted.bits_) == 0; }
  // The name of one that is not accepted, if there is one.
  [[nodiscard]] Diagnostic beyond(Features accepted) const {
    return within(accepted) ? Diagnostic() : describe(static_cast<Feature>(std::countr_zero(bits_ & ~accepted.bits_)));
  }

 private:
  std::uint32_t bits_ = 0;
};

// What `search` and `plain` take. Add to it only what both have learnt.
inline constexpr Features kEveryFiniteKind{
    Feature::sums,           Feature::powers,    Feature::products, Feature::different_sums, Feature::distinct,
    Feature::increasing,     Feature::equal,     Feature::ranges,   Feature::weights,        Feature::remainders,
    Feature::distinct_pairs, Feature::relations, Feature::budget,   Feature::repeats,        Feature::listed_twice};

// Kinds of puzzle that many methods are made for.
inline constexpr Features kSumsAlone{Feature::sums, Feature::repeats, Feature::listed_twice};
inline constexpr Features kPatterned{Feature::distinct, Feature::equal, Feature::repeats, Feature::renaming};
inline constexpr Features kLatinLike{Feature::distinct, Feature::equal, Feature::repeats, Feature::listed_twice};

}  // namespace luoshu::analysis
