// What a reading's grid and layout cost. Its margins are in score_margins.cpp.
#include <algorithm>
#include <ranges>

#include "read/reading.hpp"

namespace luoshu::reading {
namespace {

using Values = Expectation::Values;

class Scorer {
 public:
  Scorer(Reading& reading, const Context& context)
      : reading_(reading),
        table_(*reading.table),
        context_(context),
        expected_(context.expected),
        grid_(survey(0)),
        finished_(grid_.is_finished(expected_)),
        patterned_(grid_.has_pattern(expected_)) {}

  void run() {
    score_what_follows();
    if (reading_.cost < cost::kImpossible) score_margins(reading_, grid_, context_);
    if (reading_.cost >= cost::kImpossible) return;
    score_shape();
    score_values();
    score_edges();
    score_parting();
    score_gaps();
    if (reading_.is_on_one_line()) score_one_line();
    if (reading_.grids > 1) score_side_by_side();
    const bool starts_empty = table_.at(reading_.top, reading_.left).text.empty() && reading_.columns_left_out > 0;
    reading_.is_sure =
        patterned_ && !starts_empty && reading_.grids == 1 && (grid_.longer_side() > 2 || reading_.left_out.empty()) &&
        (grid_.lone_names == 0 || expected_.symbols || reading_.has_unknowns) &&
        (context_.size || (reading_.size.square() && (reading_.height() > 1 || finished_ || reading_.cells() > 25)));
  }

 private:
  void add(bool holds, double cost) { reading_.cost += holds ? cost : 0; }

  [[nodiscard]] Survey survey(std::size_t grid) const {
    return {reading_.size,
            [&](std::size_t row, std::size_t column) -> const Field& { return reading_.at(grid, row, column); }};
  }

  // How many lines from this one on are as wide as the grid's, before an empty line or a remark.
  [[nodiscard]] std::size_t like_rows_from(std::size_t first) const {
    std::size_t end = first;
    while (end < table_.height() && table_.row(end).size() == table_.row(reading_.bottom - 1).size() &&
           (end == first || !table_.follows_gap(end)) && !is_remark(reading_, grid_, end))
      ++end;
    return end - first;
  }

  [[nodiscard]] bool is_in_block(std::size_t line) const { return line < table_.height() && !table_.follows_gap(line); }
  [[nodiscard]] bool is_empty(std::size_t line) const { return is_in_block(line) && table_.row(line).all_empty(); }

  // The rest of the block must be totals, padding, a remark, or further grids.
  void score_what_follows() {
    std::size_t& next = reading_.end = reading_.bottom;
    const std::size_t height = reading_.height();
    const std::size_t like = is_in_block(next) ? like_rows_from(next) : 0;
    const bool whole_grids = like % height == 0 || (!context_.ended && next + like == table_.height());
    const bool parted = is_empty(next) && (!whole_grids || is_empty(next + height + 1) || context_.is_one_grid);
    if (like > 0 && whole_grids && !parted) {
      add(!context_.size && (context_.is_one_grid || !reading_.size.square() || reading_.cells() == 1),
          cost::kImpossible);
      return add(height > 1, cost::kUnusualLayout);
    }
    // One empty row stands between two grids, and the second may start with a row of blanks.
    while (is_empty(next) && (next == reading_.bottom || like_rows_from(next) % height != 0)) ++next;
    if (is_empty(next) && std::ranges::all_of(std::views::iota(next, next + like_rows_from(next)),
                                              [&](auto line) { return is_empty(line); }))
      next += like_rows_from(next);
    const bool padded = next > reading_.bottom;
    add(padded && !reading_.size.square() && !context_.size, cost::kOddPadding);
    if (next < table_.height() &&
        std::ranges::any_of(table_.across(next, 0, table_.row(next).size()), &Field::is_total) &&
        !is_remark(reading_, grid_, next))
      reading_.left_out.push_back({tell("totals", "totals"), table_.row(next++).line});
    if (!is_in_block(next) || is_empty(next) || (padded && reading_.size.square() && like_rows_from(next) >= height))
      return;
    // In a contest's input, the next grid's order may follow.
    const bool is_order = table_.as_typed(next).size() == 1 &&
                          table_.as_typed(next).characters() < std::min<std::size_t>(3, reading_.width()) &&
                          table_.at(next, 0).whole && (context_.size || is_in_block(next + 1));
    add(!is_order && !is_remark(reading_, grid_, next), cost::kImpossible);
    add(!reading_.size.square() && !context_.size && is_in_block(next + 1) && like_rows_from(next + 1) > 0,
        cost::kUnreadable);
  }

