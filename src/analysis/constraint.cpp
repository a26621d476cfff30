// Products and sums of powers can be far too large for a machine word. So totals are compared modulo 2^64 first, and
// with GMP only when that cannot tell them apart.
#include "analysis/constraint.hpp"

#include <algorithm>

namespace luoshu::analysis {
namespace {

using model::Cell;
using model::Cells;

// A whole number, both exactly and modulo 2^64.
struct TwoWays {
  TwoWays(Integer number) : exact(std::move(number)), residue(low_word(exact)) {}

  template <class Number>
  [[nodiscard]] const Number& as() const {
    if constexpr (std::is_same_v<Number, Integer>)
      return exact;
    else
      return residue;
  }

  Integer exact;
  std::uint64_t residue;
};

template <class Number>
Number number_from(Value value) {
  if constexpr (std::is_same_v<Number, Integer>)
    return to_integer(value);
  else
    return static_cast<Number>(value);
}

// These two say how one more value goes into a group's total.
struct Multiplying {
  template <class Number>
  void take(Number& total, Value value, std::size_t /*place*/) const {
    total *= number_from<Number>(value);
  }
};

struct AddingPowers {
  int power = 1;
  std::vector<TwoWays> coefficients;  // by place in a group; none if all are 1

  template <class Number>
  void take(Number& total, Value value, std::size_t place) const {
    const auto base = number_from<Number>(value);
    Number term = coefficients.empty() ? base : Number(base * coefficients[place].as<Number>());
    for (int i = 1; i < power; ++i) term *= base;
    total += term;
  }
};

// The groups' totals, as whole numbers over a common denominator.
template <class Step>
struct Totals {
  Step step;
  std::vector<TwoWays> starts;     // by group: its total before any cell is taken
  std::vector<std::size_t> sizes;  // by group: how many of its cells count
  std::vector<TwoWays> stated;     // by group; none if they share one
  Integer bound;                   // no total is larger in size
  bool reachable = true;           // every stated total is whole
  bool word_is_enough = false;

  Totals(Step its_step, const std::vector<Cells>& groups, Integer its_bound)
      : step(std::move(its_step)), starts(groups.size(), Integer(0)), bound(std::move(its_bound)) {
    for (const Cells& cells : groups) sizes.push_back(cells.size());
    word_is_enough = bound <= to_integer(INT64_MAX / 2);
  }

  void state(const std::vector<Rational>& totals, const Integer& denominator) {
    for (int group = 0; !totals.empty() && group < std::ssize(sizes); ++group) {
      const Rational scaled = *model::stated_total(totals, group) * denominator;
      reachable &= scaled.get_den() == 1;
      word_is_enough &= abs(scaled) <= to_integer(INT64_MAX / 2);
      stated.emplace_back(scaled.get_num());
    }
  }

  template <class Number>
  [[nodiscard]] Number of(const std::vector<Cells>& groups, int group, const Value* values) const {
    Number total = starts[group].template as<Number>();
    for (std::size_t place = 0; place < sizes[group]; ++place) step.take(total, values[groups[group][place]], place);
    return total;
  }

  // Takes the givens into the starts. A group that has no open cell still lists one, so that it falls due.
  void fold(std::vector<Cells>& groups, const Cells& renamed, const model::Solution& start) {
    for (std::size_t group = 0; group < groups.size(); ++group) {
      Cells open;
      Integer total = starts[group].exact;
      for (const Cell cell : groups[group]) {
        if (renamed[cell] >= 0) open.push_back(renamed[cell]);
        if (renamed[cell] < 0) step.take(total, start[cell], 0);
      }
      starts[group] = total;
      sizes[group] = open.size();
      groups[group] = open.empty() ? Cells{0} : open;
    }
  }
};

// What the three ways of comparing totals share.
template <class Self, class Step>
class OnTotals : public Constraint {
 public:
  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the three inherit it
  OnTotals(Feature kind, std::vector<Cells> cells, Totals<Step> totals)
      : Constraint(kind, std::move(cells)), totals_(std::move(totals)) {}

