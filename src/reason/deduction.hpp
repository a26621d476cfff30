// One step of reasoning, as it is shown.
#pragma once

#include <array>
#include <luoshu/diagnostic.hpp>

#include "model/shape.hpp"

namespace luoshu::reason {

// From the simplest to the hardest. docs/teaching.md says what each is.
enum class Technique : std::uint8_t {
  none,
  last_in_line,
  sum_from_line,
  only_place,
  one_set,
  sign,
  only_value,
  narrowing,
  intersection,
  pair,
  hidden_pair,
  combination,
  triple,
  hidden_triple,
  x_wing,
  suppose,
  contradiction,  // the last step of a refutation
  guess
};

inline std::string_view name(Technique technique) {
  return std::array{"",           "last-in-line",  "sum-from-line", "only-place", "one-set",       "sign",
                    "only-value", "narrowing",     "intersection",  "pair",       "hidden-pair",   "combination",
                    "triple",     "hidden-triple", "x-wing",        "suppose",    "contradiction", "guess"}
      .at(static_cast<std::size_t>(technique));
}

struct Deduction {
  Technique technique = Technique::none;
  Diagnostic text;
  model::Cells group;     // the cells that it looks at
  model::Cell cell = -1;  // the one that it fills, if any
  Value value = 0;
  std::vector<std::pair<model::Cell, Value>> removed;
  std::vector<Deduction> then;  // a supposition's refutation
  std::vector<int> needs;       // earlier steps, by their places in the notebook
};

// Every step that was taken, also within suppositions.
using Notebook = std::vector<Deduction>;

}  // namespace luoshu::reason
