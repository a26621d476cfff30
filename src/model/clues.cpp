#include "model/clues.hpp"

#include <fmt/format.h>

#include "model/rules/condition.hpp"

namespace luoshu::model {
namespace {

// As a newspaper prints it: "12×".
std::string clue_of(const Cage& cage, bool with_sign) {
  const std::string_view sign = cage.sign == '+' ? "+" : cage.sign == '-' ? "−" : cage.sign == '*' ? "×" : "÷";
  return with_true_minus(std::to_string(cage.total)) + std::string(with_sign ? sign : "");
}

bool shows_sign(const Cage& cage, const Clues& clues) { return cage.cells.size() > 1 && !clues.cages_differ; }

Expression truth_of(const Cage& cage) {
  using enum Expression::Kind;
  std::vector<Expression> cells;
  for (int place = 0; place < std::ssize(cage.cells); ++place) cells.push_back(Expression::of_cell(place));
  const auto is_total = [&](const Expression& part) {
    return Expression::of(equal, {part, Expression::of_number(to_integer(cage.total))});
  };
  if (cage.sign == '*') return is_total(Expression::of(product, cells));
  if (cage.sign == '-')
    return is_total(Expression::of(absolute, {Expression::of(sum, {cells[0], Expression::of(negative, {cells[1]})})}));
  // It multiplies, since dividing by a 0 in one of the two orders would fail the other order too.
  const auto divides = [&](const Expression& divisor, const Expression& dividend) {
    return Expression::of(
        all,
        {Expression::of(unequal, {divisor, Expression::of_number(0)}),
         Expression::of(
             equal, {dividend, Expression::of(product, {Expression::of_number(to_integer(cage.total)), divisor})})});
  };
  return Expression::of(any, {divides(cells[0], cells[1]), divides(cells[1], cells[0])});
}

}  // namespace

Diagnostic region_label(Cell first, const Shape& shape) {
  return tell("region", "the region at {cell}", shape.name(first));
}

Diagnostic cage_label(const Cage& cage, bool with_sign, const Shape& shape) {
  return tell("cage", "the {clue} cage at {cell}", clue_of(cage, with_sign), shape.name(cage.cells[0]));
}

Diagnostic sign_label(std::pair<Cell, Cell> sign, const Shape& shape) {
  return tell("sign", "the sign {lesser} < {greater}", shape.name(sign.first), shape.name(sign.second));
}

std::vector<Rule> rules_of(const Clues& clues, const Shape& shape) {
  using Role = Groups::Role;
  std::vector<Rule> rules;
  const auto one = [](Role role, const Cells& cells, const Diagnostic& label) {
    return in_role(role, listed_groups({cells}, {label}));
  };
  for (const Cells& region : clues.regions)
    rules.emplace_back(Distinct{one(Role::region, region, region_label(region[0], shape))});
  for (const Cage& cage : clues.cages) {
    const Diagnostic label = cage_label(cage, shows_sign(cage, clues), shape);
    const Groups cells = one(Role::cage, cage.cells, label);
    if (cage.sign == '+') {
      rules.emplace_back(Sum{.groups = cells, .totals = {to_integer(cage.total)}});
    } else {
      rules.emplace_back(Relation{
          cells, std::make_shared<Condition>(
                     truth_of(cage),
                     std::make_shared<Diagnostic>(tell("must-make-clue", "{cage} must make its clue", label)))});
    }
    if (clues.cages_differ && cage.cells.size() > 1) rules.emplace_back(Distinct{cells});
  }
  for (const auto& sign : clues.signs)
    rules.emplace_back(Increasing{one(Role::sign, {sign.first, sign.second}, sign_label(sign, shape))});
  return rules;
}

bool comes_from_clues(const Rule& rule) {
  using enum Groups::Role;
  const Groups& groups = groups_of(rule);
  return groups.size > 0 && (groups.role(0) == cage || groups.role(0) == region || groups.role(0) == sign);
}

void draw_clues(const Clues& clues, Grid& grid) {
  if (!clues.regions.empty()) grid.outlines = clues.regions;
  for (const Cage& cage : clues.cages) grid.cages.push_back({cage.cells, clue_of(cage, shows_sign(cage, clues))});
  grid.signs = clues.signs;
}

}  // namespace luoshu::model
