// A relation as the list of the tuples that it allows, where there are few enough to try them all.
#pragma once

#include "model/puzzle.hpp"

namespace luoshu::analysis {

// Values by their indices in the domain, one tuple after another, in rising order.
using Tuples = std::vector<int>;

struct Table {
  model::Cells cells;
  std::shared_ptr<const Tuples> tuples;  // null if there are too many to try

  [[nodiscard]] std::size_t size() const { return tuples->size() / cells.size(); }
  [[nodiscard]] const int* operator[](std::size_t row) const { return tuples->data() + (row * cells.size()); }
};

// Trying more would cost more than a search saves by it.
inline constexpr std::int64_t kMostTuplesTried = 20'000;

inline bool has_tables(std::size_t cells, const model::Domain& domain, std::int64_t most_tried = kMostTuplesTried) {
  return domain.finite() && power(domain.size(), cells) <= to_integer(most_tried);
}

// One for each group of the rule. Groups of one size share their tuples.
std::vector<Table> tables_of(const model::Relation& rule, const model::Domain& domain,
                             std::int64_t most_tried = kMostTuplesTried);

}  // namespace luoshu::analysis
