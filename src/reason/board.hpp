// A puzzle in the course of being solved: its entries, and as pencil marks, the values that each blank can still take.
//
// A technique calls `begin`, and then `place` or `remove`. Without a notebook that is all, and a Sudoku is solved in
// microseconds. With one, each step is also written down, with the earlier steps that it relies on.
#pragma once

#include <algorithm>
#include <utility>

#include "base/bits.hpp"
#include "reason/deduction.hpp"
#include "reason/structure.hpp"

namespace luoshu::reason {

// Each way of looking at a line has a bit, which is set until the line has been looked at so since it last changed.
enum Look : std::uint8_t {
  kAtLast = 1,
  kForOneSet = 2,
  kForPlacing = 4,
  kForWays = 8,
  kForOverlaps = 16,
  kEveryLook = 31
};

// `Marks` is a Bits with room for the indices of all values.
template <class Marks>
class Board : public Progress {
 public:
  void start(const Structure& structure, const model::Solution& givens, Notebook* its_notebook = nullptr) {
    rules = &structure;
    every_value = Marks::between(0, static_cast<int>(rules->values.size()) - 1);
    values = givens;
    totals.assign(rules->common_totals, std::nullopt);
    stale.assign(rules->lines.size(), kEveryLook);
    placed.assign(rules->groups.size(), Marks{});
    marks.assign(givens.size(), Marks{});
    blanks.assign(rules->lines.size(), 0);
    uses_.assign(rules->domain.lists_a_value_twice() && !rules->domain.repeats ? rules->values.size() : 0, 0);
    open = deductions = 0;
    broken = false;
    for (Cell cell = 0; has_marks() && cell < rules->cells(); ++cell) {
      if (is_blank(cell)) continue;
      const int index = rules->index_of(values[cell]);
      for (const int group : rules->groups_at[cell]) placed[group].add(index);
      if (!uses_.empty()) ++uses_[index];
    }
    Marks left = every_value;
    for (int index = 0; index < std::ssize(uses_); ++index) {
      if (uses_[index] == rules->domain.copies(index)) left.remove(index);
    }
    for (Cell cell = 0; cell < rules->cells(); ++cell) {
      if (!is_blank(cell)) continue;
      ++open;
      marks[cell] = left;
      for (const int group : rules->groups_at[cell]) marks[cell] &= ~placed[group];
      for (const int line : rules->lines_at[cell]) ++blanks[line];
    }
    notebook = its_notebook;
    steps.clear();
    if (notebook == nullptr) return;
    removed_by_.assign(givens.size() * rules->values.size(), -1);
    filled_by_.assign(givens.size() + totals.size(), -1);
  }

  // Becomes a copy of the other, for a trial that leaves no notes.
  void copy_silently(const Board& other) {
    static_cast<Progress&>(*this) = other;
    std::tie(rules, every_value, marks, placed, stale, uses_, open) =
        std::tie(other.rules, other.every_value, other.marks, other.placed, other.stale, other.uses_, other.open);
    deductions = 0;
    broken = false;
    notebook = nullptr;
  }

  [[nodiscard]] bool has_marks() const { return !rules->values.empty(); }
  // A technique goes on through the whole board unless this says otherwise.
  [[nodiscard]] bool pauses() const { return notebook != nullptr || broken; }
  // Whether the line is to be looked at so. It then counts as seen.
  bool is_due(int line, Look look) { return (std::exchange(stale[line], stale[line] & ~look) & look) != 0; }

  // `describe` returns the step's text, and says what it looks at and relies on. It runs before the board changes.
  void begin(Technique technique, const auto& describe) {
    ++deductions;
    broken = technique == Technique::contradiction;
    if (notebook == nullptr) return;
    steps.push_back(static_cast<int>(notebook->size()));
    notebook->push_back({technique});
    step().text = describe();
  }
  // Always true, for a technique to return.
  bool contradict(const auto& describe) {
    begin(Technique::contradiction, describe);
    return true;
  }

