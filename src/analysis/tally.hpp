// The rules that are not linear: products, sums of powers, remainders, and sums or pairs that must differ.
//
// Their totals can be far too large for a machine word, so they are compared modulo 2^64 first, and
// with GMP only when that cannot tell them apart.
#pragma once

#include <span>

#include "model/puzzle.hpp"

namespace luoshu::analysis {

class Tally {
 public:
  static constexpr int kProduct = 0;

  // `power` is that of the summed values, or kProduct. With no `totals`, the groups share one.
  Tally(std::vector<model::Cells> groups, int power, const std::vector<Rational>& totals, const model::Domain& domain);
  static Tally of_different_sums(std::vector<model::Cells> groups, const model::Domain& domain);
  static Tally of_weighted_sums(std::vector<model::Cells> groups, const model::WeightedSum& rule,
                                const model::Domain& domain);
  // A pair is a number of two digits.
  static Tally of_distinct_pairs(std::vector<model::Cells> groups, const model::Domain& domain);

  [[nodiscard]] const std::vector<model::Cells>& groups() const { return groups_; }

  [[nodiscard]] bool multiplies() const { return power_ == kProduct; }
  [[nodiscard]] bool pairs() const { return different_ && !coefficients_.empty(); }

  // The same rule, which has no coefficients, on fewer cells. `renamed` is each cell's new number, or -1 if it is given
  // in `start`.
  [[nodiscard]] Tally on_open_cells(const model::Cells& renamed, const model::Solution& start) const;

  // Whether a group that is now full agrees with the groups that were full `before` it.
  [[nodiscard]] bool admits(int group, std::span<const int> before, const Value* values) const;

 private:
  void weigh(const std::vector<Integer>& coefficients, const model::Domain& domain);
  [[nodiscard]] bool congruent(int group, int other, const Value* values) const;
  template <class Number>
  [[nodiscard]] Number total(int group, const Value* values) const;

  std::vector<model::Cells> groups_;
  // By group: what its total starts from, that modulo 2^64, and how many of its cells count. A group whose cells are
  // all folded into its start still lists one, so that it falls due.
  struct Start {
    Integer exact;
    std::uint64_t residue = 0;
    std::size_t cells = 0;
  };
  std::vector<Start> starts_;
  std::vector<Start> coefficients_;  // by place in a group; none if all are 1
  Integer modulus_;
  int power_;
  bool different_ = false;
  bool word_is_enough_ = false;  // no total reaches 2^63
  bool reachable_ = true;
  std::vector<Integer> totals_;
  std::vector<std::uint64_t> residues_;
};

}  // namespace luoshu::analysis
