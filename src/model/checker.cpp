// Each rule checks itself. This adds what holds for every puzzle: its values, its givens, and no blank.
#include "model/checker.hpp"

#include <algorithm>
#include <cassert>
#include <luoshu/error.hpp>
#include <map>

#include "model/givens.hpp"
#include "model/magic_sum.hpp"

namespace luoshu::model {
namespace {

Fault stranger(const Puzzle& puzzle, Cell cell, const std::string& value) {
  return {"values",
          tell("not-among-values", "{cell} holds {value}, which is not among the values {values}",
               puzzle.shape.name(cell), value, puzzle.domain.describe()),
          {cell}};
}

// Symbols have no sums and no order until they are known to be the puzzle's own. Reports those that are not.
Solution in_own_symbols(const Puzzle& puzzle, const Grid& grid, Report& report) {
  constexpr std::size_t kMostNamed = 24;
  const Translator translated(puzzle.domain.notation);
  Solution values;
  for (Cell cell = 0; cell < puzzle.cells() && report.faults.size() < kMostNamed; ++cell) {
    const auto value = grid.cells[cell] == kBlank ? kBlank : translated(grid.cells[cell], grid.notation);
    if (value != kBlank && (!value || !puzzle.domain.contains(*value)))
      report.faults.push_back(stranger(puzzle, cell, grid.notation.spell(grid.cells[cell])));
    values.push_back(value.value_or(0));
  }
  return values;
}

// The value's number in a finite domain; 0 for any value of an unbounded one; nothing if it is no value.
class ValueFinder {
 public:
  ValueFinder(const Domain& domain, const Notation& notation)
      : domain_(domain),
        notation_(notation),
        least_(domain[0]),
        greatest_(domain[domain.size() - 1]),
        consecutive_(domain.finite() && domain.evenly_spaced() && domain.step() == 1 &&
                     notation.denominator == domain.notation.denominator) {}

  std::optional<std::int64_t> operator()(Value value) const {
    // Consecutive values, by far the commonest, need no search.
    if (consecutive_) return value >= least_ && value <= greatest_ ? std::optional(value - least_) : std::nullopt;
    if (domain_.kind() == Domain::Kind::rationals) return 0;
    if (!domain_.finite()) {
      const bool whole = value % notation_.denominator == 0 && value >= domain_.floor().value_or(value);
      return whole ? std::optional<std::int64_t>(0) : std::nullopt;
    }
    const auto own =
        notation_.denominator == domain_.notation.denominator ? value : translate(value, notation_, domain_.notation);
    return own ? domain_.index_of(*own) : std::nullopt;
  }

