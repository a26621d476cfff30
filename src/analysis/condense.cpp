#include "analysis/condense.hpp"

#include <algorithm>

#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

constexpr std::int64_t kMostValuesListed = 1 << 21;
constexpr Features kCondensable{Feature::sums,           Feature::powers,   Feature::products,
                                Feature::different_sums, Feature::distinct, Feature::increasing,
                                Feature::equal,          Feature::repeats,  Feature::listed_twice};

class Condenser {
 public:
  explicit Condenser(const Problem& whole)
      : whole_(whole), domain_(whole.domain()), start_(whole.puzzle.start()), renamed_(whole.cells(), -1) {
    for (Cell cell = 0; cell < whole.cells(); ++cell) {
      if (start_[cell] != kBlank) continue;
      renamed_[cell] = static_cast<Cell>(open_.size());
      open_.push_back(cell);
    }
  }

  Condensed run(const std::vector<CellPair>& more_less) {
    if (open_.empty()) stand_in(start_[0]);
    for (const Equation& equation : whole_.equations) fold(equation);
    std::vector<CellPair> less = folded(whole_.less, std::less{});
    std::ranges::copy(folded(more_less, std::less{}), std::back_inserter(less));
    std::vector<CellPair> equal = folded(whole_.equal, std::equal_to{});
    find_values();
    std::vector<Cells> distinct = folded_groups();

    Puzzle puzzle{.title = whole_.puzzle.title, .shape = model::Shape({1, cells()}), .domain = small_domain()};
    for (const auto& [value, cell] : stand_ins_) puzzle.givens[cell] = value;
    Problem small(std::move(puzzle));
    for (Equation& equation : equations_) rescale(equation, small);
    small.features = whole_.features;
    if (!less.empty()) small.features.add(Feature::increasing);
    small.equations = std::move(equations_);
    small.distinct = std::move(distinct);
    small.less = std::move(less);
    small.equal = std::move(equal);
    for (const SharedConstraint& rule : whole_.constraints)
      small.constraints.push_back(rule->on_open_cells(renamed_, start_));
    small.contradiction =
        possible_ ? whole_.contradiction : tell("givens-leave-no-way", "the givens leave no way to fill the rest");
    return {std::make_shared<const Problem>(std::move(small)), std::move(open_), std::move(start_)};
  }

 private:
  [[nodiscard]] int cells() const { return static_cast<int>(open_.size() + stand_ins_.size()); }
  Cell stand_in(Value value) { return stand_ins_.emplace(value, cells()).first->second; }

  void fold(const Equation& equation) {
    Equation rest{.total = equation.total};
    for (const auto [cell, coefficient] : equation.terms) {
      if (renamed_[cell] >= 0) rest.terms.push_back({renamed_[cell], coefficient});
      if (renamed_[cell] < 0) rest.total -= Wide{coefficient} * whole_.offset(start_[cell]);
    }
    possible_ &= !rest.terms.empty() || rest.total == 0;
    if (!rest.terms.empty()) equations_.push_back(std::move(rest));
  }

  std::vector<CellPair> folded(const std::vector<CellPair>& pairs, auto related) {
    const auto small = [&](Cell cell) { return renamed_[cell] >= 0 ? renamed_[cell] : stand_in(start_[cell]); };
    std::vector<CellPair> kept;
    for (const auto [a, b] : pairs) {
      if (renamed_[a] < 0 && renamed_[b] < 0) {
        possible_ &= related(start_[a], start_[b]);
      } else {
        kept.push_back({small(a), small(b)});
      }
    }
    return kept;
  }

  // No open cell reaches this index: offsets are never negative, so a sum of them bounds each.
  [[nodiscard]] std::int64_t values_in_reach() const {
    std::vector<Wide> most(open_.size(), whole_.largest_offset());
    for (const Equation& equation : equations_) {
      if (std::ranges::any_of(equation.terms, [](const Term& term) { return term.coefficient < 0; })) continue;
      for (const Term& term : equation.terms) most[term.cell] = std::clamp<Wide>(equation.total, 0, most[term.cell]);
    }
    return most.empty() ? 0 : domain_.lower_bound(whole_.value(static_cast<Value>(std::ranges::max(most))) + 1);
  }