  Deduction& step() { return (*notebook)[steps.back()]; }
  // The step looks at these cells. It relies on those that are filled, and on the others' lacking what they lack of
  // `relevant`.
  void look_at(const Cells& cells, const Marks& relevant) {
    Cells& seen = step().group;
    seen.insert(seen.end(), cells.begin(), cells.end());
    std::ranges::sort(seen);
    seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
    for (const Cell cell : cells) rely_on(cell, relevant);
  }
  void look_at(const Line& line) { look_at(line, every_value); }
  void look_at(const Line& line, const Marks& relevant) {
    look_at(line.cells, relevant);
    if (line.common >= 0) need(filled_by_[rules->cells() + line.common]);
  }
  void rely_on(Cell cell, const Marks& relevant) {
    if (!is_blank(cell)) return need(filled_by_[cell]);
    (relevant & ~marks[cell]).each([&](int index) { need(removed_by_[(cell * rules->values.size()) + index]); });
  }

  void remove(Cell cell, const Marks& unwanted) {
    const Marks lost = marks[cell] & unwanted;
    if (lost.empty()) return;
    marks[cell] &= ~lost;
    touch(cell);
    if (notebook == nullptr) return;
    lost.each([&](int index) {
      removed_by_[(cell * rules->values.size()) + index] = steps.back();
      step().removed.emplace_back(cell, rules->values[index]);
    });
  }

  void place(Cell cell, Value value) {
    values[cell] = value;
    marks[cell] = {};
    --open;
    for (const int line : rules->lines_at[cell]) {
      stale[line] = kEveryLook;
      if (const Line& own = rules->lines[line]; --blanks[line] == 0 && own.has_siblings())
        std::fill_n(&stale[line - own.group], own.constraint->groups.size(), kEveryLook);
    }
    if (notebook != nullptr)
      std::tie(filled_by_[cell], step().cell, step().value) = std::tuple(steps.back(), cell, value);
    if (has_marks()) use_up(cell, rules->index_of(value));
  }

  void learn_total(int common, Wide total) {
    totals[common] = total;
    std::ranges::fill(stale, kEveryLook);
    if (notebook != nullptr) filled_by_[rules->cells() + common] = steps.back();
  }

  [[nodiscard]] std::vector<Value> values_of(const Marks& set) const {
    std::vector<Value> all;
    set.each([&](int index) { all.push_back(rules->values[index]); });
    return all;
  }

  const Structure* rules = nullptr;
  Marks every_value;
  std::vector<Marks> marks;         // by cell; none in one that is filled
  std::vector<Marks> placed;        // by group
  std::vector<std::uint8_t> stale;  // by line, as bits of Look
  int open = 0;
  int deductions = 0;
  bool broken = false;
  bool supposing = false;
  Notebook* notebook = nullptr;
  std::vector<int> steps;  // its own in the notebook

 private:
  void need(int earlier) {
    if (earlier >= 0) step().needs.push_back(earlier);
  }
  void touch(Cell cell) {
    for (const int line : rules->lines_at[cell]) stale[line] = kEveryLook;
  }

  void use_up(Cell cell, int index) {
    const bool plain = notebook == nullptr && rules->lines.empty();
    const Marks others = ~Marks::only(index);
    for (const int group : rules->groups_at[cell]) {
      placed[group].add(index);
      for (const Cell other : rules->groups[group].cells) {
        if (plain) marks[other] &= others;  // without a branch, since this is most of the work in a Sudoku
        if (!plain) strike(other, index);
      }
    }
    if (uses_.empty() || ++uses_[index] < rules->domain.copies(index)) return;
    for (Cell other = 0; other < rules->cells(); ++other) {
      // All the copies together rule it out, so the step relies on the earlier ones.
      if (notebook != nullptr && other != cell && values[other] == values[cell]) need(filled_by_[other]);
      strike(other, index);
    }
  }

  // Every entry is shown anyway, outside a supposition. So an entry takes over as the reason, which may spare a step.
  void strike(Cell cell, int index) {
    const bool had = marks[cell].has(index);
    if (notebook != nullptr && (had || !supposing)) removed_by_[(cell * rules->values.size()) + index] = steps.back();
    if (!had) return;
    marks[cell].remove(index);
    touch(cell);
  }

  std::vector<int> uses_;        // by value, where some are listed twice
  std::vector<int> removed_by_;  // by cell and value: a step, or -1
  std::vector<int> filled_by_;   // by cell, and then by common total
};

}  // namespace luoshu::reason
