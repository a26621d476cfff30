#include "read/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <map>

#include "base/large_grid.hpp"
#include "base/number.hpp"
#include "base/words.hpp"
#include "model/blanks.hpp"

namespace luoshu::reading {
namespace {

constexpr std::size_t kLongestSymbol = 64;

// Most grids hold nothing but these.
inline std::optional<Value> simple_value(std::string_view field) {
  constexpr std::size_t kSafeDigits = 18;
  // One digit or two, without a branch on which: that cannot be predicted.
  if (const std::size_t extra = field.size() - 1; extra < 2) {
    const unsigned first = field.front() - '0';
    const unsigned last = field.back() - '0';
    if (first < 10 && last < 10) return (10 * extra * first) + last;
  }
  const bool negative = field.starts_with('-');
  const std::string_view digits = field.substr(negative ? 1 : 0);
  if (digits.empty() || digits.size() > kSafeDigits) return std::nullopt;
  Value value = 0;
  for (const char digit : digits) {
    if (digit < '0' || digit > '9') return field == "." ? std::optional(kBlank) : std::nullopt;
    value = (10 * value) + (digit - '0');
  }
  return negative ? -value : value;
}

class ValueReader {
 public:
  ValueReader(std::span<const Row> rows, const Expectation& expected, LineSource& source, Grid& grid)
      : rows_(rows), expected_(expected), source_(source), grid_(grid) {}

  bool read_simple() {
    if (read_single_characters()) return true;
    grid_.cells.clear();
    for (const Row& row : rows_) {
      for (std::size_t i = 0; i < row.size(); ++i) {
        const auto value = !expected_.blank.empty() && row[i] == expected_.blank ? kBlank : simple_value(row[i]);
        if (!value) return false;
        grid_.cells.push_back(*value);
      }
    }
    return true;
  }

  void read_any() {
    grid_.cells.clear();
    bind_doubtful_words();
    bool symbolic = expected_.symbols;
    bool long_number = false;
    each_field([&](std::string_view field) {
      if (field == "..." || field == "..")
        reject(tell("output-truncated", "'...' shows that the output was truncated; print the grid in full"));
      if (source_.has_stray_bytes(field)) reject(stray_bytes());
      symbolic |= !is_blank(field) && !is_number(field);
      long_number |= !is_blank(field) && count_characters(field) > 1 && is_number(field);
    });
    if (symbolic) return read_symbols(long_number);
    read_numbers();
  }

 private:
  // One line of digits and dots, without a branch on which: that cannot be predicted.
  bool read_single_characters() {
    const Row& row = rows_[0];
    const std::size_t size = row.size();
    if (rows_.size() > 1 || size == 0 || !expected_.blank.empty() || row[size - 1].size() != 1 ||
        row[size - 1].data() != row[0].data() + size - 1)
      return false;
    grid_.cells.resize(size);
    unsigned others = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const char character = row[0].data()[i];
      const auto digit = static_cast<unsigned char>(character - '0');
      others |= static_cast<unsigned>(row[i].size() != 1) |
                (static_cast<unsigned>(digit > 9) & static_cast<unsigned>(character != '.'));
      grid_.cells[i] = static_cast<Value>((digit & -static_cast<std::uint64_t>(digit <= 9)) |
                                          (static_cast<std::uint64_t>(digit > 9) << 63));
    }
    static_assert(kBlank == INT64_MIN);
    return others == 0;
  }

  void each_field(const auto& take) {
    for (const Row& row : rows_) {
      row_ = &row;
      for (field_ = 0; field_ < row.size(); ++field_) take(row[field_]);
    }
  }

  [[noreturn]] void reject(const Diagnostic& why) const {
    const std::size_t column = row_->column(field_);
    source_.reject(row_->line, column != 0 ? why : tell("in-column", "column {column}: {reason}", field_ + 1, why),
                   column);
  }

  // NA, None and x may be blanks or names, and the rest of the reading depends on which.
  void bind_doubtful_words() {
    Grid tokens{.rows = grid_.rows, .columns = grid_.columns};
    std::map<std::string_view, Value> known;
    each_field([&](std::string_view field) {
      const auto [entry, is_new] = known.emplace(field, std::ssize(known));
      if (is_new) tokens.notation.symbols.emplace_back(field);
      tokens.cells.push_back(is_blank(field) ? kBlank : entry->second);
    });
    if (std::ranges::none_of(tokens.notation.symbols, model::is_doubtful_word)) return;
    const Grid bound = model::bind(tokens, expected_.domain ? &*expected_.domain : nullptr);
    const auto changed = std::ranges::mismatch(tokens.cells, bound.cells).in1;
    if (changed != tokens.cells.end()) blank_mark_ = tokens.notation.spell(*changed);
  }

