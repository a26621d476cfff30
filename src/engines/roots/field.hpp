// Primes that have roots of unity, four at a time.
#pragma once

#include <array>

#include "engines/costs.hpp"
#include "engines/engine.hpp"

namespace luoshu::engines::roots {

// A residue for each of four primes. They are whole numbers, which a double holds exactly.
using Quad = std::array<double, 4>;

inline constexpr std::int64_t kPrimesBelow = std::int64_t{1} << 48;

class Field {
 public:
  // Each prime is 1 modulo `order`.
  Field(std::span<const Integer> moduli, int order);

  // Of at most half its prime in size. The denominator must be prime to all four.
  [[nodiscard]] Quad residues(const Rational& number) const;
  // 1 / (1 - root^exponent), where that is not 1 / 0.
  [[nodiscard]] Quad reciprocal_of_gap(int exponent) const;
  // Adds the least non-negative residues of `sum` times `scale`.
  void append(const Quad& sum, const Rational& scale, Counts& counts) const;

  Quad primes{};
  std::vector<Quad> powers;  // of a root of unity of that order
};

// By whole fields, whose primes are 1 modulo `order`.
Reduction reduction_for(const Integer& bound, int order, int skipped, std::int64_t below = kPrimesBelow);
std::vector<Field> fields_of(const Reduction& reduction, int order);
// How many fields that takes.
double fields_for(const Integer& bound);

// Work is cut into many items, which are dealt to the units in turn.
class Share {
 public:
  Share(std::uint64_t unit, std::uint64_t units) : wait_(unit), units_(units) {}
  bool takes_next() {
    const bool mine = wait_ == 0;
    wait_ = (mine ? units_ : wait_) - 1;
    return mine;
  }

 private:
  std::uint64_t wait_;
  std::uint64_t units_;
};

inline constexpr std::int64_t kMostUnits = 100'000;
// As many as suit a count of so many seconds.
std::int64_t units_for(double seconds);

}  // namespace luoshu::engines::roots
