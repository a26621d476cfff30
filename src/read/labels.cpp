// Labels are known by structure: words where the values are numbers, words that the body never uses, a series that
// counts up, or headings that list the symbols, as in a Cayley table.
#include "base/number.hpp"
#include "read/margins.hpp"
#include "read/reading.hpp"

namespace luoshu::reading {
namespace {

// The first row, or the first column.
struct Margin {
  Fields line;  // with the corner
  Survey rest;  // the table without it
  [[nodiscard]] std::span<const std::string_view> tail() const { return std::span(line).subspan(1); }
};

class LabelFinder {
 public:
  LabelFinder(const Rows& rows, const Expectation& expected)
      : expected_(expected),
        underlined_(rows[0].underlined),
        whole_(rows),
        inner_(std::span(rows).subspan(1), 1),
        top_{fields_of(rows[0]), Survey(std::span(rows).subspan(1))},
        left_{column_of(rows, 0), Survey(rows, 1)},
        corner_(rows[0][0]) {}

  [[nodiscard]] std::vector<Reading<Labels>> readings() const {
    const bool top_named = is_named(top_);
    const bool left_named = is_named(left_);
    const auto likely_if = [](bool holds) { return holds ? Evidence::likely : Evidence::against; };
    Evidence top = top_named ? likely_if(!left_named) : as_numbers(top_);
    Evidence left = left_named ? likely_if(!top_named) : as_numbers(left_);
    Evidence both = top_named && left_named ? Evidence::likely : as_headings();
    if (top_named != left_named) {
      both = top_named ? beside_names(top_, left_) : beside_names(left_, top_);
      top = top_named ? Evidence::possible : Evidence::against;
      left = left_named ? Evidence::possible : Evidence::against;
    }
    // Above a Latin square, 1 2 3 is as good a first row as any, whatever the size.
    const bool extra_row = expected_.values == Expectation::Values::latin && !top_named && top == Evidence::possible;
    return {
        {Labels::none, top_named || left_named ? Evidence::against : Evidence::possible,
         tell("no-labels", "a grid without labels"), is_wanted(whole_)},
        {Labels::top, top, tell("labels-above", "a grid below a row of labels"), is_wanted(top_.rest) && !extra_row},
        {Labels::left, left, tell("labels-beside", "a grid beside a column of labels"), is_wanted(left_.rest)},
        {Labels::both, both, tell("labels-both", "a grid with labels above and beside it"), is_wanted(inner_)}};
  }

 private:
  [[nodiscard]] bool is_wanted(const Survey& part) const {
    return expected_.size == model::Size{static_cast<int>(part.height), static_cast<int>(part.width)};
  }

  [[nodiscard]] bool names(std::span<const std::string_view> line, const Survey& body) const {
    const bool foreign = std::ranges::none_of(line, [&](auto field) { return body.values.contains(field); });
    if (line.empty() || !all_differ(line) || !foreign) return false;
    const bool numbered = is_series(line) && line[0].size() > 1;
    if (numbered && body.square()) return true;
    if (whole_.latin() && (whole_.square() || !body.numbers || body.words)) return false;
    if (numbered) return true;
    if (body.numbers && !body.words) {
      return !expected_.symbols && std::ranges::all_of(line, is_word) && (line.size() > 1 || underlined_) &&
             (underlined_ || is_series(line) || std::ranges::any_of(line, is_long_word) || body.square());
    }
    // Symbols: the body has no more than a Latin square has, and these would be too many.
    return body.words && body.height > 1 && body.kinds <= body.width && body.kinds + line.size() > body.width + 1 &&
           (body.repeats || body.square());
  }

  [[nodiscard]] bool is_named(const Margin& margin) const {
    const bool over_columns = &margin == &top_ && inner_.height > 2 && margin.line[1].size() > 1 &&
                              series_length(margin.tail()) == inner_.height &&
                              !inner_.values.contains(margin.line[1]) && inner_.numbers;
    return over_columns || names(margin.line, margin.rest) || (!is_number(corner_) && names(margin.tail(), inner_));
  }

  [[nodiscard]] bool corner_is_operator() const {
    return corner_.starts_with('\\') || (corner_.find_first_of("/\\") != npos && is_word(corner_)) ||
           is_one_of(corner_, "+ # @ ^ × ∘ ○ • ⊕ ⊗ ∗ ⋅ ⋆ ★");
  }

