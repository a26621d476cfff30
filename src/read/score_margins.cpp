// What it costs to leave out the lines above a grid and the columns beside it.
//
// A margin may go only if something shows that it holds no values: it is empty, it has words that the grid never uses,
// it counts up, or its heading sets it apart. That its numbers happen to add up is not enough.
#include <algorithm>
#include <set>

#include "read/reading.hpp"

namespace luoshu::reading {
namespace {

using Kind = Field::Kind;

bool is_empty(const Line& line) {
  return std::ranges::all_of(line, [](const Field* field) { return field->kind == Kind::empty; });
}

bool all_differ(const Line& line) {
  return std::ranges::all_of(line, &Field::is_value) && std::set(line.begin(), line.end()).size() == line.size();
}

class Margins {
 public:
  Margins(Reading& reading, const Survey& grid, const Context& context)
      : reading_(reading),
        table_(*reading.table),
        grid_(grid),
        context_(context),
        labels_(context.expected.options.labels) {
    const std::size_t width = table_.row(reading.top).size();
    if (reading.left > 0) side_ = table_.down(reading.left - 1, reading.top, reading.bottom);
    if (reading.top == 0) return;
    // R and pandas print nothing above the row labels.
    const Row& above = table_.row(reading.top - 1);
    lacks_corner_ = above.size() + 1 == width && reading.left > 0;
    if (above.size() != width && !lacks_corner_) return;
    for (std::size_t column = reading.left; column < std::min(reading.right, reading.left + kMostSurveyed); ++column)
      headings_.push_back(&heading(column));
  }

  void run() {
    const bool wants_top = labels_ == Labels::top || labels_ == Labels::both;
    const bool wants_left = labels_ == Labels::left || labels_ == Labels::both;
    if ((wants_top && headings_.empty()) || (wants_left && side_.empty())) return add(cost::kImpossible);
    for (std::size_t line = 0; line < reading_.top && reading_.cost < cost::kImpossible; ++line) {
      if (wants_top && line + 1 == reading_.top) {
        leave_out(0, tell("column-labels", "column labels"), line);
      } else {
        score_line_above(line);
      }
    }
    std::size_t widest = 0;
    for (std::size_t line = reading_.top; line < reading_.bottom; ++line)
      widest = std::max(widest, table_.row(line).size());
    for (std::size_t column = 0; column < widest && reading_.cost < cost::kImpossible; ++column) {
      if (wants_left && column + 1 == reading_.left) {
        leave_out(0, tell("row-labels", "row labels"), reading_.top);
      } else if (column < reading_.left || column >= reading_.right) {
        score_column(column);
      }
    }
    score_headings();
    score_padding();
  }

 private:
  void add(double cost) { reading_.cost += cost; }

  void leave_out(double cost, const Diagnostic& what, std::size_t line) {
    add(cost);
    reading_.left_out.push_back({what, table_.row(line).line});
  }

  [[nodiscard]] const Field& heading(std::size_t column) const {
    return lacks_corner_ && column == 0 ? table_.typed("")
                                        : table_.at(reading_.top - 1, column - (lacks_corner_ ? 1 : 0));
  }

  // Whether each is of another sort than the grid's values, or a name that the grid never uses. Some may be empty.
  [[nodiscard]] bool are_foreign(const Line& line) const {
    const bool grid_is_names = grid_.numbers == 0 && grid_.kinds > 0;
    return !is_empty(line) && std::ranges::all_of(line, [&](const Field* field) {
      const bool is_listed = context_.expected.names.contains(field->text);
      return field->kind == Kind::empty || (field->is_value() && !grid_.holds(*field) && !is_listed &&
                                            (field->kind == Kind::number ? grid_is_names : !field->may_be_blank));
    });
  }

  // As a Cayley table has them: the same symbols above and beside, and no others within.
  [[nodiscard]] bool list_the_symbols() const {
    return headings_.size() > 1 && all_differ(headings_) && std::ranges::is_permutation(headings_, side_) &&
           std::ranges::all_of(grid_.values,
                               [&](const Field* value) { return std::ranges::count(headings_, value) > 0; });
  }

  [[nodiscard]] bool has_header() const { return counts_up(headings_) || list_the_symbols() || are_foreign(headings_); }

