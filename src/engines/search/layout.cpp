#include "engines/search/layout.hpp"

#include <algorithm>
#include <utility>

#include "analysis/condense.hpp"
#include "analysis/latin_form.hpp"
#include "engines/tree_units.hpp"

namespace luoshu::engines::search {
namespace {

class EmptyTree final : public CellTree {
 public:
  bool branch(const Path& /*path*/, Path& choices) const override {
    choices.clear();
    return true;
  }
  void visit(const Path& /*path*/, Effort& /*effort*/, const Visitor& /*visitor*/) const override {}
  [[nodiscard]] Placement placement(std::size_t /*depth*/, std::int64_t /*choice*/) const override { return {}; }
  [[nodiscard]] std::optional<std::int64_t> choice(std::size_t /*depth*/, Placement /*placement*/) const override {
    return 0;
  }
  [[nodiscard]] double seconds_per_node() const override { return cost::kEmptyNode; }
};

model::Puzzle numbered_backwards(model::Puzzle puzzle) {
  const Cell last = puzzle.cells() - 1;
  const auto turn = [=](auto& rule) {
    rule.groups.fill = [=, forwards = rule.groups.fill](int group, Cells& cells) {
      forwards(group, cells);
      for (Cell& cell : cells) cell = last - cell;
    };
  };
  for (model::Rule& rule : puzzle.rules) std::visit(turn, rule);
  for (const auto& [cell, value] : std::exchange(puzzle.givens, {})) puzzle.givens[last - cell] = value;
  return puzzle;
}

std::shared_ptr<const CellTree> tree_of(const SharedProblem& problem, const Plan& plan) {
  const Cells ends = plan.numbers("less", problem->cells() - 1);
  std::vector<analysis::CellPair> less;
  for (std::size_t i = 1; i < ends.size(); i += 2) less.push_back({ends[i - 1], ends[i]});
  if (plan.text("units").empty() || !problem->contradiction.empty()) return empty_tree();
  if (!plan.has("order")) {
    if (!fits_dynamic(*problem)) plan.reject("order");
    return dynamic_tree(problem, less, 0);
  }
  const auto lattice = whole_solutions(*problem);
  if (!lattice) return empty_tree();
  const Cells order = plan.numbers("order", problem->cells() - 1);
  Schedule schedule = schedule_by(*problem, *lattice, [&](const Cells& open, const std::vector<Direction>&) {
    const auto next = std::ranges::find_first_of(order, open);
    return next == order.end() ? open[0] : *next;
  });
  add_tests(schedule, *problem, less, false);
  return scheduled_tree(problem, std::move(schedule), true);
}

}  // namespace

std::optional<analysis::Lattice> whole_solutions(const Problem& problem) {
  auto lattice = analysis::eliminate(problem);
  return lattice && lattice->denominator == 1 && problem.contradiction.empty() ? lattice : std::nullopt;
}

std::shared_ptr<const CellTree> empty_tree() { return std::make_shared<EmptyTree>(); }

SharedProblem transformed(SharedProblem problem, Transforms transforms) {
  if (transforms.mirrored) problem = analysis::flatten(numbered_backwards(problem->puzzle));
  if (transforms.ordered_start > 0)
    problem = analysis::flatten(analysis::with_ordered_start(problem->puzzle, transforms.ordered_start == 2));
  return transforms.condensed ? analysis::condense(*problem).value().problem : problem;
}

Layout without_relabellings(const Problem& problem, Transforms transforms) {
  const auto form = problem.contradiction.empty() ? analysis::latin_form(problem) : std::nullopt;
  const auto share = form ? analysis::relabelling_share(*form) : std::nullopt;
  Layout layout{transforms};
  if (share) {
    layout.transforms.ordered_start = 2;
    layout.scale = *share * analysis::rectangles_per_reduced(form->rows, form->order);
  } else if ((form && form->givens.empty()) ||
             (problem.features.has(Feature::distinct_pairs) && analysis::names_are_free(problem))) {
    layout.transforms.ordered_start = 1;
    layout.scale = factorial(problem.puzzle.shape.size().columns);
  }
  return layout;
}

Plan plan_of(const Layout& layout) {
  Plan plan;
  plan.set("mirrored", layout.transforms.mirrored ? 1 : 0);
  plan.set("ordered-start", layout.transforms.ordered_start);
  plan.set("condensed", layout.transforms.condensed ? 1 : 0);
  Cells ends;
  for (const auto [low, high] : layout.less) ends.insert(ends.end(), {low, high});
  plan.set("less", ends);
  if (layout.order) plan.set("order", *layout.order);
  set_units(plan, *empty_tree(), {}, 1);
  return plan;
}

Offer<Counter> open(const SharedProblem& whole, const Plan& plan) {
  const int most_ordered = whole->puzzle.shape.size().columns == whole->domain().size() ? 2 : 0;
  const SharedProblem problem =
      transformed(whole, {plan.number("mirrored", 1) == 1, static_cast<int>(plan.number("ordered-start", most_ordered)),
                          plan.number("condensed", 1) == 1});
  return open_units(plan, *problem, tree_of(problem, plan));
}

}  // namespace luoshu::engines::search
