// A row's polynomial is the sum of the residues of z^(t + n - 1) / ((z - x_1) ... (z - x_n)). Those of z^(n - 2) sum to
// 0, so the numerator may be (z^M - 1) z^(n - 2), which cancels every simple root. What is left is a residue at each
// repeated root a: if it comes m times, the last of m - 1 terms of a series in z - a.
//
// So a point is a core of repeated roots, turned so that its last gap is the widest, and a set of simple roots. Each of
// those divides the series, at one product a term. The commonest cores need not visit those sets: see `Expansion`.
#include "engines/roots/core_kernel.hpp"

#include "engines/roots/core_costs.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/roots/core_kernel.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h:
#include "engines/roots/expansion.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::roots::HWY_NAMESPACE {
namespace {

class CoreWalk {
 public:
  CoreWalk(int n, const Field& field, Share share, Effort& effort)
      : ring_(field.primes),
        n_(n),
        order_(static_cast<int>(field.powers.size())),
        powers_(field.powers),
        share_(share),
        effort_(effort),
        factorial_(field.residues(factorial(n))),
        inverses_(static_cast<std::size_t>(order_) * order_),
        series_(static_cast<std::size_t>(n + 1) * n) {
    for (int i = 0; i <= n; ++i) {
      reciprocals_.push_back(field.residues(ratio(1, std::max(i, 1))));
      numerator_.push_back(field.residues(binomial(order_ + n - 2, i + 1) - binomial(n - 2, i + 1)));
      expands_.push_back({expands(n, order_, i, false), expands(n, order_, i, true)});
    }
    for (int gap = 1; gap < order_; ++gap) {
      const Number reciprocal = Ring::load(field.reciprocal_of_gap(gap));
      for (int a = 0; a < order_; ++a)
        Ring::store(ring_.times(reciprocal, root(-a)), inverses_[(a * order_) + ((a + gap) % order_)]);
    }
  }

  Quad run() {
    grow_core(0, n_, 0, 0);
    return sum_;
  }

 private:
  struct Repeated {
    int exponent, times;
  };
  struct Term {
    const Quad* inverses;  // of its root less each other one
    bool first, last;      // in its series
  };

  [[nodiscard]] Number root(int exponent) const { return Ring::load(powers_[((exponent % order_) + order_) % order_]); }

  void grow_core(int exponent, int left, int widest, int ties) {
    for (int times = 2; times <= left; ++times) {
      core_.push_back({exponent, times});
      ties_ = order_ - exponent == widest ? ties + 1 : 1;
      simple_ = left - times;
      expanded_ = core_expands();
      deal();
      for (int gap = 1; left - times > 1 && order_ - exponent - gap >= std::max(gap, widest); ++gap)
        grow_core(exponent + gap, left - times, std::max(gap, widest),
                  (gap > widest ? 0 : ties) + (gap >= widest ? 1 : 0));
      core_.pop_back();
    }
  }

  [[nodiscard]] bool core_expands() const {
    const int beyond_doubles = n_ - simple_ - (2 * static_cast<int>(core_.size()));
    return beyond_doubles <= 1 && expands_[core_.size() - beyond_doubles][beyond_doubles];
  }

  // An item is a core and its first few simple roots, as places among the free ones.
  void deal() {
    effort_.spend();
    const int free = order_ - static_cast<int>(core_.size());
    if (simple_ > free) return;
    const int placed = static_cast<int>(prefix_.size());
    if (expanded_ || placed == std::clamp(simple_ - 4, 0, 3)) {
      if (share_.takes_next()) sum_item();
      return;
    }
    for (int next = placed == 0 ? 0 : prefix_.back() + 1; next + simple_ - placed <= free; ++next) {
      prefix_.push_back(next);
      deal();
      prefix_.pop_back();
    }
  }

  void sum_item() {
    free_.clear();
    for (int exponent = 0, next = 0; exponent < order_; ++exponent) {
      const bool in_core = next < std::ssize(core_) && core_[next].exponent == exponent;
      in_core ? static_cast<void>(++next) : free_.push_back(exponent);
    }
    terms_.clear();
    int turn = 0;
    Number weight = Ring::load(reciprocals_[ties_]);
    for (const Repeated own : core_) {
      start_series(own);
      turn += own.exponent * own.times;
      for (int i = 2; i <= own.times; ++i) weight = ring_.times(weight, Ring::load(reciprocals_[i]));
    }
    for (const int place : prefix_) {
      divide(series_.data(), series_.data(), free_[place]);
      turn += free_[place];
    }
    Ring::store(ring_.reduced(Ring::load(sum_) + ring_.times(over_other_roots(turn), weight)), sum_);
    effort_.spend();
  }

  Number over_other_roots(int turn) {
    const int left = simple_ - static_cast<int>(prefix_.size());
    if (left == 0) return ring_.times(raised(ring_, row_value(), n_), root(turn));
    if (expanded_) return ring_.times(expand(), root(turn));
    return add_simple(series_.data(), prefix_.empty() ? 0 : prefix_.back() + 1, left, turn % order_);
  }