  void score_line_above(std::size_t line) {
    if (table_.row(line).all_empty()) {
      padded_above_ = line + 1 == reading_.top && !table_.row(line).underlined;
      return;
    }
    const bool is_header = line + 1 == reading_.top && has_header() && !labels_ &&
                           (all_differ(headings_) || !is_remark(reading_, grid_, line));
    reading_.has_header |= is_header;
    if (is_header) return leave_out(cost_of_header(), tell("column-labels", "column labels"), line);
    const bool is_a_grid = line > 0 && rearranges(table_.as_typed(line - 1), table_.as_typed(line));
    leave_out(!is_remark(reading_, grid_, line) || is_a_grid ? cost::kImpossible
              : std::exchange(has_title_, true)              ? 0
                                                             : cost::kWords,
              tell("a-title", "a title"), line);
  }

  double cost_of_header() {
    const Row& header = table_.row(reading_.top - 1);
    const Line beyond = table_.across(reading_.top - 1, reading_.right - (lacks_corner_ ? 1 : 0), header.size());
    if (std::ranges::any_of(beyond, [](const Field* field) { return field->kind == Kind::number; }))
      return cost::kImpossible;
    if (are_foreign(headings_) || header.underlined) return cost::kWords;
    if (is_empty(side_)) {
      // Above a Latin square, 1 2 3 is as good a first row as any.
      const bool is_a_row = grid_.is_latin() && (headings_[0]->whole != 0 || grid_.holds(*headings_[0])) &&
                            std::cmp_less_equal(grid_.largest, headings_.size());
      reading_.header_is_in_doubt = is_a_row && grid_.kinds > 0;
      return cost::kNumbersAsLabels;
    }
    // Where both margins look like values, their corner tells.
    const Field& corner = heading(reading_.left - 1);
    if (corner.kind == Kind::number || grid_.holds(corner)) return cost::kNumbersAsLabels + cost::kCouldBeValues;
    return corner.kind == Kind::blank && corner.text != "*" ? cost::kNumbersAsLabels : 0;
  }

  void score_column(std::size_t column) {
    const Line fields = table_.down(column, reading_.top, reading_.bottom);
    const bool on_the_left = column < reading_.left;
    if (is_empty(fields)) {
      padded_left_ |= column + 1 == reading_.left;
      padded_right_ |= column == reading_.right && column < table_.row(reading_.bottom - 1).size();
      return;
    }
    ++reading_.columns_left_out;
    if (!headings_.empty() && heading(column).is_total) return leave_out(0, tell("totals", "totals"), reading_.top - 1);
    const double cost = on_the_left && labels_ && labels_ != Labels::left && labels_ != Labels::both
                            ? cost::kImpossible
                            : cost_of_column(column, fields);
    if (on_the_left) return leave_out(cost, tell("row-labels", "row labels"), reading_.top);
    const bool is_headed = !headings_.empty() && heading(column).is_name();
    leave_out(cost,
              is_headed ? tell("a-column", "the column {name}", in_quotes(heading(column).text))
                        : tell("words-beside", "words beside the grid"),
              reading_.top);
  }

  [[nodiscard]] double cost_of_column(std::size_t column, const Line& fields) const {
    const bool on_the_left = column < reading_.left;
    const bool has_holes = std::ranges::any_of(fields, [](const Field* field) { return field->text.empty(); });
    if (std::ranges::any_of(fields, &Field::is_total) && on_the_left) return cost::kImpossible;
    // A lone letter or a mistyped number beside a row is likelier a value too many.
    const bool is_a_remark = std::ranges::all_of(
        fields, [](const Field* field) { return field->text.empty() || field->kind == Kind::word; });
    if (are_foreign(fields) && (is_a_remark || (!has_holes && fields.size() > 1)))
      return cost::kWords + (has_holes && on_the_left ? cost::kOddPadding : 0);
    const bool is_headed = has_header() && heading(column).kind != Kind::number;
    if (is_headed && are_foreign(headings_) && counts_up(headings_) && heading(column).is_name() &&
        !continues_headings(column))
      return cost::kWords;
    if (column + 1 == reading_.left && list_the_symbols()) return 0;
    if (on_the_left && counts_up(fields)) {
      if (has_header() || fields[0]->text.size() > 1) return are_foreign(headings_) ? cost::kWords : 0;
      const Survey with_it = survey_part(table_, reading_.top, column, {grid_.size.rows, grid_.size.columns + 1});
      return cost::kNumbersAsLabels + (with_it.has_pattern(context_.expected) ? cost::kCouldBeValues : 0);
    }
    const auto is_held = [&](const Field* field) { return grid_.holds(*field); };
    if (on_the_left && is_headed && all_differ(fields) && std::ranges::none_of(fields, is_held) && grid_.is_latin() &&
        grid_.repeats)
      return cost::kNumbersAsLabels;
    // One mark before or after every row, which the grid itself never uses, is a bullet or a full stop.
    const bool are_bullets = fields.size() > 2 && std::ranges::count(fields, fields[0]) == std::ssize(fields) &&
                             is_one_of(fields[0]->text, on_the_left ? "* -" : ".") && !grid_.holds_mark(*fields[0]) &&
                             (on_the_left || grid_.blanks > 0);
    return are_bullets ? cost::kNumbersAsLabels - 1 : cost::kImpossible;
  }

