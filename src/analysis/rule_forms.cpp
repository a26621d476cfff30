#include "analysis/rule_forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/lattice.hpp"
#include "model/rules/condition.hpp"

namespace luoshu::analysis {
namespace {

using Member = RuleForm::Member;
using Coefficients = std::map<Cell, Integer>;

constexpr std::size_t kMostCellsReordered = 4;

Member plain_member(Cells cells, std::string part = "") {
  std::ranges::sort(cells);
  return {std::move(part), {{"", std::move(cells)}}};
}

// The numbers by which both sides of an equation may be multiplied. A modulus of 0 means none.
std::vector<Integer> units_modulo(const Integer& modulus) {
  constexpr int kLargestListed = 256;
  std::vector<Integer> units{1, -1};
  for (int unit = 2; modulus <= kLargestListed && unit + 1 < modulus; ++unit) {
    if (gcd(modulus, unit) == 1) units.emplace_back(unit);
  }
  return units;
}

// Sums with whole coefficients, which have one total. It is `total` if that is stated.
struct LinearRule {
  std::vector<Coefficients> sums;
  std::optional<Rational> total;
  Integer modulus;

  [[nodiscard]] Rational reduced(const Rational& number) const {
    return modulus == 0 ? number : Rational(number - (rounded_down(number / modulus) * modulus));
  }

  // Two sums that agree become one equation, and any common factor is divided out.
  void simplify() {
    if (sums.size() == 2) {
      for (const auto& [cell, coefficient] : sums[1]) sums[0][cell] -= coefficient;
      sums.pop_back();
      total = 0;
    }
    Integer factor = modulus;
    for (Coefficients& sum : sums) {
      std::erase_if(sum, [&](const auto& term) { return reduced(term.second) == 0; });
      for (const auto& [cell, coefficient] : sum) factor = gcd(factor, coefficient);
    }
    if (factor == 0) return;
    if (modulus == 0 && !sums[0].empty() && sums[0].begin()->second < 0) factor = -factor;
    for (Coefficients& sum : sums) {
      for (auto& [cell, coefficient] : sum) coefficient /= factor;
    }
    modulus /= factor;
    if (total) *total /= factor;
  }

  [[nodiscard]] bool is_plain() const {
    return modulus == 0 && std::ranges::all_of(sums, [](const Coefficients& sum) {
             return std::ranges::all_of(sum, [](const auto& term) { return term.second == 1; });
           });
  }

  [[nodiscard]] RuleForm::Writing times(const Integer& unit) const {
    RuleForm::Writing writing;
    for (const Coefficients& sum : sums) {
      Member member{total ? reduced(*total * unit).get_str() : ""};
      for (const auto& [cell, coefficient] : sum)
        member.cells_by_role[reduced(Integer(coefficient * unit)).get_str()].push_back(cell);
      writing.insert(std::move(member));
    }
    return writing;
  }
};

class FormWriter {
 public:
  FormWriter(const Puzzle& puzzle, Rules reading) : puzzle_(puzzle), reading_(reading), magic_sum_(puzzle.magic_sum) {
    if (reading == Rules::as_meant) look_for_implied_totals();
    for (const model::Rule& rule : puzzle.rules) std::visit([this](const auto& kind) { add(kind); }, rule);
    if (!magic_.empty()) add_form({"sum 1", {magic_}}, tell("magic-sum", "the magic sum"));
  }

  std::map<RuleForm, Diagnostic> forms;

 private:
  // Rows that share a total have the total 3 if each column has. Only then does transposing keep the rules.
  void look_for_implied_totals() {
    constexpr int kMostCells = 400;
    if (puzzle_.cases && puzzle_.cases->front().sum == puzzle_.cases->back().sum)
      magic_sum_ = magic_sum_ ? magic_sum_ : puzzle_.cases->front().sum;
    const auto states_a_total = [](const model::Rule& rule) {
      const auto* sum = std::get_if<model::Sum>(&rule);
      return (sum != nullptr && !sum->totals.empty()) || std::holds_alternative<model::WeightedSum>(rule) ||
             std::holds_alternative<model::Relation>(rule);
    };
    if (puzzle_.cells() > kMostCells || !(magic_sum_ || std::ranges::any_of(puzzle_.rules, states_a_total))) return;
    Puzzle bare = puzzle_.in_case({.sum = magic_sum_});
    bare.givens.clear();
    lattice_ = eliminate(problem_.emplace(std::move(bare)));
  }

