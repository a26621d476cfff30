// The techniques that need one glance: the last blank of a line, the only place for a value, the only value for a cell,
// and a sign.
//
// Like every technique, each returns whether it changed the board or found a contradiction.
#pragma once

#include "reason/ways.hpp"
#include "reason/wording.hpp"

namespace luoshu::reason {

template <class Marks>
bool cannot_be_filled(Board<Marks>& board, const Line& line) {
  return board.contradict([&] {
    look_at_with_siblings(board, line);
    return about(board).no_way(line);
  });
}

// The values for a line's one blank, whatever its pencil marks say. It stops at two.
template <class Marks>
std::vector<Value> values_that_fit(Board<Marks>& board, const Line& line, Cell blank, const model::Solution& answer) {
  std::vector<Value> fit;
  const std::vector<int> siblings = full_siblings(line, board);
  // Without a list of values to try, a product can still be divided out, and that gives what the answer has.
  const bool divides = !board.has_marks() && line.constraint && line.constraint->feature == analysis::Feature::products;
  for (const Value value : divides ? std::vector{answer[blank], answer[blank] + 1} : board.rules->values) {
    board.values[blank] = value;
    if (is_satisfied(line, board.values.data(), siblings)) fit.push_back(value);
    if (fit.size() == 2) break;
  }
  board.values[blank] = kBlank;
  return fit;
}

template <class Marks>
bool fill_last_blank(Board<Marks>& board, const Line& line, const model::Solution& answer) {
  const auto place =
      std::ranges::find_if(line.cells, [&](Cell cell) { return board.is_blank(cell); }) - line.cells.begin();
  const Cell cell = line.cells[place];
  Wide value = 0;
  if (line.kind == Line::Kind::sum) {
    const Value weight = line.weights[place];
    if (weight == 0 || !board.knows_total(line)) return false;
    value = board.rest_of(line);
    if (weight != 1 && value % weight != 0) return cannot_be_filled(board, line);
    if (weight != 1) value /= weight;
  } else {
    const std::vector<Value> fit = values_that_fit(board, line, cell, answer);
    if (fit.size() != 1) return false;
    value = fit[0];
  }
  if (board.has_marks() && (board.rules->index_of(value) < 0 || !board.marks[cell].has(board.rules->index_of(value))))
    return cannot_be_filled(board, line);
  board.begin(Technique::last_in_line, [&] {
    look_at_with_siblings(board, line, false);
    return about(board).last_in_line(line, cell, static_cast<Value>(value));
  });
  board.place(cell, static_cast<Value>(value));
  return true;
}

// A full line tells the total that it shares with others, or else it must agree with what is known.
template <class Marks>
bool take_full_line(Board<Marks>& board, const Line& line) {
  if (line.kind != Line::Kind::sum)
    return board.supposing && !is_satisfied(line, board.values.data(), full_siblings(line, board)) &&
           cannot_be_filled(board, line);
  const Wide rest = board.rest_of(line);
  if (board.knows_total(line)) return rest != 0 && cannot_be_filled(board, line);
  const auto& range = board.rules->range_of_magic_sum;
  const auto is_out_of_range = [&] {
    const Rational sum = ratio(to_integer(-rest / line.share), board.rules->notation.denominator);
    return sum < range->first || sum > range->second;
  };
  if (rest % line.share != 0 || (line.common == 0 && range && is_out_of_range())) return cannot_be_filled(board, line);
  board.begin(Technique::sum_from_line, [&] {
    board.look_at(line);
    return about(board).sum_from_line(line);
  });
  board.learn_total(line.common, -rest / line.share);
  return true;
}

template <class Marks>
bool last_in_line(Board<Marks>& board, const model::Solution& answer) {
  bool moved = false;
  for (int index = 0; index < std::ssize(board.blanks) && !(moved && board.pauses()); ++index) {
    if (board.blanks[index] > 1 || !board.is_due(index, kAtLast)) continue;
    const Line& line = board.rules->lines[index];
    if (board.blanks[index] == 0) {
      moved |= take_full_line(board, line);
    } else if (line.kind != Line::Kind::less) {
      moved |= fill_last_blank(board, line, answer);
    }
  }
  return moved;
}

template <class Marks>
bool only_place_in(Board<Marks>& board, int index, bool only_if_last) {
  const Group& group = board.rules->groups[index];
  const Marks missing = board.every_value & ~board.placed[index];
  const bool is_last = missing.at_most_one();
  if (!group.holds_every_value || missing.empty() || (only_if_last && !is_last)) return false;
  Marks once;
  Marks twice;
  for (const Cell cell : group.cells) {
    twice |= once & board.marks[cell];
    once |= board.marks[cell];
  }
  if (const Marks lost = missing & ~once; !lost.empty()) {
    return board.contradict([&] {
      board.look_at(group.cells, Marks::only(lost.least()));
      return about(board).no_place(group, board.rules->values[lost.least()]);
    });
  }
  const Marks lone = once & ~twice;
  if (lone.empty()) return false;
  for (const Cell cell : group.cells) {
    if ((board.marks[cell] & lone).empty()) continue;
    const int value = (board.marks[cell] & lone).least();
    board.begin(is_last ? Technique::last_in_line : Technique::only_place, [&] {
      board.look_at(group.cells, Marks::only(value));
      return about(board).only_place(group, is_last, cell, board.rules->values[value]);
    });
    board.place(cell, board.rules->values[value]);
    if (board.pauses()) break;
  }
  return true;
}

template <class Marks>
bool only_place(Board<Marks>& board) {
  bool moved = false;
  // Among steps that are shown, a group's last blank comes first.
  for (const bool only_if_last : {true, false}) {
    if (only_if_last && board.notebook == nullptr) continue;
    for (int group = 0; group < std::ssize(board.placed) && !(moved && board.pauses()); ++group)
      moved |= only_place_in(board, group, only_if_last);
  }
  return moved;
}

template <class Marks>
bool only_value(Board<Marks>& board) {
  bool moved = false;
  for (Cell cell = 0; cell < std::ssize(board.marks) && !(moved && board.pauses()); ++cell) {
    if (!board.marks[cell].at_most_one() || !board.is_blank(cell)) continue;
    if (board.marks[cell].empty()) {
      return board.contradict([&] {
        board.look_at({cell}, board.every_value);
        return about(board).no_value(cell);
      });
    }
    const Value value = board.rules->values[board.marks[cell].least()];
    board.begin(Technique::only_value, [&] {
      board.look_at({cell}, board.every_value);
      return about(board).only_value(cell, value);
    });
    board.place(cell, value);
    moved = true;
  }
  return moved;
}

template <class Marks>
bool narrow_by_sign(Board<Marks>& board, const Line& line) {
  const auto possible = [&](Cell cell) {
    return board.is_blank(cell) ? board.marks[cell] : Marks::only(board.rules->index_of(board.values[cell]));
  };
  const Marks lesser = possible(line.cells[0]);
  const Marks greater = possible(line.cells[1]);
  if (lesser.empty() || greater.empty() || lesser.least() >= greater.greatest()) return cannot_be_filled(board, line);
  const std::array kept{lesser & Marks::between(0, greater.greatest() - 1),
                        greater & ~Marks::between(0, lesser.least())};
  if (kept[0] == lesser && kept[1] == greater) return false;
  board.begin(Technique::sign, [&] {
    board.look_at(line);
    Left left;
    for (const int side : {0, 1}) {
      if (!(kept[side] == possible(line.cells[side]))) left.emplace_back(line.cells[side], board.values_of(kept[side]));
    }
    return about(board).sign(line, left);
  });
  for (const int side : {0, 1}) board.remove(line.cells[side], ~kept[side]);
  return true;
}

template <class Marks>
bool signs(Board<Marks>& board) {
  bool moved = false;
  for (int index = 0; index < std::ssize(board.blanks) && !(moved && board.pauses()); ++index) {
    const Line& line = board.rules->lines[index];
    if (line.kind == Line::Kind::less && board.blanks[index] > 0 && board.is_due(index, kForWays))
      moved |= narrow_by_sign(board, line);
  }
  return moved;
}

}  // namespace luoshu::reason
