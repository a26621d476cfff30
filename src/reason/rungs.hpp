// The techniques in order, from the simplest, with the grade at which each is allowed.
//
// Each only ever gains from having fewer pencil marks to look at. So the techniques of a grade get equally far in
// whatever order they are tried, and grading, posing and the steps all agree.
#pragma once

#include <luoshu/options.hpp>

#include "reason/fillings.hpp"
#include "reason/patterns.hpp"

namespace luoshu::reason {

template <class Marks>
struct Rung {
  Technique technique;
  Difficulty grade;
  Difficulty grade_among_sums;  // where lines have sums, an easy puzzle needs no pencil marks
  bool (*apply)(Board<Marks>&, const model::Solution& answer);
  bool needs_marks = true;
};

template <class Marks>
const auto& rungs() {
  using enum Difficulty;
  using Own = Board<Marks>;
  using Answer = const model::Solution&;
  static constexpr auto kAll = std::to_array<Rung<Marks>>({
      {Technique::last_in_line, easy, easy, last_in_line<Marks>, false},
      {Technique::only_place, easy, medium, [](Own& board, Answer) { return only_place(board); }},
      {Technique::sign, easy, medium, [](Own& board, Answer) { return signs(board); }},
      {Technique::one_set, easy, medium, [](Own& board, Answer) { return ways_to_fill(board, kForOneSet); }},
      {Technique::only_value, medium, medium, [](Own& board, Answer) { return only_value(board); }},
      {Technique::narrowing, medium, medium, [](Own& board, Answer) { return ways_to_fill(board, kForWays); }},
      {Technique::intersection, hard, hard, [](Own& board, Answer) { return intersections(board); }},
      {Technique::pair, hard, hard, [](Own& board, Answer) { return subsets(board, 2); }},
      {Technique::hidden_pair, hard, hard, [](Own& board, Answer) { return hidden_subsets(board, 2); }},
      {Technique::combination, hard, hard, [](Own& board, Answer) { return short_combination(board, false); }},
      {Technique::combination, hard, hard, eliminate_among_sums<Marks>, false},
      {Technique::triple, hard, hard, [](Own& board, Answer) { return subsets(board, 3); }},
      {Technique::hidden_triple, hard, hard, [](Own& board, Answer) { return hidden_subsets(board, 3); }},
      {Technique::x_wing, hard, hard, [](Own& board, Answer) { return x_wings(board); }},
  });
  return kAll;
}

template <class Marks>
Difficulty grade_of(const Rung<Marks>& rung, const Structure& rules) {
  return rules.lines_have_sums ? rung.grade_among_sums : rung.grade;
}

// Applies the simplest technique up to that grade that gets anywhere. Null if none does.
template <class Marks>
const Rung<Marks>* climb(Board<Marks>& board, const model::Solution& answer, Difficulty most) {
  for (const Rung<Marks>& rung : rungs<Marks>()) {
    if (grade_of(rung, *board.rules) <= most && (board.has_marks() || !rung.needs_marks) && rung.apply(board, answer))
      return &rung;
  }
  return nullptr;
}

// The same for steps that are shown, where one that places a value comes before any that only narrows.
template <class Marks>
bool take_step(Board<Marks>& board, const model::Solution& answer, Difficulty most) {
  const bool has_pencil = board.has_marks() && most >= Difficulty::medium;
  const bool may_combine = most >= Difficulty::hard;
  return last_in_line(board, answer) || (has_pencil && (only_place(board) || only_value(board))) ||
         (may_combine && eliminate_among_sums(board, answer)) || (has_pencil && ways_to_fill(board, kForPlacing)) ||
         (has_pencil && may_combine && short_combination(board, true)) || climb(board, answer, most) != nullptr;
}

}  // namespace luoshu::reason
