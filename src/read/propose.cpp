#include "read/propose.hpp"

#include <algorithm>
#include <set>

namespace luoshu::reading {
namespace {

constexpr std::size_t kMostLinesAbove = 24;
constexpr std::size_t kMostColumnsOfLabels = 3;

bool may_split(const Rows& rows, Split split) {
  constexpr std::size_t kLongestUnspacedLine = 1300;
  if (split == Split::fields) return true;
  if (rows.back().size() > kMostSurveyed) return false;
  return std::ranges::any_of(rows, [&](const Row& row) {
    if (row.characters() > (row.size() == 1 ? model::kLongestSide : kLongestUnspacedLine)) return false;
    return split == Split::characters ? row.characters() > row.size() : split_as(split, row).size() > 2;
  });
}

// Only a quick test, which spares the scorer: whether the line has some reason not to be a row of values.
bool may_stand_above(const Table& table, std::size_t line, const Context& context) {
  const Row& row = table.as_typed(line);
  const Line fields = table.across(line, 0, table.row(line).size());
  const auto counts_from = [&](std::size_t first) {
    return first + 2 <= fields.size() && counts_up(std::span(fields).subspan(first, 2));
  };
  return context.expected.options.labels || row.all_empty() || (!fields.empty() && !fields[0]->is_value()) ||
         (!row.plain && std::ranges::any_of(fields_of(row), is_word)) || std::ranges::any_of(fields, &Field::is_name) ||
         counts_from(0) || counts_from(1);
}

std::size_t first_filled_column(const Table& table) {
  std::size_t first = SIZE_MAX;
  for (std::size_t line = 0; line < table.height(); ++line) {
    const Row& row = table.row(line);
    for (std::size_t column = 0; column < std::min(first, row.size()); ++column) {
      if (!row[column].empty()) first = column;
    }
  }
  return first;
}

bool has_same_cells(const Reading& one, const Reading& other) {
  if (one.size != other.size || one.grids != other.grids) return false;
  for (std::size_t cell = 0; cell < one.cells(); ++cell) {
    const auto text = [&](const Reading& reading) {
      return reading.at(0, cell / one.size.columns, cell % one.size.columns).text;
    };
    if (text(one) != text(other)) return false;
  }
  return true;
}

}  // namespace

Proposals::Proposals(const Rows& rows, const Context& context, bool bare) : context_(context), bare_(bare) {
  for (const Split split : {Split::fields, Split::characters, Split::hyphens}) {
    if (!may_split(rows, split)) continue;
    add_crops(tables_.emplace_back(rows, split, false));
    if (std::ranges::any_of(rows, &Row::dashes)) add_crops(tables_.emplace_back(rows, split, true));
  }
  // Most are never scored, since their shape alone puts them out of the running.
  const auto least_cost = [&](const Reading& reading) { return cost_of_shape(reading.size, context); };
  std::ranges::stable_sort(readings_, {}, least_cost);
  double lowest = cost::kImpossible;
  for (Reading& reading : readings_) {
    if (lowest == 0 || least_cost(reading) >= lowest + cost::kNearTie) {
      reading.cost = cost::kImpossible;
    } else {
      score(reading, context);
    }
    lowest = std::min(lowest, reading.cost);
  }
  std::erase_if(readings_, [](const Reading& reading) { return reading.cost >= cost::kImpossible; });
  std::ranges::stable_sort(readings_, {}, &Reading::cost);
}

void Proposals::add_crops(const Table& table) {
  // A grid may start in any of the first columns, or far to the right where the empty ones end.
  const std::size_t filled = first_filled_column(table);
  const auto after = [&](std::size_t left) {
    return left + 1 < kMostSurveyed ? left + 1 : left < filled ? filled : SIZE_MAX;
  };
  for (std::size_t top = 0; top < std::min(table.height(), bare_ ? 1 : kMostLinesAbove); ++top) {
    if (top > 0 && !may_stand_above(table, top - 1, context_)) return;
    // Above a header there are only titles, which are no rows of one grid.
    if (top > 1 && !table.row(top - 2).all_empty() &&
        (!table.is_wordy(top - 2) || rearranges(table.as_typed(top - 2), table.as_typed(top - 1))))
      return;
    const std::size_t width = table.row(top).size();
    // A margin of numbers needs a header, or must count up from its first row on.
    const auto may_go = [&](std::size_t column, bool on_the_left) {
      const Field& field = table.at(top, column);
      return !bare_ && (field.kind != Field::Kind::number || top > 0 ||
                        (on_the_left && (field.text[0] <= '1' || context_.expected.options.labels)));
    };
    for (std::size_t left = 0, labels = 0; left < width && labels <= kMostColumnsOfLabels; left = after(left)) {
      for (std::size_t right = width, others = 0; right > left && others <= kMostColumnsOfLabels + 2; --right) {
        if (width - right < kMostSurveyed || right - left < kMostSurveyed) add_heights(table, top, left, right);
        if (!may_go(right - 1, false)) break;
        others += table.row(top)[right - 1].empty() ? 0 : 1;
      }
      if (!may_go(left, true)) break;
      labels += table.row(top)[left].empty() ? 0 : 1;
    }
  }
}

void Proposals::add_heights(const Table& table, std::size_t top, std::size_t left, std::size_t right) {
  const std::size_t width = right - left;
  const auto reaches = [&](std::size_t line) { return line < table.height() && table.row(line).size() >= right; };
  std::size_t most = 0;
  while (reaches(top + most)) ++most;
  const auto propose = [&](std::size_t height, model::Size size, std::size_t grids = 1) {
    if (height <= most && size.rows > 0 && context_.size.value_or(size) == size)
      readings_.push_back({&table, top, top + height, left, right, size, grids});
  };
  // A grid ends where it is square or has its size, or where something else begins.
  std::set<std::size_t> heights{most};
  for (std::size_t height = 1; height < most; ++height) {
    const Row& next = table.row(top + height);
    const bool differs = table.follows_gap(top + height) || next.size() != table.row(top).size() ||
                         (!next.plain && (next[left].empty() || height + 3 >= most));
    if (height == width ||
        (context_.size ? std::cmp_equal(height, context_.size->rows) : differs && height <= kMostSurveyed + width))
      heights.insert(height);
  }
  for (const std::size_t height : heights) {
    propose(height, size_of(height, width));
    for (const std::size_t stride : {height, height + 1}) {
      const std::size_t grids = (width + stride - height) / stride;
      if (height > 2 && grids > 1 && (grids * stride) - (stride - height) == width)
        propose(height, size_of(height, height), grids);
    }
  }
  if (context_.size) {
    const std::size_t cells = static_cast<std::size_t>(context_.size->rows) * context_.size->columns;
    if (context_.size->rows > 1 && width == cells) propose(1, *context_.size);
    if (context_.size->columns > 1 && width == 1) propose(cells, *context_.size);
  } else if (!context_.is_one_grid && width > 1) {
    propose(1, size_of(square_root(width), square_root(width)));
    // McKay's form, in which each word is a row: "01234 10342".
    const std::size_t words = table.as_typed(top).size();
    if (table.split == Split::characters && words > 1 && words * words < width &&
        width == words * table.as_typed(top)[0].size())
      propose(1, size_of(words, width / words));
  }
}

const Reading* Proposals::rival() const {
  for (const Reading& other : std::span(readings_).subspan(1)) {
    if (other.cost - best()->cost < cost::kNearTie && !has_same_cells(*best(), other)) return &other;
  }
  return nullptr;
}

Diagnostic describe(const Reading& reading) {
  const std::int64_t line = reading.table->row(reading.top).line;
  const auto [rows, columns] = reading.size;
  if (reading.is_on_one_line()) return tell("grid-on-a-line", "a {rows}x{columns} grid on each line", rows, columns);
  return tell("grid-from", "a {rows}x{columns} grid from line {line}, field {field}", rows, columns, line,
              reading.left + 1);
}

bool accounts_for_every_field(const Reading& reading) {
  const Table& table = *reading.table;
  std::set<std::size_t> columns_beside;
  std::size_t lines_outside = 0;
  for (std::size_t line = 0; line < reading.end; ++line) {
    const bool is_within = line >= reading.top && line < reading.bottom;
    lines_outside += !is_within && !table.row(line).all_empty() ? 1 : 0;
    for (std::size_t column = 0; is_within && column < table.row(line).size(); ++column) {
      const bool is_cell = column >= reading.left && column < reading.right &&
                           (column - reading.left) % reading.stride() < reading.cells() / reading.height();
      if (!is_cell && !table.row(line)[column].empty()) columns_beside.insert(column);
    }
  }
  return lines_outside + columns_beside.size() <= reading.left_out.size();
}

}  // namespace luoshu::reading
