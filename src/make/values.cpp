#include "make/values.hpp"

#include <algorithm>
#include <luoshu/error.hpp>

namespace luoshu::making {

void require_all_values_used(const model::Puzzle& puzzle, std::string_view option) {
  const int order = puzzle.shape.size().longer();
  if (puzzle.family->is_latin() && puzzle.domain.finite() && puzzle.domain.size() != order)
    throw BadInput(tell("values-unused", "{@} lists {values#value}, but {puzzle} uses {order}", puzzle.domain.size(),
                        puzzle.title, order)
                       .about(option));
}

Grid with_values(const model::Puzzle& puzzle, model::Square square) {
  const model::Domain& domain = puzzle.domain;
  const std::int64_t needed = domain.size() >= puzzle.cells() ? 0 : std::ranges::max(square) + 1;
  for (Value& value : square) {
    if (!domain.finite()) value = (value + 1) * domain.notation.denominator;
    if (domain.finite()) value = domain[domain.size() >= needed ? value : 0];
  }
  return puzzle.grid(std::move(square));
}

Grid in_treatments(Grid grid, const model::Puzzle& puzzle) {
  if (!puzzle.treatments) return grid;
  std::vector<Value> listed;
  for (std::int64_t i = 0; i < puzzle.treatments->size(); ++i)
    listed.insert(listed.end(), puzzle.treatments->copies(i), (*puzzle.treatments)[i]);
  for (Value& value : grid.cells) value = listed[value];
  grid.notation = puzzle.treatments->notation;
  return grid;
}

}  // namespace luoshu::making
