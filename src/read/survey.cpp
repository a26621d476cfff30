#include "read/survey.hpp"

#include <algorithm>
#include <array>

namespace luoshu::reading {

Survey::Survey(model::Size its_size, const std::function<const Field&(std::size_t, std::size_t)>& at) : size(its_size) {
  const std::size_t height = std::min<std::size_t>(size.rows, kMostSurveyed);
  const std::size_t width = std::min<std::size_t>(size.columns, kMostSurveyed);
  std::vector<std::array<std::uint64_t, 2>> lines_with;  // by a field's id: a bit for each row, and for each column
  std::vector<Wide> across(height);
  std::vector<Wide> down(width);
  for (std::size_t cell = 0; cell < height * width; ++cell) {
    const std::size_t row = cell / width;
    const std::size_t column = cell % width;
    const Field& field = at(row, column);
    blanks += field.is_value() ? 0 : 1;
    dashes += !field.is_value() && field.text.starts_with('-') ? 1 : 0;
    if (!field.is_value()) {
      marks.insert(&field);
      continue;
    }
    uses.resize(std::max(uses.size(), field.id + 1));
    lines_with.resize(uses.size());
    if (uses[field.id]++ == 0) values.push_back(&field);
    auto& [rows, columns] = lines_with[field.id];
    (field.may_be_blank ? mark_repeats_in_a_line : repeats_in_a_line) |=
        (((rows >> row) | (columns >> column)) & 1) != 0;
    rows |= std::uint64_t{1} << row;
    columns |= std::uint64_t{1} << column;
    across[row] += field.whole.value_or(0);
    down[column] += field.whole.value_or(0);
  }
  for (const Field* value : values) {
    if (value->may_be_blank) continue;
    ++kinds;
    numbers += value->kind == Field::Kind::number ? 1 : 0;
    letters += value->kind == Field::Kind::letter ? 1 : 0;
    words += value->kind == Field::Kind::word ? 1 : 0;
    lone_names += value->is_name() && uses[value->id] == 1 ? 1 : 0;
    largest = std::max(largest, value->whole.value_or(0));
    repeats |= uses[value->id] > 1;
    malformed |= value->kind == Field::Kind::malformed;
    zero_padded |= value->whole && value->text.starts_with('0');
  }
  const auto agree = [](const std::vector<Wide>& sums) {
    return std::ranges::count(sums, sums[0]) == std::ssize(sums);
  };
  sums_agree = std::ranges::all_of(values, [](const Field* value) { return value->whole.has_value(); }) &&
               agree(across) && agree(down);
}

bool Survey::is_latin() const {
  // Small numbers are the usual symbols, so the largest shows how many there are.
  const auto shown =
      blanks > 0 && largest <= std::int64_t{size.rows} * size.columns ? std::max<std::size_t>(kinds, largest) : kinds;
  return !repeats_in_a_line && shown <= longer_side() &&
         (size.rows <= size.columns || std::cmp_greater(shown, size.columns));
}

bool Survey::has_pattern(const Expectation& expected) const {
  using enum Expectation::Values;
  const bool all_differ = !repeats && words == 0 && (letters == 0 || expected.values == mostly_different);
  return is_finished(expected) || (expected.values != latin && all_differ) ||
         (expected.values != mostly_different && is_latin());
}

bool Survey::is_finished(const Expectation& expected) const {
  if (blanks > 0 || std::min(size.rows, size.columns) < 2 || longer_side() < 3) return false;
  return (is_latin() && !mark_repeats_in_a_line && values.size() == longer_side()) ||
         (sums_agree && kinds > 1 && (size.square() || !repeats) && expected.values != Expectation::Values::latin);
}

}  // namespace luoshu::reading
