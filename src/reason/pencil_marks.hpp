// A person's pencil marks: the values that each blank can still take.
#pragma once

#include "reason/line.hpp"

namespace luoshu::reason {

class PencilMarks {
 public:
  static bool suit(const analysis::Problem& problem);

  // It keeps all of these, and reads `known` as it changes.
  PencilMarks(const analysis::Problem& problem, const std::vector<Line>& lines,
              const std::vector<std::vector<int>>& lines_at, const model::Solution& answer,
              const std::vector<bool>& known);

  // Strikes the cell's value from those that may not repeat it.
  void place(model::Cell cell);

  [[nodiscard]] std::vector<Value> values(model::Cell cell) const;
  [[nodiscard]] bool has_one(model::Cell cell) const;
  // A blank that is the only one of these that can take some value; or -1.
  [[nodiscard]] model::Cell lone_place(const model::Cells& cells) const;
  [[nodiscard]] const model::Cells& every_cell() const { return every_cell_; }

  // By a line whose total is known. Returns the cells that lost a value.
  model::Cells narrow(const Line& line);

 private:
  [[nodiscard]] std::uint64_t word(model::Cell cell, std::size_t which) const {
    return marks_[(cell * words_) + which];
  }
  void strike(model::Cell cell, std::int64_t index) {
    marks_[(cell * words_) + (index / 64)] &= ~(std::uint64_t{1} << (index % 64));
  }
  [[nodiscard]] bool allows(model::Cell cell, Wide value) const;
  [[nodiscard]] std::pair<Value, Value> ends(model::Cell cell) const;
  // False if it kept them all.
  bool keep(model::Cell cell, const auto& possible);
  model::Cells narrow_sum(const Line& line);
  model::Cells narrow_order(const Line& line);
  model::Cells narrow_last(const Line& line);

  const model::Domain& domain_;
  const std::vector<Line>& lines_;
  const std::vector<std::vector<int>>& lines_at_;
  const model::Solution& answer_;
  const std::vector<bool>& known_;
  std::size_t words_;
  std::vector<std::uint64_t> marks_;
  std::vector<int> uses_;  // by value
  model::Cells every_cell_;
};

}  // namespace luoshu::reason
