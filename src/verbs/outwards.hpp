// An unordered list that starts at once, however many solutions there are.
#pragma once

#include "exec/session.hpp"
#include "plan/catalogue.hpp"

namespace luoshu::verbs {

// What leaves one solution of each class: inequalities, or a group whose other images are sifted out.
struct OneOfEach {
  UpTo up_to = UpTo::nothing;
  std::vector<analysis::CellPair> less;
  std::vector<model::Permutation> group;
};

// Whether a search from the start might be long in coming to any solution.
bool is_vast(const analysis::SharedProblem& problem, const plan::Descriptor& engine);

// `known` is any solution, or empty. `deliver` takes batches of solutions, and returns false to end the list.
void list_outwards(const model::Puzzle& puzzle, const OneOfEach& classes, const plan::Descriptor& engine,
                   const model::Solution& known, exec::Session& session, const engines::Visitor& deliver);

}  // namespace luoshu::verbs
