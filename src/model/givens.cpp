#include "model/givens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>
#include <set>

#include "base/words.hpp"

namespace luoshu::model {
namespace {

// The rationals have no denominator of their own, so it grows with the givens.
void admit(Puzzle& puzzle, std::string_view text) {
  const auto number = parse_rational(text);
  if (puzzle.domain.kind() != Domain::Kind::rationals || !number) return;
  Notation& notation = puzzle.domain.notation;
  const Integer factor = lcm(number->get_den(), to_integer(notation.denominator)) / to_integer(notation.denominator);
  const auto widen = [&](Value& value) {
    const auto wider = scale(to_integer(value), factor);
    if (!wider)
      throw OutOfReach(
          tell("givens-too-large", "over their common denominator, the givens must stay within 4e18 in size"));
    value = *wider;
  };
  notation.decimals |= number->get_den() != 1 && text.find('.') != std::string_view::npos;
  // Each widening at least doubles the denominator, so there are at most 62.
  if (factor == 1) return;
  widen(notation.denominator);
  for (auto& [cell, value] : puzzle.givens) widen(value);
}

void fix(Puzzle& puzzle, Cell cell, Value value, const Source& source) {
  if (const Value before = puzzle.givens.emplace(cell, value).first->second; before != value) {
    throw BadInput(source.blame(tell("given-twice", "{@}: {cell} is given as both {first} and {second}",
                                     puzzle.shape.name(cell), puzzle.spell(before), puzzle.spell(value))));
  }
}

[[noreturn]] void reject_value(const Puzzle& puzzle, Cell cell, std::string_view text, const Source& source) {
  throw BadInput(
      source.blame(tell("given-not-a-value",
                        "{@}: {cell} holds {text}, which is not among the values {values}; name others with {@values}",
                        puzzle.shape.name(cell), in_quotes(text), puzzle.domain.describe())));
}

bool repeats_in_a_line(const Grid& grid, Value value) {
  std::set<int> rows;
  std::set<int> columns;
  for (int i = 0; i < std::ssize(grid.cells); ++i) {
    if (grid.cells[i] == value && !(rows.insert(i / grid.columns).second && columns.insert(i % grid.columns).second))
      return true;
  }
  return false;
}

std::optional<Domain> shown_numbers(const Grid& grid, int order, bool finished) {
  const auto shows = [&](Value value) { return std::ranges::find(grid.cells, value) != grid.cells.end(); };
  if (grid.notation.denominator != 1 || !shows(0) || shows(order)) return std::nullopt;
  if (finished || shows(kBlank) || shows(-1)) return Domain::range(0, 1, order);
  if (repeats_in_a_line(grid, 0)) return std::nullopt;
  throw BadInput(tell("zero-in-doubt", "0 could be a blank or a symbol here; say {@blank=0} or {@values=$range}",
                      fmt::format("0..{}", order - 1))
                     .at(grid.origin));
}

std::optional<Domain> shown_letters(const Grid& grid, int order, bool finished) {
  std::set<std::string> shown;
  for (const Value value : std::set(grid.cells.begin(), grid.cells.end())) {
    if (value != kBlank) shown.insert(grid.notation.spell(value));
  }
  if (shown.empty()) return std::nullopt;
  const auto starting = [&](std::string_view alphabet) {
    std::vector<std::string> symbols;
    for (const char letter : alphabet.substr(0, order)) symbols.emplace_back(1, letter);
    return symbols;
  };
  std::vector<std::vector<std::string>> readings;
  for (const std::string_view alphabet :
       {"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz", "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789abcdefghijklmnopqrstuvwxyz",
        "123456789abcdefghijklmnopqrstuvwxyz"}) {
    auto symbols = starting(alphabet);
    const auto fits = [&](const std::string& symbol) { return std::ranges::find(symbols, symbol) != symbols.end(); };
    const bool shows_start = alphabet[0] > '9' || *shown.begin() <= "9";
    if (std::ssize(symbols) == order && shows_start && std::ranges::all_of(shown, fits))
      readings.push_back(std::move(symbols));
  }
  if (readings.size() == 1) return Domain::of_symbols(readings[0]);
  if (std::ssize(shown) == order || (finished && std::ssize(shown) > order)) {
    return Domain::of_symbols({shown.begin(), std::next(shown.begin(), order)});
  }
  if (finished) return std::nullopt;
  throw BadInput(tell("symbols-missing",
                      "the grid shows {symbols#symbol} where {order} are needed; list them with {@values}",
                      shown.size(), order)
                     .at(grid.origin));
}

}  // namespace

Translator::Translator(const Notation& to) : to_(to) {
  for (const std::string& symbol : to.symbols) sorted_.emplace_back(symbol, std::ssize(sorted_));
  std::ranges::sort(sorted_);
}

std::optional<Value> Translator::parse(std::string_view text) const {
  if (sorted_.empty()) {
    const auto number = parse_rational(text);
    return number ? scale(*number, to_.denominator) : std::nullopt;
  }
  const auto found = std::ranges::lower_bound(sorted_, std::pair(text, Value{0}));
  return found != sorted_.end() && found->first == text ? std::optional(found->second) : std::nullopt;
}

std::optional<Value> Translator::operator()(Value value, const Notation& from) const {
  if (from.symbols.empty() && sorted_.empty() && from.denominator == to_.denominator) return value;
  return parse(from.spell(value));
}

Cell find_cell(const Puzzle& puzzle, std::string_view name, const Source& source) {
  auto cell = puzzle.shape.find(name);
  if (const auto comma = name.find(','); !cell && comma != std::string_view::npos) {
    cell = puzzle.shape.find(parse_whole(trim(name.substr(0, comma))).value_or(0),
                             parse_whole(trim(name.substr(comma + 1))).value_or(0));
  }
  if (!cell)
    throw BadInput(
        source.blame(puzzle.shape.free()
                         ? tell("no-such-named-cell", "{@}: {puzzle} has no cell {name}", puzzle.title, in_quotes(name))
                         : tell("no-cell-there", "{@}: {puzzle} has no cell {name} (rows and columns count from 1)",
                                puzzle.title, in_quotes(name))));
  return *cell;
}

void add_given(Puzzle& puzzle, const Translator& translator, std::string_view text, const Source& source) {
  const auto equals = text.rfind('=');
  if (equals == std::string_view::npos)
    throw BadInput(source.blame(tell("bad-given", "{@}: {text} should look like ROW,COLUMN=VALUE", in_quotes(text))));
  const std::string_view name = trim(text.substr(0, equals));
  const std::string_view written = trim(text.substr(equals + 1));
  const Cell cell = find_cell(puzzle, name, source);
  admit(puzzle, written);
  const auto value = translator.parse(written);
  if (!value || !puzzle.domain.contains(*value)) reject_value(puzzle, cell, written, source);
  fix(puzzle, cell, *value, source);
}

void require_same_size(const Puzzle& puzzle, const Grid& grid) {
  if (std::ssize(grid.cells) == puzzle.cells() &&
      (!puzzle.shape.rectangular() || grid.rows == puzzle.shape.size().rows))
    return;
  throw BadInput(tell("grid-misfits", "a grid of {rows}x{columns} does not fit {puzzle}, which has {cells#cell}",
                      grid.rows, grid.columns, puzzle.title, puzzle.cells())
                     .at(grid.origin));
}

void add_givens(Puzzle& puzzle, const Grid& grid) {
  require_same_size(puzzle, grid);
  const Source source{.place = grid.origin};
  const Translator translated(puzzle.domain.notation);
  for (Cell cell = 0; cell < puzzle.cells(); ++cell) {
    const Value read = grid.cells[cell];
    if (read == kBlank) continue;
    if (!puzzle.domain.finite()) admit(puzzle, grid.notation.spell(read));
    const auto value = translated(read, grid.notation);
    if (!value || !puzzle.domain.contains(*value)) reject_value(puzzle, cell, grid.notation.spell(read), source);
    fix(puzzle, cell, *value, source);
  }
}

std::optional<Value> translate(Value value, const Notation& from, const Notation& to) {
  if (to.symbols.empty()) return Translator(to)(value, from);
  const auto found = std::ranges::find(to.symbols, from.spell(value));
  return found == to.symbols.end() ? std::nullopt : std::optional<Value>(found - to.symbols.begin());
}

std::optional<Domain> shown_symbols(const Grid& grid, int order, bool finished) {
  return grid.notation.symbols.empty() ? shown_numbers(grid, order, finished) : shown_letters(grid, order, finished);
}

}  // namespace luoshu::model
