// Reasoning as a person does it. One stream of deductions serves steps, hints and grading.
#pragma once

#include <luoshu/options.hpp>

#include "reason/line.hpp"

namespace luoshu::reason {

struct Deduction {
  enum class Technique : std::uint8_t {
    last_in_line,   // the only blank of a line whose total is known, or that holds every value
    sum_from_line,  // a full line tells its family's total; it fills no cell
    only_value,     // every other is ruled out
    only_place,     // in the line, or with none, in the grid
    narrowing,      // a line rules some values out of `cell`, and fills it if one is left
    guess
  };
  Technique technique = Technique::guess;
  const Line* line = nullptr;
  model::Cell cell = -1;
  std::vector<Value> left;  // after narrowing

  [[nodiscard]] bool fills() const {
    return technique == Technique::narrowing ? left.size() == 1 : technique != Technique::sum_from_line;
  }
};

// It follows a solution, which tells it the values that it deduces, and what to guess. A deduction that is no guess
// holds for every solution that agrees with the givens and the guesses before it.
class Reasoner {
 public:
  // The problem must outlive it, and its deductions point into it.
  explicit Reasoner(const analysis::Problem& problem);

  // From the cells that are `given` to the whole answer.
  [[nodiscard]] std::vector<Deduction> deduce(const model::Solution& answer, std::vector<bool> given) const;
  // Easy, medium, or nothing if reasoning up to `most` does not finish.
  [[nodiscard]] std::optional<Difficulty> grade(const model::Solution& answer, std::vector<bool> given,
                                                Difficulty most) const;

 private:
  class Progress;
  void add_lines(int index);

  const analysis::Problem& problem_;
  std::vector<Line> lines_;
  std::vector<std::vector<int>> lines_at_;  // by cell
  int families_ = 2;                        // 1 is that of the magic sum
};

// "column 1: 15 − 2 − 4 = 9, so r2c1 is 9". `answer` is the grid that was followed.
Diagnostic in_words(const Deduction& deduction, const model::Puzzle& puzzle, const Grid& answer);
std::string_view name(Deduction::Technique technique);

}  // namespace luoshu::reason
