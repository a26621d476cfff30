// Kernels are compiled once for each instruction set, through Highway's headers, and chosen at run
// time. Highway's own dispatch is not used, because loading its library slows every start.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace luoshu {

// `portable` is what the compiler may assume: NEON on 64-bit Arm, plain C++ on x86-64.
enum class Vectors : std::uint8_t { portable, avx2, avx512 };

// Those that this processor runs, the best last.
inline std::vector<Vectors> supported_vectors() {
  std::vector all{Vectors::portable};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))
    all.push_back(Vectors::avx2);
  if (all.size() > 1 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw"))
    all.push_back(Vectors::avx512);
#endif
  return all;
}

inline std::string_view name(Vectors vectors) {
  return std::array{"portable", "AVX2", "AVX-512"}[static_cast<int>(vectors)];
}

// The environment variable LUOSHU_VECTORS may name a lesser one.
inline Vectors best_vectors() {
  static const Vectors best = [] {
    const char* wanted = std::getenv("LUOSHU_VECTORS");  // NOLINT(concurrency-mt-unsafe): nothing here sets it
    for (const Vectors vectors : supported_vectors()) {
      if (wanted != nullptr && name(vectors) == wanted) return vectors;
    }
    return supported_vectors().back();
  }();
  return best;
}

}  // namespace luoshu

// In a kernel's source file: the version of a function for the given Vectors.
#ifdef __x86_64__
#define LUOSHU_KERNEL(vectors, function)           \
  ((vectors) == Vectors::avx512 ? N_AVX3::function \
   : (vectors) == Vectors::avx2 ? N_AVX2::function \
                                : HWY_STATIC_DISPATCH(function))
#else
#define LUOSHU_KERNEL(vectors, function) (static_cast<void>(vectors), HWY_STATIC_DISPATCH(function))
#endif