  Number expand() {
    const auto at_free_roots = [&](const Quad* all) {
      std::vector<Quad> some(free_.size());
      std::ranges::transform(free_, some.begin(), [&](int exponent) { return all[exponent]; });
      return some;
    };
    std::vector<Pole> poles;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      if (!terms_[i].last) continue;
      const auto lead = terms_[i].first ? std::nullopt : std::optional(series_[i - 1]);
      poles.push_back({lead, series_[i], at_free_roots(terms_[i].inverses)});
    }
    std::ranges::partition(poles, [](const Pole& pole) { return !pole.lead; });
    effort_.spend(free_.size() * n_);
    return ring_.times(Expansion(ring_, reciprocals_, poles, simple_).sum(at_free_roots(powers_.data())),
                       Ring::load(factorial_));
  }

  void start_series(Repeated own) {
    Quad* series = &series_[terms_.size()];
    const Quad* inverses = &inverses_[static_cast<std::size_t>(own.exponent) * order_];
    for (int i = 0; i + 1 < own.times; ++i) {
      terms_.push_back({inverses, i == 0, i + 2 == own.times});
      Ring::store(ring_.times(Ring::load(numerator_[i]), root(own.exponent * (n_ - 3 - i))), series[i]);
    }
    for (const Repeated other : core_) {
      for (int turn = 0; other.exponent != own.exponent && turn < other.times; ++turn) {
        Number term = Ring::constant(0);
        for (int i = 0; i + 1 < own.times; ++i)
          Ring::store(term = ring_.times(Ring::load(series[i]) - term, Ring::load(inverses[other.exponent])),
                      series[i]);
      }
    }
  }

  HWY_INLINE void divide(const Quad* from, Quad* to, int exponent) const {
    Number value = Ring::constant(0);
    for (const Term& term : terms_) {
      const Number next = Ring::load(*from++);
      value = ring_.times(term.first ? next : next - value, Ring::load(term.inverses[exponent]));
      Ring::store(value, *to++);
    }
  }

  [[nodiscard]] Number row_value() const {
    Number value = Ring::constant(0);
    for (std::size_t i = 0; i < terms_.size(); ++i)
      value = terms_[i].last ? ring_.reduced(value + Ring::load(series_[i])) : value;
    return value;
  }

  // `turn` is the sum of the exponents so far: the columns' monomial is x^-t, which is x.
  Number add_simple(Quad* series, int first, int left, int turn) {
    if (left == 1) return add_last(series, first, turn);
    Number sum = Ring::constant(0);
    for (int place = first; place + left <= std::ssize(free_); ++place) {
      divide(series, series + n_, free_[place]);
      const int next = turn + free_[place] - (turn + free_[place] >= order_ ? order_ : 0);
      sum = ring_.reduced(sum + (left == 2 ? add_last(series + n_, place + 1, next)
                                           : add_simple(series + n_, place + 1, left - 1, next)));
    }
    effort_.spend(free_.size());
    return sum;
  }

  // There are at most 10 series, so `row` stays exact.
  HWY_INLINE Number add_last(const Quad* series, int first, int turn) const {
    const Ring ring = ring_;
    Number sum = Ring::constant(0);
    for (std::size_t place = first; place < free_.size(); ++place) {
      const int exponent = free_[place];
      Number row = Ring::constant(0);
      Number value = row;
      const Quad* from = series;
      for (const Term& term : terms_) {
        const Number next = Ring::load(*from++);
        value = ring.times(term.first ? next : next - value, Ring::load(term.inverses[exponent]));
        if (term.last) row = row + value;
      }
      const Quad& monomial = powers_[turn + exponent - (turn + exponent >= order_ ? order_ : 0)];
      sum = sum + ring.times(raised(ring, ring.reduced(row), n_), Ring::load(monomial));
      if (place % 16 == 15) sum = ring.reduced(sum);
    }
    return ring.reduced(sum);
  }

  Ring ring_;
  int n_;
  int order_;
  const std::vector<Quad>& powers_;
  Share share_;
  Effort& effort_;
  Quad factorial_;
  std::vector<std::array<bool, 2>> expands_;  // by the numbers of doubles and of triples
  std::vector<Quad> reciprocals_;
  std::vector<Quad> numerator_;  // the series at a, but for powers of a
  std::vector<Quad> inverses_;   // of the difference of two roots
  std::vector<Quad> series_;     // all the terms, after each simple root

  std::vector<Repeated> core_;
  int ties_ = 1;
  int simple_ = 0;
  bool expanded_ = false;
  std::vector<int> prefix_;
  std::vector<int> free_;
  std::vector<Term> terms_;
  Quad sum_{};
};

}  // namespace

Quad walk_cores(int n, const Field& field, Share share, Effort& effort) {
  return CoreWalk(n, field, share, effort).run();
}

}  // namespace luoshu::engines::roots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace luoshu::engines::roots {

Quad sum_over_cores(Vectors vectors, int n, const Field& field, Share share, Effort& effort) {
  return LUOSHU_KERNEL(vectors, walk_cores)(n, field, share, effort);
}

}  // namespace luoshu::engines::roots
#endif
