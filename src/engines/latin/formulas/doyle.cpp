// Permuting the rows keeps a term. So the rows come by falling number of marked symbols, and of the choices for all but
// the last that a permutation makes alike, only the least is taken.
#include "engines/latin/formulas/doyle.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engines/latin/formulas/last_row.hpp"

namespace luoshu::engines::latin {
namespace {

constexpr int kMostLowerRows = 6;
constexpr int kMostSymbols = 200;
constexpr std::int64_t kMostShares = 100'000;

struct Sieve {
  int rows = 0;  // below the first
  int symbols = 0;
  bool mirrored = false;
  // The choices for the first `dealt` rows go to the units in turn.
  int dealt = 1;
  std::uint64_t units = 1;

  // Roughly: for the first so many rows, in one order of those.
  [[nodiscard]] double choices(int first) const {
    return binomial(symbols + (1 << first) - 1, symbols).get_d() / factorial(first).get_d() * std::pow(1.12, first);
  }

  // The next row is a perfect matching of a regular graph, and Bregman's theorem bounds those.
  [[nodiscard]] Integer bound() const {
    Integer product = 1;
    for (int degree = symbols - rows; degree < symbols; ++degree) {
      Integer root;
      mpz_root(root.get_mpz_t(), power(factorial(degree), symbols).get_mpz_t(), degree);
      product *= root + 1;
    }
    return product;
  }
};

class RowChoices {
 public:
  RowChoices(const Sieve& sieve, std::uint64_t unit, const std::vector<Integer>& primes, Effort& effort)
      : sieve_(sieve), unit_(unit), last_(sieve.symbols, sieve.rows - 1, sieve.mirrored, primes), effort_(effort) {
    for (int n = 0; n <= sieve.symbols; ++n) factorials_.push_back(factorial(n));
    std::vector<int> order(sieve.rows - 1);
    std::iota(order.begin(), order.end(), 0);
    do {
      Renaming& renaming = renamings_.emplace_back(Renaming{order});
      for (unsigned set = 0; set < 1U << order.size(); ++set) {
        for (std::size_t row = 0; row < order.size(); ++row) renaming.sets[set] |= ((set >> row) & 1) << order[row];
      }
    } while (std::ranges::next_permutation(order).found);
  }

  Counts sum() {
    counts_[0][0] = sieve_.symbols;
    choose_row(0);
    return last_.residues();
  }

 private:
  using BySet = std::array<std::uint8_t, 32>;  // of rows
  struct Renaming {
    std::vector<int> rows;
    BySet sets{};
  };

  void choose_row(int row) {
    if (row == sieve_.dealt && turn_++ % sieve_.units != unit_) return;
    if (row + 1 == sieve_.rows) return finish();
    mark(row, 0, 0);
  }

  void mark(int row, unsigned set, int marked) {
    if (set == 1U << row) {
      marks_[row] = marked;
      return choose_row(row + 1);
    }
    const int most = std::min<int>(counts_[row][set], (row == 0 ? sieve_.symbols : marks_[row - 1]) - marked);
    for (int more = 0; more <= most; ++more) {
      counts_[row + 1][set] = counts_[row][set] - more;
      counts_[row + 1][set | (1U << row)] = more;
      mark(row, set + 1, marked + more);
    }
  }

  // How many renamings of the rows keep the choice; 0 if one makes it less.
  [[nodiscard]] int symmetries(const BySet& counts, unsigned sets) const {
    int keeping = 0;
    for (const Renaming& renaming : renamings_) {
      if (!std::equal(renaming.rows.begin(), renaming.rows.end(), marks_.begin(),
                      [&](int row, int marks) { return marks_[row] == marks; }))
        continue;
      unsigned set = 0;
      while (set < sets && counts[renaming.sets[set]] == counts[set]) ++set;
      if (set < sets && counts[renaming.sets[set]] < counts[set]) return 0;
      keeping += set == sets ? 1 : 0;
    }
    return keeping;
  }

