// The count is the coefficient of the product of x_j^(column total j) in the product of the rows' polynomials.
// Averaging over roots of unity of order M keeps the monomials whose exponents agree with the totals modulo M. If M
// exceeds every total, each such exponent is at least its total; and they have the same sum, so they are equal.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "engines/roots/margins.hpp"
#include "engines/roots/methods.hpp"
#include "engines/roots/table_kernel.hpp"

namespace luoshu::engines::roots {
namespace {

constexpr std::int64_t kLongestPeriod = 4'000'000;
constexpr double kMostTerms = 8e6;
constexpr double kMostStates = 1 << 16;

class TableCounter final : public Counter {
 public:
  // `slack` raises the orders of the roots above the least that will do.
  static Offer<TableCounter> of(const Margins& margins, int slack) {
    std::int64_t extra_order = 1;
    for (const auto& extra : margins.extras) extra_order = std::max(extra_order, extra.furthest + 1 + slack);
    const std::int64_t order = std::ranges::max(margins.columns) + 1 + slack;
    const double terms = static_cast<double>(std::ranges::max(margins.rows)) *
                         static_cast<double>(margins.columns.size() * margins.rows.size());
    if (extra_order > kLongestPeriod || std::lcm(order, extra_order) > kLongestPeriod || terms > kMostTerms)
      return tell("totals-too-large", "the totals are too large");
    return std::make_unique<TableCounter>(margins, static_cast<int>(order), static_cast<int>(extra_order), slack > 0);
  }

  TableCounter(const Margins& margins, int order, int extra_order, bool other_primes)
      : bound_(margins.bound()), impossible_(margins.impossible), other_primes_(other_primes) {
    task_.order = order;
    task_.extra_order = extra_order;
    for (const auto& extra : margins.extras) task_.extra_totals.push_back(extra.total);
    add_series(margins);
    add_steps(margins.columns);
    scale_ /= power(order, margins.columns.size() - 1) * power(extra_order, margins.extras.size());
  }

  // The points, as far as so many columns go.
  [[nodiscard]] double points(int columns) const {
    double all = std::pow(task_.extra_order, task_.extra_totals.size());
    for (int i = 1; i < columns; ++i) all *= task_.sorted ? (task_.order + i) / (i + 1.0) : task_.order;
    return all;
  }

  [[nodiscard]] double forecast() const {
    if (impossible_) return 0;
    constexpr double kOverhead = 20;  // of a step, in products
    constexpr double kWaiting = 6;    // a series' products wait for each other
    double last = kOverhead;
    double inner = kOverhead;
    for (const auto& series : task_.series) {
      for (const auto& [total, rows] : series.totals) last += std::min(total, series.caps.back()) + kOverhead;
      inner += kWaiting * (series.totals.rbegin()->first + 1);
    }
    double products = 0;
    for (int column = 1; column <= columns(); ++column) {
      const auto steps = static_cast<double>(task_.steps[column - 1].size());
      products += points(column) * ((column == columns() ? last : inner) + (kWaiting * steps));
    }
    return fields_for(bound_) * ((products * cost::kProduct) + (period() * cost::kRootOfUnity) + cost::kTableField);
  }

  [[nodiscard]] int columns() const { return static_cast<int>(task_.steps.size()); }

  void deal(std::uint64_t units, int column) {
    units_ = impossible_ ? 0 : units;
    task_.dealt_at = column;
  }

  Split prepare(Stages& /*stages*/) override {
    Reduction reduction = reduction_for(bound_, period(), other_primes_ ? kSkippedPrimes : 0);
    fields_ = fields_of(reduction, period());
    return {units_, std::move(reduction)};
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    Counts counts;
    for (const Field& field : fields_)
      field.append(sum_over_points(best_vectors(), task_, field, {unit, units_}, effort), scale_, counts);
    return counts;
  }

 private:
  [[nodiscard]] int period() const { return std::lcm(task_.order, task_.extra_order); }

