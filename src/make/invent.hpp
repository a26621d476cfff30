// Invents the cages, regions and signs of a puzzle on a Latin square.
#pragma once

#include "make/dig.hpp"

namespace luoshu::making {

// These give the digger's answer its clues and givens. They try for a puzzle that needs the aim's grade, and the digger
// then judges.
void invent_cages(Digger& digger, const Aim& aim, Random& random);
void invent_signs(Digger& digger, const Aim& aim, Random& random);

// N connected regions of N cells each, which may have no solution.
std::vector<model::Cells> random_regions(int side, Random& random);

// The cells of a square that share a side with that one.
inline model::Cells neighbours_of(model::Cell cell, int side) {
  model::Cells all;
  if (cell >= side) all.push_back(cell - side);
  if (cell % side > 0) all.push_back(cell - 1);
  if (cell % side < side - 1) all.push_back(cell + 1);
  if (cell < side * (side - 1)) all.push_back(cell + side);
  return all;
}

// Whether these cells of a square hang together by their sides.
bool is_connected(model::Cells cells, int side);

}  // namespace luoshu::making