  void score_shape() {
    const auto [rows, columns] = reading_.size;
    add(!finished_, cost::kUnfinished);
    add(!patterned_, cost::kNoPattern);
    add(grid_.values.empty() && !reading_.has_header, cost::kAllBlank);
    if (context_.size) return;
    // Some cells can be cut out of any text.
    const bool is_scant = grid_.longer_side() < 3 || grid_.values.empty();
    add(std::cmp_greater_equal(reading_.columns_left_out, std::min(rows, columns)) ||
            (reading_.columns_left_out > 0 && is_scant && !reading_.has_header),
        cost::kUnreadable);
    add(grid_.longer_side() < 3 && reading_.width() < table_.row(reading_.top).size() && !reading_.has_header,
        cost::kCutsIntoASquare);
    add(reading_.cells() == 1 && expected_.values == Values::latin && grid_.largest > 9, cost::kZeroPadded);
    add(rows == 1 && table_.as_typed(reading_.top).dashes, cost::kImpossible);
    add(true, cost_of_shape(reading_.size, context_));
    add(columns > model::kLongestSide, cost::kTooWide);
    add(!context_.ended && reading_.bottom == table_.height(), cost::kImpossible);
  }

  void score_values() {
    const std::size_t side = grid_.longer_side();
    const std::size_t names = grid_.letters + grid_.words;
    const bool is_latin_square = side > 1 && reading_.size.square() && grid_.repeats && grid_.is_latin();
    add(grid_.zero_padded && !finished_ && !is_latin_square, cost::kZeroPadded);
    if (expected_.symbols) {
      return add(std::ranges::any_of(grid_.values,
                                     [&](const Field* value) {
                                       return !value->may_be_blank && !expected_.names.contains(value->text);
                                     }),
                 cost::kStranger);
    }
    add(grid_.malformed, cost::kUnreadable);
    if (names == 0) return;
    const auto is_like_a_digit = [](const Field* value) { return value->is_name() && is_one_of(value->text, "l i o"); };
    reading_.has_unknowns = expected_.values == Values::mostly_different && grid_.numbers > 0 && grid_.words == 0 &&
                            grid_.lone_names == names && table_.split == Split::fields &&
                            (names > 1 || std::ranges::none_of(grid_.values, is_like_a_digit));
    if (reading_.has_unknowns) return add(true, cost::kUnknowns);
    // Names stand among numbers in large squares, and in tables such as that of 1, g, g^2.
    const bool one_alphabet = (grid_.kinds <= side && grid_.lone_names == 0) || (grid_.words == 0 && side >= 10);
    add(grid_.numbers > 0 && !one_alphabet, cost::kUnreadable);
    const std::size_t extra = grid_.kinds - std::min(grid_.kinds, side);
    add(true, cost::kExtraName * static_cast<double>(std::min<std::size_t>(extra, 6)));
    // Labels are known by being foreign to the grid, which says nothing if all its own names differ too.
    add(extra > 0 && !grid_.repeats && (reading_.has_header || reading_.columns_left_out > 0), cost::kUnreadable);
    // Prose has many words, and seldom repeats them.
    const bool vouched_for = context_.is_one_grid || expected_.options.labels ||
                             (expected_.values == Values::unknown && !context_.last_size && reading_.size.square() &&
                              side > 2 && reading_.height() > 1);
    const bool wordy = grid_.words > 0 || table_.split != Split::fields;
    const bool lone_line = std::min(reading_.size.rows, reading_.size.columns) == 1 && !context_.size;
    const bool never_repeats = !grid_.repeats && !context_.size && context_.last_size != reading_.size &&
                               (context_.last_size || reading_.height() == 1 || is_in_block(reading_.end));
    const Line starts = table_.down(reading_.left, reading_.top, reading_.bottom);
    const bool start_alike = starts.size() > 1 && starts[0]->is_name() &&
                             std::ranges::count(starts, starts[0]) == std::ssize(starts) && grid_.lone_names > 0;
    add(wordy && (2 * extra > side || lone_line || never_repeats || start_alike) && !vouched_for, cost::kUnreadable);
  }

