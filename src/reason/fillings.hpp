// The techniques that try the ways to fill a line, a cage, or what is left when lines are added and taken away.
#pragma once

#include "base/random.hpp"
#include "reason/singles.hpp"

namespace luoshu::reason {

// What the ways to fill a line leave to each of its blanks.
template <class Marks>
struct Survivors {
  // With `only_one_set`, it gives up at the first way that has other values than those before.
  Survivors(Board<Marks>& board, const Line& line, bool only_one_set) : ways(board, line) {
    std::optional<std::uint64_t> first_set;
    is_complete = ways.each([&] {
      std::uint64_t set = 0;  // a hash that does not depend on the order of the values
      bool all_survive = true;
      for (int i = 0; i < ways.size; ++i) {
        kept[i].add(ways.chosen[i]);
        all_survive &= kept[i] == board.marks[ways.cells[i]];
        set += scramble(ways.chosen[i] + 1);
      }
      has_one_set &= set == first_set.value_or(set);
      first_set = set;
      return has_one_set || !(only_one_set || all_survive);
    });
  }

  [[nodiscard]] bool is_impossible() const { return is_complete && kept[0].empty(); }
  [[nodiscard]] bool narrows(const Board<Marks>& board) const {
    for (int i = 0; i < ways.size; ++i) {
      if (!(kept[i] == board.marks[ways.cells[i]])) return true;
    }
    return false;
  }
  // The first blank that has one value left, or -1.
  [[nodiscard]] int settled() const {
    const auto end = kept.begin() + ways.size;
    const auto found = std::find_if(kept.begin(), end, [](const Marks& left) { return left.at_most_one(); });
    return found == end ? -1 : static_cast<int>(found - kept.begin());
  }

  [[nodiscard]] Left left(const Board<Marks>& board, int placed) const {
    Left all;
    for (int i = 0; i < ways.size; ++i) {
      if (i == placed || !(kept[i] == board.marks[ways.cells[i]]))
        all.emplace_back(ways.cells[i], board.values_of(kept[i]));
    }
    return all;
  }

  void apply(Board<Marks>& board, int placed) const {
    for (int i = 0; i < ways.size; ++i) board.remove(ways.cells[i], ~kept[i]);
    if (placed >= 0) board.place(ways.cells[placed], board.rules->values[kept[placed].least()]);
  }

  Ways<Marks> ways;
  std::array<Marks, Ways<Marks>::kMostBlanks> kept;
  bool is_complete = false;  // otherwise it stopped early, and nothing follows
  bool has_one_set = true;
};

template <class Marks>
std::vector<std::vector<Value>> every_way(Board<Marks>& board, const Line& line) {
  std::vector<std::vector<Value>> all;
  Ways<Marks> ways(board, line);
  ways.each([&] {
    std::vector<Value>& set = all.emplace_back();
    for (int i = 0; i < ways.size; ++i) set.push_back(board.rules->values[ways.chosen[i]]);
    return true;
  });
  return all;
}

// `look` says how much is asked: kForOneSet, kForPlacing or kForWays.
template <class Marks>
bool narrow_by_ways(Board<Marks>& board, int index, Look look) {
  const Line& line = board.rules->lines[index];
  // A line with one blank, and a condition between two cells, are as easy as a sign.
  const bool is_simple = board.blanks[index] == 1 || (line.kind == Line::Kind::test && line.cells.size() == 2);
  const Survivors<Marks> found(board, line, look == kForOneSet && !is_simple);
  if (!found.is_complete) return false;
  if (found.is_impossible()) return cannot_be_filled(board, line);
  const bool narrows = found.narrows(board);
  // To place a value merely because it is the cell's last is for a higher grade.
  const bool may_place = (found.has_one_set && line.kind != Line::Kind::test) || (narrows && look != kForOneSet);
  const int placed = may_place ? found.settled() : -1;
  if (placed < 0 && (!narrows || look == kForPlacing)) return false;
  board.begin(found.has_one_set || is_simple ? Technique::one_set : Technique::narrowing, [&] {
    look_at_with_siblings(board, line);
    return about(board).ways(line, every_way(board, line), found.left(board, placed));
  });
  found.apply(board, placed);
  // Looking again would find nothing new, unless a value was placed.
  if (placed < 0) board.stale[index] &= found.settled() < 0 ? kAtLast | kForOverlaps : kEveryLook & ~look;
  return true;
}

// A person tries the lines with the fewest blanks first.
template <class Marks>
bool ways_to_fill(Board<Marks>& board, Look look) {
  bool moved = false;
  const int rounds = board.notebook != nullptr ? Ways<Marks>::kMostBlanks : 1;
  for (int round = 1; round <= rounds; ++round) {
    for (int index = 0; index < std::ssize(board.blanks) && !(moved && board.pauses()); ++index) {
      if ((board.stale[index] & look) == 0 || board.blanks[index] == 0 || (rounds > 1 && board.blanks[index] != round))
        continue;
      const Line& line = board.rules->lines[index];
      if (line.kind != Line::Kind::less && board.knows_total(line) && board.is_due(index, look))
        moved |= narrow_by_ways(board, index, look);
    }
  }
  return moved;
}

template <class Marks>
void look_at(Board<Marks>& board, const Combination& combination, const Cells& blanks) {
  for (const auto& [group, multiple] : combination.groups) board.look_at(board.rules->groups[group].cells, {});
  for (const auto& [line, multiple] : combination.lines) board.look_at(board.rules->lines[line], {});
  board.look_at(blanks, board.every_value);
}

template <class Marks>
bool short_combination(Board<Marks>& board, bool only_placing) {
  return find_short_combination(*board.rules, board, [&](const Combination& combination, const Line& sum) {
    const Survivors<Marks> found(board, sum, false);
    if (found.is_impossible()) {
      return board.contradict([&] {
        look_at(board, combination, sum.cells);
        return about(board).no_way(combination);
      });
    }
    if (!found.is_complete || !found.narrows(board) || (only_placing && found.settled() < 0)) return false;
    board.begin(Technique::combination, [&] {
      look_at(board, combination, sum.cells);
      return about(board).combination(combination, found.left(board, found.settled()));
    });
    found.apply(board, found.settled());
    return true;
  });
}

// What the sums decide is the same in every solution, so the answer has it.
template <class Marks>
bool eliminate_among_sums(Board<Marks>& board, const model::Solution& answer) {
  const Structure& rules = *board.rules;
  if (board.supposing || !rules.lines_have_sums) return false;
  const std::vector<Decided> decided = decided_by_sums(rules, board, board.notebook != nullptr);
  for (const Decided& each : decided) {
    const Cell cell = each.cell;
    board.begin(Technique::combination, [&] {
      look_at(board, each.proof, {});
      return about(board).combination(each.proof, cell < rules.cells() ? Left{{cell, {answer[cell]}}} : Left{});
    });
    if (cell < rules.cells()) {
      board.place(cell, answer[cell]);
    } else {
      const Line& line = *std::ranges::find(rules.lines, cell - rules.cells(), &Line::common);
      board.learn_total(line.common, -Progress{answer, board.totals}.rest_of(line) / line.share);
    }
  }
  return !decided.empty();
}

}  // namespace luoshu::reason
