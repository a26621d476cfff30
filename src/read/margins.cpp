#include "read/margins.hpp"

#include "read/reading.hpp"

namespace luoshu::reading {
namespace {

bool has_words(const Row& row) { return !row.plain && std::ranges::any_of(fields_of(row), is_word); }

// Where the longest series among a header's fields starts, and its length.
std::pair<std::size_t, std::size_t> series_in(const Row& header) {
  const Fields fields = fields_of(header);
  std::pair<std::size_t, std::size_t> best;
  for (std::size_t start = 0; start < std::min<std::size_t>(fields.size(), 8); ++start) {
    if (const std::size_t length = series_length(std::span(fields).subspan(start)); length > best.second)
      best = {start, length};
  }
  return best;
}

// A column of different words that stand nowhere to the right of it.
bool has_row_names(std::span<const Row> rows, std::size_t column = 0) {
  const Fields side = column_of(rows, column);
  const Survey body(rows, column + 1);
  return side.size() > 1 && all_differ(side) && (is_series(side) || (body.numbers && !body.words)) &&
         std::ranges::all_of(side, [&](auto field) { return is_long_word(field) && !body.values.contains(field); });
}

// R and pandas print nothing above the row labels.
bool lacks_corner(std::span<const Row> rows) {
  if (rows.size() < 2 || rows[0].size() + 1 != rows[1].size()) return false;
  const Fields side = column_of(rows.subspan(1), 0);
  const bool heads_itself = series_in(rows[1]).first == 1 && series_in(rows[1]).second > 2 && !is_series(side);
  if (heads_itself ||
      (rows[0].spaced && !rows[1].spaced && !rows[1].plain && !rows[1].underlined && series_in(rows[0]).second < 2))
    return false;
  const Survey body(rows.subspan(1), 1);
  const bool named_rows = is_word(side[0]) && all_differ(side) &&
                          (body.numbers || is_series(side) || side.size() > 2) &&
                          std::ranges::none_of(side, [&](auto field) { return body.values.contains(field); }) &&
                          (body.numbers || body.repeats);
  return named_rows || (is_series(side) && (series_in(rows[0]).second > 1 || !Survey(rows.subspan(1)).latin())) ||
         (series_in(rows[0]).second > 1 && is_word(rows[0][0]) && rows[0][0].size() > 1) ||
         (rows.size() == rows[1].size() && std::ranges::is_permutation(fields_of(rows[0]), side));
}

class Stripper {
 public:
  Stripper(Rows& rows, const Expectation& expected, LineSource& source)
      : rows_(rows), expected_(expected), source_(source) {}

  void run(bool ended) {
    if (rows_[0].underlined && rows_[0].all_empty()) drop_rows(0, 1, {});
    if (ended) strip_totals();
    strip_asides();
    if (ended) strip_empty_margins();
    if (rows_.size() < 2) return;
    strip_row_names();
    if (lacks_corner(rows_) && expected_.options.labels.value_or(Labels::both) == Labels::both) {
      rows_[0].add_corner();
      strip_labels(Labels::both);
    } else if (const Labels labels = find_labels(rows_, expected_, source_); ended || labels == Labels::top) {
      strip_labels(labels);
    }
    if (ended && !rows_.empty()) strip_empty_margins();
    if (ended) strip_frame();
  }

 private:
  void drop_rows(std::size_t first, std::size_t end, const Diagnostic& what) {
    if (!what.empty()) source_.leave_out(what, rows_[first].line);
    rows_.erase(rows_.begin() + static_cast<std::ptrdiff_t>(first), rows_.begin() + static_cast<std::ptrdiff_t>(end));
  }

  void keep_columns(std::size_t first, std::size_t end, const Diagnostic& what) {
    if (!what.empty()) source_.leave_out(what, rows_[0].line);
    for (Row& row : rows_) row.keep(first, end);
  }

  [[nodiscard]] std::size_t width() const { return rows_.empty() ? 0 : rows_[rows_.size() / 2].size(); }