  [[nodiscard]] bool continues_headings(std::size_t column) const {
    const std::string_view first = headings_[0]->text;
    const std::string_view own = heading(column).text;
    return own.size() <= headings_.back()->text.size() + 1 &&
           (first.size() == 1 ? own.size() == 1 : own[0] == first[0]);
  }

  // "Subject, Week 1, Week 2, Total" says that only the middle columns are the grid.
  void score_headings() {
    if (headings_.empty()) return;
    if (std::ranges::any_of(headings_, &Field::is_total)) return add(cost::kImpossible);
    const std::span<const Field* const> all = headings_;
    if (all.size() > 2 && !counts_up(all) && !labels_ &&
        ((counts_up(all.subspan(1)) && all[0]->kind != Kind::number) ||
         (counts_up(all.first(all.size() - 1)) && all.back()->is_name())))
      add(cost::kOutsideHeadings);
  }

  // A spreadsheet saves from A1 to the last cell that was ever used. But an empty line may as well be one of blanks, so
  // the likeliest grid is the largest square.
  void score_padding() {
    const bool padded_below = reading_.end > reading_.bottom && table_.row(reading_.bottom).all_empty();
    const bool has_words = !reading_.left_out.empty();
    if (padded_above_ && padded_left_ && (labels_ == Labels::none || table_.row(reading_.top).typeset))
      add(cost::kImpossible);
    if (padded_above_ != padded_left_ && !has_words) add(cost::kOddPadding);
    if (context_.size) return;
    if ((padded_above_ || padded_left_ || padded_right_) && !reading_.size.square()) add(cost::kOddPadding);
    const std::size_t width = table_.row(reading_.top).size();
    const bool is_framed = reading_.has_header && !is_empty(side_);
    const bool may_start_at_b2 =
        !padded_below && (is_framed || (!has_words && grid_.longer_side() > 2) || grid_.is_finished(context_.expected));
    if (reading_.end == width && reading_.width() < width && !may_start_at_b2 && !labels_ &&
        survey_part(table_, 0, 0, size_of(width, width)).has_pattern(context_.expected))
      add(cost::kCutsIntoASquare);
  }

  Reading& reading_;
  const Table& table_;
  const Survey& grid_;
  const Context& context_;
  std::optional<Labels> labels_;
  Line headings_;  // over the grid's own columns, if the line above it has a field for each
  Line side_;      // the column to its left
  bool lacks_corner_ = false;
  bool has_title_ = false;
  bool padded_above_ = false;
  bool padded_left_ = false;
  bool padded_right_ = false;
};

}  // namespace

void score_margins(Reading& reading, const Survey& grid, const Context& context) {
  Margins(reading, grid, context).run();
}

bool is_remark(const Reading& reading, const Survey& grid, std::size_t line) {
  const Table& table = *reading.table;
  const Row& row = table.as_typed(line);
  if (!table.is_wordy(line)) return false;
  // As wide as the grid's rows, it must have nothing in their columns that a cell could hold.
  if (table.row(line).size() == table.row(reading.top).size() &&
      (table.split == Split::fields || row.size() == table.as_typed(reading.top).size())) {
    const Line own = table.across(line, reading.left, reading.right);
    const bool starts_with_words =
        row.size() > 2 && std::ranges::count(own, Kind::word, &Field::kind) >= (own.back()->text.empty() ? 1 : 2);
    const auto is_cell = [&](const Field* field) {
      return field->kind == Kind::blank || (field->kind == Kind::number && !starts_with_words);
    };
    if (std::ranges::any_of(own, is_cell)) return false;
  }
  // An unspaced row is one word, but of the grid's own characters.
  const bool by_characters = row.size() == 1 && grid.words == 0;
  const Row tokens = by_characters ? row.by_characters() : row;
  std::size_t filled = 0;
  std::size_t shared = 0;
  for (const std::string_view token : fields_of(tokens)) {
    const auto is_same = [&](const Field* value) { return value->text == token; };
    filled += token.empty() ? 0 : 1;
    shared += std::ranges::any_of(grid.values, is_same) || (by_characters && is_blank_word(token)) ? 1 : 0;
  }
  return 2 * shared < filled + (by_characters ? 0 : 1);
}

}  // namespace luoshu::reading