  [[nodiscard]] std::optional<Rational> implied_total(const model::Sum& rule) const {
    if (!lattice_ || rule.power != 1 || rule.groups.size == 0) return std::nullopt;
    const Cells cells = rule.groups[0];
    const auto sum_of = [&](const std::vector<Wide>& offsets) {
      Integer sum = 0;
      for (const Cell cell : cells) sum += to_integer(offsets[cell]);
      return sum;
    };
    if (std::ranges::any_of(lattice_->basis, [&](const auto& change) { return sum_of(change) != 0; }))
      return std::nullopt;
    const Rational offsets = ratio(sum_of(lattice_->origin), to_integer(lattice_->denominator));
    const Rational values = (offsets * to_integer(problem_->value(1) - problem_->value(0))) +
                            (to_integer(problem_->value(0)) * to_integer(cells.size()));
    return values / to_integer(puzzle_.domain.notation.denominator) / share_of(rule, cells.size());
  }

  void add_form(RuleForm form, Diagnostic label) { forms.emplace(std::move(form), std::move(label)); }

  void add_one(std::string kind, const model::Groups& groups, int group) {
    add_form({std::move(kind), {{plain_member(groups[group])}}}, groups.label(group));
  }

  void add_each(const std::string& kind, const model::Groups& groups, const std::vector<Rational>& totals = {}) {
    for (int i = 0; i < groups.size; ++i)
      add_one(kind + (totals.empty() ? "" : " = " + model::stated_total(totals, i)->get_str()), groups, i);
  }

  void add_shared(const std::string& kind, const model::Groups& groups, const std::vector<Rational>& totals) {
    if (!totals.empty() || groups.size == 0) return add_each(kind, groups, totals);
    RuleForm::Writing members;
    for (int i = 0; i < groups.size; ++i) members.insert(plain_member(groups[i], "1"));
    add_form({kind, {members}}, groups.label(0));
  }

  void add(const model::Sum& rule) {
    const auto known = rule.magic && magic_sum_ ? magic_sum_ : implied_total(rule);
    if (!rule.magic) {
      return add_shared(fmt::format("sum {}", rule.power), rule.groups,
                        known && rule.totals.empty() ? std::vector{*known} : rule.totals);
    }
    for (int i = 0; i < rule.groups.size; ++i) {
      const Rational share = share_of(rule, rule.groups[i].size());
      if (known) add_one("sum 1 = " + Rational(share * *known).get_str(), rule.groups, i);
      if (!known) magic_.insert(plain_member(rule.groups[i], share.get_str()));
    }
  }

  void add_linear(LinearRule rule, int exponent, const Integer& unit_of_values, const Diagnostic& label) {
    rule.simplify();
    RuleForm form{fmt::format("weighted {} modulo {}", exponent, rule.modulus.get_str())};
    if (rule.is_plain()) {
      RuleForm::Writing members;
      for (const Member& member : rule.times(1))
        members.insert(
            plain_member(member.cells_by_role.empty() ? Cells{} : member.cells_by_role.at("1"), rule.total ? "" : "1"));
      const std::string total = rule.total ? " = " + Rational(*rule.total / unit_of_values).get_str() : "";
      return add_form({fmt::format("sum {}{}", exponent, total), {members}}, label);
    }
    for (const Integer& unit : units_modulo(rule.modulus)) form.writings.insert(rule.times(unit));
    add_form(std::move(form), label);
  }

  void add(const model::WeightedSum& rule) {
    // Over this denominator, both the coefficients and the values are whole.
    const Integer unit_of_values = power(puzzle_.domain.notation.denominator, rule.power);
    const Integer unit = rule.denominator() * unit_of_values;
    LinearRule shared{.modulus = rule.modulus * unit};
    for (int i = 0; i < rule.groups.size; ++i) {
      Coefficients sum;
      for (std::size_t place = 0; const Cell cell : rule.groups[i])
        sum[cell] = Integer(rule.coefficient(place++) * rule.denominator());
      if (const Rational* total = model::stated_total(rule.totals, i)) {
        add_linear({{sum}, Rational(*total * unit), shared.modulus}, rule.power, unit_of_values, rule.groups.label(i));
      } else {
        shared.sums.push_back(std::move(sum));
      }
    }
    if (!shared.sums.empty()) add_linear(shared, rule.power, unit_of_values, rule.groups.label(0));
  }

  void add(const model::Product& rule) { add_shared("product", rule.groups, rule.totals); }
  void add(const model::DifferentSums& rule) { add_shared("different", rule.groups, {}); }
  void add(const model::Distinct& rule) { add_each("distinct", rule.groups); }
  void add(const model::Equal& rule) { add_each("equal", rule.groups); }