  // Only where a label says so, and that label stands nowhere else.
  void strip_totals() {
    for (std::size_t r = rows_.size() - 1; r > 1 && r + 3 >= rows_.size() && r < rows_.size(); --r) {
      const Fields last = fields_of(rows_[r]);
      if (!rows_[r].plain && std::ranges::any_of(last, names_totals) && std::ranges::count_if(last, is_word) <= 2 &&
          !std::ranges::any_of(fields_of(rows_[r - 1]), names_totals))
        drop_rows(r, rows_.size(), tell("totals", "totals"));
    }
    for (std::size_t r = 0; r + 2 < rows_.size() && r < 3; ++r) {
      const Fields header = fields_of(rows_[r]);
      const auto total = static_cast<std::size_t>(std::ranges::find_if(header, names_totals) - header.begin());
      const std::size_t column = total + width() - header.size();  // a header may lack its corner
      if (total == header.size() || total == 0 || column >= width() || header.size() + 1 < width() ||
          has_total_word(r + 1))
        continue;
      for (std::size_t other = 0; other < rows_.size(); ++other) rows_[other].keep(0, other == r ? total : column);
      source_.leave_out(tell("totals", "totals"), rows_[r].line);
      if (rows_[r].all_empty()) drop_rows(r, r + 1, {});
      return;
    }
  }

  [[nodiscard]] bool has_total_word(std::size_t row) const {
    return std::ranges::any_of(fields_of(rows_[row]), names_totals);
  }

  // Words that are no part of the table: padded to its width as a spreadsheet does, or of another width.
  [[nodiscard]] bool is_aside(const Row& row, std::span<const Row> others) const {
    Fields fields = fields_of(row);
    std::erase(fields, "");
    if (!mostly_words(row) || others.size() < 2 || width() < 2) return false;
    if (fields.size() > 1 && row.size() == width()) return false;
    const Survey rest(others);
    const auto foreign = [&](std::string_view field) { return is_long_word(field) && !rest.values.contains(field); };
    if (std::ranges::none_of(fields, foreign) || lacks_corner(rows_)) return false;
    if (row.size() != width()) return rest.height >= width() || rest.words;
    // A named row of blanks, without which the square would be short.
    const auto body =
        others.subspan(mostly_words(others[0]) && !Survey(others.first(1), 1).numbers && rest.numbers ? 1 : 0);
    if (row.line > others[0].line && body.size() + 1 < width() && has_row_names(body)) return false;
    const auto full = [](const Row& other) { return std::ranges::none_of(fields_of(other), is_blank_word); };
    return rest.height >= rest.width || rest.numbers || std::ranges::any_of(others, full);
  }

  void strip_asides() {
    for (int turn = 0; turn < 16 && rows_.size() > 2; ++turn) {
      const std::span<const Row> all = rows_;
      const auto used = [](const Row& row) { return !row.all_empty(); };
      const std::size_t first = std::ranges::find_if(all, used) - all.begin();
      const std::size_t end = all.rend() - std::find_if(all.rbegin(), all.rend(), used);
      if (first >= end) return;
      if (is_aside(all[first], all.subspan(first + 1))) {
        drop_rows(first, first + 1, tell("a-title", "a title"));
      } else if (is_aside(all[end - 1], all.first(end - 1))) {
        drop_rows(end - 1, end, tell("words-below", "words below the grid"));
      } else {
        return;
      }
    }
  }

