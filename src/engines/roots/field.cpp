#include "engines/roots/field.hpp"

#include <algorithm>
#include <cmath>

#include "base/vectors.hpp"

namespace luoshu::engines::roots {
namespace {

double centred(std::int64_t residue, std::int64_t prime) {
  return static_cast<double>(2 * residue > prime ? residue - prime : residue);
}

Integer whole(double number) { return to_integer(static_cast<std::int64_t>(number)); }

std::int64_t modulo(const Rational& number, const Integer& prime) {
  Integer residue;
  mpz_invert(residue.get_mpz_t(), number.get_den_mpz_t(), prime.get_mpz_t());
  residue *= number.get_num();
  mpz_mod(residue.get_mpz_t(), residue.get_mpz_t(), prime.get_mpz_t());
  return static_cast<std::int64_t>(to_wide(residue));
}

// The powers of base^((p - 1) / order), or nothing if they come back to 1 too soon.
std::vector<std::int64_t> cycle_from(int base, const Integer& prime, int order) {
  Integer root;
  mpz_powm(root.get_mpz_t(), Integer(base).get_mpz_t(), Integer((prime - 1) / order).get_mpz_t(), prime.get_mpz_t());
  const Wide step = to_wide(root);
  const Wide modulus = to_wide(prime);
  std::vector<std::int64_t> cycle{1};
  while (std::ssize(cycle) < order) {
    if (cycle.emplace_back(static_cast<std::int64_t>(cycle.back() * step % modulus)) == 1) return {};
  }
  return cycle;
}

}  // namespace

Field::Field(std::span<const Integer> moduli, int order) : powers(order) {
  for (std::size_t lane = 0; lane < primes.size(); ++lane) {
    const auto prime = static_cast<std::int64_t>(to_wide(moduli[lane]));
    primes[lane] = static_cast<double>(prime);
    std::vector<std::int64_t> cycle;
    for (int base = 2; cycle.empty(); ++base) cycle = cycle_from(base, moduli[lane], order);
    for (int i = 0; i < order; ++i) powers[i][lane] = centred(cycle[i], prime);
  }
}

Quad Field::residues(const Rational& number) const {
  Quad quad;
  for (std::size_t lane = 0; lane < quad.size(); ++lane)
    quad[lane] = centred(modulo(number, whole(primes[lane])), static_cast<std::int64_t>(primes[lane]));
  return quad;
}

Quad Field::reciprocal_of_gap(int exponent) const {
  Quad quad;
  for (std::size_t lane = 0; lane < quad.size(); ++lane) {
    quad[lane] = centred(modulo(ratio(1, 1 - whole(powers[exponent][lane])), whole(primes[lane])),
                         static_cast<std::int64_t>(primes[lane]));
  }
  return quad;
}

void Field::append(const Quad& sum, const Rational& scale, Counts& counts) const {
  for (std::size_t lane = 0; lane < sum.size(); ++lane)
    counts.push_back(to_integer(modulo(scale * whole(sum[lane]), whole(primes[lane]))));
}

Reduction reduction_for(const Integer& bound, int order, int skipped, std::int64_t below) {
  return by_residues(bound, {below, order, skipped, Quad{}.size()});
}

std::vector<Field> fields_of(const Reduction& reduction, int order) {
  std::vector<Field> fields;
  for (std::size_t first = 0; first < reduction.moduli.size(); first += Quad{}.size())
    fields.emplace_back(std::span(reduction.moduli).subspan(first), order);
  return fields;
}

double fields_for(const Integer& bound) {
  return std::ceil((std::ceil(static_cast<double>(mpz_sizeinbase(bound.get_mpz_t(), 2)) / 48) + 1) / 4);
}

std::int64_t units_for(double seconds) {
  const double units = std::max(std::min(seconds * 200, 64.0), seconds * 2);
  return static_cast<std::int64_t>(std::clamp<double>(units, 1, kMostUnits));
}

}  // namespace luoshu::engines::roots