  void add(const model::Relation& rule) {
    const model::Rule simplest = simplest_form(rule);
    if (!std::holds_alternative<model::Relation>(simplest))
      return std::visit([this](const auto& kind) { add(kind); }, simplest);
    const model::Condition* condition = condition_of(rule);
    // Tables see through any way of writing a condition, but only small ones can be compared.
    const std::size_t cells = rule.groups[0].size();
    if (condition == nullptr ||
        (reading_ == Rules::as_meant && cells <= kMostCellsReordered && has_tables(cells, puzzle_.domain)))
      return add_tables(rule);
    for (int group = 0; group < rule.groups.size; ++group)
      add_form({"condition", {}, outline_of(condition->truth, rule.groups[group])}, rule.groups.label(group));
  }

  // Each order of a group's cells has a table of its own. So a < 2b and 2b > a are one rule.
  void add_tables(const model::Relation& rule) {
    for (int group = 0; const Table& table : tables_of(rule, puzzle_.domain)) {
      if (table.tuples && to_integer(table.size()) == power(puzzle_.domain.size(), table.cells.size()))
        return;  // it allows everything
      RuleForm form{"relation"};
      Cells places(table.cells.size());
      std::iota(places.begin(), places.end(), 0);
      do {
        Member member{table.tuples ? std::to_string(number_of(table, places)) : rule.digest_text()};
        for (std::size_t i = 0; i < places.size(); ++i)
          member.cells_by_role[std::to_string(i)] = {table.cells[places[i]]};
        form.writings.insert({std::move(member)});
      } while (table.tuples && places.size() <= kMostCellsReordered && std::ranges::next_permutation(places).found);
      add_form(std::move(form), rule.groups.label(group++));
    }
  }

  // The same number for the same tuples, once their columns are in this order.
  std::size_t number_of(const Table& table, const Cells& places) {
    const auto [known, is_new] = numbers_.emplace(std::pair(table.tuples, places), 0);
    if (!is_new) return known->second;
    std::set<Tuples> rows;
    for (std::size_t row = 0; row < table.size(); ++row) {
      Tuples tuple;
      for (const int place : places) tuple.push_back(table[row][place]);
      rows.insert(std::move(tuple));
    }
    return known->second = tables_.emplace(std::move(rows), tables_.size()).first->second;
  }

  // Reversing every pair makes the same rule.
  void add(const model::DistinctPairs& rule) {
    RuleForm form{"pairs"};
    for (const int first : {0, 1}) {
      RuleForm::Writing pairs;
      for (int i = 0; i < rule.groups.size; ++i)
        pairs.insert(
            Member{"", {{"first", Cells{rule.groups[i][first]}}, {"second", Cells{rule.groups[i][1 - first]}}}});
      if (pairs.size() > 1) form.writings.insert(std::move(pairs));
    }
    if (!form.writings.empty()) add_form(std::move(form), rule.groups.label(0));
  }

  void add(const model::Increasing& rule) {
    for (int i = 0; i < rule.groups.size; ++i) {
      const Cells cells = rule.groups[i];
      for (std::size_t j = 1; j < cells.size(); ++j) {
        const RuleForm::Writing pair{plain_member({cells[j - 1]}, "low"), plain_member({cells[j]}, "high")};
        add_form({"less", {pair}}, rule.groups.label(i));
      }
    }
  }

  const Puzzle& puzzle_;
  Rules reading_;
  std::optional<Rational> magic_sum_;
  RuleForm::Writing magic_;  // the groups that share the magic sum, while that is unknown
  std::optional<Problem> problem_;
  std::optional<Lattice> lattice_;
  std::map<std::set<Tuples>, std::size_t> tables_;
  std::map<std::pair<std::shared_ptr<const Tuples>, Cells>, std::size_t> numbers_;
};

}  // namespace

RuleForm RuleForm::moved(const model::Permutation& rearrangement) const {
  RuleForm image{kind, {}, outline.moved(rearrangement)};
  for (const Writing& writing : writings) {
    Writing members;
    for (Member member : writing) {
      for (auto& [role, cells] : member.cells_by_role) {
        for (Cell& cell : cells) cell = rearrangement[cell];
        std::ranges::sort(cells);
      }
      members.insert(std::move(member));
    }
    image.writings.insert(std::move(members));
  }
  return image;
}

std::map<RuleForm, Diagnostic> rule_forms(const Puzzle& puzzle, Rules reading) {
  return FormWriter(puzzle, reading).forms;
}

}  // namespace luoshu::analysis
