// Finite fields. An element is a polynomial modulo a prime, written as the number that has its coefficients as digits.
#pragma once

#include <vector>

namespace luoshu::model {

// Also the vectors of `exponent` digits modulo `prime`.
struct PrimePower {
  int prime = 2;
  int exponent = 1;

  [[nodiscard]] int value() const;
  [[nodiscard]] int add(int a, int b) const;
  [[nodiscard]] int times(int factor, int a) const;
  [[nodiscard]] int dot(int a, int b) const;
};

// Those whose product is n, by rising primes.
std::vector<PrimePower> prime_powers(int n);

class FiniteField {
 public:
  explicit FiniteField(PrimePower size);

  [[nodiscard]] int size() const { return static_cast<int>(logarithms_.size()); }
  [[nodiscard]] int add(int a, int b) const { return digits_.add(a, b); }
  [[nodiscard]] int multiply(int a, int b) const {
    return a == 0 || b == 0 ? 0 : power(logarithms_[a] + logarithms_[b]);
  }
  // Of one element whose powers are all the elements but 0.
  [[nodiscard]] int power(long long exponent) const { return powers_[exponent % (size() - 1)]; }
  [[nodiscard]] int logarithm(int a) const { return logarithms_[a]; }

 private:
  PrimePower digits_;
  std::vector<int> powers_, logarithms_;
};

}  // namespace luoshu::model
