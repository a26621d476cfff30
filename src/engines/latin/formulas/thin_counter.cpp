// Up to three rows need no tables at any width. The second row is a derangement of the first, and
// Riordan's formula gives the pairs of further rows from derangements and menage numbers. Sieving
// by inclusion and exclusion, with Yamamoto's sum for three rows, is a second way to both.
#include "engines/latin/latin.hpp"

namespace luoshu::engines::latin {
namespace {

int alternating(int n) { return n % 2 == 0 ? 1 : -1; }

Integer by_recurrences(int rows, int order) {
  std::vector<Integer> derangements{1};
  for (int n = 1; n <= order; ++n) derangements.emplace_back((n * derangements.back()) + alternating(n));
  if (rows == 2) return derangements.back();
  std::vector<Integer> menages{1, -1, 0};
  for (int n = 3; n <= order; ++n)
    menages.emplace_back((n * menages[n - 1]) + (((n * menages[n - 2]) - (4 * alternating(n))) / (n - 2)));
  Integer sum = 0;
  for (int k = 0; 2 * k <= order; ++k) {
    poll_for_stop();
    sum += binomial(order, k) * derangements[order - k] * derangements[k] * menages[order - (2 * k)];
  }
  return sum;
}

Integer by_sieve(int rows, int order) {
  Integer sum = 0;
  for (int c = 0; c <= order; ++c) {
    poll_for_stop();
    Integer inner = rows == 2 ? alternating(c) : 0;
    for (int a = 0; rows == 3 && a + c <= order; ++a) {
      poll_for_stop();
      const int b = order - a - c;
      inner += alternating(b) * (factorial(a) << c) * binomial((3 * a) + b + 2, b);
    }
    sum += inner * arrangements(order, order - c);
  }
  return sum;
}

class ThinCounter final : public ForecastCounter {
 public:
  ThinCounter(int rows, int order, Rational share, bool sieve)
      : rows_(rows), order_(order), share_(std::move(share)), sieve_(sieve) {}

  [[nodiscard]] double forecast() const override {
    return cost::kFormulaTerm * order_ * order_ * (sieve_ && rows_ == 3 ? order_ : 1);
  }
  Split prepare(Stages& /*stages*/) override { return scaled_split(1, share_ * factorial(order_)); }

  [[nodiscard]] Counts count(std::uint64_t /*unit*/, Effort& /*effort*/) const override {
    if (rows_ == 1) return {1};
    return {sieve_ ? by_sieve(rows_, order_) : by_recurrences(rows_, order_)};
  }

 private:
  int rows_;
  int order_;
  Rational share_;
  bool sieve_;
};

}  // namespace

Offer<ForecastCounter> thin_counter(const LatinForm& form, bool sieve) {
  const auto share = form.rows <= 3 ? analysis::relabelling_share(form) : std::nullopt;
  if (!share) return tell("thin-formulas", "its formulas take up to three rows, with givens that only relabel");
  return std::make_unique<ThinCounter>(form.rows, form.order, *share, sieve);
}

}  // namespace luoshu::engines::latin
