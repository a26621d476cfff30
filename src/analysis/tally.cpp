#include "analysis/tally.hpp"

#include <algorithm>

namespace luoshu::analysis {

Tally::Tally(std::vector<model::Cells> groups, int exponent, const std::vector<Rational>& totals,
             const model::Domain& domain)
    : groups_(std::move(groups)), power_(exponent) {
  std::size_t longest = 0;
  for (const model::Cells& cells : groups_) longest = std::max(longest, cells.size());
  // Totals are held over the denominator to this power, so a shorter product starts from the difference.
  const std::size_t degree = power_ == kProduct ? longest : power_;
  const Value denominator = domain.notation.denominator;
  const Value largest =
      domain.finite() ? std::max({-domain[0], domain[domain.size() - 1], denominator}) : kLargestValue;
  const Integer bound = power(to_integer(largest), degree) * to_integer(longest);
  word_is_enough_ = bound <= to_integer(INT64_MAX);
  for (int group = 0; group < std::ssize(groups_); ++group) {
    const std::size_t size = groups_[group].size();
    const Integer start = power_ == kProduct ? power(to_integer(denominator), degree - size) : Integer(0);
    starts_.push_back({start, low_word(start), size});
    if (totals.empty()) continue;
    const Rational scaled = *model::stated_total(totals, group) * power(to_integer(denominator), degree);
    reachable_ &= scaled.get_den() == 1 && abs(scaled) <= bound;
    totals_.push_back(scaled.get_num());
    residues_.push_back(low_word(totals_.back()));
  }
}

Tally Tally::on_open_cells(const model::Cells& renamed, const model::Solution& start) const {
  Tally tally = *this;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    model::Cells& open = tally.groups_[group];
    Integer total = starts_[group].exact;
    open.clear();
    for (const model::Cell cell : groups_[group]) {
      if (renamed[cell] >= 0) {
        open.push_back(renamed[cell]);
      } else if (power_ == kProduct) {
        total *= to_integer(start[cell]);
      } else {
        total += power(to_integer(start[cell]), power_);
      }
    }
    tally.starts_[group] = {total, low_word(total), open.size()};
    if (open.empty()) open = {0};
  }
  return tally;
}

Tally Tally::of_different_sums(std::vector<model::Cells> groups, const model::Domain& domain) {
  Tally tally(std::move(groups), 1, {}, domain);
  tally.different_ = true;
  return tally;
}

void Tally::weigh(const std::vector<Integer>& coefficients, const model::Domain& domain) {
  Integer weight = 0;
  for (const Integer& coefficient : coefficients) {
    coefficients_.push_back({coefficient, low_word(coefficient)});
    weight += abs(coefficient);
  }
  const Value largest = domain.finite() ? std::max(-domain[0], domain[domain.size() - 1]) : kLargestValue;
  Integer bound = (weight * power(largest, power_)) + modulus_;
  for (const Integer& total : totals_) bound += abs(total);
  word_is_enough_ &= bound <= to_integer(INT64_MAX / 2);
}

Tally Tally::of_weighted_sums(std::vector<model::Cells> groups, const model::WeightedSum& rule,
                              const model::Domain& domain) {
  Tally tally(std::move(groups), rule.power, {}, domain);
  const Integer unit = rule.denominator() * power(domain.notation.denominator, rule.power);
  tally.modulus_ = rule.modulus * unit;
  std::vector<Integer> coefficients;
  for (int group = 0; group < std::ssize(tally.groups_); ++group) {
    while (coefficients.size() < tally.groups_[group].size())
      coefficients.emplace_back(rule.coefficient(coefficients.size()) * rule.denominator());
    if (rule.totals.empty()) continue;
    const Rational scaled = *model::stated_total(rule.totals, group) * unit;
    tally.reachable_ &= scaled.get_den() == 1;
    tally.residues_.push_back(low_word(tally.totals_.emplace_back(scaled.get_num())));
  }
  tally.weigh(coefficients, domain);
  return tally;
}

Tally Tally::of_distinct_pairs(std::vector<model::Cells> groups, const model::Domain& domain) {
  Tally tally = of_different_sums(std::move(groups), domain);
  tally.weigh({to_integer(domain[domain.size() - 1] - domain[0]) + 1, 1}, domain);
  return tally;
}

template <class Number>
Number Tally::total(int group, const Value* values) const {
  constexpr bool kExact = std::is_same_v<Number, Integer>;
  Number result = [&] {
    if constexpr (kExact)
      return starts_[group].exact;
    else
      return starts_[group].residue;
  }();
  for (std::size_t place = 0; place < starts_[group].cells; ++place) {
    const model::Cell cell = groups_[group][place];
    const Number value = [&] {
      if constexpr (kExact)
        return to_integer(values[cell]);
      else
        return static_cast<Number>(values[cell]);
    }();
    if (power_ == kProduct) {
      result *= value;
      continue;
    }
    Number raised = value;
    for (int i = 1; i < power_; ++i) raised *= value;
    if constexpr (kExact) {
      result += coefficients_.empty() ? raised : raised * coefficients_[place].exact;
    } else {
      result += coefficients_.empty() ? raised : raised * coefficients_[place].residue;
    }
  }
  return result;
}

// With the other group, or if that is -1, with its stated total.
bool Tally::congruent(int group, int other, const Value* values) const {
  if (!word_is_enough_)
    return (total<Integer>(group, values) - (other < 0 ? totals_[group] : total<Integer>(other, values))) % modulus_ ==
           0;
  const std::uint64_t wanted = other < 0 ? residues_[group] : total<std::uint64_t>(other, values);
  return static_cast<std::int64_t>(total<std::uint64_t>(group, values) - wanted) %
             static_cast<std::int64_t>(low_word(modulus_)) ==
         0;
}

bool Tally::admits(int group, std::span<const int> before, const Value* values) const {
  if (modulus_ != 0 && !totals_.empty()) return reachable_ && congruent(group, -1, values);
  if (modulus_ != 0) return before.empty() || congruent(group, before.front(), values);
  const auto residue = total<std::uint64_t>(group, values);
  if (!totals_.empty()) {
    return reachable_ && residue == residues_[group] &&
           (word_is_enough_ || total<Integer>(group, values) == totals_[group]);
  }
  const auto same = [&](int other) {
    return residue == total<std::uint64_t>(other, values) &&
           (word_is_enough_ || total<Integer>(group, values) == total<Integer>(other, values));
  };
  return different_ ? std::ranges::none_of(before, same) : before.empty() || same(before.front());
}

}  // namespace luoshu::analysis
