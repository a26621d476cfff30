// One grid under the checker's eye: what a rule may ask of it, and where the rule reports a fault.
#pragma once

#include "base/stop.hpp"
#include "model/domain.hpp"
#include "model/rules/rule_parts.hpp"

namespace luoshu::model {

struct Fault {
  std::string rule;    // fixed words for its kind: "row sums"
  Diagnostic message;  // "row 2 sums to 17, not 15"
  Cells cells;
  std::string found, wanted;  // if a total is wrong
};

class Inspection {
 public:
  // What is known of the magic sum.
  struct MagicSum {
    bool holds = false;                   // all its groups are full and agree, so they need no further look
    Rational value;                       // what the groups are compared with
    std::optional<Rational> least, most;  // what it must be, whatever fills the blanks
  };

  // All three must outlive it.
  Inspection(const Solution& its_values, const Notation& its_notation, const Domain& its_domain);

  [[nodiscard]] Value at(Cell cell) const { return values[cell]; }
  [[nodiscard]] std::string spelled(Cell cell) const { return notation.spell(values[cell]); }
  [[nodiscard]] std::string spelled(const Rational& number) const { return luoshu::spell(number, notation.decimals); }
  [[nodiscard]] Rational number_at(Cell cell) const { return ratio(values[cell], notation.denominator); }

  // Calls `look` with the number of each group that has no blank, while `cells` holds that group.
  void each_full(const Groups& groups, const auto& look) {
    for (int group = 0; group < groups.size && !has_enough(); ++group) {
      if (take(groups, group)) look(group);
    }
  }
  // The same for every group, with only its filled cells.
  void each_as_filled(const Groups& groups, const auto& look) {
    for (int group = 0; group < groups.size && !has_enough(); ++group) {
      if (!take(groups, group)) std::erase_if(cells, [&](Cell cell) { return at(cell) == kBlank; });
      look(group);
    }
  }
  // Puts the group in `cells`. False if it has a blank.
  bool take(const Groups& groups, int group) {
    if (group % 64 == 63) poll_for_stop();  // most grids are checked in less time than a poll takes
    groups.fill(group, cells);
    return !partial || std::ranges::none_of(cells, [&](Cell cell) { return at(cell) == kBlank; });
  }

  // Of `cells`. The first is over the notation's denominator.
  [[nodiscard]] Wide plain_sum() const {
    Wide sum = 0;
    for (const Cell cell : cells) sum += at(cell);
    return sum;
  }
  [[nodiscard]] Rational sum_of_powers(int exponent) const;

  // Reports each full group whose `total` is not its stated one, or where none is stated, the one that most groups
  // have.
  void compare_totals(
      const Groups& groups, const std::vector<Rational>& stated, std::string_view kind,
      const std::function<Rational()>& total,
      const std::function<Diagnostic(Diagnostic group, std::string found, std::string wanted)>& wording);

  void report(Fault fault);
  // Only the first few faults are kept.
  [[nodiscard]] bool has_enough() const { return faults.size() == kMostFaults; }

  // An unknown total is taken to be what most of so many groups have, so that the odd one gets the blame.
  static constexpr int kVoters = 12;

  const Solution& values;
  const Notation& notation;
  const Domain& domain;
  const bool partial;  // it has blanks
  MagicSum magic_sum;
  Cells cells;       // the group in hand
  Solution scratch;  // for a rule's own use, so that a million grids allocate nothing
  std::vector<Fault> faults;

 private:
  static constexpr std::size_t kMostFaults = 24;
};

// 0 if there is none.
Rational commonest(const std::vector<Rational>& totals);
// "row sums"
std::string fault_kind(const Groups& groups, int group, std::string_view what);

}  // namespace luoshu::model
