// What a person looks at in one step: a group of one rule.
#pragma once

#include "analysis/problem.hpp"

namespace luoshu::reason {

struct Line {
  const model::Rule* rule = nullptr;
  int group = 0;
  model::Cells cells;
  // Lines of one family share a total, which is known once any of them is full. 0 is for totals known from the start.
  int family = 0;
  std::vector<Value> weights;  // if it is a linear sum: each cell's, as whole numbers
};

}  // namespace luoshu::reason
