#include "engines/lines/arrange.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "base/bits.hpp"

namespace luoshu::engines::lines {
namespace {

constexpr int kLast = kOrder - 1;
constexpr int kArrangements = 32;
using Order = std::array<int, kOrder>;

// The rearrangements that keep both diagonals, as the cell that each cell is taken from. The second
// half are the first half transposed.
constexpr auto kSources = [] {
  constexpr std::array<Order, 8> kSymmetric{{{0, 1, 2, 3, 4},
                                             {0, 3, 2, 1, 4},
                                             {4, 1, 2, 3, 0},
                                             {4, 3, 2, 1, 0},
                                             {1, 0, 2, 4, 3},
                                             {1, 4, 2, 0, 3},
                                             {3, 0, 2, 4, 1},
                                             {3, 4, 2, 0, 1}}};
  std::array<std::array<std::uint8_t, kValues>, kArrangements> sources{};
  for (int i = 0; i < kArrangements; ++i) {
    for (int cell = 0; cell < kValues; ++cell) {
      const int row = kSymmetric[i % 8][cell / kOrder];
      const int column = kSymmetric[i % 8][(i & 8) == 0 ? cell % kOrder : kLast - (cell % kOrder)];
      sources[i][cell] = static_cast<std::uint8_t>(i < 16 ? (row * kOrder) + column : (column * kOrder) + row);
    }
  }
  return sources;
}();

// The rearrangements that move one cell to another.
constexpr auto kMoving = [] {
  std::array<std::array<std::uint32_t, kValues>, kValues> sets{};
  for (int i = 0; i < kArrangements; ++i) {
    for (int cell = 0; cell < kValues; ++cell) sets[kSources[i][cell]][cell] |= 1U << i;
  }
  return sets;
}();

Ranks square_of(const std::array<Line, kOrder>& rows, const std::array<Line, kOrder>& columns) {
  Ranks square{};
  for (int r = 0; r < kOrder; ++r) {
    for (int c = 0; c < kOrder; ++c)
      square[(r * kOrder) + c] = static_cast<std::int8_t>(std::countr_zero(rows[r] & columns[c]));
  }
  return square;
}

// One of the squares that has the frame's two lines as its diagonals.
Ranks magic_square_of(const Frame& frame) {
  assert(std::popcount(frame.diagonals[0] & frame.diagonals[1] & kAllValues) == 1);
  const auto [main, other] = frame.diagonals;
  std::array<Line, kOrder> rows{};
  std::array<Line, kOrder> columns{};
  rows[2] = line_through(frame.rows, main & other);
  columns[2] = line_through(frame.columns, main & other);
  Line rest = main & ~other;
  for (int i = 0; i < 2; ++i) {
    rows[i] = line_through(frame.rows, rest & -rest);
    columns[i] = line_through(frame.columns, rest & -rest);
    rows[kLast - i] = line_through(frame.rows, other & columns[i]);
    columns[kLast - i] = line_through(frame.columns, other & rows[i]);
    rest &= ~(rows[i] | rows[kLast - i]);
  }
  return square_of(rows, columns);
}

Ranks complemented_square(Ranks square) {
  for (std::int8_t& rank : square) rank = static_cast<std::int8_t>(kValues - 1 - rank);
  return square;
}

void each_semimagic_variant(Frame frame, bool also_complemented, const auto& then) {
  for (int complemented = 0; complemented <= (also_complemented ? 1 : 0); ++complemented) {
    then(frame);
    std::swap(frame.rows, frame.columns);
    if (frame.also_transposed) then(frame);
    std::swap(frame.rows, frame.columns);
    for (auto* lines : {&frame.rows, &frame.columns}) std::ranges::transform(*lines, lines->begin(), complement);
  }
}

}  // namespace

Place place_of(Cell cell) {
  const int row = cell / kOrder;
  const int column = cell % kOrder;
  if (row == kLast / 2) return column == row ? Place::centre : Place::middle_row;
  if (column == kLast / 2) return Place::middle_column;
  return row == column || row + column == kLast ? Place::diagonal : Place::elsewhere;
}

int squares_with_a_value_at(Place place) {
  if (place == Place::centre) return kArrangements / 2;
  return kArrangements / 2 / (place == Place::middle_row || place == Place::middle_column ? 4 : 8);
}

Line complement(Line line) {
  line = ((line & 0x55555555) << 1) | ((line >> 1) & 0x55555555);
  line = ((line & 0x33333333) << 2) | ((line >> 2) & 0x33333333);
  line = ((line & 0x0F0F0F0F) << 4) | ((line >> 4) & 0x0F0F0F0F);
  return __builtin_bswap32(line) >> (32 - kValues);
}

Arranger::Arranger(const Square& values, const Ranks& givens, bool diagonals, std::vector<analysis::CellPair> less)
    : values_(values), diagonals_(diagonals), less_(std::move(less)) {
  std::map<std::pair<int, int>, std::array<std::uint32_t, 2>> failing;
  for (const auto [low, high] : less_) {
    for (int i = 0; i < kArrangements; ++i)
      failing[std::minmax<int>({kSources[i][low], kSources[i][high]})][kSources[i][low] > kSources[i][high] ? 1 : 0] |=
          1U << i;
  }
  for (const auto& [cells, arrangements] : failing) comparisons_.push_back({cells.first, cells.second, arrangements});
  for (Cell cell = 0; cell < kValues; ++cell) {
    if (givens[cell] < 0) continue;
    givens_.emplace_back(cell, givens[cell]);
    const Line value = Line{1} << givens[cell];
    given_values_ |= value;
    row_givens_[cell / kOrder] |= value;
    column_givens_[cell % kOrder] |= value;
    if (cell / kOrder == cell % kOrder) diagonal_givens_[0] |= value;
    if (cell / kOrder == kLast - (cell % kOrder)) diagonal_givens_[1] |= value;
  }
}

std::optional<int> Arranger::squares_per_frame() const {
  if (givens_.size() > (diagonals_ ? 0 : 1) || !less_.empty()) return std::nullopt;
  if (diagonals_) return kArrangements / 2;
  return static_cast<int>(to_wide(power(factorial(kOrder - static_cast<int>(givens_.size())), 2)));
}

std::optional<std::pair<Cell, std::int8_t>> Arranger::lone_given() const {
  return givens_.size() == 1 && less_.empty() ? std::optional(givens_[0]) : std::nullopt;
}

Pattern Arranger::pattern(bool complemented) const {
  const auto image = [&](Line line) { return complemented ? complement(line) : line; };
  return {image(given_values_), image(diagonal_givens_[0] | diagonal_givens_[1]),
          image(row_givens_[kLast / 2] | column_givens_[kLast / 2])};
}

Square Arranger::values_of(const Ranks& ranks) const {
  Square square;
  std::ranges::transform(ranks, square.begin(), [&](std::int8_t rank) { return values_[rank]; });
  return square;
}

bool Arranger::diagonals_fit(Line first, Line second) const {
  const std::array held{first & given_values_, second & given_values_};
  return held == diagonal_givens_ || (held[0] == diagonal_givens_[1] && held[1] == diagonal_givens_[0]);
}

std::uint32_t Arranger::fitting_arrangements(const Ranks& base, bool also_transposed) const {
  std::uint32_t fitting = also_transposed ? 0xFFFFFFFF : 0xFFFF;
  for (const auto& [first, second, failing] : comparisons_) fitting &= ~failing[base[first] < base[second] ? 1 : 0];
  if (givens_.empty()) return fitting;
  std::array<std::uint8_t, kValues> cell_of{};
  for (std::uint8_t cell = 0; cell < kValues; ++cell) cell_of[base[cell]] = cell;
  for (const auto& [cell, rank] : givens_) fitting &= kMoving[cell_of[rank]][cell];
  return fitting;
}

void Arranger::each_magic_base(const Frame& frame, bool also_complemented, const auto& then) const {
  const bool as_it_is = diagonals_fit(frame.diagonals[0], frame.diagonals[1]);
  const bool complemented =
      also_complemented && diagonals_fit(complement(frame.diagonals[0]), complement(frame.diagonals[1]));
  if (!as_it_is && !complemented) return;
  Ranks base = magic_square_of(frame);
  if (as_it_is) then(base, fitting_arrangements(base, frame.also_transposed));
  base = complemented_square(base);
  if (complemented) then(base, fitting_arrangements(base, frame.also_transposed));
}

std::uint64_t Arranger::count(const Frame& frame, bool also_complemented) const {
  std::uint64_t squares = 0;
  if (diagonals_) {
    each_magic_base(frame, also_complemented,
                    [&](const Ranks&, std::uint32_t fitting) { squares += count_bits(fitting); });
    return squares;
  }
  // The lines with givens have their places, and the others take any order.
  constexpr std::array kFactorials{1U, 1U, 2U, 6U, 24U, 120U};
  const std::uint64_t orders = std::uint64_t{kFactorials[std::ranges::count(row_givens_, 0)]} *
                               kFactorials[std::ranges::count(column_givens_, 0)];
  each_semimagic_variant(frame, also_complemented, [&](const Frame& variant) {
    const auto holds_whole = [&](const auto& lines, const auto& givens) {
      return std::ranges::all_of(lines, [&](Line line) { return fits_one_of(givens, line); });
    };
    if (holds_whole(variant.rows, row_givens_) && holds_whole(variant.columns, column_givens_)) squares += orders;
  });
  return squares;
}

void Arranger::append(const Frame& frame, bool also_complemented, std::vector<Value>& squares) const {
  if (!diagonals_)
    return each_semimagic_variant(frame, also_complemented, [&](const Frame& one) { append_semimagic(one, squares); });
  each_magic_base(frame, also_complemented,
                  [&](const Ranks& base, std::uint32_t fitting) { append_arrangements(base, fitting, squares); });
}

std::uint64_t Arranger::count(const Ranks& base, bool also_transposed, bool also_complemented) const {
  return count_bits(fitting_arrangements(base, also_transposed)) +
         (also_complemented ? count_bits(fitting_arrangements(complemented_square(base), also_transposed)) : 0);
}

void Arranger::append(const Ranks& base, bool also_transposed, bool also_complemented,
                      std::vector<Value>& squares) const {
  append_arrangements(base, fitting_arrangements(base, also_transposed), squares);
  if (also_complemented) append(complemented_square(base), also_transposed, false, squares);
}

void Arranger::append_arrangements(const Ranks& base, std::uint32_t fitting, std::vector<Value>& squares) const {
  if (fitting == 0) return;
  const Square values = values_of(base);
  const std::size_t before = squares.size();
  squares.resize(before + (std::size_t{kValues} * count_bits(fitting)));
  for (Value* out = &squares[before]; fitting != 0; fitting &= fitting - 1) {
    for (const std::uint8_t source : kSources[std::countr_zero(fitting)]) *out++ = values[source];
  }
}

void Arranger::append_semimagic(const Frame& frame, std::vector<Value>& squares) const {
  const auto orders = [&](std::array<Line, kOrder> lines, const std::array<Line, kOrder>& givens) {
    std::vector<std::array<Line, kOrder>> fitting;
    std::ranges::sort(lines);
    do {
      if (std::ranges::equal(lines, givens, {}, [&](Line line) { return line & given_values_; }))
        fitting.push_back(lines);
    } while (std::ranges::next_permutation(lines).found);
    return fitting;
  };
  const auto column_orders = orders(frame.columns, column_givens_);
  for (const auto& rows : orders(frame.rows, row_givens_)) {
    for (const auto& columns : column_orders) {
      const Ranks square = square_of(rows, columns);
      const auto rises = [&](analysis::CellPair pair) { return square[pair.first] < square[pair.second]; };
      if (std::ranges::all_of(less_, rises)) std::ranges::copy(values_of(square), std::back_inserter(squares));
    }
  }
}

}  // namespace luoshu::engines::lines
