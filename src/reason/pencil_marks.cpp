#include "reason/pencil_marks.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace luoshu::reason {
namespace {

using model::Cell;
using model::Cells;

// For the rules that are no linear sums: what a group comes to, with `value` in `cell`.
Rational measure(const Line& line, const model::Solution& answer, Cell cell, Value value, Value denominator) {
  const auto* sum = std::get_if<model::Sum>(line.rule);
  const auto* weighted = std::get_if<model::WeightedSum>(line.rule);
  const int exponent = sum != nullptr ? sum->power : weighted != nullptr ? weighted->power : 0;
  Rational total = exponent == 0 ? 1 : 0;
  for (std::size_t place = 0; place < line.cells.size(); ++place) {
    const Value own = line.cells[place] == cell ? value : answer[line.cells[place]];
    if (exponent == 0) total *= to_integer(own);
    if (exponent > 0)
      total += ratio(power(own, exponent), power(denominator, exponent)) *
               (sum != nullptr ? 1 : weighted->coefficient(place));
  }
  if (weighted != nullptr && weighted->modulus != 0)
    total -= rounded_down(total / weighted->modulus) * weighted->modulus;
  return total;
}

}  // namespace

bool PencilMarks::suit(const analysis::Problem& problem) {
  constexpr std::int64_t kMostMarks = 16'000'000;
  return problem.domain().finite() &&
         problem.domain().size() <= std::min<std::int64_t>(4096, kMostMarks / problem.cells());
}

PencilMarks::PencilMarks(const analysis::Problem& problem, const std::vector<Line>& lines,
                         const std::vector<std::vector<int>>& lines_at, const model::Solution& answer,
                         const std::vector<bool>& known)
    : domain_(problem.domain()),
      lines_(lines),
      lines_at_(lines_at),
      answer_(answer),
      known_(known),
      words_((domain_.size() + 63) / 64),
      marks_(problem.cells() * words_, UINT64_MAX),
      uses_(domain_.size()),
      every_cell_(problem.cells()) {
  std::iota(every_cell_.begin(), every_cell_.end(), 0);
  for (const Cell cell : every_cell_) marks_[((cell + 1) * words_) - 1] >>= (64 * words_) - domain_.size();
  for (const Cell cell : every_cell_) {
    if (known_[cell]) place(cell);
  }
}

void PencilMarks::place(Cell cell) {
  const std::int64_t index = domain_.lower_bound(answer_[cell]);
  for (const int line : lines_at_[cell]) {
    if (!std::holds_alternative<model::Distinct>(*lines_[line].rule)) continue;
    for (const Cell other : lines_[line].cells) strike(other, index);
  }
  if (!domain_.repeats && ++uses_[index] == domain_.copies(index)) {
    for (const Cell other : every_cell_) strike(other, index);
  }
  std::fill_n(&marks_[cell * words_], words_, 0);
}

std::vector<Value> PencilMarks::values(Cell cell) const {
  std::vector<Value> all;
  for (std::size_t w = 0; w < words_; ++w) {
    for (std::uint64_t rest = word(cell, w); rest != 0; rest &= rest - 1)
      all.push_back(domain_[(64 * w) + std::countr_zero(rest)]);
  }
  return all;
}

bool PencilMarks::has_one(Cell cell) const {
  int marks = 0;
  for (std::size_t w = 0; w < words_; ++w) marks += word(cell, w) == 0 ? 0 : std::has_single_bit(word(cell, w)) ? 1 : 2;
  return marks == 1;
}

Cell PencilMarks::lone_place(const Cells& cells) const {
  for (std::size_t w = 0; w < words_; ++w) {
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
    for (const Cell cell : cells) {
      twice |= once & word(cell, w);
      once |= word(cell, w);
    }
    if (once != twice) return *std::ranges::find_if(cells, [&](Cell cell) { return (word(cell, w) & ~twice) != 0; });
  }
  return -1;
}

bool PencilMarks::allows(Cell cell, Wide value) const {
  const std::int64_t index = domain_.lower_bound(value);
  return index < domain_.size() && domain_[index] == value && ((word(cell, index / 64) >> (index % 64)) & 1) != 0;
}

