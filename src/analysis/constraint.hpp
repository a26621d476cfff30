// The rules that are neither linear nor about single values, as an engine sees them: tests on groups that are full.
#pragma once

#include <memory>
#include <span>

#include "analysis/features.hpp"
#include "model/puzzle.hpp"

namespace luoshu::analysis {

class Constraint {
 public:
  Constraint(Feature its_feature, std::vector<model::Cells> its_groups)
      : feature(its_feature), groups(std::move(its_groups)) {}
  virtual ~Constraint() = default;

  // Whether a group that is now full is allowed, beside the groups that were full `before` it. `values` is by cell.
  [[nodiscard]] virtual bool admits(int group, std::span<const int> before, const Value* values) const = 0;

  // The same rule on fewer cells. `renamed` is each cell's new number, or -1 if it is given in `start`. Only the
  // features that `condense` accepts need it.
  [[nodiscard]] virtual std::shared_ptr<const Constraint> on_open_cells(const model::Cells& /*renamed*/,
                                                                        const model::Solution& /*start*/) const {
    return nullptr;
  }

  Feature feature;
  std::vector<model::Cells> groups;
};

using SharedConstraint = std::shared_ptr<const Constraint>;

std::vector<model::Cells> listed(const model::Groups& groups);

// With no `totals`, the groups share one.
SharedConstraint equal_powers(const model::Sum& rule, const std::vector<Rational>& totals, const model::Domain& domain);
SharedConstraint lowered(const model::Product& rule, const model::Domain& domain);
SharedConstraint lowered(const model::DifferentSums& rule, const model::Domain& domain);
// For one with a power or a modulus. The others are equations.
SharedConstraint lowered(const model::WeightedSum& rule, const model::Domain& domain);
SharedConstraint lowered(const model::DistinctPairs& rule);
SharedConstraint lowered(const model::Relation& rule, const model::Domain& domain);

}  // namespace luoshu::analysis