  // A first row or column that counts up, beside what would be a good square without it.
  void score_edges() {
    const auto [rows, columns] = reading_.size;
    const auto [top, left] = std::pair(reading_.top, reading_.left);
    add(table_.row(top).underlined && table_.row(top).all_empty(), cost::kImpossible);
    if (std::cmp_not_equal(reading_.width(), columns) || std::min(rows, columns) < 2 || expected_.options.labels)
      return;
    const Line first_row = table_.across(top, left, reading_.right);
    const Line first_column = table_.down(left, top, reading_.bottom);
    // A spreadsheet pads a title to the table's width.
    const auto is_filled = [](const Field* field) { return !field->text.empty(); };
    add(first_row[0]->kind == Field::Kind::word && grid_.uses[first_row[0]->id] == 1 &&
            std::ranges::count_if(first_row, is_filled) == 1 && !expected_.symbols,
        cost::kWords);
    if (rows == columns + 1 && counts_up(first_row) && !finished_) {
      const Survey rest = survey_part(table_, top + 1, left, {columns, columns});
      add(rest.has_pattern(expected_), rest.is_latin() && grid_.kinds <= rest.longer_side() && !context_.size
                                           ? cost::kUnreadable
                                           : cost::kEdgeLikeLabels);
    }
    if (columns == rows + 1 && counts_up(first_column) && !finished_)
      add(survey_part(table_, top, left + 1, {rows, rows}).has_pattern(expected_), cost::kEdgeLikeLabels - 1);
    for (const Line* edge : {&first_row, &first_column})
      add(reading_.has_unknowns && std::all_of(edge->begin() + 1, edge->end(), std::mem_fn(&Field::is_name)),
          cost::kEdgeLikeLabels);
  }

  void score_parting() {
    std::size_t dashed_rows = 0;
    for (std::size_t line = reading_.top; line < reading_.bottom; ++line)
      dashed_rows += table_.as_typed(line).dashes ? 1 : 0;
    const bool dashes_are_blanks = grid_.dashes > dashed_rows * std::min(reading_.width(), kMostSurveyed);
    const bool skips_dashes = table_.place(reading_.bottom - 1) - table_.place(reading_.top) >= reading_.height();
    add(skips_dashes ? dashes_are_blanks || !reading_.size.square() : dashed_rows > 0 && !dashes_are_blanks,
        cost::kDoubtfulDashes);
    add(reading_.width() == 1 && reading_.size.columns > 1, cost::kUnusualLayout);
    if (table_.split != Split::characters) return;
    const Row& first = table_.as_typed(reading_.top);
    add(first.size() > 1, cost::kUnmarkedParting * (reading_.is_on_one_line() && !finished_ ? 2 : 1));
    add(!context_.size && !reading_.size.square() && (reading_.size.rows == 1 || (!patterned_ && first.size() > 1)),
        cost::kImpossible);
    add(reading_.right < first.characters() ||
            (reading_.left > 0 && (first.size() == 1 || reading_.left != count_characters(first[0]))),
        cost::kImpossible);
    // Otherwise "4 15", with a value missing, would pass for "4 1 5".
    for (std::size_t line = reading_.top; line < reading_.bottom; ++line) {
      const Row& row = table_.as_typed(line);
      add(!row.dashes && !first.dashes &&
              !std::ranges::equal(fields_of(row), fields_of(first), {}, count_characters, count_characters),
          cost::kImpossible);
    }
  }

  void score_gaps() {
    std::vector<std::size_t> parts{0};
    for (std::size_t line = reading_.top; line < reading_.bottom; ++line) {
      if (line > reading_.top && table_.follows_gap(line)) parts.push_back(0);
      ++parts.back();
    }
    const std::size_t beyond =
        reading_.end < table_.height() && table_.follows_gap(reading_.end) ? like_rows_from(reading_.end) : 0;
    const bool known = beyond > 0 && (context_.ended || reading_.end + beyond < table_.height());
    add(known && beyond < reading_.height() && parts.size() == 1, cost::kOrphanedRows);
    // Where rows have labels, the next label shows one more row, even if its values look like a remark.
    const bool label_follows = reading_.left > 0 && reading_.end == reading_.bottom && reading_.end < table_.height() &&
                               table_.row(reading_.end).size() == table_.row(reading_.bottom - 1).size();
    const bool numbering_goes_on =
        reading_.height() > 1 &&
        ((beyond > 0 && counts_up(table_.down(0, reading_.top, reading_.end + 1))) ||
         (label_follows && beyond == 0 && counts_up(table_.down(0, reading_.top + 1, reading_.end + 1))));
    add(numbering_goes_on, 2 * cost::kOrphanedRows);
    if (parts.size() == 1 || context_.size) return;
    const bool are_bands =
        parts[0] == 1 || (parts[0] > 2 && parts[0] * parts[0] == reading_.width()) || expected_.square;
    const bool even = std::ranges::count(parts, parts[0]) == std::ssize(parts) && !are_bands;
    add(true, cost::kGap);
    add(even, cost::kEvenGaps * (patterned_ ? 1 : 3));
    add(even && beyond == parts[0] && !finished_, cost::kEvenGaps);
    add(!reading_.size.square(), cost::kGap + cost::kEvenGaps);
  }