  [[nodiscard]] SharedConstraint on_open_cells(const Cells& renamed, const model::Solution& start) const override {
    const auto smaller = std::make_shared<Self>(static_cast<const Self&>(*this));
    smaller->totals_.fold(smaller->groups, renamed, start);
    return smaller;
  }

 protected:
  template <class Number>
  [[nodiscard]] Number total(int group, const Value* values) const {
    return totals_.template of<Number>(groups, group, values);
  }

  [[nodiscard]] bool same(int group, std::uint64_t residue, int other, const Value* values) const {
    return residue == total<std::uint64_t>(other, values) &&
           (totals_.word_is_enough || total<Integer>(group, values) == total<Integer>(other, values));
  }

  Totals<Step> totals_;
};

template <class Step>
class EqualTotals final : public OnTotals<EqualTotals<Step>, Step> {
 public:
  using OnTotals<EqualTotals, Step>::OnTotals;

  [[nodiscard]] bool admits(int group, std::span<const int> before, const Value* values) const override {
    const Totals<Step>& totals = this->totals_;
    const auto residue = this->template total<std::uint64_t>(group, values);
    if (totals.stated.empty()) return before.empty() || this->same(group, residue, before.front(), values);
    return totals.reachable && residue == totals.stated[group].residue &&
           (totals.word_is_enough || this->template total<Integer>(group, values) == totals.stated[group].exact);
  }
};

class DifferentTotals final : public OnTotals<DifferentTotals, AddingPowers> {
 public:
  using OnTotals::OnTotals;

  [[nodiscard]] bool admits(int group, std::span<const int> before, const Value* values) const override {
    const auto residue = total<std::uint64_t>(group, values);
    return std::ranges::none_of(before, [&](int other) { return same(group, residue, other, values); });
  }
};

class CongruentTotals final : public OnTotals<CongruentTotals, AddingPowers> {
 public:
  CongruentTotals(std::vector<Cells> cells, Totals<AddingPowers> totals, Integer modulus)
      : OnTotals(Feature::remainders, std::move(cells), std::move(totals)), modulus_(std::move(modulus)) {
    totals_.word_is_enough &= modulus_.exact <= to_integer(INT64_MAX);
  }

  [[nodiscard]] bool admits(int group, std::span<const int> before, const Value* values) const override {
    if (totals_.stated.empty() && before.empty()) return true;
    if (!totals_.reachable) return false;
    if (!totals_.word_is_enough) return difference<Integer>(group, before, values) % modulus_.exact == 0;
    return static_cast<Value>(difference<std::uint64_t>(group, before, values)) %
               static_cast<Value>(modulus_.residue) ==
           0;
  }

 private:
  template <class Number>
  [[nodiscard]] Number difference(int group, std::span<const int> before, const Value* values) const {
    return total<Number>(group, values) -
           (totals_.stated.empty() ? total<Number>(before.front(), values) : totals_.stated[group].as<Number>());
  }

  TwoWays modulus_;
};

class DifferentPairs final : public Constraint {
 public:
  using Constraint::Constraint;

  [[nodiscard]] bool admits(int group, std::span<const int> before, const Value* values) const override {
    const Cells& own = groups[group];
    return std::ranges::none_of(before, [&](int other) {
      return values[own[0]] == values[groups[other][0]] && values[own[1]] == values[groups[other][1]];
    });
  }
};

class PredicateTest final : public Constraint {
 public:
  PredicateTest(const model::Relation& rule, Value denominator)
      : Constraint(Feature::relations, listed(rule.groups)), predicate_(rule.predicate), denominator_(denominator) {}

