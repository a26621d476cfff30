#include "model/build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <luoshu/error.hpp>
#include <set>
#include <utility>

#include "base/words.hpp"
#include "model/blanks.hpp"
#include "model/families.hpp"
#include "model/givens.hpp"
#include "model/objective.hpp"

namespace luoshu::model {
namespace {

// Errors from `make` get the place of the first of these keys that a puzzle file set.
auto blaming(const Spec& spec, std::initializer_list<std::string_view> keys, const auto& make) {
  try {
    return make();
  } catch (const BadInput& error) {
    for (const std::string_view key : keys) {
      if (const auto origin = spec.origins.find(key_origin(spec, key)); origin != spec.origins.end())
        throw BadInput(error.diagnostic().at(fmt::format("{}: {}", origin->second, key)));
    }
    throw BadInput(error.diagnostic().field.empty() ? error.diagnostic().about(*keys.begin()) : error.diagnostic());
  }
}

const Family& family_of(const Spec& spec) {
  if (!spec.cells.empty()) {
    if (!spec.family.empty() || !spec.size.empty())
      throw BadInput(tell("cells-and-family", "a puzzle has either `cells` or a `family` and `size`"));
    return parse_family("grid");
  }
  if (spec.family.empty()) throw BadInput(tell("no-family", "a puzzle needs a `family`, or `cells` for a free shape"));
  return parse_family(spec.family);
}

Size size_of(const Spec& spec, const Grid* grid) {
  const Family& family = *blaming(spec, {"family", "size"}, [&] { return &family_of(spec); });
  if (!names_of_cells(spec).empty()) return {1, 1};
  if (spec.family == "cells")
    throw BadInput(tell("cells-need-names", "name the cells, as in cells \"A B C\"").about("size"));
  if (!spec.omit.empty()) return shape_with_holes(spec).frame();
  if (!spec.size.empty()) return parse_size(spec.size);
  if (!spec.regions.empty()) return {side_of_regions(spec), side_of_regions(spec)};
  if (grid == nullptr && !spec.orthogonal_to.empty()) grid = spec.orthogonal_to.data();
  if (grid == nullptr && spec.objective && spec.objective->grid) grid = &*spec.objective->grid;
  if (grid == nullptr) throw BadInput(tell("no-size", "give a size or a grid file, as in '{family} 4'", spec.family));
  if (!family.is_figure()) return {grid->rows, grid->columns};
  const int side = figure_size(family, grid->cells.size());
  return {side, side};
}

// An error names the rule's place in its file, or else its number, and the key at fault.
std::vector<Rule> build_rule(const Spec& spec, std::size_t index, const Puzzle& puzzle) {
  try {
    return parse_rule(spec.rules[index], puzzle.shape, puzzle.family->lines == Family::Lines::magic, spec.values);
  } catch (const BadInput& error) {
    const bool in_condition = error.diagnostic().field == "rule" || error.diagnostic().field == "values";
    const std::string key = in_condition ? "holds" : error.diagnostic().field;
    const auto origin = spec.origins.find(rule_origin(index, key));
    if (in_condition && origin == spec.origins.end()) throw;  // it shows the condition itself
    const std::string place = origin != spec.origins.end() ? origin->second : fmt::format("rule {}", index + 1);
    throw BadInput(error.diagnostic().at(place + ": " + key));
  }
}

// The cells that hold one symbol in `square`, which must be Latin, all differ.
Rule orthogonal_to(const Grid& square, const Puzzle& puzzle) {
  require_same_size(puzzle, square);
  const Diagnostic name = square.origin.empty() ? tell("other-square", "the other square") : verbatim(square.origin);
  const auto refuse = [&](const Diagnostic& why) {
    throw BadInput(tell("mate-not-latin", "{@orthogonal_to}: {square} is not a Latin square: {why}", name, why));
  };
  std::map<Value, Cells> places;
  std::set<std::pair<Value, int>> in_line;  // rows, then columns
  for (Cell cell = 0; cell < puzzle.cells(); ++cell) {
    const Value symbol = square.cells[cell];
    const auto [row, column] = std::div(cell, square.columns);
    if (symbol == kBlank) refuse(tell("one-blank", "{cell} is blank", puzzle.shape.name(cell)));
    if (!in_line.emplace(symbol, row).second || !in_line.emplace(symbol, square.rows + column).second)
      refuse(tell("already-in-line", "{value} at {cell} is already in its row or column", square.notation.spell(symbol),
                  puzzle.shape.name(cell)));
    places[symbol].push_back(cell);
  }
  if (std::ssize(places) != std::max(square.rows, square.columns))
    refuse(tell("has-symbols", "it has {symbols#symbol}", places.size()));
  std::vector<Cells> groups;
  std::vector<Diagnostic> labels;
  for (auto& [symbol, cells] : places) {
    groups.push_back(std::move(cells));
    labels.push_back(
        tell("cells-of-mate", "the group of cells where {square} has {value}", name, square.notation.spell(symbol)));
  }
  return Distinct{listed_groups(std::move(groups), std::move(labels))};
}

void set_values(Puzzle& puzzle, const Spec& spec) {
  const Family& family = *puzzle.family;
  Domain& domain = puzzle.domain;
  if (spec.repeats && spec.distinct)
    throw BadInput(tell("repeats-and-distinct", "{@repeats} and {@distinct} contradict each other"));
  if (!spec.values.empty()) domain = parse_domain(spec.values);
  const bool has_cages = family.clues == ClueKind::arithmetic_cages || family.clues == ClueKind::sum_cages;
  const bool arithmetic = has_cages || std::ranges::any_of(puzzle.rules, is_arithmetic);
  if (has_cages && (!domain.finite() || domain.notation.denominator != 1 || domain[0] < 0))
    throw BadInput(tell("cages-need-whole-values", "{@values}: cages need a list of whole numbers from 0"));
  if (!arithmetic && !spec.values.empty()) domain = as_names(std::move(domain), spec.values);
  const int order = puzzle.shape.size().longer();
  const bool has_only_lines =
      family.is_latin() && !family.only_squares && puzzle.extras.empty() && puzzle.rules.size() == 2;
  if (has_only_lines && domain.lists_a_value_twice() && domain.total_copies() == order && order < puzzle.cells() &&
      spec.givens.empty() && !spec.grid)
    puzzle.treatments = std::exchange(domain, Domain::range(0, 1, order));
  domain.repeats |= spec.repeats || (family.is_latin() && !domain.lists_a_value_twice());
  if (spec.distinct) domain.forbid_repeats();
  if (!domain.notation.symbols.empty() && arithmetic) {
    const auto name =
        std::ranges::find_if(domain.notation.symbols, [](const std::string& text) { return !parse_rational(text); });
    throw BadInput(tell("values-not-numbers",
                        "{@values}: sums and products need numbers, and {item} is neither a number nor a range",
                        in_quotes(name == domain.notation.symbols.end() ? domain.describe() : *name)));
  }
  if (!domain.finite()) {
    domain.notation.decimals = spec.sum.find('.') != spec.sum.find("..");
    return;
  }
  if (!domain.repeats && domain.total_copies() < puzzle.cells()) {
    const bool step_may_be_coarse = domain.notation.denominator > 1 && spec.values.find("..") != std::string::npos;
    throw BadInput((step_may_be_coarse
                        ? tell("range-too-coarse",
                               "{puzzle} has {cells#cell} but only {values#value}; list more, give the range a finer "
                               "step, as in 0.1..1.6:0.1, or allow {@repeats}",
                               puzzle.title, puzzle.cells(), domain.total_copies())
                        : tell("too-few-values",
                               "{puzzle} has {cells#cell} but only {values#value}; list more, or allow {@repeats}",
                               puzzle.title, puzzle.cells(), domain.total_copies()))
                       .about("values"));
  }
  if (family.is_latin() && domain.size() < order) {
    throw BadInput(tell("too-few-symbols", "{puzzle} needs {needed} different values, and has {listed}", puzzle.title,
                        order, domain.size()));
  }
}

// Those that the values could make.
std::vector<Case> sums_between(const Rational& first, const Rational& last, const Domain& domain) {
  if (domain.kind() == Domain::Kind::rationals)
    throw BadInput(tell("sum-range-needs-values", "{@sum}: a range of sums needs other {@values}"));
  const Rational step = ratio(1, domain.notation.denominator);
  if ((last - first) / step >= kMostCases)
    throw BadInput(tell("sum-range-too-long", "{@sum}: a range holds at most {most} sums", kMostCases));
  std::vector<Case> cases;
  for (Rational sum = Integer(first / step) * step; sum <= last; sum += step) {
    if (sum >= first) cases.push_back({.sum = sum});
  }
  if (cases.empty())
    throw BadInput(tell("sum-range-empty", "{@sum}: the range holds no sum that the values could make"));
  return cases;
}

// Outside the magic families, `sum` belongs to the one plain sum rule that states no total.
void set_sum(Puzzle& puzzle, const std::string& text, bool magic_family) {
  std::vector<Sum*> open;
  for (Rule& rule : puzzle.rules) {
    auto* sum = std::get_if<Sum>(&rule);
    if (sum != nullptr && sum->power == 1 && sum->totals.empty()) open.push_back(sum);
  }
  if (!magic_family && open.size() == 1) open[0]->magic = true;
  if (text.empty()) return;
  const auto number = [](std::string_view part) {
    const auto read = parse_rational(trim(part));
    if (!read)
      throw BadInput(
          tell("sum-not-a-number", "{@sum}: {text} is not a number; a range is written as in 10..20", in_quotes(part)));
    return *read;
  };
  if (const std::size_t dots = text.find(".."); dots == std::string::npos) {
    puzzle.magic_sum = number(text);
  } else {
    puzzle.set_cases(sums_between(number(text.substr(0, dots)), number(text.substr(dots + 2)), puzzle.domain));
  }
  if (!magic_family && open.size() != 1)
    throw BadInput(tell("no-magic-sum", "{@sum}: {puzzle} has no single magic sum", puzzle.title));
}

void require_whole(const Grid& grid) {
  if (grid.rows < 1 || grid.columns < 1 || std::ssize(grid.cells) != std::int64_t{grid.rows} * grid.columns ||
      grid.notation.denominator < 1) {
    throw BadInput(
        tell("grid-malformed", "a grid needs rows times columns cells, at least one, and a positive denominator"));
  }
}

Puzzle assemble(const Spec& spec, Size size, const std::optional<Domain>& shown) {
  const Family& family = family_of(spec);
  const auto extras = parse_extras(family, spec.with);
  Puzzle puzzle = blaming(spec, {"with", "size"}, [&] { return family_puzzle(family, size, extras); });
  if (const std::string names = names_of_cells(spec); !names.empty()) {
    puzzle.shape = Shape::from_names(names);
    puzzle.title = tell("free-shape", "the free shape");
  }
  if (!spec.omit.empty()) {
    puzzle.shape = shape_with_holes(spec);
    puzzle.title = tell("title-with-holes", "{puzzle} without {cells#cell}", puzzle.title,
                        (size.rows * size.columns) - puzzle.cells());
  }
  if (puzzle.shape.free() || puzzle.shape.has_holes()) puzzle.domain = Domain::range(1, 1, puzzle.cells());
  for (const std::string& names : spec.symmetries) blaming(spec, {"symmetries"}, [&] { puzzle.shape.add_turn(names); });
  if (shown) puzzle.domain = *shown;
  try {
    puzzle.set_clues(parse_clues(spec, family.clues, puzzle.shape));
  } catch (const BadInput& error) {
    // A file may have regions and no clues at all.
    const std::string key = spec.origins.contains(error.diagnostic().field) ? error.diagnostic().field : "regions";
    throw BadInput(spec.origins.contains(key) ? error.diagnostic().at(spec.origins.at(key) + ": " + key)
                                              : error.diagnostic());
  }
  const bool magic_family = family.lines == Family::Lines::magic;
  for (std::size_t i = 0; i < spec.rules.size(); ++i) {
    std::ranges::move(build_rule(spec, i, puzzle), std::back_inserter(puzzle.rules));
  }
  for (const Rule& rule : puzzle.rules) {
    for (int group = 0; puzzle.shape.free() && std::holds_alternative<Sum>(rule) && group < groups_of(rule).size;
         ++group)
      puzzle.outlines.push_back(groups_of(rule)[group]);
  }
  for (const Grid& square : spec.orthogonal_to) {
    if (!family.is_latin()) throw BadInput(tell("mate-of-no-latin", "{@orthogonal_to} is for Latin squares"));
    require_whole(square);
    puzzle.rules.push_back(orthogonal_to(square, puzzle));
  }
  if (const std::size_t mates = spec.orthogonal_to.size(); mates > 0)
    puzzle.title = tell("title-orthogonal", "{puzzle} orthogonal to {squares#square}", puzzle.title, mates);
  blaming(spec, {"values"}, [&] { set_values(puzzle, spec); });
  blaming(spec, {"sum"}, [&] { set_sum(puzzle, spec.sum, magic_family); });
  const Translator translator(puzzle.domain.notation);
  for (const std::string& given : spec.givens)
    add_given(puzzle, translator, given,
              spec.origins.contains(given) ? Source{.place = spec.origins.at(given) + ": givens"} : Source{"given"});
  if (spec.grid) add_givens(puzzle, bind(*spec.grid, &puzzle.domain));
  if (spec.objective) {
    if (spec.objective->grid) require_whole(*spec.objective->grid);
    puzzle.objective =
        blaming(spec, {"minimise", "maximise"}, [&] { return std::make_shared<Objective>(*spec.objective, puzzle); });
  }
  return puzzle;
}

void add_implied_givens(Puzzle& puzzle) {
  for (const auto& [cell, index] : implied_givens(puzzle)) {
    if (!puzzle.domain.finite())
      throw BadInput(tell("latin-needs-values", "Latin squares need a finite list of {@values}"));
    const Value wanted = puzzle.domain[index];
    if (const Value given = puzzle.givens.emplace(cell, wanted).first->second; given != wanted) {
      puzzle.clash = tell("given-clashes", "{cell} is given as {value}, but {puzzle} puts {other_value} there",
                          puzzle.shape.name(cell), puzzle.spell(given), puzzle.title, puzzle.spell(wanted));
    }
  }
}

bool takes_symbols_from_grid(const Spec& spec) {
  const Family& family = family_of(spec);
  return spec.values.empty() && family.is_latin() && family.clues != ClueKind::arithmetic_cages &&
         family.clues != ClueKind::sum_cages;
}

}  // namespace

std::string names_of_cells(const Spec& spec) {
  if (spec.family != "cells") return spec.cells;
  // On a command line, people also part names with commas, and lines with semicolons.
  std::string names = spec.size;
  for (const auto& [mark, meaning] : {std::pair<std::string_view, std::string_view>{", ", " "},
                                      {",", " "},
                                      {"，", " "},
                                      {"、", " "},
                                      {"\u3000", " "},
                                      {"; ", "\n"},
                                      {";", "\n"},
                                      {"；", "\n"}}) {
    for (std::size_t at = 0; (at = names.find(mark, at)) != std::string::npos;) names.replace(at, mark.size(), meaning);
  }
  return names;
}

Shape shape_with_holes(const Spec& spec) {
  return blaming(spec, {"omit"}, [&] {
    if (spec.family != "grid") throw BadInput(tell("omit-needs-grid", "{@omit}: only the family grid can lose cells"));
    if (spec.size.empty()) throw BadInput(tell("omit-needs-size", "{@omit}: give the size of the whole grid too"));
    constexpr int kMostCells = 1'000'000;
    const Puzzle whole = family_puzzle(parse_family("grid"), parse_size(spec.size), {});
    if (whole.cells() > kMostCells)
      throw OutOfReach(tell("omit-too-large", "{@omit}: the grid may have at most {most} cells", kMostCells));
    std::set<Cell> omitted;
    for (const std::string& name : spec.omit) omitted.insert(find_cell(whole, trim(name), {"omit"}));
    return Shape::with_holes(whole.shape.size(), omitted);
  });
}

std::string key_origin(const Spec& spec, std::string_view key) {
  const std::map<std::string_view, std::string> settings{{"family", spec.family},
                                                         {"size", spec.size},
                                                         {"with", fmt::format("{}", fmt::join(spec.with, ","))},
                                                         {"omit", fmt::format("{}", fmt::join(spec.omit, " "))},
                                                         {"values", spec.values},
                                                         {"sum", spec.sum}};
  return settings.contains(key) ? fmt::format("{} {}", key, settings.at(key)) : std::string(key);
}

std::string rule_origin(std::size_t index, std::string_view key) { return fmt::format("rule {} {}", index, key); }

Puzzle build(const Spec& spec) {
  const Grid* grid = spec.grid ? &*spec.grid : nullptr;
  if (grid != nullptr) require_whole(*grid);
  const Size size = size_of(spec, grid);
  const bool from_grid = grid != nullptr && takes_symbols_from_grid(spec);
  Puzzle puzzle =
      assemble(spec, size, from_grid ? shown_symbols(bind(*grid, nullptr), size.longer(), false) : std::nullopt);
  add_implied_givens(puzzle);
  return puzzle;
}

Diagnostic describe(const Puzzle& puzzle) {
  constexpr std::size_t kMostGivensShown = 12;
  const bool repeats = puzzle.domain.repeats && std::ranges::any_of(puzzle.rules, is_arithmetic);
  std::vector facts{puzzle.title,
                    repeats ? tell("values-with-repeats", "values {values} with repeats", puzzle.domain.describe())
                            : tell("values", "values {values}", puzzle.domain.describe())};
  const auto add_sum = [&](const std::string& sum) { facts.push_back(tell("sum", "sum {sum}", sum)); };
  if (puzzle.magic_sum) add_sum(luoshu::spell(*puzzle.magic_sum, puzzle.domain.notation.decimals));
  if (puzzle.cases && puzzle.cases->front().sum)
    add_sum(puzzle.cases->front().sum.value_or(0).get_str() + ".." + puzzle.cases->back().sum.value_or(0).get_str());
  std::string shown;
  for (const auto& [cell, value] : puzzle.givens) {
    if (puzzle.givens.size() <= kMostGivensShown)
      shown += fmt::format(" {}={}", puzzle.shape.name(cell), puzzle.spell(value));
  }
  if (!puzzle.givens.empty()) facts.push_back(tell("givens", "{givens#given}{shown}", puzzle.givens.size(), shown));
  return tell("facts", "{facts:,}", facts);
}

Builder::Builder(Spec spec) : spec_(std::move(spec)), symbols_from_grid_(takes_symbols_from_grid(spec_)) {}

const Puzzle& Builder::sized_for(const Grid& grid, bool finished) {
  require_whole(grid);
  const Size size{grid.rows, grid.columns};
  std::optional<Domain> shown;
  if (symbols_from_grid_) shown = shown_symbols(finished ? grid : bind(grid, nullptr), size.longer(), finished);
  if (!puzzle_ || size != size_ || shown != shown_) {
    puzzle_.reset();
    quick_check_.reset();
    Puzzle puzzle = assemble(spec_, size_of(spec_, &grid), shown);
    require_clues(puzzle);
    require_values_differ(puzzle);
    require_same_size(puzzle, grid);
    if (finished) add_implied_givens(puzzle);
    size_ = size;
    shown_ = std::move(shown);
    puzzle_ = std::move(puzzle);
  }
  return *puzzle_;
}

Puzzle Builder::with_givens(const Grid& grid) {
  Puzzle puzzle = sized_for(grid, false);
  add_givens(puzzle, bind(grid, &puzzle.domain));
  add_implied_givens(puzzle);
  return puzzle;
}

const Puzzle& Builder::to_check(const Grid& grid) { return sized_for(grid, true); }

bool Builder::surely_solved_by(const Grid& grid) {
  if (!quick_check_) quick_check_.emplace(puzzle_.value());
  return grid.notation == puzzle_.value().domain.notation && quick_check_->surely_solves(grid.cells);
}

}  // namespace luoshu::model
