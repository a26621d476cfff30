// Conditions on Boolean variables, as clauses. Every helper variable follows from the others, so that models and
// solutions correspond.
#pragma once

#include <vector>

#include "base/number.hpp"

namespace luoshu::analysis {

class ClauseList {
 public:
  // Exactly one of the literals holds, and is worth its amount.
  using Amounts = std::vector<std::pair<int, Wide>>;

  void add(const std::vector<int>& clause);
  void at_most_one(const std::vector<int>& all);
  int both(int a, int b);
  // Through a circuit of adders, whose size grows only with the logarithm of the amounts.
  void sum_between(const std::vector<Amounts>& terms, Wide low, Wide high);

  int variables = 0;
  std::size_t clauses = 0;
  std::vector<int> literals;  // each clause ends with 0

 private:
  int bit_of(const Amounts& amounts, Wide least, int bit);
  std::vector<int> add_up(std::vector<std::vector<int>> columns);
  // With `sign` -1, at least.
  void at_most(const std::vector<int>& bits, Wide bound, int sign);
};

}  // namespace luoshu::analysis