  // Spreadsheets pad to the used range, and C arrays end rows with a comma. An empty line may also be one of blanks, so
  // only what is in excess of a square goes.
  void strip_empty_margins() {
    if (std::ranges::all_of(rows_, &Row::plain) || std::ranges::all_of(rows_, &Row::all_empty)) return;
    const std::size_t widest = std::ranges::max_element(rows_, {}, &Row::size)->size();
    std::erase_if(rows_, [&](const Row& row) { return row.all_empty() && row.size() != widest; });
    std::size_t left = widest;
    std::size_t end = 0;
    for (const Row& row : rows_) {
      for (std::size_t c = 0; c < row.size(); ++c)
        std::tie(left, end) =
            row[c].empty() ? std::pair(left, end) : std::pair(std::min(left, c), std::max(end, c + 1));
    }
    const auto used = [](const Row& row) { return !row.all_empty(); };
    const std::size_t top = std::ranges::find_if(rows_, used) - rows_.begin();
    const std::size_t bottom = rows_.rend() - std::find_if(rows_.rbegin(), rows_.rend(), used);
    const std::size_t filled = std::ranges::count_if(rows_, used);
    // Words are titles or labels, which no line of blanks lies outside.
    const bool worded = has_words(rows_[top]) && Survey(std::span(rows_).subspan(top + 1)).numbers;
    const std::size_t least = std::max(filled, end - left);
    const bool flat = square_root(widest) > 2 && widest > rows_.size() + 2;
    const bool named = has_row_names(std::span(rows_).subspan(top, bottom - top), left);
    const bool headed = worded && top == 0 && left == 0 && !named && filled <= end &&
                        std::ranges::none_of(column_of(std::span(rows_).subspan(1), 0), is_word);
    std::size_t height = worded ? filled : std::min(rows_.size(), std::max(bottom - top, flat ? rows_.size() : widest));
    std::size_t columns =
        worded ? end - left : std::min(widest, flat || rows_.size() == 1 ? widest : std::max(end - left, height));
    if (headed) height = std::min(rows_.size(), end + 1);
    if (named && left == 0) columns = std::clamp(height + 1, columns, widest);
    if (rows_.size() == 1 && square_root(widest) == 0) columns = std::max<std::size_t>(end, 1);
    if (expected_.size && !worded) {
      height = std::min(rows_.size(), std::max<std::size_t>(filled, expected_.size->rows));
      if (filled > static_cast<std::size_t>(expected_.size->rows) && rows_.size() % expected_.size->rows == 0)
        height = rows_.size();  // whole grids, one above another
      columns = flat ? widest
                     : std::min(widest, std::max<std::size_t>(end - left, expected_.size->columns + (named ? 1 : 0)));
    } else if (!worded && height == columns && top > 0 && left > 0 && least > 2 && starts_inside(top, left, least)) {
      height = columns = std::max(least, height - std::min(top, left));
    } else if (!headed && height > columns && filled == columns) {
      height = filled;
    }
    // What goes comes from the end first, then from the start, and from between only if all those go.
    if (height == filled) std::erase_if(rows_, std::not_fn(used));
    rows_.resize(std::min(rows_.size(), std::max(bottom, height)));
    drop_rows(0, std::min(top, rows_.size() - std::min(height, rows_.size())), {});
    const std::size_t right = std::max(end, columns);
    keep_columns(right - columns, right, {});
  }

  // Rows of single dashes above or below a square that has no dash.
  void strip_frame() {
    if (rows_.size() < 4) return;
    const auto dashed = [](const Row& row) { return std::ranges::count(fields_of(row), "-") == std::ssize(row); };
    const std::size_t first = dashed(rows_[0]) ? 1 : 0;
    const std::size_t end = rows_.size() - (dashed(rows_.back()) ? 1 : 0);
    if (end - first == rows_.size() || (expected_.size && std::ssize(rows_) == expected_.size->rows)) return;
    if (const Survey inner{std::span(rows_).subspan(first, end - first)}; !inner.square() || inner.dashes) return;
    source_.leave_out(tell("ruled-lines", "rules"), rows_[first == 1 ? 0 : end].line);
    drop_rows(end, rows_.size(), {});
    drop_rows(0, first, {});
  }

