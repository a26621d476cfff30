#include "model/balance.hpp"

#include <map>
#include <numeric>
#include <unordered_map>

#include "base/stop.hpp"

namespace luoshu::model {

Factor::Factor(std::span<const Grid> grids, const Domain* listed) : columns_(grids[0].columns) {
  std::map<std::string, int> level_named;
  const auto level_of = [&](const std::string& name, int copies) {
    const auto [entry, is_new] = level_named.emplace(name, levels());
    if (is_new) names_.push_back(name);
    if (is_new) copies_.push_back(copies);
    return entry->second;
  };
  for (std::int64_t i = 0; listed != nullptr && i < listed->size(); ++i)
    level_of(listed->notation.as_typed((*listed)[i]), listed->copies(i));
  for (const Grid& grid : grids) {
    rows_ += grid.rows;
    std::unordered_map<Value, int> known;
    for (const Value value : grid.cells) {
      const auto [entry, is_new] = known.emplace(value, 0);
      if (is_new) entry->second = level_of(grid.notation.as_typed(value), value == kBlank || listed != nullptr ? 0 : 1);
      if (copies_[entry->second] == 0 && stray_.empty()) {
        const auto [row, column] = std::div(static_cast<int>(cells_.size()), columns_);
        stray_ = value == kBlank ? tell("plan-blank", "r{row}c{column} is blank", row + 1, column + 1)
                                 : tell("plan-stray", "r{row}c{column} holds {value}, which is not among the {@values}",
                                        row + 1, column + 1, names_[entry->second]);
      }
      cells_.push_back(entry->second);
    }
  }
}

Diagnostic Factor::why_lines_repeat(bool rows, int length) const {
  if (!stray_.empty()) return stray_;
  for (int line = 0; line < (rows ? rows_ : columns_); ++line) {
    std::vector<int> seen(levels());
    for (int place = 0; place < (rows ? columns_ : rows_); ++place) {
      const int level = rows ? at(line, place) : at(place, line);
      if (++seen[level] <= copies_[level]) continue;
      return rows ? tell("plan-row-repeats", "row {row} has {value} too often", line + 1, names_[level])
                  : tell("plan-column-repeats", "column {column} has {value} too often", line + 1, names_[level]);
    }
  }
  const int listed = std::reduce(copies_.begin(), copies_.end());
  return listed == length ? Diagnostic()
                          : tell("plan-levels", "there are {values#value}, where {needed} are needed", listed, length);
}

Diagnostic Factor::why_not_latin() const {
  const Diagnostic in_rows = why_lines_repeat(true, std::max(rows_, columns_));
  return in_rows.empty() ? why_lines_repeat(false, std::max(rows_, columns_)) : in_rows;
}

Diagnostic Factor::uneven_pairs(const std::vector<int>& counts, bool follows) const {
  const auto count = [&](int a, int b) { return std::int64_t{counts[(static_cast<std::size_t>(a) * levels()) + b]}; };
  for (int a = 0; a < levels(); ++a) {
    for (int b = 0; b < levels(); ++b) {
      if (a == b || count(a, b) * copies_[0] * copies_[1] == count(0, 1) * copies_[a] * copies_[b]) continue;
      return follows ? tell("carry-over-uneven",
                            "{second} follows {first} {count#time}, but {fourth} follows {third} {other_count#time}",
                            names_[1], names_[0], count(0, 1), names_[b], names_[a], count(a, b))
                     : tell("pairs-uneven",
                            "{first} and {second} share a short line {count#time}, but {third} and {fourth} share one "
                            "{other_count#time}",
                            names_[0], names_[1], count(0, 1), names_[a], names_[b], count(a, b));
    }
  }
  return {};
}

Diagnostic Factor::why_not_williams() const {
  if (Diagnostic why = why_lines_repeat(true, columns_); !why.empty()) return why;
  std::vector<int> follows(static_cast<std::size_t>(levels()) * levels());
  for (int period = 0; period < columns_; ++period) {
    std::vector<std::int64_t> seen(levels());
    for (int row = 0; row < rows_; ++row) {
      ++seen[at(row, period)];
      if (period > 0) ++follows[(static_cast<std::size_t>(at(row, period - 1)) * levels()) + at(row, period)];
    }
    for (int level = 1; level < levels(); ++level) {
      if (seen[level] * copies_[0] != seen[0] * copies_[level])
        return tell("period-uneven", "period {period} has {first} {count#time}, but {second} {other_count#time}",
                    period + 1, names_[0], seen[0], names_[level], seen[level]);
    }
  }
  return uneven_pairs(follows, true);
}

Diagnostic Factor::why_not_youden() const {
  if (rows_ == columns_) return {};
  const int shorter = std::min(rows_, columns_);
  std::vector<int> together(static_cast<std::size_t>(levels()) * levels());
  std::vector<int> members(shorter);
  for (int line = 0; line < std::max(rows_, columns_); ++line) {
    poll_for_stop();
    for (int place = 0; place < shorter; ++place) members[place] = rows_ < columns_ ? at(place, line) : at(line, place);
    for (const int a : members) {
      for (const int b : members) ++together[(static_cast<std::size_t>(a) * levels()) + b];
    }
  }
  return uneven_pairs(together, false);
}

Diagnostic Factor::why_not_orthogonal_to(const Factor& other) const {
  poll_for_stop();
  if (rows_ != other.rows_ || columns_ != other.columns_) return tell("plan-sizes-differ", "their sizes differ");
  std::vector<int> seen(static_cast<std::size_t>(levels()) * other.levels());
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    const int own = cells_[cell];
    const int theirs = other.cells_[cell];
    if (++seen[(static_cast<std::size_t>(own) * other.levels()) + theirs] > copies_[own] * other.copies_[theirs])
      return tell("pair-repeats", "{first} meets {second} too often", names_[own], other.names_[theirs]);
  }
  return {};
}

}  // namespace luoshu::model
