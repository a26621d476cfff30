#include <algorithm>
#include <cmath>

#include "base/stop.hpp"
#include "engines/search/schedule.hpp"

namespace luoshu::engines::search {
namespace {

// Every cell as a form in the parameters of the lattice, which the chosen cells replace one by one.
class Tableau {
 public:
  Tableau(const analysis::Lattice& lattice, int cells) : forms_(cells), parameters_(lattice.basis.size()) {
    for (Cell cell = 0; cell < cells; ++cell) {
      forms_[cell].constant = lattice.origin[cell];
      for (const auto& vector : lattice.basis) forms_[cell].weights.push_back(vector[cell]);
    }
  }

  [[nodiscard]] bool decides(Cell cell) const {
    return std::ranges::all_of(undecided(cell), [](Wide weight) { return weight == 0; });
  }

  [[nodiscard]] Form decided_form(Cell cell) const {
    Form form = forms_[cell];
    form.weights.resize(chosen_);
    return form;
  }

  // Cells force each other when their undecided parts are proportional, and then so are these pairs.
  [[nodiscard]] Direction direction(Cell cell) const {
    Direction hashes;
    for (std::size_t i = chosen_; i < parameters_; ++i) {
      if (forms_[cell].weights[i] == 0) continue;
      hashes.first += static_cast<std::uint64_t>(forms_[cell].weights[i]) * combine(1, i);
      hashes.second += static_cast<std::uint64_t>(forms_[cell].weights[i]) * combine(2, i);
    }
    return hashes;
  }

  void choose(Cell cell, const Cells& open) {
    std::size_t column = chosen_;
    while (forms_[cell].weights[column] == 0) ++column;
    for (const Cell other : open) std::swap(forms_[other].weights[column], forms_[other].weights[chosen_]);
    const Form pivot = forms_[cell];
    for (const Cell other : open) substitute(forms_[other], pivot);
    ++chosen_;
  }

 private:
  [[nodiscard]] std::span<const Wide> undecided(Cell cell) const {
    return std::span(forms_[cell].weights).subspan(chosen_);
  }

  void substitute(Form& form, const Form& pivot) const {
    if (form.weights[chosen_] == 0) return;
    const Wide sign = pivot.weights[chosen_] < 0 ? -1 : 1;
    const Wide own = sign * pivot.weights[chosen_];
    const Wide theirs = sign * form.weights[chosen_];
    const auto mix = [&](Wide a, Wide b) {
      return checked_add(checked_multiply(own, a), checked_multiply(-theirs, b));
    };
    form.constant = mix(form.constant, pivot.constant);
    for (std::size_t i = 0; i < parameters_; ++i) form.weights[i] = mix(form.weights[i], pivot.weights[i]);
    form.weights[chosen_] = checked_multiply(theirs, pivot.divisor);
    form.divisor = checked_multiply(own, form.divisor);
    if (form.divisor == 1) return;
    Wide common = common_divisor(form.divisor, form.constant);
    for (const Wide weight : form.weights) common = common_divisor(common, weight);
    for (Wide& weight : form.weights) weight /= common;
    form.constant /= common;
    form.divisor /= common;
  }

  std::vector<Form> forms_;
  std::size_t parameters_;
  std::size_t chosen_ = 0;
};

// The groups that prune once they are full.
std::vector<Cells> pruning_groups(const Problem& problem) {
  std::vector<Cells> groups = problem.distinct;
  for (const analysis::Equation& equation : problem.equations) {
    Cells& cells = groups.emplace_back();
    for (const analysis::Term& term : equation.terms) cells.push_back(term.cell);
  }
  for (const analysis::SharedConstraint& rule : problem.constraints)
    groups.insert(groups.end(), rule->groups.begin(), rule->groups.end());
  for (const auto [low, high] : problem.less) groups.push_back({low, high});
  return groups;
}

// Prefers the cell that forces most others, then the one whose groups are nearest to full.
Cell best_cell(const Cells& open, const std::vector<Direction>& directions, const std::vector<Cells>& groups, int cells,
               Random* random) {
  std::vector<double> nearness(cells, -1);
  for (const Cell cell : open) nearness[cell] = 0;
  for (const Cells& group : groups) {
    const auto left = static_cast<double>(std::ranges::count_if(group, [&](Cell cell) { return nearness[cell] >= 0; }));
    for (const Cell cell : group) nearness[cell] += nearness[cell] >= 0 ? 1 / (left * left * left) : 0;
  }
  Cell best = open[0];
  double best_score = -1;
  for (std::size_t i = 0; i < open.size(); ++i) {
    double together = 0;
    double near = 0;
    for (std::size_t j = 0; j < open.size(); ++j) {
      if (directions[i].first * directions[j].second != directions[i].second * directions[j].first) continue;
      together += 1;
      near += nearness[open[j]];
    }
    const double score = together + (near * (random != nullptr ? 0.3 + random->fraction() : 1));
    if (score > best_score) std::tie(best, best_score) = std::pair(open[i], score);
  }
  return best;
}

}  // namespace

Schedule schedule_by(const Problem& problem, const analysis::Lattice& lattice, const NextCell& next) {
  Tableau tableau(lattice, problem.cells());
  Cells open(problem.cells());
  for (Cell cell = 0; cell < problem.cells(); ++cell) open[cell] = cell;
  Schedule schedule(1);
  while (true) {
    poll_for_stop();
    Step& step = schedule.back();
    std::erase_if(open, [&](Cell cell) {
      const bool decided = tableau.decides(cell);
      if (decided && cell != step.cell) step.forced.push_back({cell, tableau.decided_form(cell)});
      return decided;
    });
    if (open.empty()) return schedule;
    std::vector<Direction> directions;
    for (const Cell cell : open) directions.push_back(tableau.direction(cell));
    const Cell cell = next(open, directions);
    tableau.choose(cell, open);
    schedule.push_back({.cell = cell});
  }
}

Schedule order_cells(const Problem& problem, const analysis::Lattice& lattice, Ordering ordering) {
  const std::vector<Cells> groups = pruning_groups(problem);
  Random random(ordering.variant);
  Cells factors;
  for (const analysis::SharedConstraint& rule : problem.constraints) {
    if (!ordering.products_first || rule->feature != Feature::products) continue;
    for (const Cells& group : rule->groups) factors.insert(factors.end(), group.begin(), group.end());
  }
  return schedule_by(problem, lattice, [&](const Cells& open, const std::vector<Direction>& directions) {
    if (ordering.leading-- > 0) return open[0];
    if (const auto factor = std::ranges::find_first_of(factors, open); factor != factors.end()) return *factor;
    return best_cell(open, directions, groups, problem.cells(), ordering.variant != 0 ? &random : nullptr);
  });
}

Cells free_cells(const Schedule& schedule) {
  Cells cells;
  for (const Step& step : std::span(schedule).subspan(1)) cells.push_back(step.cell);
  return cells;
}

Cells fill_order(const Schedule& schedule) {
  Cells order;
  for (const Step& step : schedule) {
    if (step.cell >= 0) order.push_back(step.cell);
    for (const Forced& forced : step.forced) order.push_back(forced.cell);
  }
  return order;
}

}  // namespace luoshu::engines::search
