// A count as a sum of simpler counts.
#pragma once

#include <luoshu/options.hpp>

#include "analysis/symmetry.hpp"
#include "engines/plan.hpp"

namespace luoshu::plan {

struct Term {
  model::Permutation symmetry;  // only solutions that it leaves as they are count; empty for all
  Rational weight = 1;
  model::Case only;
  std::optional<model::Cell> by;  // it has a count for each value of this cell
  bool renames = false;           // the symmetry may rename the values, and solutions count up to renaming
  model::Solution
      start;  // further givens, with blanks between them; or empty  // it has a count for each value of this cell

  [[nodiscard]] model::Puzzle of(const model::Puzzle& puzzle) const;
  // The same count without `by`, as a term for each value.
  [[nodiscard]] std::vector<Term> value_by_value(const model::Puzzle& puzzle) const;
  // As settings beside those of the term's method.
  void write(engines::Plan& plan) const;
  static Term read(const engines::Plan& plan, const model::Puzzle& puzzle);
};

// One for each case of the puzzle, and within it for each kind of symmetry that `up_to` asks about.
std::vector<Term> terms_of(const model::Puzzle& puzzle, UpTo up_to, Integer& symmetries);

// By Burnside's lemma, the identity first. Journals rely on their order. Sets the size of the group.
std::vector<Term> terms_by_group(const model::Puzzle& puzzle, UpTo up_to, Integer& symmetries,
                                 analysis::Rules reading = analysis::Rules::as_meant);

// Burnside's lemma for `UpTo::equivalence`, where `has_few_patterns` holds.
std::vector<Term> terms_with_renaming(const model::Puzzle& puzzle, Integer& symmetries);

// A plain count of a puzzle that `may_rename`, by the classes of ways to fill its first groups.
std::vector<Term> terms_by_starts(const analysis::Problem& problem);

}  // namespace luoshu::plan