 private:
  const Domain& domain_;
  const Notation& notation_;
  Value least_, greatest_;
  bool consecutive_;
};

void check_values(const Puzzle& puzzle, Inspection& grid) {
  const Domain& domain = puzzle.domain;
  const ValueFinder index_of(domain, grid.notation);
  // One bit a value keeps a square of order 5000 in the cache; a map takes the other cases.
  const bool by_bits = domain.finite() && domain.all_different() && domain.size() / 64 <= puzzle.cells();
  Solution& seen = grid.scratch;
  seen.assign(by_bits ? (domain.size() / 64) + 1 : 0, 0);
  std::map<Value, int> uses;
  for (Cell cell = 0; cell < puzzle.cells(); ++cell) {
    if (cell % 65536 == 65535) poll_for_stop();
    if (grid.at(cell) == kBlank) continue;
    const std::optional<std::int64_t> index = index_of(grid.at(cell));
    if (index && domain.repeats) continue;
    if (index && by_bits) {
      const auto bit = static_cast<Value>(std::uint64_t{1} << (*index % 64));
      if ((std::exchange(seen[*index / 64], seen[*index / 64] | bit) & bit) == 0) continue;
    } else if (index && ++uses[grid.at(cell)] <= domain.copies(*index)) {
      continue;
    }
    if (grid.has_enough()) return;
    const std::string name = puzzle.shape.name(cell);
    if (!index) {
      grid.report(stranger(puzzle, cell, grid.spelled(cell)));
    } else if (domain.copies(*index) == 1) {
      grid.report({"values",
                   tell("used-twice", "{value} is used more than once, again at {cell}", grid.spelled(cell), name),
                   {cell}});
    } else {
      grid.report({"values",
                   tell("used-too-often", "{value} is used more than {times} times, again at {cell}",
                        grid.spelled(cell), domain.copies(*index), name),
                   {cell}});
    }
  }
}

void check_givens(const Puzzle& puzzle, Inspection& grid) {
  for (const auto& [cell, value] : puzzle.givens) {
    const Value held = grid.at(cell);
    if (held == kBlank ||
        (grid.notation.symbols.empty() ? translate(held, grid.notation, puzzle.domain.notation) : held) == value)
      continue;
    grid.report({"givens",
                 tell("not-the-given", "{cell} holds {value}, not {given}", puzzle.shape.name(cell), grid.spelled(cell),
                      puzzle.spell(value)),
                 {cell}});
  }
}

Fault blanks(const Puzzle& puzzle, const Solution& values) {
  const std::string first = puzzle.shape.name(static_cast<Cell>(std::ranges::find(values, kBlank) - values.begin()));
  const std::size_t others = std::ranges::count(values, kBlank) - 1;
  if (others == 0) return {"blanks", tell("one-blank", "{cell} is blank", first)};
  if (others == 1) return {"blanks", tell("two-blanks", "{cell} is blank, as is 1 other cell", first)};
  return {"blanks", tell("many-blanks", "{cell} is blank, as are {others} other cells", first, others)};
}

// For a grid whose rules hold, with values that are not the puzzle's.
Diagnostic remark_on_values(const Puzzle& puzzle, Inspection& grid) {
  const auto is_magic = [](const Rule& rule) { return std::holds_alternative<Sum>(rule) && std::get<Sum>(rule).magic; };
  const Diagnostic holds =
      std::ranges::any_of(puzzle.rules, is_magic)
          ? tell("lines-agree", "its lines agree, with the sum {sum}", grid.spelled(shown_magic_sum(puzzle, grid)))
          : tell("other-rules-hold", "every other rule holds");
  if (puzzle.domain.repeats)
    return tell("other-values", "{holds}; if these values are meant, say so with {@values}", holds);
  return tell("other-values-or-repeats",
              "{holds}; if these values are meant, say so with {@values} (and {@repeats}, to use one again)", holds);
}

}  // namespace

Report check(const Puzzle& puzzle, const Grid& grid) {
  assert(std::ssize(grid.cells) == puzzle.cells());
  Report report;
  if (!puzzle.clash.empty()) report.faults.push_back({"givens", puzzle.clash});
  const bool symbolic = !grid.notation.symbols.empty() || !puzzle.domain.notation.symbols.empty();
  const Solution translated = symbolic ? in_own_symbols(puzzle, grid, report) : Solution{};
  if (symbolic && !report.passed()) return report;

  Inspection inspection(symbolic ? translated : grid.cells, symbolic ? puzzle.domain.notation : grid.notation,
                        puzzle.domain);
  std::vector<Fault>& faults = inspection.faults = std::move(report.faults);
  settle_magic_sum(puzzle, inspection);
  for (const Rule& rule : puzzle.rules) std::visit([&](const auto& kind) { kind.check(inspection); }, rule);
  const bool rules_hold = faults.empty() && !puzzle.rules.empty();
  check_values(puzzle, inspection);
  if (rules_hold && !inspection.partial && !faults.empty()) {
    report.remark = remark_on_values(puzzle, inspection);
    faults.resize(1);
  }
  check_givens(puzzle, inspection);
  if (inspection.partial && rules_hold && faults.empty())
    report.remark = tell("fine-so-far", "no rule is broken so far");
  if (inspection.partial) inspection.report(blanks(puzzle, inspection.values));
  report.faults = std::move(faults);
  return report;
}

void certify(const Puzzle& puzzle, const Grid& grid) {
  const Report report = check(puzzle, grid);
  if (!report.passed())
    throw RunFailed(tell("checker-rejects", "the checker rejects the grid that was found, which is a bug: {fault}",
                         report.faults[0].message));
}

}  // namespace luoshu::model