  // A grid that starts at B2, or one whose first row and column are blank?
  [[nodiscard]] bool starts_inside(std::size_t top, std::size_t left, std::size_t size) const {
    const Survey inner{std::span(rows_).subspan(top, std::min(size, rows_.size() - top)), left};
    const auto labels = expected_.options.labels;
    if (labels || expected_.square)
      return labels ? labels != Labels::none : square_root(rows_.size()) == 0 && rows_.size() > 8;
    const bool full = !inner.blanks && (inner.finished() || inner.words);
    const bool too_many =
        expected_.values == Expectation::Values::latin && (inner.kinds > size || std::cmp_greater(inner.largest, size));
    return choose<bool>(
        {{false, Evidence::possible, tell("blank-first-lines", "a grid whose first row and column are blank")},
         {true, too_many ? Evidence::against : (full ? Evidence::likely : Evidence::possible),
          tell("empty-margin", "a smaller one with an empty margin")}},
        source_, rows_[0].line,
        tell("give-size-or-labels", "give the size (as {@size} where there is no family), or {@labels=none}"));
  }

  // "1: p, q, r", or "Week 1  50  120", where the label does not make one field.
  void strip_row_names() {
    const Fields side = column_of(rows_, 0);
    const std::size_t first = side[0] == side[1] || side[0].find(": ") != npos ? 0 : 1;
    const auto body = std::span(rows_).subspan(first);
    if (expected_.options.labels == Labels::none) return;
    if (std::ranges::all_of(body, [](const Row& row) { return row.size() > 1 && row[0].find(": ") != npos; })) {
      for (Row& row : body) row.replace(0, trim(row[0].substr(row[0].find(": ") + 1)));
      return source_.leave_out(tell("row-labels", "row labels"), body[0].line);
    }
    if (!is_long_word(side[1]) || std::ranges::count(side, side[1]) != std::ssize(body) ||
        !is_series(column_of(body, 1)))
      return;
    for (Row& row : body) {
      row.replace(1, std::string(row[0]) + ' ' + std::string(row[1]));
      row.keep(1);
    }
    if (first == 1 && rows_[0].size() > rows_[1].size()) drop_rows(0, 1, tell("column-labels", "column labels"));
  }

  void strip_labels(Labels labels) {
    std::size_t first = labels == Labels::left || labels == Labels::both ? 1 : 0;
    std::size_t end = npos;
    if (labels == Labels::top || labels == Labels::both) {
      // Columns whose headings stand outside a series hold something else.
      const auto [start, length] = series_in(rows_[0]);
      const bool others = length + first < rows_[0].size() && length > 1 && start >= first &&
                          (length + 1 == rows_.size() || (length > 2 && rows_[0][start].size() > 1));
      for (std::size_t c = first; others && c < rows_[0].size(); ++c) {
        if (c < start || c >= start + length)
          source_.leave_out(tell("a-column", "the column {name}", in_quotes(rows_[0][c])), rows_[0].line);
      }
      drop_rows(0, 1, tell("column-labels", "column labels"));
      if (first == 1 && !rows_.empty()) source_.leave_out(tell("row-labels", "row labels"), rows_[0].line);
      if (others) std::tie(first, end) = std::pair(start, start + length);
    }
    keep_columns(first, end, labels == Labels::left ? tell("row-labels", "row labels") : Diagnostic());
  }