  // The lines below must be such grids too, and not the rows of a larger one.
  void score_one_line() {
    constexpr std::size_t kMostCompared = 8;
    add(true, cost::kUnusualLayout);
    if (context_.size) return;
    add(reading_.size.rows == 2, cost::kTooSmallForALine);
    add(grid_.values.empty() && reading_.width() < table_.row(reading_.top).size(), cost::kUnreadable);
    add(!reading_.size.square() && !finished_, cost::kImpossible);
    add(expected_.values == Values::latin && !patterned_ && !grid_.repeats, cost::kLinesMakeOneGrid);
    const std::size_t lines = like_rows_from(reading_.top);
    if (lines < 2) return;
    Reading other = reading_;
    bool all_fit = true;
    for (std::size_t line = 1; line < std::min(lines, kMostCompared); ++line) {
      other.top = other.bottom++;
      all_fit &= Survey(other.size, [&](std::size_t row, std::size_t column) -> const Field& {
                   return other.at(0, row, column);
                 }).has_pattern(expected_);
    }
    add(patterned_ && !all_fit, cost::kNoPattern);
    add(reading_.size.rows == 2 && !(expected_.values == Values::latin && patterned_ && all_fit), cost::kImpossible);
    const Survey together =
        survey_part(table_, reading_.top, reading_.left, size_of(std::min(lines, reading_.width()), reading_.width()));
    add(!finished_ &&
            (lines == reading_.width() || (3 * lines >= 2 * reading_.width() && !together.repeats_in_a_line) ||
             together.is_finished(expected_) ||
             (!together.repeats && std::cmp_greater(together.largest, reading_.width()))),
        cost::kLinesMakeOneGrid);
  }

  // An empty column or a wide gap parts them; without either, each must be finished.
  void score_side_by_side() {
    add(true, cost::kUnusualLayout);
    for (std::size_t grid = 1; grid < reading_.grids; ++grid) {
      const std::size_t first = reading_.left + (grid * reading_.stride());
      add(patterned_ && !survey(grid).has_pattern(expected_), cost::kNoPattern / static_cast<double>(grid));
      if (std::cmp_greater(reading_.stride(), reading_.size.columns)) {
        const Line between = table_.down(first - 1, reading_.top, reading_.bottom);
        add(std::ranges::any_of(between, [](const Field* field) { return !field->text.empty(); }), cost::kImpossible);
      } else if (!has_wide_gap_before(first)) {
        add(grid == 1, cost::kUnmarkedParting);
        add(!finished_ || !survey(grid).is_finished(expected_), cost::kImpossible);
      }
    }
  }

  [[nodiscard]] bool has_wide_gap_before(std::size_t column) const {
    return std::ranges::all_of(std::views::iota(reading_.top, reading_.bottom), [&](std::size_t line) {
      const Row& row = table_.row(line);
      const auto step = [&](std::size_t to) {
        return row.column(to) + row[to].size() - row.column(to - 1) - row[to - 1].size();
      };
      return row.plain && table_.split == Split::fields && step(column) > step(column - 1) + 2 &&
             step(column) > step(column + 1) + 2;
    });
  }

  Reading& reading_;
  const Table& table_;
  const Context& context_;
  const Expectation& expected_;
  Survey grid_;
  bool finished_;
  bool patterned_;
};

}  // namespace

void score(Reading& reading, const Context& context) { Scorer(reading, context).run(); }

double cost_of_shape(model::Size size, const Context& context) {
  if (context.size) return 0;
  return (size.square() ? 0 : cost::kNotSquare) + (std::min(size.rows, size.columns) == 1 ? cost::kSingleLine : 0) +
         (context.expected.square && (!size.square() || size.rows < 4) ? cost::kNoSudoku : 0) +
         (context.last_size.value_or(size) != size ? cost::kOtherSizeThanLast : 0);
}

}  // namespace luoshu::reading
