#include "engines/reduction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>
#include <map>

namespace luoshu::engines {
namespace {

// The Chinese remainder theorem, a modulus at a time.
Integer from_residues(std::span<const Integer> residues, const Reduction& reduction) {
  Integer number = 0;
  Integer period = 1;
  for (std::size_t i = 0; i < residues.size(); ++i) {
    const Integer& modulus = reduction.moduli[i];
    Integer inverse;
    if (mpz_invert(inverse.get_mpz_t(), period.get_mpz_t(), modulus.get_mpz_t()) == 0)
      throw RunFailed(tell("moduli-share-factor", "the moduli of this count share a factor"));
    number += period * ((residues[i] + modulus - number % modulus) * inverse % modulus);
    period *= modulus;
  }
  if (number > reduction.bound)
    throw RunFailed(tell("residues-contradict",
                         "the residues of this count contradict each other; suspect the hardware, and count it again"));
  return number;
}

}  // namespace

Reduction by_residues(const Integer& bound, Primes primes) {
  auto [below, order, skipped, group] = primes;
  Reduction reduction{.bound = bound};
  Integer without_last = 1;
  std::vector<Integer>& moduli = reduction.moduli;
  for (Integer candidate = to_integer(((below - 2) / order * order) + 1);
       without_last <= bound || moduli.empty() || moduli.size() % group != 0; candidate -= order) {
    // GMP's test is Baillie-PSW, which no composite below 2^64 passes.
    if (mpz_probab_prime_p(candidate.get_mpz_t(), 24) == 0 || skipped-- > 0) continue;
    if (!moduli.empty()) without_last *= moduli.back();
    moduli.push_back(candidate);
  }
  return reduction;
}

void Splits::add(Split split) {
  ends_.push_back(units() + split.units);
  terms_.push_back(std::move(split));
}

std::pair<std::size_t, std::uint64_t> Splits::locate(std::uint64_t unit) const {
  const std::size_t term = std::ranges::upper_bound(ends_, unit) - ends_.begin();
  return {term, unit - (ends_.at(term) - terms_[term].units)};
}

Integer sum_of(const Table& table) {
  Integer sum = 0;
  for (const auto& [label, count] : table) sum += count;
  return sum;
}

Sums::Sums(Splits splits) : splits_(std::move(splits)) {
  for (const Split& split : splits_.terms()) sums_.emplace_back(split.reduction.width());
}

void Sums::add(std::uint64_t unit, const Counts& counts) {
  Counts& sums = sums_[splits_.locate(unit).first];
  if (counts.size() != sums.size())
    throw RunFailed(tell("unit-has-other-length", "unit {unit} has {found} numbers, not {wanted}", unit, counts.size(),
                         sums.size()));
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += counts[i];
}

Table Sums::table() const {
  Table table;
  std::map<std::string, Rational> answers;
  for (std::size_t term = 0; term < sums_.size(); ++term) {
    const Reduction& reduction = splits_.terms()[term].reduction;
    const std::size_t each = reduction.moduli.size();
    for (std::size_t i = 0; i < reduction.labels.size(); ++i) {
      const Integer sum =
          each == 0 ? sums_[term][i] : from_residues(std::span(sums_[term]).subspan(i * each, each), reduction);
      if (!answers.contains(reduction.labels[i])) table.emplace_back(reduction.labels[i], 0);
      answers[reduction.labels[i]] += sum * reduction.scales[i];
    }
  }
  for (auto& [label, count] : table) {
    const Rational& answer = answers[label];
    if (answer.get_den() != 1)
      throw RunFailed(tell("count-not-whole", "the count comes to {answer}, which is not whole, so part of it is wrong",
                           answer.get_str()));
    count = answer.get_num();
  }
  return table;
}

}  // namespace luoshu::engines
