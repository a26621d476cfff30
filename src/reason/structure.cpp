#include "reason/structure.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/lowering.hpp"
#include "model/magic_sum.hpp"

namespace luoshu::reason {
namespace {

using Role = model::Groups::Role;

constexpr std::int64_t kMostValuesMarked = 4096;
constexpr std::int64_t kMostMarks = 16'000'000;

// A label for each of the groups, which all share one copy of them.
auto labeller(const model::Groups& source) {
  return [shared = std::make_shared<model::Groups>(source)](int group) -> Label {
    return [=] { return shared->label(group); };
  };
}

}  // namespace

bool Line::is_plain_sum() const {
  return kind == Kind::sum && std::ranges::all_of(weights, [&](Value weight) { return weight == unit; });
}

Structure::Structure(const model::Puzzle& puzzle, Notation its_notation)
    : shape(puzzle.shape),
      domain(puzzle.domain),
      notation(std::move(its_notation)),
      groups_at(cells()),
      lines_at(cells()),
      magic_sum_(puzzle.magic_sum ? puzzle.magic_sum : usual_magic_sum(puzzle)) {
  for (std::int64_t i = 0;
       domain.finite() && domain.size() <= std::min(kMostValuesMarked, kMostMarks / cells()) && i < domain.size(); ++i)
    values.push_back(domain[i]);
  if (puzzle.cases && puzzle.cases->front().sum)
    range_of_magic_sum = {*puzzle.cases->front().sum, puzzle.cases->back().sum.value_or(0)};
  for (const model::Rule& rule : puzzle.rules) {
    if (!comes_from_clues(rule)) std::visit([this](const auto& kind) { add(kind); }, rule);
  }
  const auto has_total = [](const Line& line) {
    return line.kind == Line::Kind::sum ? !line.says_equal
                                        : line.constraint && line.constraint->feature != analysis::Feature::relations;
  };
  lines_have_sums = std::ranges::none_of(groups, &Group::holds_every_value) && std::ranges::any_of(lines, has_total);
  // People look for a value's place in a box before they look along a row.
  std::ranges::stable_partition(groups, [](const Group& group) { return group.role == Role::box; });
  if (domain.all_different()) {
    Cells all(cells());
    std::iota(all.begin(), all.end(), 0);
    add_group({all, Role::listed, [] { return tell("the-grid", "the grid"); }});
  }
  own_groups_ = groups.size();
  own_lines_ = lines.size();
  set_clues(puzzle.clues);
}

void Structure::set_clues(const model::Clues& clues) {
  groups.resize(own_groups_);
  lines.resize(own_lines_);
  for (int region = 0; region < std::ssize(clues.regions); ++region)
    add_group({clues.regions[region], Role::region,
               [this, first = clues.regions[region][0]] { return region_label(first, shape); }});
  for (const model::Cage& cage : clues.cages) {
    const Label label = [this, sign = cage.sign, total = cage.total, first = cage.cells[0],
                         alone = cage.cells.size() == 1 || clues.cages_differ] {
      return cage_label({{first}, total, sign}, !alone, shape);
    };
    using enum Line::Kind;
    const Line::Kind kind = cage.sign == '+'   ? sum
                            : cage.sign == '*' ? product
                            : cage.sign == '-' ? difference
                                               : quotient;
    lines.push_back({kind, cage.cells, cage.total, label, std::vector<Value>(kind == sum ? cage.cells.size() : 0, 1)});
    if (clues.cages_differ && cage.cells.size() > 1) add_group({cage.cells, Role::cage, label});
  }
  for (const auto& sign : clues.signs)
    lines.push_back(
        {Line::Kind::less, {sign.first, sign.second}, 0, [this, sign] { return model::sign_label(sign, shape); }});
  for (Cell cell = 0; cell < cells(); ++cell) {
    groups_at[cell].clear();
    lines_at[cell].clear();
  }
  for (int group = 0; group < std::ssize(groups); ++group) {
    for (const Cell cell : groups[group].cells) groups_at[cell].push_back(group);
  }
  for (int line = 0; line < std::ssize(lines); ++line) {
    for (const Cell cell : lines[line].cells) lines_at[cell].push_back(line);
  }
}

int Structure::index_of(Wide value) const {
  if (value < values.front() || value > values.back()) return -1;
  if (values.back() - values.front() + 1 == std::ssize(values)) return static_cast<int>(value - values.front());
  const auto found = std::ranges::lower_bound(values, value);
  return *found == value ? static_cast<int>(found - values.begin()) : -1;
}

bool Structure::must_differ(Cell a, Cell b) const {
  return std::ranges::find_first_of(groups_at[a], groups_at[b]) != groups_at[a].end();
}

Wide Structure::scaled(const Rational& total) const {
  return to_wide(Integer(total * to_integer(notation.denominator)));
}

void Structure::add_group(Group group) {
  group.holds_every_value = domain.finite() && std::ssize(group.cells) == domain.size();
  groups.push_back(std::move(group));
}

template <class Kind>
void Structure::add(const Kind& rule) {
  if constexpr (std::is_same_v<Kind, model::Increasing>) {
    add_neighbours(rule.groups, {Line::Kind::less});
  } else if constexpr (std::is_same_v<Kind, model::Equal>) {
    add_neighbours(rule.groups, {.weights = {1, -1}, .says_equal = true});
  } else if constexpr (std::is_same_v<Kind, model::DistinctPairs>) {
    add_tests(rule.groups, analysis::lowered(rule));
  } else {
    add_tests(rule.groups, analysis::lowered(rule, domain));
  }
}

void Structure::add(const model::Sum& rule) {
  if (rule.power != 1) return add_tests(rule.groups, analysis::equal_powers(rule, rule.totals, domain));
  const bool known = rule.magic ? magic_sum_.has_value() : !rule.totals.empty();
  const int common = known ? -1 : rule.magic ? 0 : common_totals++;
  const auto label = labeller(rule.groups);
  for (int group = 0; group < rule.groups.size; ++group) {
    Line& line = lines.emplace_back(Line{.cells = rule.groups[group], .label = label(group), .common = common});
    const Rational share = share_of(rule, line.cells.size());
    if (known) line.total = scaled(rule.magic ? *magic_sum_ * share : *model::stated_total(rule.totals, group));
    if (!known)
      std::tie(line.share, line.unit) = std::pair(to_value(share.get_num()).value(), to_value(share.get_den()).value());
    line.weights.assign(line.cells.size(), line.unit);
  }
}

void Structure::add(const model::WeightedSum& rule) {
  if (rule.power != 1 || rule.modulus != 0) return add_tests(rule.groups, analysis::lowered(rule, domain));
  const int common = rule.totals.empty() ? common_totals++ : -1;
  const auto label = labeller(rule.groups);
  for (int group = 0; group < rule.groups.size; ++group) {
    Line& line = lines.emplace_back(Line{.cells = rule.groups[group],
                                         .label = label(group),
                                         .common = common,
                                         .share = 1,
                                         .unit = to_value(rule.denominator()).value_or(1)});
    for (const Rational& coefficient : rule.coefficients)
      line.weights.push_back(scale(coefficient, rule.denominator()).value());
    if (common < 0) line.total = scaled(*model::stated_total(rule.totals, group) * rule.denominator());
  }
}

void Structure::add(const model::Distinct& rule) {
  const auto label = labeller(rule.groups);
  for (int group = 0; group < rule.groups.size; ++group)
    add_group({rule.groups[group], rule.groups.role(group), label(group)});
}

void Structure::add(const model::Relation& rule) {
  const model::Rule simplest = analysis::simplest_form(rule);
  if (std::holds_alternative<model::Relation>(simplest)) return add_tests(rule.groups, analysis::lowered(rule, domain));
  std::visit([this](const auto& kind) { add(kind); }, simplest);
}

void Structure::add_neighbours(const model::Groups& source, const Line& pattern) {
  const auto label = labeller(source);
  for (int group = 0; group < source.size; ++group) {
    const Cells chain = source[group];
    for (std::size_t i = 1; i < chain.size(); ++i) {
      Line& line = lines.emplace_back(pattern);
      line.cells = {chain[i - 1], chain[i]};
      line.label = label(group);
    }
  }
}

void Structure::add_tests(const model::Groups& source, const analysis::SharedConstraint& constraint) {
  const auto label = labeller(source);
  for (int group = 0; group < source.size; ++group) {
    Cells own = source[group];
    own.erase(std::unique(own.begin(), own.end()), own.end());  // a pair may be one cell twice
    lines.push_back({.kind = Line::Kind::test,
                     .cells = std::move(own),
                     .label = label(group),
                     .constraint = constraint,
                     .group = group});
  }
}

}  // namespace luoshu::reason
