// The techniques that find a pattern among the pencil marks: intersections, pairs, triples and X-wings.
#pragma once

#include "reason/singles.hpp"

namespace luoshu::reason {

// The cells of the group that could have one of the values, other than those that `is_spared`.
template <class Marks>
Cells losers_in(const Board<Marks>& board, const Group& group, const Marks& values, const auto& is_spared) {
  Cells losers;
  for (const Cell cell : group.cells) {
    if (!(board.marks[cell] & values).empty() && !is_spared(cell)) losers.push_back(cell);
  }
  return losers;
}

inline bool lies_in(const std::vector<int>& numbers, int number) {
  return std::ranges::find(numbers, number) != numbers.end();
}

// Another group that holds a blank of this one has no room for a value that fits only where the two meet.
template <class Marks>
bool intersect(Board<Marks>& board, int source, int target) {
  const Structure& rules = *board.rules;
  Marks inside;
  Marks outside;
  for (const Cell cell : rules.groups[source].cells)
    (lies_in(rules.groups_at[cell], target) ? inside : outside) |= board.marks[cell];
  for (Marks locked = inside & ~outside; !locked.empty(); locked.remove(locked.least())) {
    const Marks value = Marks::only(locked.least());
    const Cells losers = losers_in(board, rules.groups[target], value,
                                   [&](Cell cell) { return lies_in(rules.groups_at[cell], source); });
    if (losers.empty()) continue;
    board.begin(Technique::intersection, [&] {
      board.look_at(rules.groups[source].cells, value);
      return about(board).intersection(rules.groups[source].label, rules.groups[target], rules.values[value.least()],
                                       losers);
    });
    for (const Cell cell : losers) board.remove(cell, value);
    return true;
  }
  return false;
}

// The same for a value that every way to fill a cage or a line has within one group.
template <class Marks>
bool intersect_ways(Board<Marks>& board, int source, int target) {
  const Structure& rules = *board.rules;
  const Line& line = rules.lines[source];
  const auto is_in_line = [&](Cell cell) { return lies_in(rules.lines_at[cell], source); };
  Marks always;
  for (const Cell cell : rules.groups[target].cells) always |= is_in_line(cell) ? Marks{} : board.marks[cell];
  Ways<Marks> ways(board, line);
  bool any = false;
  const bool finished = ways.each([&] {
    Marks used;
    for (int i = 0; i < ways.size; ++i)
      used |= lies_in(rules.groups_at[ways.cells[i]], target) ? Marks::only(ways.chosen[i]) : Marks{};
    any = true;
    return !(always &= used).empty();
  });
  if (!finished || !any) return false;
  const Marks value = Marks::only(always.least());
  const Cells losers = losers_in(board, rules.groups[target], value, is_in_line);
  board.begin(Technique::intersection, [&] {
    look_at_with_siblings(board, line);
    return about(board).intersection(line.label, rules.groups[target], rules.values[value.least()], losers);
  });
  for (const Cell cell : losers) board.remove(cell, value);
  board.stale[source] |= kForOverlaps;  // it may hold another such value
  return true;
}

// Calls `take` for each group that has two or more blanks among these cells, until it returns true.
template <class Marks>
bool any_group_across(const Board<Marks>& board, const Cells& cells, std::vector<int>& blanks, const auto& take) {
  blanks.assign(board.placed.size(), 0);
  for (const Cell cell : cells) {
    if (!board.is_blank(cell)) continue;
    for (const int group : board.rules->groups_at[cell]) {
      if (++blanks[group] == 2 && take(group)) return true;
    }
  }
  return false;
}

template <class Marks>
bool intersections(Board<Marks>& board) {
  const Structure& rules = *board.rules;
  bool moved = false;
  std::vector<int> room;
  for (int source = 0; source < std::ssize(rules.groups) && !(moved && board.pauses()); ++source) {
    if (rules.groups[source].holds_every_value)
      moved |= any_group_across(board, rules.groups[source].cells, room,
                                [&](int target) { return target != source && intersect(board, source, target); });
  }
  for (int source = 0; source < std::ssize(rules.lines) && !(moved && board.pauses()); ++source) {
    if (board.blanks[source] > 1 && board.knows_total(rules.lines[source]) && board.is_due(source, kForOverlaps))
      moved |= any_group_across(board, rules.lines[source].cells, room,
                                [&](int target) { return intersect_ways(board, source, target); });
  }
  return moved;
}

// Looks for `size` of the sets whose union has only `size` members, until `take` returns true for one. Pairs and hidden
// pairs are this same search, over each cell's values and over each value's cells.
template <class Set>
bool find_tight(const std::vector<std::pair<int, Set>>& sets, int size, const auto& take,
                std::array<int, 3> members = {}, int taken = 0, std::size_t from = 0, Set together = {}) {
  if (taken == size) return together.size() == size && take(std::span(members).first(size), together);
  for (std::size_t i = from; i < sets.size(); ++i) {
    members.at(taken) = sets[i].first;
    if (const Set wider = together | sets[i].second;
        wider.size() <= size && find_tight(sets, size, take, members, taken + 1, i + 1, wider))
      return true;
  }
  return false;
}

template <class Marks>
bool subsets(Board<Marks>& board, int size) {
  bool moved = false;
  std::vector<std::pair<int, Marks>> small;
  for (const Group& group : board.rules->groups) {
    if (moved && board.pauses()) break;
    small.clear();
    for (const Cell cell : group.cells) {
      if (board.is_blank(cell) && board.marks[cell].size() <= size) small.emplace_back(cell, board.marks[cell]);
    }
    moved |= find_tight(small, size, [&](std::span<const int> cells, const Marks& values) {
      const Cells losers =
          losers_in(board, group, values, [&](Cell cell) { return std::ranges::count(cells, cell) > 0; });
      if (losers.empty()) return false;
      board.begin(size == 2 ? Technique::pair : Technique::triple, [&] {
        board.look_at({cells.begin(), cells.end()}, board.every_value);
        return about(board).subset(group, {cells.begin(), cells.end()}, board.values_of(values));
      });
      for (const Cell cell : losers) board.remove(cell, values);
      return true;
    });
  }
  return moved;
}

// By value: its places in the group, which has at most as many cells as a Marks has room for.
template <class Marks>
void find_places(const Board<Marks>& board, const Group& group, std::vector<Marks>& places) {
  places.assign(board.rules->values.size(), Marks{});
  for (int place = 0; place < std::ssize(group.cells); ++place)
    board.marks[group.cells[place]].each([&](int value) { places[value].add(place); });
}

template <class Marks>
bool hidden_subsets(Board<Marks>& board, int size) {
  bool moved = false;
  std::vector<Marks> places;
  std::vector<std::pair<int, Marks>> rare;
  for (const Group& group : board.rules->groups) {
    if (!group.holds_every_value || (moved && board.pauses())) continue;
    find_places(board, group, places);
    rare.clear();
    for (int value = 0; value < std::ssize(places); ++value) {
      if (!places[value].empty() && places[value].size() <= size) rare.emplace_back(value, places[value]);
    }
    moved |= find_tight(rare, size, [&](std::span<const int> indices, const Marks& own_places) {
      Marks values;
      for (const int index : indices) values.add(index);
      Cells cells;
      own_places.each([&](int place) { cells.push_back(group.cells[place]); });
      if (std::ranges::all_of(cells, [&](Cell cell) { return (board.marks[cell] & ~values).empty(); })) return false;
      board.begin(size == 2 ? Technique::hidden_pair : Technique::hidden_triple, [&] {
        board.look_at(group.cells, values);
        return about(board).hidden_subset(group, cells, board.values_of(values));
      });
      for (const Cell cell : cells) board.remove(cell, ~values);
      return true;
    });
  }
  return moved;
}

// Two rows have a value only in the same two columns, so those columns have it nowhere else.
template <class Marks>
bool x_wing_along(Board<Marks>& board, model::Groups::Role role, model::Groups::Role across) {
  const Structure& rules = *board.rules;
  const auto crossing = [&](Cell cell) {
    const auto found =
        std::ranges::find(rules.groups_at[cell], across, [&](int group) { return rules.groups[group].role; });
    return found == rules.groups_at[cell].end() ? -1 : *found;
  };
  std::map<std::array<int, 3>, int>
      seen;  // from a value and the two groups across, to the group that has it only there
  std::vector<Marks> places;
  for (int second = 0; second < std::ssize(rules.groups); ++second) {
    const Group& group = rules.groups[second];
    if (group.role != role || !group.holds_every_value) continue;
    find_places(board, group, places);
    for (int value = 0; value < std::ssize(places); ++value) {
      if (places[value].size() != 2) continue;
      const std::array key{value, crossing(group.cells[places[value].least()]),
                           crossing(group.cells[places[value].greatest()])};
      const int first = seen.emplace(key, second).first->second;
      if (key[1] < 0 || key[2] < 0 || rules.groups[first].cells == group.cells) continue;
      const auto is_corner = [&](Cell cell) {
        return lies_in(rules.groups_at[cell], first) || lies_in(rules.groups_at[cell], second);
      };
      Cells losers = losers_in(board, rules.groups[key[1]], Marks::only(value), is_corner);
      std::ranges::copy(losers_in(board, rules.groups[key[2]], Marks::only(value), is_corner),
                        std::back_inserter(losers));
      if (losers.empty()) continue;
      board.begin(Technique::x_wing, [&] {
        for (const int base : {first, second}) board.look_at(rules.groups[base].cells, Marks::only(value));
        return about(board).x_wing({&rules.groups[first], &group, &rules.groups[key[1]], &rules.groups[key[2]]},
                                   rules.values[value], losers);
      });
      for (const Cell cell : losers) board.remove(cell, Marks::only(value));
      return true;
    }
  }
  return false;
}

template <class Marks>
bool x_wings(Board<Marks>& board) {
  using enum model::Groups::Role;
  return x_wing_along(board, row, column) || x_wing_along(board, column, row);
}

}  // namespace luoshu::reason
