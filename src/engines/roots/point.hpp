#pragma once

#include "base/vectors.hpp"
#include "engines/roots/field.hpp"

namespace luoshu::engines::roots {

// A root of unity for each of some lines. It stands for `weight` points, which symmetry makes alike.
struct Point {
  std::vector<int> exponents;
  Rational weight;
};

// A unit is so many points in a row.
inline constexpr std::size_t kPointsInAUnit = 32;

inline std::uint64_t units_of(const std::vector<Point>& points) {
  return (points.size() + kPointsInAUnit - 1) / kPointsInAUnit;
}

inline std::span<const Point> points_of(std::uint64_t unit, std::span<const Point> points) {
  points = points.subspan(unit * kPointsInAUnit);
  return points.first(std::min(points.size(), kPointsInAUnit));
}

}  // namespace luoshu::engines::roots
