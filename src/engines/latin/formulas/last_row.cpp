// A column's fillings are linear in the last row: allowing it symbol i adds the permanent of the other rows without i
// and the column's own symbol. So each term costs one vector sum, and one product.
#include "engines/latin/formulas/last_row.hpp"

#include <array>
#include <bit>
#include <utility>

#include "base/bits.hpp"

namespace luoshu::engines::latin {
namespace {

// By set of rows, the ways to give them different symbols.
using Fillings = std::array<std::int64_t, 32>;

void add_symbol(Fillings& ways, unsigned allowed, unsigned sets) {
  for (unsigned rows = sets; rows-- > 0;) {
    for (unsigned rest = rows & allowed; rest != 0; rest &= rest - 1) ways[rows] += ways[rows ^ (rest & -rest)];
  }
}

void remove_symbol(Fillings& ways, unsigned allowed, unsigned sets) {
  for (unsigned rows = 0; rows < sets; ++rows) {
    for (unsigned rest = rows & allowed; rest != 0; rest &= rest - 1) ways[rows] -= ways[rows ^ (rest & -rest)];
  }
}

// By what one more symbol allows: the fillings of all the rows without it. This is `remove_symbol` for all at once.
Fillings without_each(const Fillings& ways, unsigned sets) {
  constexpr std::array kSignedFactorials{1, -1, 2, -6, 24, -120};
  Fillings rest{};
  for (unsigned rows = 0; rows < sets; ++rows) rest[rows] = kSignedFactorials[count_bits(rows)] * ways[sets - 1 - rows];
  for (unsigned bit = 1; bit < sets; bit *= 2) {
    for (unsigned rows = bit; rows < sets; rows = (rows + 1) | bit) rest[rows] += rest[rows ^ bit];
  }
  return rest;
}

}  // namespace

inline LastRow::Word LastRow::Prime::times(Word a, Word b) const {
  using Double = unsigned __int128;
  const Double product = Double{a} * b;
  const auto high = static_cast<Word>(product >> 64);
  const auto less = static_cast<Word>((Double{static_cast<Word>(product) * inverse} * value) >> 64);
  return high - less + (high < less ? value : 0);
}

LastRow::LastRow(int symbols, int before, bool mirrored, const std::vector<Integer>& primes)
    : symbols_(symbols),
      before_(before),
      mirrored_(mirrored),
      factors_in_a_word_(58 / static_cast<int>(mpz_sizeinbase(arrangements(symbols - 1, before + 1).get_mpz_t(), 2))),
      binomials_(primes.size() * (symbols + 1) * (symbols + 1)),
      pairs_(static_cast<std::size_t>(symbols) * symbols),
      columns_(static_cast<std::size_t>(symbols + 2) * symbols),
      sums_((symbols + 2) * primes.size()),
      words_((symbols + factors_in_a_word_ - 1) / factors_in_a_word_),
      totals_(primes.size()) {
  for (const Integer& prime : primes) {
    const std::size_t p = primes_.size();
    Prime& own = primes_.emplace_back(Prime{low_word(prime), 1});
    for (int step = 0; step < 6; ++step) own.inverse *= 2 - (own.value * own.inverse);
    const auto at = [&](int n, int k) -> Word& { return binomials_[(((n * (symbols + 1)) + k) * primes.size()) + p]; };
    const Word one = low_word(power(2, 64) % prime);
    for (int n = 0; n <= symbols; ++n) {
      at(n, 0) = one;
      for (int k = 1; k <= n; ++k) at(n, k) = (at(n - 1, k - 1) + at(n - 1, k)) % own.value;
    }
  }
}

void LastRow::tabulate_pairs() {
  const unsigned sets = 1U << before_;
  Fillings all{1};
  for (const auto [allowed, count] : kinds_) {
    for (int i = 0; i < count; ++i) add_symbol(all, allowed, sets);
  }
  std::int64_t* out = pairs_.data();
  for (const auto [allowed, count] : kinds_) {
    Fillings without_one = all;
    remove_symbol(without_one, allowed, sets);
    const Fillings without_two = without_each(without_one, sets);
    for (int i = 0; i < count; ++i) {
      for (const SymbolKind other : kinds_) out = std::fill_n(out, other.count, without_two[other.allowed]);
    }
  }
  std::fill_n(columns_.begin(), symbols_, 0);
  for (int i = 0; i < symbols_; ++i) {
    const auto row = std::span(pairs_).subspan(static_cast<std::size_t>(i) * symbols_, symbols_);
    row[i] = 0;
    for (int j = 0; mirrored_ && j < symbols_; ++j) columns_[j] -= row[j] = -row[j];
  }
}

inline void LastRow::multiply_columns(int depth, Word times) {
  const std::int64_t* column = &columns_[static_cast<std::size_t>(depth) * symbols_];
  const std::int64_t* const end = column + symbols_;
  for (Word& word : words_) {
    for (const std::int64_t* stop = std::min(end, column + factors_in_a_word_); column < stop;) times *= *column++;
    word = std::exchange(times, 1);
  }
  Word* sum = &sums_[depth * primes_.size()];
  for (const Prime prime : primes_) {
    Word product = words_[0];
    for (const Word word : std::span(words_).subspan(1)) product = prime.times(product, word);
    *sum++ = product;
  }
}

// Only how many symbols of each kind are marked matters, so it marks the first ones.
void LastRow::mark_from(std::size_t kind, int first_symbol, int left, int depth) {
  ++terms_;
  multiply_columns(depth, left > 0 ? if_fewer_ : 1);
  const std::size_t n = symbols_;
  const std::size_t primes = primes_.size();
  std::int64_t* const next = &columns_[(depth + 1) * n];
  Word* const sum = &sums_[depth * primes];
  for (; left > 0 && kind < kinds_.size(); first_symbol += kinds_[kind++].count) {
    const int count = kinds_[kind].count;
    for (int marked = 1; marked <= std::min(count, left); ++marked) {
      const std::int64_t* before = marked == 1 ? next - n : next;
      const std::int64_t* more = &pairs_[(first_symbol + marked - 1) * n];
      for (std::size_t j = 0; j < n; ++j) next[j] = before[j] + more[j];
      mark_from(kind + 1, first_symbol + count, left - marked, depth + 1);
      const Word* ways = &binomials_[((count * (n + 1)) + marked) * primes];
      for (std::size_t p = 0; p < primes; ++p) {
        const Word prime = primes_[p].value;
        const Word part = marked == count ? sum[primes + p] : primes_[p].times(sum[primes + p], ways[p]);
        const Word total = sum[p] + (marked % 2 == 0 ? part : prime - part);
        sum[p] = std::min(total, total - prime);
      }
    }
  }
}

void LastRow::add(std::span<const SymbolKind> kinds, int most, int if_fewer, const Integer& weight, Effort& effort) {
  kinds_ = kinds;
  if_fewer_ = if_fewer;
  tabulate_pairs();
  mark_from(0, 0, most, 0);
  for (std::size_t p = 0; p < primes_.size(); ++p) totals_[p] += weight * to_integer(sums_[p]);
  effort.spend(std::exchange(terms_, 0));
}

Counts LastRow::residues() const {
  Counts residues;
  for (std::size_t p = 0; p < primes_.size(); ++p) {
    const Integer prime = to_integer(primes_[p].value);
    const Integer rest = (totals_[p] << static_cast<unsigned>(64 * (words_.size() - 1))) % prime;
    residues.emplace_back(rest < 0 ? Integer(rest + prime) : rest);
  }
  return residues;
}

}  // namespace luoshu::engines::latin
