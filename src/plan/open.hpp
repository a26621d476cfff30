// Plans become work. Nothing here chooses.
#pragma once

#include <luoshu/options.hpp>

#include "engines/plan.hpp"

namespace luoshu::plan {

// One term's counter. Throws BadInput if the Plan is not of this release, or does not fit the puzzle.
std::unique_ptr<engines::Counter> open_plan(const model::Puzzle& puzzle, UpTo up_to, const engines::Plan& plan);

class OpenCount {
 public:
  // For a count that is one counter already.
  explicit OpenCount(std::unique_ptr<engines::Counter> whole) { counters_.push_back(std::move(whole)); }
  OpenCount(const model::Puzzle& puzzle, UpTo up_to, const engines::Plans& plans);

  // Runs the early stages. Called once, before `count`.
  const engines::Splits& prepare(engines::Stages& stages);
  [[nodiscard]] engines::Counts count(std::uint64_t unit, engines::Effort& effort) const;

 private:
  [[nodiscard]] std::unique_ptr<engines::Counter> open_term(std::size_t term) const;

  model::Puzzle puzzle_;
  UpTo up_to_ = UpTo::nothing;
  engines::Plans plans_;
  // Null for a small term among many, which is opened again for its one unit.
  std::vector<std::unique_ptr<engines::Counter>> counters_;
  engines::Splits splits_;
};

}  // namespace luoshu::plan