  [[nodiscard]] bool admits(int group, std::span<const int> /*before*/, const Value* values) const override {
    thread_local model::Solution room;
    const Cells& cells = groups[group];
    if (room.size() < cells.size()) room.resize(cells.size());
    const std::span own(room.data(), cells.size());
    std::ranges::transform(cells, own.begin(), [&](Cell cell) { return values[cell]; });
    return predicate_->holds(own, denominator_);
  }

 private:
  std::shared_ptr<const model::Predicate> predicate_;
  Value denominator_;
};

std::size_t longest(const std::vector<Cells>& groups) {
  std::size_t most = 0;
  for (const Cells& cells : groups) most = std::max(most, cells.size());
  return most;
}

Integer largest_power(const model::Domain& domain, std::size_t exponent) {
  if (!domain.finite()) return power(kLargestValue, exponent);
  return power(std::max({-domain[0], domain[domain.size() - 1], domain.notation.denominator}), exponent);
}

Totals<AddingPowers> sums_of_powers(const std::vector<Cells>& groups, int exponent, const model::Domain& domain) {
  return {{exponent}, groups, largest_power(domain, exponent) * to_integer(longest(groups))};
}

}  // namespace

std::vector<Cells> listed(const model::Groups& groups) {
  std::vector<Cells> all(groups.size);
  for (int group = 0; group < groups.size; ++group) groups.fill(group, all[group]);
  return all;
}

SharedConstraint equal_powers(const model::Sum& rule, const std::vector<Rational>& totals,
                              const model::Domain& domain) {
  const std::vector<Cells> groups = listed(rule.groups);
  Totals sums = sums_of_powers(groups, rule.power, domain);
  sums.state(totals, power(domain.notation.denominator, rule.power));
  return std::make_shared<EqualTotals<AddingPowers>>(Feature::powers, groups, std::move(sums));
}

// Every product is held over the denominator of the longest, so a shorter one starts from the factors that it lacks.
SharedConstraint lowered(const model::Product& rule, const model::Domain& domain) {
  const std::vector<Cells> groups = listed(rule.groups);
  const std::size_t degree = longest(groups);
  Totals products(Multiplying{}, groups, largest_power(domain, degree));
  for (std::size_t group = 0; group < groups.size(); ++group)
    products.starts[group] = power(domain.notation.denominator, degree - groups[group].size());
  products.state(rule.totals, power(domain.notation.denominator, degree));
  return std::make_shared<EqualTotals<Multiplying>>(Feature::products, groups, std::move(products));
}

SharedConstraint lowered(const model::DifferentSums& rule, const model::Domain& domain) {
  const std::vector<Cells> groups = listed(rule.groups);
  return std::make_shared<DifferentTotals>(Feature::different_sums, groups, sums_of_powers(groups, 1, domain));
}

SharedConstraint lowered(const model::WeightedSum& rule, const model::Domain& domain) {
  const std::vector<Cells> groups = listed(rule.groups);
  AddingPowers step{rule.power};
  Integer weight = 0;
  for (std::size_t place = 0; place < longest(groups); ++place)
    weight += abs(step.coefficients.emplace_back(Integer(rule.coefficient(place) * rule.denominator())).exact);
  Totals sums(std::move(step), groups, weight * largest_power(domain, rule.power));
  const Integer unit = rule.denominator() * power(domain.notation.denominator, rule.power);
  sums.state(rule.totals, unit);
  if (rule.modulus != 0) return std::make_shared<CongruentTotals>(groups, std::move(sums), rule.modulus * unit);
  return std::make_shared<EqualTotals<AddingPowers>>(Feature::powers, groups, std::move(sums));
}

SharedConstraint lowered(const model::DistinctPairs& rule) {
  return std::make_shared<DifferentPairs>(Feature::distinct_pairs, listed(rule.groups));
}

SharedConstraint lowered(const model::Relation& rule, const model::Domain& domain) {
  return std::make_shared<PredicateTest>(rule, domain.notation.denominator);
}

}  // namespace luoshu::analysis
