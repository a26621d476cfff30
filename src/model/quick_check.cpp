#include "model/quick_check.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace luoshu::model {

bool QuickCheck::FlatGroups::add(const Groups& groups) {
  for (int index = 0; index < groups.size; ++index) {
    const Cells group = groups[index];
    if (length == 0) length = group.size();
    if (group.size() != length) return false;
    cells.insert(cells.end(), group.begin(), group.end());
  }
  return true;
}

QuickCheck::QuickCheck(const Puzzle& puzzle) {
  const Domain& domain = puzzle.domain;
  if (puzzle.cells() > kMostCells || !domain.finite() || !domain.evenly_spaced() || domain.step() != 1 ||
      domain.size() > kMostValues || domain.lists_a_value_twice() || puzzle.magic_sum || puzzle.cases ||
      !puzzle.givens.empty() || !puzzle.clash.empty())
    return;
  least_ = domain[0];
  values_ = domain.size();
  all_different_ = !domain.repeats;
  knows_ = std::ranges::all_of(puzzle.rules, [&](const Rule& rule) {
    const auto* sum = std::get_if<Sum>(&rule);
    if (sum != nullptr)
      return sum->magic && sum->power == 1 && sum->totals.empty() &&
             (sum->per_cells == 0 || sum->per_cells == std::ssize(sum->groups[0])) && magic_.add(sum->groups);
    return std::holds_alternative<Distinct>(rule) && distinct_.add(groups_of(rule));
  });
}

bool QuickCheck::surely_solves(std::span<const Value> cells) const {
  if (!knows_) return false;
  assert(cells.size() <= kMostCells);
  std::array<std::uint8_t, kMostCells> ranks;
  std::array<std::uint64_t, kMostCells> bits;
  std::uint64_t used = 0;
  std::uint64_t twice = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const std::uint64_t rank = static_cast<std::uint64_t>(cells[cell]) - least_;
    if (rank >= values_) return false;
    ranks[cell] = static_cast<std::uint8_t>(rank);
    bits[cell] = std::uint64_t{1} << rank;
    twice |= used & bits[cell];
    used |= bits[cell];
  }
  if (!all_different_) twice = 0;
  for (std::size_t first = 0; first < distinct_.cells.size(); first += distinct_.length) {
    // Different bits add up to their union.
    std::uint64_t sum = 0;
    used = 0;
    for (const std::uint8_t cell : std::span(distinct_.cells).subspan(first, distinct_.length)) {
      sum += bits[cell];
      used |= bits[cell];
    }
    twice |= sum ^ used;
  }
  // The groups have one length, so their ranks agree where their values do.
  for (int first_sum = -1, first = 0; first < std::ssize(magic_.cells); first += static_cast<int>(magic_.length)) {
    int sum = 0;
    for (const std::uint8_t cell : std::span(magic_.cells).subspan(first, magic_.length)) sum += ranks[cell];
    if (first > 0 && sum != first_sum) return false;
    first_sum = sum;
  }
  return twice == 0;
}

}  // namespace luoshu::model