  void add_series(const Margins& margins) {
    const auto uniform = [](const std::vector<int>& all) { return std::ranges::count(all, all[0]) == std::ssize(all); };
    task_.sorted = true;
    for (std::size_t r = 0; r < margins.rows.size(); ++r) {
      TableTask::Series own{.caps = margins.caps[r]};
      for (const auto& extra : margins.extras) own.coefficients.push_back(extra.coefficients[r]);
      task_.sorted &= uniform(own.caps) && std::ranges::all_of(own.coefficients, uniform);
      const auto alike = std::ranges::find_if(task_.series, [&](const TableTask::Series& other) {
        return other.caps == own.caps && other.coefficients == own.coefficients;
      });
      ++(alike != task_.series.end() ? *alike : task_.series.emplace_back(own)).totals[margins.rows[r]];
    }
  }

  void add_steps(const std::vector<int>& totals) {
    std::map<int, int> with_total;
    for (const int total : totals) ++with_total[total];
    double states = 1;
    for (const auto& [total, columns] : with_total) states *= columns + 1;
    task_.sorted &= states <= kMostStates;
    task_.steps.resize(totals.size());
    for (int c = 0; !task_.sorted && c < columns(); ++c) task_.steps[c] = {{c, c + 1, totals[c]}};
    if (!task_.sorted) return;
    for (const auto& [total, columns] : with_total) scale_ *= factorial(columns);
    // A state has a digit for each total.
    for (int state = 1; state < static_cast<int>(states); ++state) {
      std::vector<TableTask::Step> steps;
      int placed = 0;
      int stride = 1;
      for (const auto& [total, columns] : with_total) {
        const int digit = state / stride % (columns + 1);
        if (digit > 0) steps.push_back({state - stride, state, total});
        placed += digit;
        stride *= columns + 1;
      }
      std::ranges::copy(steps, std::back_inserter(task_.steps[placed - 1]));
    }
  }

  TableTask task_;
  Integer bound_;
  Rational scale_ = 1;
  bool impossible_;
  bool other_primes_;
  std::uint64_t units_ = 1;
  std::vector<Field> fields_;
};

Offer<TableCounter> table_counter(const Problem& problem, bool transposed, int slack) {
  const Offer<Margins> margins = margins_of(problem);
  if (!margins.taken) return margins.refusal;
  return TableCounter::of(transposed ? margins.taken->transposed() : *margins.taken, slack);
}

Offer<Choice> choose_table(const Problem& problem, int slack) {
  Offer<TableCounter> best = table_counter(problem, false, slack);
  Offer<TableCounter> other = table_counter(problem, true, slack);
  const bool transposed = other.taken && (!best.taken || other.taken->forecast() < best.taken->forecast());
  if (transposed) best = std::move(other);
  if (!best.taken) return best.refusal;
  const double seconds = best.taken->forecast();
  const std::int64_t units = units_for(seconds);
  // Every unit repeats the work before this column, so it is the first that gives each enough items.
  int column = 0;
  while (column + 1 < best.taken->columns() && best.taken->points(column + 1) < 8 * static_cast<double>(units))
    ++column;
  Plan plan;
  plan.set("transposed", transposed ? 1 : 0);
  plan.set("units", units);
  plan.set("dealt-at", column);
  return Choice{seconds, [plan](std::size_t) { return plan; }};
}

}  // namespace

Method table_method(std::string name, Role role) {
  const int slack = role == Role::variant ? 1 : 0;
  return {std::move(name), role, [=](const SharedProblem& problem) { return choose_table(*problem, slack); },
          [=](const SharedProblem& problem, const Plan& plan) -> Offer<Counter> {
            Offer<TableCounter> offer = table_counter(*problem, plan.number("transposed", 1) == 1, slack);
            if (offer.taken) {
              offer.taken->deal(std::max<std::int64_t>(plan.number("units", kMostUnits), 1),
                                static_cast<int>(plan.number("dealt-at", offer.taken->columns() - 1)));
            }
            return offer;
          }};
}

}  // namespace luoshu::engines::roots