  // Whether the `other` margin is labels too.
  [[nodiscard]] Evidence beside_names(const Margin& named, const Margin& other) const {
    const bool apart = corner_.empty() || corner_is_operator() || (is_series(named.tail()) && !is_series(named.line));
    const bool headings = all_differ(other.tail());
    if (apart && (corner_.empty() ? &named == &top_ || headings : headings || inner_.square())) return Evidence::likely;
    if (!headings || !inner_.square() || is_series(named.line)) return Evidence::conceivable;
    const bool fits_without = named.rest.fits(expected_);
    if (is_series(other.tail()) || inner_.finished() || (!fits_without && inner_.fits(expected_)))
      return Evidence::likely;
    const bool rising = std::ranges::is_sorted(other.tail(), {}, [](auto field) { return parse_whole(field); });
    return rising || !fits_without ? Evidence::possible : Evidence::conceivable;
  }

  // Both margins, where they look like values.
  [[nodiscard]] Evidence as_headings() const {
    if (is_number(corner_) || inner_.values.contains(corner_) || !all_differ(top_.tail()) || !all_differ(left_.tail()))
      return Evidence::against;
    const std::set symbols(top_.line.begin() + 1, top_.line.end());
    const bool series = is_series(top_.tail()) && is_series(left_.tail());
    const bool cayley = symbols.size() > (corner_is_operator() ? 0 : 1) &&
                        symbols == std::set(left_.line.begin() + 1, left_.line.end()) &&
                        std::ranges::includes(symbols, inner_.values);
    if (corner_is_operator() || (series && corner_.empty() && underlined_)) return Evidence::likely;
    if (!series && !cayley) return Evidence::conceivable;
    const bool as_values =
        whole_.fits(expected_) && !(is_word(corner_) && inner_.numbers && !inner_.words && top_.line.size() < 10);
    // An empty corner, a star or an x may be a blank. A dot or a question mark is one, unless the values then clash.
    if (!corner_.empty() && corner_ != "*" && corner_ != "x") {
      const bool meant = is_word(corner_) || (cayley && inner_.latin() && inner_.height > 2);
      return meant && !as_values ? Evidence::likely : Evidence::conceivable;
    }
    if (!as_values || (series && expected_.values == Expectation::Values::mostly_different))
      return series || inner_.latin() ? Evidence::likely : Evidence::conceivable;
    return inner_.fits(expected_) && (series || inner_.height > 2) ? Evidence::possible : Evidence::conceivable;
  }

  // One margin that counts up, beside a square.
  [[nodiscard]] Evidence as_numbers(const Margin& margin) const {
    const Survey& rest = margin.rest;
    if (!is_series(margin.line)) return Evidence::against;
    if (!rest.square() || rest.height < (&margin == &top_ ? 2 : 3)) return Evidence::conceivable;
    if (&margin == &top_ && (underlined_ || !is_number(corner_))) return Evidence::likely;
    const bool no_further_symbol = &margin == &left_ && whole_.kinds == rest.width && rest.kinds == rest.width;
    if (whole_.latin() && (!whole_.blanks || (expected_.values == Expectation::Values::latin && !no_further_symbol)))
      return Evidence::conceivable;
    const bool lists_symbols = rest.values.contains(margin.line.back()) && rest.latin();
    if (rest.finished() && !(&margin == &top_ && lists_symbols && corner_ != "0")) return Evidence::likely;
    if (whole_.different() && !whole_.blanks) return Evidence::conceivable;
    if (&margin == &top_ && rest.different() && !rest.latin() && (whole_.repeats || corner_ == "0"))
      return Evidence::likely;
    return rest.fits(expected_) || &margin == &top_ ? Evidence::possible : Evidence::conceivable;
  }

  const Expectation& expected_;
  bool underlined_;
  Survey whole_, inner_;
  Margin top_, left_;
  std::string_view corner_;
};

}  // namespace

Labels find_labels(const Rows& rows, const Expectation& expected, const LineSource& source) {
  if (expected.options.labels) return *expected.options.labels;
  if (rows.size() < 2 || rows[0].size() < 2 || rows[0].size() != rows[1].size()) return Labels::none;
  return choose(LabelFinder(rows, expected).readings(), source, rows[0].line,
                tell("say-labels", "say which with {@labels=none}, top, left or both"));
}

}  // namespace luoshu::reading
