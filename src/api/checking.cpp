#include <algorithm>

#include "api/access.hpp"
#include "base/stop.hpp"
#include "model/blanks.hpp"
#include "model/build.hpp"
#include "model/checker.hpp"

namespace luoshu {
namespace {

// A grid that fails may be half done. But one stray 0 is more likely a slip, and so are values with which every rule
// holds.
std::optional<Grid> as_half_done(const model::Puzzle& puzzle, const Grid& grid, const model::Report& report) {
  if (report.passed() || !report.remark.empty()) return std::nullopt;
  Grid bound = model::bind(grid, &puzzle.domain);
  return std::ranges::count(bound.cells, kBlank) > 1 ? std::optional(std::move(bound)) : std::nullopt;
}

Verdict verdict_on(const model::Puzzle& puzzle, const Grid& grid) {
  model::Report report = model::check(puzzle, grid);
  if (const auto half_done = as_half_done(puzzle, grid, report)) report = model::check(puzzle, *half_done);
  Verdict verdict{.remark = report.remark};
  for (model::Fault& fault : report.faults) {
    verdict.faults.push_back(words(fault.message));
    verdict.details.push_back({fault.rule, fault.message, fault.cells, fault.found, fault.wanted});
    verdict.cells.insert(verdict.cells.end(), fault.cells.begin(), fault.cells.end());
  }
  return verdict;
}

// One step on from its last cell.
std::optional<Place> past_the_end(const model::Puzzle& puzzle, const model::Cells& cells, model::Groups::Role role) {
  using enum model::Groups::Role;
  const bool straight = role == row || role == column || role == diagonal || role == line;
  if (!straight || cells.size() < 2) return std::nullopt;
  const Place last = puzzle.shape.place(cells.back());
  const Place before = puzzle.shape.place(cells[cells.size() - 2]);
  const double step = std::max(std::abs(last.x - before.x), std::abs(last.y - before.y));
  return Place{last.x + ((last.x - before.x) / step), last.y + ((last.y - before.y) / step)};
}

}  // namespace

std::vector<LineTotal> line_totals(const Spec& spec, const Grid& typed) {
  if (verdict_with_treatments(spec, typed)) return {};
  model::Builder builder(spec);
  const model::Puzzle& puzzle = builder.to_check(typed);
  const Grid grid = as_half_done(puzzle, typed, model::check(puzzle, typed)).value_or(typed);
  std::vector<LineTotal> totals;
  if (!grid.notation.symbols.empty()) return totals;
  const std::vector<model::Fault> faults = model::check(puzzle, grid).faults;
  for (const model::Rule& rule : puzzle.rules) {
    const auto* sum = std::get_if<model::Sum>(&rule);
    const bool product = std::holds_alternative<model::Product>(rule);
    if (sum != nullptr ? sum->power != 1 : !product && !std::holds_alternative<model::DifferentSums>(rule)) continue;
    const model::Groups& groups = groups_of(rule);
    for (int group = 0; group < groups.size; ++group) {
      LineTotal line{groups.label(group), groups[group]};
      model::Cells filled = line.cells;
      line.full = std::erase_if(filled, [&](model::Cell cell) { return grid.cells[cell] == kBlank; }) == 0;
      Rational total = product ? 1 : 0;
      for (const model::Cell cell : filled) {
        const Rational value = ratio(grid.cells[cell], grid.notation.denominator);
        total = product ? Rational(total * value) : Rational(total + value);
      }
      line.total = filled.empty() ? "" : spell(total, grid.notation.decimals);
      line.wrong = std::ranges::any_of(faults, [&](const model::Fault& fault) {
        return fault.cells == filled && !filled.empty() && fault.rule != "values";
      });
      line.place = past_the_end(puzzle, line.cells, groups.role(group));
      totals.push_back(std::move(line));
    }
  }
  return totals;
}

Verdict check(const Spec& spec, const Grid& grid, const Options& options) {
  return in_session(options, [&](exec::Session&) {
    std::optional<Verdict> verdict = verdict_with_treatments(spec, grid);
    if (!verdict) verdict = verdict_on(model::Builder(spec).to_check(grid), grid);
    check_factors(spec, grid, *verdict);
    return *verdict;
  });
}

void check_each(const Spec& spec, GridReader& grids, const std::function<void(const Grid&, const Verdict&)>& take,
                const Options& options) {
  model::Builder builder(spec);
  in_session(options, [&](exec::Session&) {
    const auto take_with_factors = [&](const Grid& grid, Verdict verdict) {
      check_factors(spec, grid, verdict);
      take(grid, verdict);
    };
    grids.keep_further_factors();
    for (std::optional<Grid> grid; (grid = grids.next()); poll_for_stop()) {
      if (auto verdict = verdict_with_treatments(spec, *grid)) {
        take_with_factors(*grid, std::move(*verdict));
        continue;
      }
      const model::Puzzle& puzzle = builder.to_check(*grid);
      if (!puzzle.shape.rectangular() || !puzzle.outlines.empty() || puzzle.clues != model::Clues{}) {
        Grid drawn = puzzle.grid({});
        std::tie(grid->places, grid->outlines, grid->frame_rows, grid->frame_columns, grid->cages, grid->signs) =
            std::tuple(std::move(drawn.places), std::move(drawn.outlines), drawn.frame_rows, drawn.frame_columns,
                       std::move(drawn.cages), std::move(drawn.signs));
      }
      take_with_factors(*grid, builder.surely_solved_by(*grid) ? Verdict{} : verdict_on(puzzle, *grid));
    }
  });
}

}  // namespace luoshu