  Rows& rows_;
  const Expectation& expected_;
  LineSource& source_;
};

}  // namespace

bool mostly_words(const Row& row) {
  if (row.plain) return false;
  const Fields fields = fields_of(row);
  const auto is_unspaced_row = [](std::string_view field) { return field.size() >= 16 && !is_word(field); };
  return std::ranges::none_of(fields, is_unspaced_row) && std::ranges::any_of(fields, is_long_word) &&
         std::ranges::count_if(fields, is_word) >= std::ranges::count_if(fields, is_number);
}

bool looks_like_flat_square(const Row& row) {
  Fields fields = fields_of(row);
  const std::size_t order = square_root(fields.size());
  const bool padded = order > 1 && is_long_word(fields[0]) && std::ranges::count(fields, "") + 1 == std::ssize(fields);
  std::erase_if(fields, is_blank_word);
  return order > 1 && !padded && std::set(fields.begin(), fields.end()).size() <= order;
}

bool is_title(std::span<const Row> rows) {
  const Row& row = rows[0];
  if (!mostly_words(row) || row.underlined) return false;
  if (looks_like_flat_square(row) ||
      (row.size() == 1 && row.characters() > 4 && looks_like_flat_square(row.by_characters())))
    return false;
  if (rows.size() == 1) return true;
  const Row& next = rows[1];
  const Fields fields = fields_of(row);
  if (row.size() == 1 && next.size() == 1)
    return row.characters() != next.characters() ||
           (!has_words(next) && std::ranges::any_of(row[0], [](char c) { return c >= 'a' && c <= 'z'; }));
  const Survey below(rows.subspan(1, 1));
  if (std::ranges::any_of(fields, [&](auto field) { return below.values.contains(field) && is_word(field); }))
    return false;
  if (row.size() != next.size())
    return !lacks_corner(rows) && !(names_totals(fields.back()) && row.size() + 1 == next.size());
  // A sentence that happens to have as many words as the table has columns.
  const bool above_header = next.size() > 2 && series_in(next).second + 2 >= next.size() &&
                            series_in(next).second > 2 && (series_in(next).first == 0 || !is_number(next[0]));
  if ((row.spaced && !next.spaced && !next.plain) ||
      (above_header && series_in(row).second < 2 && std::ranges::all_of(fields, is_word) &&
       !names_totals(fields.back())))
    return true;
  // Padded to the table's width, as in a spreadsheet.
  const auto marks_a_blank = [](const Row& other) {
    return std::ranges::any_of(fields_of(other), [](auto field) { return !field.empty() && is_blank_word(field); });
  };
  if (std::ranges::all_of(fields_of(row, 1), &std::string_view::empty) &&
      ((below.numbers && !below.words) || std::ranges::any_of(rows, marks_a_blank) || has_row_names(rows.subspan(1))))
    return true;
  // Set apart from a grid that shows no symbol yet.
  if (row.spaced && next.line > row.line + 1 && rows.size() > row.size() && rows[2].line == next.line + 1 &&
      Survey(rows.subspan(1)).values.empty())
    return true;
  // Above a header of names, where the symbols only begin further down.
  const Survey body(rows.subspan(2));
  const auto is_symbol = [&](std::string_view field) { return body.values.contains(field) || !is_long_word(field); };
  if (row.spaced && body.words && body.repeats && row.size() > 3 && std::ranges::none_of(fields_of(next), is_symbol) &&
      std::ranges::none_of(fields, is_symbol))
    return true;
  // "Magic square 3" above three columns. A header has no numbers, and a mistyped row no leading words.
  return std::ranges::any_of(fields, is_number) && std::ranges::count_if(fields, is_long_word) >= 2 &&
         !has_words(next) && Survey(rows.subspan(1, 1), 1).numbers;
}

bool interrupts(const Row& row, const Row& first, std::size_t rows) {
  if (row.plain || !mostly_words(row) || has_words(first) || (first.size() > 1 && !Survey({&first, 1}).numbers))
    return false;
  if (first.size() == 1) return row.size() > 1 || row.characters() != first.characters();
  const bool whole_grids = rows >= first.size() || square_root(first.size()) > 2;
  return whole_grids && (row.size() != first.size() || std::ranges::none_of(fields_of(row), is_number));
}

void strip_margins(Rows& rows, bool ended, const Expectation& expected, LineSource& source) {
  const bool plain = std::ranges::all_of(rows, &Row::plain) && !expected.options.labels;
  const bool as_wanted = rows.size() == rows[0].size() && (!expected.size || std::ssize(rows) == expected.size->rows);
  if (plain && (!ended || (as_wanted && rows.back().size() == rows[0].size() && !is_blank_word(rows[0][0])))) return;
  Stripper(rows, expected, source).run(ended);
}

}  // namespace luoshu::reading
