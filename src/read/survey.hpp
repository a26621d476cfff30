// What can be seen of the values in one proposed grid. Of a large grid it looks at a corner.
#pragma once

#include <functional>
#include <set>

#include "model/shape.hpp"
#include "read/expectation.hpp"
#include "read/table.hpp"

namespace luoshu::reading {

struct Survey {
  Survey(model::Size its_size, const std::function<const Field&(std::size_t row, std::size_t column)>& at);

  [[nodiscard]] bool holds(const Field& field) const { return field.id < uses.size() && uses[field.id] > 0; }
  [[nodiscard]] bool holds_mark(const Field& field) const { return marks.contains(&field); }
  [[nodiscard]] std::size_t longer_side() const { return std::max(size.rows, size.columns); }
  // Whether it could be part of a Latin rectangle.
  [[nodiscard]] bool is_latin() const;
  // Whether it could be part of a grid of the kind that is expected.
  [[nodiscard]] bool has_pattern(const Expectation& expected) const;
  // A whole Latin rectangle, or one whose rows have one sum and whose columns do: that is no accident.
  [[nodiscard]] bool is_finished(const Expectation& expected) const;

  model::Size size;
  std::vector<int> uses;         // by a field's id
  Line values;                   // each once
  std::set<const Field*> marks;  // for blanks
  std::size_t blanks = 0;
  std::size_t dashes = 0;
  bool sums_agree = false;
  // These leave out what may be a blank.
  std::size_t kinds = 0;
  std::size_t numbers = 0;
  std::size_t letters = 0;
  std::size_t words = 0;
  std::size_t lone_names = 0;  // letters and words that occur once
  std::int64_t largest = 0;
  bool repeats = false;
  bool repeats_in_a_line = false;
  bool mark_repeats_in_a_line = false;
  bool malformed = false;
  bool zero_padded = false;
};

}  // namespace luoshu::reading
