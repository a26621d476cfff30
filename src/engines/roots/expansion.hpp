// Sums over every set of simple roots without visiting any, for a core of double roots and at most one triple.
//
// With u = 1 / (a - x) for each simple root x, the residue at a repeated root a is (last - lead * sum of u) * product
// of u, where `lead` is 0 at a double root. The multinomial theorem cuts the n-th power of their sum into products with
// one factor for each simple root, and summed over the sets such a product is an elementary symmetric polynomial. At
// the triple root, (last - lead * sum of u)^j / j! is the coefficient of y^j in exp(last y) * product of exp(-lead u
// y).
//
// The kernel includes this once for each instruction set.
#if defined(LUOSHU_ROOTS_EXPANSION) == defined(HWY_TARGET_TOGGLE)
#ifdef LUOSHU_ROOTS_EXPANSION
#undef LUOSHU_ROOTS_EXPANSION
#else
#define LUOSHU_ROOTS_EXPANSION
#endif

#include "engines/roots/residues.hpp"

HWY_BEFORE_NAMESPACE();
namespace luoshu::engines::roots::HWY_NAMESPACE {

struct Pole {
  std::optional<Quad> lead;
  Quad last;
  std::vector<Quad> inverses;  // u, for each root that may be simple
};

class Expansion {
 public:
  // Only the last pole has a lead. `reciprocals` are those of 1..n, each at its own place.
  Expansion(const Ring& ring, std::span<const Quad> reciprocals, std::span<const Pole> poles, int simple)
      : ring_(ring), reciprocals_(reciprocals), poles_(poles), simple_(simple), weights_(poles.size() + 1) {
    for (const Pole& pole : poles) exponentials_.push_back(exponential(Ring::load(pole.last)));
    const Pole& last = poles.back();
    for (const Quad& inverse : last.inverses) {
      if (last.lead)
        drifts_.push_back(exponential(Ring::constant(0) - ring.times(Ring::load(*last.lead), Ring::load(inverse))));
      std::vector<Quad>& powers = last_powers_.emplace_back(1, as_quad(Ring::constant(1)));
      while (powers.size() < reciprocals.size()) powers.push_back(product(powers.back(), inverse));
    }
  }

  // Of the n-th power over n!, times the weights of the simple roots.
  Number sum(std::vector<Quad> weights) {
    weights_[0] = std::move(weights);
    return share_out(0, static_cast<int>(reciprocals_.size()) - 1);
  }

 private:
  using Series = std::vector<Quad>;

  [[nodiscard]] Quad product(const Quad& a, const Quad& b) const {
    return as_quad(ring_.times(Ring::load(a), Ring::load(b)));
  }

  [[nodiscard]] Series exponential(Number rate) const {
    Series series{as_quad(Ring::constant(1))};
    while (series.size() < reciprocals_.size())
      series.push_back(product(product(series.back(), as_quad(rate)), reciprocals_[series.size()]));
    return series;
  }

  // Over all ways to share `power` among the poles from this one on.
  Number share_out(std::size_t pole, int power) {
    if (pole + 1 == poles_.size()) return over_sets(weights_[pole], power);
    std::vector<Quad>& weights = weights_[pole + 1] = weights_[pole];
    Number total = Ring::constant(0);
    for (int own = 0; own <= power; ++own) {
      total = total + ring_.times(share_out(pole + 1, power - own), Ring::load(exponentials_[pole][own]));
      for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = product(weights[i], poles_[pole].inverses[i]);
    }
    return ring_.reduced(total);
  }

  // For each size of set, a series in y. A sum has at most 21 terms, so it stays exact.
  Number over_sets(const std::vector<Quad>& weights, int power) {
    const Ring ring = ring_;
    const std::ptrdiff_t terms = drifts_.empty() ? 1 : power + 1;
    sets_.assign((simple_ + 1) * terms, Quad{});
    sets_[0] = as_quad(Ring::constant(1));
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const Number weight = ring.times(Ring::load(weights[i]), Ring::load(last_powers_[i][power]));
      for (Quad* smaller = &sets_[simple_ * terms]; smaller != sets_.data();) {
        smaller -= terms;
        for (int degree = 0; degree < terms; ++degree) {
          Number term = Ring::load(smaller[degree]);
          for (int own = 1; own <= degree; ++own)
            term = term + ring.times(Ring::load(smaller[degree - own]), Ring::load(drifts_[i][own]));
          Quad& larger = smaller[terms + degree];
          Ring::store(ring.reduced(Ring::load(larger) + ring.times(ring.reduced(term), weight)), larger);
        }
      }
    }
    Number total = Ring::constant(0);
    for (int degree = 0; degree < terms; ++degree) {
      total = total + ring.times(Ring::load(sets_[(simple_ * terms) + degree]),
                                 Ring::load(exponentials_.back()[power - degree]));
    }
    return ring.reduced(total);
  }

  Ring ring_;
  std::span<const Quad> reciprocals_;
  std::span<const Pole> poles_;
  int simple_;
  std::vector<Series> exponentials_;        // exp(last y), by pole
  std::vector<Series> drifts_;              // exp(-lead u y), by root
  std::vector<Series> last_powers_;         // of the last pole's u, by root
  std::vector<std::vector<Quad>> weights_;  // by how many poles have had their share
  std::vector<Quad> sets_;
};

}  // namespace luoshu::engines::roots::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