  // The last row has the fewest marks. Where t rows tie for that, any of them could be last, and each takes 1/t.
  void finish() {
    const int before = sieve_.rows - 1;
    const unsigned sets = 1U << before;
    const int keeping = symmetries(counts_[before], sets);
    if (keeping == 0) return;
    const auto marks = std::span(marks_).first(before);
    const int tied = 1 + static_cast<int>(std::ranges::count(marks, marks.back()));
    weight_ = factorials_.back() * factorials_[sieve_.rows];
    kinds_.clear();
    for (unsigned set = 0; set < sets; ++set) {
      const int count = counts_[before][set];
      if (count > 0) kinds_.push_back({sieve_.mirrored ? sets - 1 - set : set, count});
      if (count > 1) weight_ /= factorials_[count];
    }
    const int barred = std::reduce(marks.begin(), marks.end()) + (sieve_.mirrored ? 0 : sieve_.rows * sieve_.symbols);
    weight_ /= keeping * tied * (barred % 2 == 0 ? 1 : -1);
    last_.add(kinds_, marks.back(), tied, weight_, effort_);
  }

  const Sieve& sieve_;
  std::uint64_t unit_;
  std::uint64_t turn_ = 0;
  LastRow last_;
  Effort& effort_;
  std::vector<Integer> factorials_;
  std::vector<Renaming> renamings_;
  std::array<BySet, kMostLowerRows> counts_{};  // by the number of rows chosen: the symbols marked in just those
  std::array<int, kMostLowerRows> marks_{};
  std::vector<SymbolKind> kinds_;
  Integer weight_;
};

class DoyleCounter final : public Counter {
 public:
  DoyleCounter(Sieve sieve, Rational share) : sieve_(sieve), share_(std::move(share)) {}

  Split prepare(Stages& /*stages*/) override {
    Reduction reduction =
        by_residues(sieve_.bound(), {.below = std::int64_t{1} << 62, .skipped = sieve_.mirrored ? kSkippedPrimes : 0});
    reduction.scales = {share_ * factorial(sieve_.symbols)};
    primes_ = reduction.moduli;
    return {sieve_.units, std::move(reduction)};
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    return RowChoices(sieve_, unit, primes_, effort).sum();
  }

 private:
  Sieve sieve_;
  Rational share_;
  std::vector<Integer> primes_;
};

Diagnostic doyle_limits() {
  return tell("doyle-limits", "its formula takes 3 to 7 rows of up to 200 symbols, with givens that only relabel");
}

// A square's last row is forced.
std::optional<Sieve> sieve_for(const analysis::LatinForm& form, Role role) {
  const int rows = std::min(form.rows, form.order - 1) - 1;
  if (rows < 2 || rows > kMostLowerRows || form.order > kMostSymbols || !analysis::relabelling_share(form))
    return std::nullopt;
  return Sieve{rows, form.order, role == Role::variant};
}

}  // namespace

Method doyle_method(std::string name, Role role) {
  const auto choose = [role](const SharedProblem& problem) -> Offer<Choice> {
    const std::optional<Sieve> sieve = sieve_for(analysis::latin_form_either_way(*problem).value(), role);
    if (!sieve) return doyle_limits();
    const double words = sieve->symbols * sieve->rows * std::log2(sieve->symbols) / 50;
    const double seconds =
        (sieve->choices(sieve->rows) * cost::kDoyleStep * (20 + sieve->symbols + (words * (words + 4)))) +
        (sieve->choices(sieve->rows - 1) * cost::kDoyleTable * sieve->symbols * (1 << sieve->rows) / 4);
    return Choice{seconds, [=](std::size_t) {
                    // Each unit walks past the choices of the others.
                    int dealt = 1;
                    while (dealt + 1 < sieve->rows && sieve->choices(dealt + 1) < 4 * kMostShares) ++dealt;
                    const double wanted = std::max(std::min(seconds * 200, 64.0), seconds * 2);
                    Plan plan;
                    plan.set("dealt", dealt);
                    plan.set("shares", 1 + std::llround(std::min({wanted, sieve->choices(dealt), kMostShares - 1.0})));
                    return plan;
                  }};
  };
  const auto open = [role](const SharedProblem& problem, const Plan& plan) -> Offer<Counter> {
    const analysis::LatinForm form = analysis::latin_form_either_way(*problem).value();
    std::optional<Sieve> sieve = sieve_for(form, role);
    if (!sieve) return doyle_limits();
    sieve->dealt = static_cast<int>(plan.number("dealt", sieve->rows - 1));
    sieve->units = plan.number("shares", kMostShares);
    if (sieve->units == 0) plan.reject("shares");
    return std::make_unique<DoyleCounter>(*sieve, analysis::relabelling_share(form).value());
  };
  return {std::move(name), role, choose, open};
}

}  // namespace luoshu::engines::latin
