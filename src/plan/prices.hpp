// Turns a method's work into seconds of one core.
#pragma once

#include <array>
#include <string_view>

#include "base/vectors.hpp"

namespace luoshu::plan {

// Every choice is made for this, whatever the processor, so that shards from different machines have the same method.
inline constexpr Vectors kReferenceVectors = Vectors::avx512;

struct Price {
  std::string_view method;
  std::array<double, 3> seconds;  // for a nominal second of work, in the order of `Vectors`
};

// A method that has not been measured is taken at its word.
double seconds_for(double work, std::string_view method, Vectors vectors = kReferenceVectors);

}  // namespace luoshu::plan
