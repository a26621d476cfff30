#include "make/invent.hpp"

#include <algorithm>

namespace luoshu::making {

bool is_connected(model::Cells cells, int side) {
  // The cells that have been reached gather at the front.
  std::size_t reached = 1;
  for (std::size_t from = 0; from < reached && reached < cells.size(); ++from) {
    for (std::size_t other = reached; other < cells.size(); ++other) {
      const auto [first, second] = std::minmax(cells[from], cells[other]);
      if (second - first == side || (second - first == 1 && second % side != 0))
        std::swap(cells[other], cells[reached++]);
    }
  }
  return reached >= cells.size();
}

// It starts from the rows, and lets two regions that touch trade a cell. Trades that lengthen the borders are mostly
// turned down, so that the regions become compact.
std::vector<model::Cells> random_regions(int side, Random& random) {
  const int cells = side * side;
  std::vector<model::Cells> regions(side);
  std::vector<model::Cells> neighbours(cells);
  std::vector<int> region_of(cells);
  for (model::Cell cell = 0; cell < cells; ++cell) {
    regions[region_of[cell] = cell / side].push_back(cell);
    neighbours[cell] = neighbours_of(cell, side);
  }
  const auto contacts = [&](model::Cell cell, int region) {
    return std::ranges::count(neighbours[cell], region, [&](model::Cell next) { return region_of[next]; });
  };
  const auto trade = [&](model::Cell a, model::Cell b) {
    std::ranges::replace(regions[region_of[a]], a, b);
    std::ranges::replace(regions[region_of[b]], b, a);
    std::swap(region_of[a], region_of[b]);
  };
  for (int attempt = 0; side > 1 && attempt < 12 * cells * side; ++attempt) {
    const model::Cell a = random.below(cells);
    const model::Cell b = random.pick(regions[region_of[random.pick(neighbours[a])]]);
    if (region_of[a] == region_of[b] || contacts(b, region_of[a]) == 0) continue;
    const auto before = contacts(a, region_of[a]) + contacts(b, region_of[b]);
    trade(a, b);
    const bool is_wanted = contacts(a, region_of[a]) + contacts(b, region_of[b]) >= before || random.below(4) == 0;
    if (!is_wanted || !is_connected(regions[region_of[a]], side) || !is_connected(regions[region_of[b]], side))
      trade(a, b);
  }
  for (model::Cells& region : regions) std::ranges::sort(region);
  std::ranges::sort(regions);
  return regions;
}

// Givens go first, while most of the signs are still there, since the signs are the point of the puzzle.
void invent_signs(Digger& digger, const Aim& aim, Random& random) {
  const int side = digger.puzzle.shape.size().rows;
  const model::Solution& answer = digger.posed.answer;
  model::Clues clues;
  for (model::Cell cell = 0; cell < side * side; ++cell) {
    for (const model::Cell other : neighbours_of(cell, side)) {
      if (answer[cell] < answer[other] && random.below(3) > 0) clues.signs.emplace_back(cell, other);
    }
  }
  random.shuffle(clues.signs);
  digger.set_clues(clues);
  digger.dig(aim, random);
  // One sign stays, or a file of the puzzle would ask for signs to be invented.
  for (auto last = std::ssize(clues.signs) - 1; last >= 0 && clues.signs.size() > 1; --last) {
    model::Clues fewer = clues;
    fewer.signs.erase(fewer.signs.begin() + last);
    digger.set_clues(fewer);
    if (digger.grade(aim.most)) clues = std::move(fewer);
  }
  std::ranges::sort(clues.signs, {},
                    [](auto sign) { return std::pair<int, int>(std::minmax(sign.first, sign.second)); });
  digger.set_clues(std::move(clues));
}

}  // namespace luoshu::making
