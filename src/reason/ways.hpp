// Goes through the ways to fill the blanks of one line with the values that they have left.
#pragma once

#include "base/stop.hpp"
#include "reason/board.hpp"

namespace luoshu::reason {

// The groups of the line's constraint, other than its own, that are full.
inline std::vector<int> full_siblings(const Line& line, const Progress& progress) {
  std::vector<int> full;
  for (int group = 0; line.has_siblings() && group < std::ssize(line.constraint->groups); ++group) {
    if (group != line.group &&
        std::ranges::none_of(line.constraint->groups[group], [&](Cell cell) { return progress.is_blank(cell); }))
      full.push_back(group);
  }
  return full;
}

// Whether a full line that is no sum obeys its rule. `values` is by cell.
inline bool is_satisfied(const Line& line, const Value* values, std::span<const int> siblings) {
  if (line.kind == Line::Kind::test) return line.constraint->admits(line.group, siblings, values);
  if (line.kind == Line::Kind::product) {
    // Past this it cannot be the total, and can only become so by a factor of 0.
    constexpr Wide kTooLarge = Wide{kLargestValue} + 1;
    Wide product = 1;
    for (const Cell cell : line.cells) product = std::clamp(product * values[cell], -kTooLarge, kTooLarge);
    return product == line.total;
  }
  const Wide a = values[line.cells[0]];
  const Wide b = values[line.cells[1]];
  if (line.kind == Line::Kind::less) return a < b;
  return line.kind == Line::Kind::difference ? magnitude(a - b) == line.total
                                             : (b != 0 && a == line.total * b) || (a != 0 && b == line.total * a);
}

template <class Marks>
class Ways {
 public:
  static constexpr int kMostBlanks = 12;

  // It writes trial values into the board while it works, and takes them out again.
  Ways(Board<Marks>& board, const Line& line) : board_(board), line_(line), values_(board.rules->values) {
    for (std::size_t place = 0; place < line.cells.size(); ++place) {
      if (!board.is_blank(line.cells[place])) continue;
      if (size < kMostBlanks)
        std::tie(cells[size], weights_[size]) = std::pair(line.cells[place], is_sum() ? line.weights[place] : 0);
      ++size;
    }
  }

  // Calls `visit`, with the way in `chosen`, until it returns false. The result is false if it did, or if there are too
  // many to try.
  bool each(const auto& visit) {
    if (size > kMostBlanks) return false;
    for (int i = size - 1; i >= 0; --i) {
      const Marks& own = board_.marks[cells[i]];
      if (own.empty()) return true;
      const auto [least, most] =
          std::minmax({Wide{weights_[i]} * values_[own.least()], Wide{weights_[i]} * values_[own.greatest()]});
      least_from_[i] = least + (i + 1 < size ? least_from_[i + 1] : 0);
      most_from_[i] = most + (i + 1 < size ? most_from_[i + 1] : 0);
      differs_[i] = 0;
      for (int earlier = 0; earlier < i; ++earlier)
        differs_[i] |= board_.rules->must_differ(cells[earlier], cells[i]) ? 1U << earlier : 0;
    }
    siblings_ = full_siblings(line_, board_);
    // Two blanks are tried in full even among a thousand values, since the alternative is to suppose each in turn.
    const int most_tries = size == 2 ? 25 * kMostTries : kMostTries;
    tries_left_ = most_tries;
    const bool finished = extend(0, is_sum() ? board_.rest_of(line_) : line_.total, visit);
    for (int i = 0; i < size; ++i) board_.values[cells[i]] = kBlank;
    if (most_tries - tries_left_ > kMostTries / 2) poll_for_stop();
    return finished;
  }

  int size = 0;  // of its blanks
  std::array<Cell, kMostBlanks> cells;
  std::array<int, kMostBlanks> chosen;  // the index of each one's value

 private:
  static constexpr int kMostTries = 50'000;

  [[nodiscard]] bool is_sum() const { return line_.kind == Line::Kind::sum; }

  // `rest` is what the blanks from `at` on must add up to, or for a product, a number that each of them must divide.
  bool extend(int at, Wide rest, const auto& visit) {
    if (at == size) return !(is_sum() ? rest == 0 : is_satisfied(line_, board_.values.data(), siblings_)) || visit();
    if (is_sum() && (rest < least_from_[at] || rest > most_from_[at])) return true;
    Marks left = board_.marks[cells[at]];
    for (unsigned earlier = differs_[at]; earlier != 0; earlier &= earlier - 1)
      left.remove(chosen[std::countr_zero(earlier)]);
    if (at + 1 == size && weights_[at] == 1) {
      chosen[at] = board_.rules->index_of(rest);
      return chosen[at] < 0 || !left.has(chosen[at]) || visit();
    }
    for (; !left.empty(); left.remove(chosen[at])) {
      if (--tries_left_ < 0) return false;
      const Value value = board_.values[cells[at]] = values_[chosen[at] = left.least()];
      Wide next = rest - (Wide{weights_[at]} * value);
      if (line_.kind == Line::Kind::product && value != 0) {
        if (static_cast<Value>(rest) % value != 0) continue;
        next = static_cast<Value>(rest) / value;
      }
      if (!extend(at + 1, next, visit)) return false;
    }
    return true;
  }

  Board<Marks>& board_;
  const Line& line_;
  const std::vector<Value>& values_;
  std::array<Value, kMostBlanks> weights_;
  std::array<Wide, kMostBlanks> least_from_, most_from_;
  std::array<unsigned, kMostBlanks> differs_;  // a bit for each earlier blank that it must differ from
  std::vector<int> siblings_;
  int tries_left_ = 0;
};

template <class Marks>
void look_at_with_siblings(Board<Marks>& board, const Line& line, bool with_marks = true) {
  board.look_at(line, with_marks ? board.every_value : Marks{});
  for (const int group : full_siblings(line, board)) {
    for (const Cell cell : line.constraint->groups[group]) board.rely_on(cell, {});
  }
}

}  // namespace luoshu::reason
