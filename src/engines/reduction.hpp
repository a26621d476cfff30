// How the numbers that units return become an answer. It needs no engine, so journals merge without one.
#pragma once

#include <span>
#include <vector>

#include "base/number.hpp"

namespace luoshu::engines {

// What one unit returns: for each label in turn, its count, or else its residue for each modulus. Never negative.
using Counts = std::vector<Integer>;

struct Reduction {
  // A label's answer is its sum over all units, times its scale. A plain count has one label, which is empty.
  std::vector<Rational> scales{1};
  std::vector<std::string> labels{""};
  // If there are any, they are coprime, and the sums are found from their residues. No true sum exceeds `bound`, so
  // with one modulus to spare a wrong residue is all but sure to throw the sum past it.
  std::vector<Integer> moduli;
  Integer bound;

  [[nodiscard]] std::size_t width() const { return labels.size() * std::max<std::size_t>(moduli.size(), 1); }
  bool operator==(const Reduction&) const = default;
};

struct Primes {
  std::int64_t below = 0;
  int one_modulo = 2;
  int skipped = 0;
  std::size_t in_groups_of = 1;
};
inline constexpr int kSkippedPrimes = 100;  // by a second opinion

// Takes the largest such primes: enough to pass `bound`, and at least one more.
Reduction by_residues(const Integer& bound, Primes primes);

// The last stage of a count.
struct Split {
  std::uint64_t units = 0;
  Reduction reduction;
  std::uint64_t digest = 0;  // of the units, where the early stages make them
  bool operator==(const Split&) const = default;
};

inline Split scaled_split(std::uint64_t units, const Rational& scale) { return {units, {.scales = {scale}}}; }

// A count may be a sum of terms. Their units are numbered on from one term to the next.
class Splits {
 public:
  void add(Split split);
  [[nodiscard]] const std::vector<Split>& terms() const { return terms_; }
  [[nodiscard]] std::uint64_t units() const { return ends_.empty() ? 0 : ends_.back(); }
  // Its term, and its number within that.
  [[nodiscard]] std::pair<std::size_t, std::uint64_t> locate(std::uint64_t unit) const;
  bool operator==(const Splits&) const = default;

 private:
  std::vector<Split> terms_;
  std::vector<std::uint64_t> ends_;
};

// Each label with its answer, in the order in which the terms first name them.
using Table = std::vector<std::pair<std::string, Integer>>;

Integer sum_of(const Table& table);

class Sums {
 public:
  explicit Sums(Splits splits);
  // Throws RunFailed if the counts do not have the term's width.
  void add(std::uint64_t unit, const Counts& counts);
  // Once every unit is added. Throws RunFailed if a sum is past its bound, or an answer is not whole.
  [[nodiscard]] Table table() const;

 private:
  Splits splits_;
  std::vector<Counts> sums_;  // by term
};

}  // namespace luoshu::engines
