// The lines in hand, as a table of typed fields. Nothing changes it: a reading only says which part of it is the grid.
#pragma once

#include <unordered_map>

#include "read/row.hpp"

namespace luoshu::reading {

// What parts a line into cells.
enum class Split : std::uint8_t {
  fields,      // its own delimiter
  characters,  // "4..8"
  hyphens      // "B-D-A-C"
};

Row split_as(Split split, const Row& row);

struct Field {
  enum class Kind : std::uint8_t { empty, blank, number, letter, word, malformed };

  std::string_view text;
  Kind kind = Kind::empty;
  std::size_t id = 0;  // the same for the same text
  std::optional<std::int64_t> whole;
  bool may_be_blank = false;  // 0, -1 or x
  bool is_total = false;      // a word for "total"

  [[nodiscard]] bool is_value() const { return kind > Kind::blank; }
  [[nodiscard]] bool is_name() const { return kind == Kind::letter || kind == Kind::word; }
};

// Some of one row, or of one column.
using Line = std::vector<const Field*>;

class Table {
 public:
  // Unless `dashes_are_rows`, lines of dashes are rules, and are not in the table. `rows` must outlive it.
  Table(const Rows& rows, Split its_split, bool with_dashes);

  [[nodiscard]] std::size_t height() const { return places_.size(); }
  // Its place among the rows that the table was made from.
  [[nodiscard]] std::size_t place(std::size_t line) const { return places_[line]; }
  [[nodiscard]] const Row& as_typed(std::size_t line) const { return rows_[places_[line]]; }
  [[nodiscard]] const Row& row(std::size_t line) const {
    return split == Split::fields ? as_typed(line) : parted_[line];
  }
  [[nodiscard]] bool follows_gap(std::size_t line) const { return gaps_[line]; }

  // As `mostly_words` says of it.
  [[nodiscard]] bool is_wordy(std::size_t line) const;

  // Beyond the end of a row, fields are empty.
  [[nodiscard]] const Field& at(std::size_t line, std::size_t column) const;
  [[nodiscard]] const Field& typed(std::string_view text) const;
  [[nodiscard]] Line across(std::size_t line, std::size_t first, std::size_t end) const;
  [[nodiscard]] Line down(std::size_t column, std::size_t first, std::size_t end) const;

  const Split split;
  const bool dashes_are_rows;

 private:
  void find_foreign_total();

  const Rows& rows_;
  Rows parted_;
  std::vector<std::size_t> places_;
  std::vector<bool> gaps_;
  mutable std::unordered_map<std::size_t, bool> wordy_;
  // Fields are typed when they are first looked at, since of a large table only the edges and a corner ever are.
  mutable std::unordered_map<std::string_view, Field> known_;
};

// Of a longer line, only so many fields are looked at.
inline constexpr std::size_t kMostSurveyed = 64;

// Whether they count up: 1, 2, 3 or 0, 1, 2 or A, B, C or I, II, III, alone or as in "Week 1" or "第1行".
bool counts_up(std::span<const Field* const> line);

bool is_one_of(std::string_view field, std::string_view words);
bool names_totals(std::string_view field);
// It has a word, and no more numbers than words.
bool mostly_words(const Row& row);
// Whether the second is made of the first's values in another order, as the rows of a Latin square are.
bool rearranges(const Row& row, const Row& other);

}  // namespace luoshu::reading