// The answer's own value is never struck, so there is one.
std::pair<Value, Value> PencilMarks::ends(Cell cell) const {
  if (known_[cell]) return {answer_[cell], answer_[cell]};
  std::size_t first = 0;
  std::size_t last = words_ - 1;
  while (word(cell, first) == 0) ++first;
  while (word(cell, last) == 0) --last;
  return {domain_[(64 * first) + std::countr_zero(word(cell, first))],
          domain_[(64 * last) + std::bit_width(word(cell, last)) - 1]};
}

bool PencilMarks::keep(Cell cell, const auto& possible) {
  bool struck = false;
  for (std::size_t w = 0; w < words_; ++w) {
    for (std::uint64_t rest = word(cell, w); rest != 0; rest &= rest - 1) {
      const auto index = static_cast<std::int64_t>((64 * w) + std::countr_zero(rest));
      if (possible(domain_[index])) continue;
      strike(cell, index);
      struck = true;
    }
  }
  return struck;
}

Cells PencilMarks::narrow(const Line& line) {
  if (!line.weights.empty()) return narrow_sum(line);
  if (std::holds_alternative<model::Increasing>(*line.rule)) return narrow_order(line);
  return narrow_last(line);
}

// The other blanks must be able to make up the rest: exactly if there is one, and otherwise by their extremes.
Cells PencilMarks::narrow_sum(const Line& line) {
  struct Blank {
    Cell cell;
    Wide weight, least, most;
  };
  std::vector<Blank> blanks;
  Blank all{};
  Wide missing = 0;
  for (std::size_t place = 0; place < line.cells.size(); ++place) {
    const Cell cell = line.cells[place];
    const Wide weight = line.weights[place];
    if (known_[cell] || weight == 0) continue;
    missing += weight * answer_[cell];
    const auto [least, most] = std::minmax({weight * ends(cell).first, weight * ends(cell).second});
    blanks.push_back({cell, weight, least, most});
    all.least += least;
    all.most += most;
  }
  Cells narrowed;
  for (const Blank& blank : blanks) {
    const Blank& partner = &blank == blanks.data() ? blanks.back() : blanks.front();
    const auto possible = [&](Value value) {
      const Wide rest = missing - (blank.weight * value);
      if (blanks.size() != 2) return rest >= all.least - blank.least && rest <= all.most - blank.most;
      const Wide other = partner.weight == 1 ? rest : rest / partner.weight;
      return other * partner.weight == rest && allows(partner.cell, other) &&
             (other != value || !domain_.all_different());
    };
    if (keep(blank.cell, possible)) narrowed.push_back(blank.cell);
  }
  return narrowed;
}

Cells PencilMarks::narrow_order(const Line& line) {
  Cells narrowed;
  for (std::size_t place = 0; place < line.cells.size(); ++place) {
    const auto possible = [&](Value value) {
      return (place == 0 || value > ends(line.cells[place - 1]).first) &&
             (place + 1 == line.cells.size() || value < ends(line.cells[place + 1]).second);
    };
    if (keep(line.cells[place], possible)) narrowed.push_back(line.cells[place]);
  }
  return narrowed;
}

// A lone blank of a product, a sum of powers, a remainder or a relation: try each value.
Cells PencilMarks::narrow_last(const Line& line) {
  const auto* relation = std::get_if<model::Relation>(line.rule);
  const bool has_total = std::holds_alternative<model::Sum>(*line.rule) ||
                         std::holds_alternative<model::Product>(*line.rule) ||
                         std::holds_alternative<model::WeightedSum>(*line.rule);
  const auto blank = [&](Cell cell) { return !known_[cell]; };
  if ((!has_total && relation == nullptr) || std::ranges::count_if(line.cells, blank) != 1) return {};
  const Cell cell = *std::ranges::find_if(line.cells, blank);
  const Value denominator = domain_.notation.denominator;
  const Rational total = has_total ? measure(line, answer_, cell, answer_[cell], denominator) : 0;
  const auto possible = [&](Value value) {
    if (has_total) return measure(line, answer_, cell, value, denominator) == total;
    model::Solution values;
    for (const Cell member : line.cells) values.push_back(member == cell ? value : answer_[member]);
    return relation->predicate->holds(values, denominator);
  };
  return keep(cell, possible) ? Cells{cell} : Cells{};
}

}  // namespace luoshu::reason
