#include <algorithm>

#include "analysis/birkhoff.hpp"
#include "engines/roots/core_costs.hpp"
#include "engines/roots/core_kernel.hpp"
#include "engines/roots/margins.hpp"
#include "engines/roots/methods.hpp"

namespace luoshu::engines::roots {
namespace {

constexpr int kLargestOrder = 20;
constexpr int kLargestSum = 255;

struct SemiMagic {
  int n, sum;

  [[nodiscard]] Integer bound() const { return Margins{std::vector(n, sum), std::vector(n, sum)}.bound(); }
  [[nodiscard]] double forecast() const {
    return fields_for(bound()) * ((products_for_cores(n, sum + 1) * cost::kProduct) + cost::kSemiMagicField);
  }
};

Offer<SemiMagic> semi_magic(const Problem& problem) {
  const Offer<Margins> margins = margins_of(problem);
  if (!margins.taken) return margins.refusal;
  if (!margins.taken->semi_magic() || margins.taken->rows.size() > kLargestOrder)
    return tell("roots-semi-magic", "it needs a semi-magic square with no givens, of order 2 to 20");
  return SemiMagic{static_cast<int>(margins.taken->rows.size()), margins.taken->rows[0]};
}

class CoreCounter final : public Counter {
 public:
  CoreCounter(SemiMagic square, std::uint64_t units, Role role = Role::main)
      : square_(square),
        split_{units, reduction_for(square.bound(), square.sum + 1, role == Role::variant ? kSkippedPrimes : 0)},
        fields_(fields_of(split_.reduction, square.sum + 1)) {}

  Split prepare(Stages& /*stages*/) override { return split_; }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const Rational scale = ratio(factorial(square_.n), power(square_.sum + 1, square_.n - 1));
    Counts counts;
    for (const Field& field : fields_)
      field.append(sum_over_cores(best_vectors(), square_.n, field, {unit, split_.units}, effort), scale, counts);
    return counts;
  }

  [[nodiscard]] Integer count_whole(Effort& effort) const {
    Splits splits;
    splits.add(split_);
    Sums sums(splits);
    for (std::uint64_t unit = 0; unit < split_.units; ++unit) sums.add(unit, count(unit, effort));
    return sum_of(sums.table());
  }

 private:
  SemiMagic square_;
  Split split_;
  std::vector<Field> fields_;
};

// A unit is one small sum, the largest first. Its scale is its weight in the polynomial's value.
class PolynomialCounter final : public ForecastCounter {
 public:
  PolynomialCounter(SemiMagic square, Role role)
      : square_(square), role_(role), last_(analysis::last_sum_needed(square.n)) {}

  [[nodiscard]] double forecast() const override {
    double seconds = 0;
    for (int sum = 0; sum <= last_; ++sum) seconds += SemiMagic{square_.n, sum}.forecast();
    return seconds;
  }

  Split prepare(Stages& /*stages*/) override {
    Reduction reduction{.scales = {}, .labels = std::vector<std::string>(last_ + 1)};
    for (int sum = 0; sum <= last_; ++sum) {
      std::vector<Integer> alone(last_ + 1);
      alone[sum] = 1;
      reduction.scales.push_back(analysis::value_at(analysis::birkhoff_polynomial(square_.n, alone), square_.sum));
    }
    return {reduction.scales.size(), reduction};
  }

  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const int sum = last_ - static_cast<int>(unit);
    Counts counts(last_ + 1);
    counts[sum] = CoreCounter({square_.n, sum}, 1, role_).count_whole(effort);
    return counts;
  }

 private:
  SemiMagic square_;
  Role role_;
  int last_;
};

}  // namespace

Method core_method(std::string name) {
  const auto within_reach = [](const Problem& problem) {
    Offer<SemiMagic> square = semi_magic(problem);
    return square.taken && square.taken->sum > kLargestSum
               ? Offer<SemiMagic>(tell("sum-is-large", "the sum is too large"))
               : std::move(square);
  };
  return {std::move(name), Role::main,
          [=](const SharedProblem& problem) -> Offer<Choice> {
            const Offer<SemiMagic> square = within_reach(*problem);
            if (!square.taken) return square.refusal;
            const double seconds = square.taken->forecast();
            Plan plan;
            plan.set("units", units_for(seconds / 8));  // each walks past all the cores
            return Choice{seconds, [plan](std::size_t) { return plan; }};
          },
          [=](const SharedProblem& problem, const Plan& plan) -> Offer<Counter> {
            const Offer<SemiMagic> square = within_reach(*problem);
            if (!square.taken) return square.refusal;
            return std::make_unique<CoreCounter>(*square.taken,
                                                 std::max<std::int64_t>(plan.number("units", kMostUnits), 1));
          }};
}

Method polynomial_method(std::string name, Role role) {
  return fixed_method(std::move(name), role, [=](const SharedProblem& problem) -> Offer<ForecastCounter> {
    const Offer<SemiMagic> square = semi_magic(*problem);
    if (!square.taken) return square.refusal;
    if (square.taken->sum <= analysis::last_sum_needed(square.taken->n) + 1)
      return tell("sum-is-small", "the sum is small");
    return std::make_unique<PolynomialCounter>(*square.taken, role);
  });
}

}  // namespace luoshu::engines::roots
