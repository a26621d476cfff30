#include "model/constructions/finite_field.hpp"

namespace luoshu::model {

int PrimePower::value() const {
  int product = 1;
  for (int i = 0; i < exponent; ++i) product *= prime;
  return product;
}

int PrimePower::add(int a, int b) const {
  if (prime == 2) return a ^ b;
  return a == 0 || b == 0 ? a + b : (add(a / prime, b / prime) * prime) + ((a + b) % prime);
}

int PrimePower::times(int factor, int a) const {
  return a == 0 ? 0 : (times(factor, a / prime) * prime) + (factor * (a % prime) % prime);
}

int PrimePower::dot(int a, int b) const {
  return a == 0 || b == 0 ? 0 : (dot(a / prime, b / prime) + ((a % prime) * (b % prime))) % prime;
}

std::vector<PrimePower> prime_powers(int n) {
  std::vector<PrimePower> factors;
  for (int prime = 2; n > 1; ++prime) {
    int exponent = 0;
    for (; n % prime == 0; n /= prime) ++exponent;
    if (exponent > 0) factors.push_back({prime, exponent});
  }
  return factors;
}

// It tries each value for the power of x that no longer fits, until the powers of x run through all the elements.
FiniteField::FiniteField(PrimePower size) : digits_(size), logarithms_(size.value()) {
  const int top = size.value() / size.prime;
  for (int overflow = 1; std::ssize(powers_) != size.value() - 1; ++overflow) {
    if (overflow % size.prime == 0) continue;
    powers_.clear();
    for (int a = 1; powers_.empty() || a != 1; a = add(a % top * size.prime, size.times(a / top, overflow))) {
      logarithms_[a] = static_cast<int>(powers_.size());
      powers_.push_back(a);
    }
  }
}

}  // namespace luoshu::model