  // Sets `copies_left_`, unless there are too many values to list.
  void find_values() {
    std::map<Value, int> uses;
    for (Cell cell = 0; !domain_.repeats && cell < whole_.cells(); ++cell) {
      if (renamed_[cell] < 0) possible_ &= ++uses[start_[cell]] <= domain_.copies(domain_.lower_bound(start_[cell]));
    }
    const std::int64_t size = values_in_reach();
    listed_ = size <= kMostValuesListed;
    for (std::int64_t i = 0; listed_ && i < size; ++i) copies_left_.push_back(domain_.copies(i));
    for (const auto& [value, times] : uses) {
      if (!listed_) stand_in(value);
      if (const std::int64_t i = domain_.lower_bound(value); i < std::ssize(copies_left_)) copies_left_[i] -= times;
    }
    if (listed_ && !domain_.all_different()) drop_barred_values();
  }

  void drop_barred_values() {
    std::vector<std::vector<const Cells*>> groups_at(open_.size());
    for (const Cells& group : whole_.distinct) {
      for (const Cell cell : group) {
        if (renamed_[cell] >= 0) groups_at[renamed_[cell]].push_back(&group);
      }
    }
    // A value is barred from the first so many open cells.
    std::vector<std::size_t> barred(copies_left_.size());
    for (std::size_t open = 0; open < open_.size(); ++open) {
      poll_for_stop();
      for (const Cells* group : groups_at[open]) {
        for (const Cell cell : *group) {
          const std::int64_t i = renamed_[cell] < 0 ? domain_.lower_bound(start_[cell]) : INT64_MAX;
          if (i < std::ssize(barred) && barred[i] == open) ++barred[i];
        }
      }
    }
    for (std::size_t i = 0; i < barred.size(); ++i) copies_left_[i] = barred[i] == open_.size() ? 0 : copies_left_[i];
  }

  [[nodiscard]] bool may_occur(Value value) const {
    const std::int64_t i = domain_.lower_bound(value);
    return !listed_ || stand_ins_.contains(value) || (i < std::ssize(copies_left_) && copies_left_[i] > 0);
  }

  std::vector<Cells> folded_groups() {
    std::vector<Cells> groups;
    for (std::size_t index = 0; index < whole_.distinct.size() && !domain_.all_different(); ++index) {
      poll_for_stop();
      Cells small;
      std::vector<Value> given;
      for (const Cell cell : whole_.distinct[index]) {
        if (renamed_[cell] >= 0) small.push_back(renamed_[cell]);
        if (renamed_[cell] < 0) given.push_back(start_[cell]);
      }
      std::ranges::sort(given);
      possible_ &= std::ranges::adjacent_find(given) == given.end();
      if (small.empty()) continue;
      for (const Value value : given) {
        if (may_occur(value)) small.push_back(stand_in(value));
      }
      groups.push_back(std::move(small));
    }
    return groups;
  }

  model::Domain small_domain() {
    if (!listed_) return domain_;
    std::vector<Value> values;
    for (std::int64_t i = 0; i < std::ssize(copies_left_); ++i)
      values.insert(values.end(), std::max(copies_left_[i], 0), domain_[i]);
    for (const auto& [value, cell] : stand_ins_) values.push_back(value);
    possible_ &= std::ssize(values) >= (domain_.repeats ? 1 : cells());
    model::Domain domain = model::Domain::list(values.empty() ? std::vector{domain_[0]} : values, domain_.notation);
    if (domain_.repeats) domain.forbid_repeats();  // only to forget the copies
    domain.repeats = domain_.repeats;
    return domain;
  }

  // From the whole's offsets to those of the small problem.
  void rescale(Equation& equation, const Problem& small) {
    Wide total = checked_multiply(equation.total, domain_.step());
    for (const Term& term : equation.terms)
      total = checked_add(total, Wide{term.coefficient} * (whole_.value(0) - small.value(0)));
    possible_ &= total % small.domain().step() == 0;
    equation.total = total / small.domain().step();
  }

  const Problem& whole_;
  const model::Domain& domain_;
  Solution start_;
  Cells renamed_;  // -1 for a given
  Cells open_;
  std::map<Value, Cell> stand_ins_;
  std::vector<Equation> equations_;
  bool listed_ = false;
  std::vector<int> copies_left_;  // for the open cells, by index in the whole domain
  bool possible_ = true;
};

}  // namespace

Solution Condensed::expanded(std::span<const Value> solution) const {
  Solution whole = start;
  for (std::size_t i = 0; i < open.size(); ++i) whole[open[i]] = solution[i];
  return whole;
}

std::optional<Condensed> condense(const Problem& whole, const std::vector<CellPair>& more_less) {
  return whole.only(kCondensable) ? std::optional(Condenser(whole).run(more_less)) : std::nullopt;
}

}  // namespace luoshu::analysis