  [[nodiscard]] bool is_blank(std::string_view field) const {
    return (is_blank_word(field) && !model::is_doubtful_word(field) && !is_listed(field)) || field == expected_.blank ||
           field == blank_mark_;
  }
  [[nodiscard]] bool is_listed(std::string_view field) const { return expected_.names.contains(field); }

  // Words among numbers are far more often slips than symbols, so only single characters may mix.
  void read_symbols(bool long_number) {
    std::map<std::string_view, int> uses;
    each_field([&](std::string_view field) { uses[field] += is_blank(field) ? 0 : 1; });
    std::erase_if(uses, [](const auto& use) { return use.second == 0; });
    // Or as many symbols as a Latin square has, each of them used again: 1, g, g^2.
    const auto is_a_symbol = [&](const auto& use) {
      return use.second <= grid_.rows && (use.second > 1 || is_number(use.first));
    };
    const bool alphabet = std::ssize(uses) == grid_.columns && grid_.columns > 2 &&
                          expected_.values != Expectation::Values::mostly_different &&
                          std::ranges::all_of(uses, is_a_symbol);
    const bool numbers = !alphabet && std::ranges::any_of(uses, [](const auto& use) { return is_number(use.first); });
    const bool mixes =
        numbers && (long_number || expected_.values == Expectation::Values::mostly_different || grid_.columns < 10);
    bool whole = !expected_.domain;
    each_field([&](std::string_view field) { whole &= !is_blank(field); });
    std::map<std::string_view, Value> known;
    each_field([&](std::string_view field) {
      if (is_blank(field)) return grid_.cells.push_back(kBlank);
      const bool odd = !is_number(field) && !is_listed(field);
      // `bind` has kept such a word. In a whole grid it is a name, also among numbers.
      const bool named = model::is_doubtful_word(field) && whole;
      const bool like_a_number = field.find_first_not_of("0123456789+-./ ,") == std::string_view::npos;
      if (odd && (like_a_number || field.size() > kLongestSymbol ||
                  (numbers && !named && !expected_.symbols && (mixes || count_characters(field) > 1)))) {
        reject(tell("not-a-value",
                    "{field} is not a number; if it marks an empty cell, say so with {@blank}, and if it is a name, "
                    "with {@values}",
                    in_quotes(field)));
      }
      const auto [entry, is_new] = known.emplace(field, std::ssize(known));
      if (is_new) grid_.notation.symbols.emplace_back(is_listed(field) ? expected_.names.find(field)->second : field);
      grid_.cells.push_back(entry->second);
    });
  }

  void read_numbers() {
    const auto number = [&](std::string_view field) {
      const auto chinese = parse_chinese_numeral(field);
      const auto read = chinese ? ratio(*chinese, 1) : parse_rational(field);
      if (!read) reject(tell("too-many-digits", "{field} has too many digits", in_quotes(field)));
      return *read;
    };
    Integer denominator = 1;
    Notation& notation = grid_.notation;
    each_field([&](std::string_view field) {
      if (is_blank(field)) return;
      const Rational value = number(field);
      denominator = lcm(denominator, value.get_den());
      if (!to_value(denominator)) reject(tell("denominator-too-large", "the values' common denominator exceeds 4e18"));
      notation.decimals |= value.get_den() != 1 && field.find('/') == std::string_view::npos;
    });
    notation.denominator = to_value(denominator).value();
    std::map<Value, std::string> typed;
    each_field([&](std::string_view field) {
      if (is_blank(field)) return grid_.cells.push_back(kBlank);
      const auto value = scale(number(field), denominator);
      if (!value)
        reject(tell("value-too-large",
                    "{field} is too large; over their common denominator, values must stay within 4e18",
                    in_quotes(field)));
      grid_.cells.push_back(*value);
      if (notation.decimals && field.find('/') != std::string_view::npos) notation.fractions.push_back(*value);
      if (field.find_first_of("./") != npos && field.find_first_of("eE") == npos &&
          field != spell(number(field), notation.decimals))
        typed.emplace(*value, field);
    });
    std::ranges::sort(notation.fractions);
    notation.typed.assign(typed.begin(), typed.end());
  }

  std::span<const Row> rows_;
  const Expectation& expected_;
  LineSource& source_;
  Grid& grid_;
  std::string blank_mark_;    // the doubtful word that is a blank in this grid
  const Row* row_ = nullptr;  // the field in hand, for messages
  std::size_t field_ = 0;
};

}  // namespace

Grid read_values(std::span<const Row> rows, model::Size size, const Expectation& expected, LineSource& source) {
  assert(!rows.empty());
  Grid grid{.rows = size.rows, .columns = size.columns, .origin = source.place(rows.front().line)};
  source.reject_stray_values(rows.front().line, rows.back().line, rows.front().size());
  grid.cells = room_for_cells(static_cast<std::size_t>(size.rows) * size.columns);
  ValueReader reader(rows, expected, source, grid);
  if (expected.symbols || !reader.read_simple()) reader.read_any();
  return grid;
}

}  // namespace luoshu::reading
