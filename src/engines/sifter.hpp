// Classes the slow way, which takes any rules: visit the solutions, and keep one of each class.
#pragma once

#include <luoshu/options.hpp>

#include "engines/tree.hpp"

namespace luoshu::engines {

using TreeMaker = std::function<std::shared_ptr<const Tree>(const SharedProblem&)>;

// For isotopy, main classes or equivalence.
std::unique_ptr<ClassFinder> sifter(const SharedProblem& problem, UpTo up_to, const TreeMaker& tree_of);

}  // namespace luoshu::engines
