// The inner sum of Doyle's formula: over what the last row allows, when the others are decided.
#pragma once

#include "engines/engine.hpp"

namespace luoshu::engines::latin {

// Symbols that the rows so far treat alike.
struct SymbolKind {
  unsigned allowed = 0;  // in which rows
  int count = 0;
};

// Sums are exact modulo each prime, all of them below 2^62, and there are at most 200 symbols.
class LastRow {
 public:
  // So many rows come `before` it, not counting the first. It marks the symbols that it allows, or if `mirrored` bars.
  LastRow(int symbols, int before, bool mirrored, const std::vector<Integer>& primes);

  // Adds `weight` times the sum over the ways to mark at most `most` symbols, each with the sign of their number. Those
  // with fewer count `if_fewer` times, which is below 8.
  void add(std::span<const SymbolKind> kinds, int most, int if_fewer, const Integer& weight, Effort& effort);
  [[nodiscard]] Counts residues() const;

 private:
  using Word = std::uint64_t;
  struct Prime {
    Word value;
    Word inverse;  // modulo 2^64
    // a b / 2^64 (Montgomery, 1985), if a is below the prime.
    [[nodiscard]] Word times(Word a, Word b) const;
  };

  void tabulate_pairs();
  void mark_from(std::size_t kind, int first_symbol, int left, int depth);
  void multiply_columns(int depth, Word times);

  int symbols_;
  int before_;
  bool mirrored_;
  int factors_in_a_word_;
  std::vector<Prime> primes_;
  std::vector<Word> binomials_;  // times 2^64, by n, k and prime

  std::span<const SymbolKind> kinds_;
  int if_fewer_ = 1;
  std::vector<std::int64_t> pairs_;    // the fillings of a column without two symbols, by both of them
  std::vector<std::int64_t> columns_;  // the fillings of each column, by depth
  std::vector<Word> sums_;             // by depth and prime
  std::vector<Word> words_;
  Counts totals_;
  std::uint64_t terms_ = 0;
};

}  // namespace luoshu::engines::latin
