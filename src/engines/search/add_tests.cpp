#include <algorithm>
#include <numeric>
#include <set>

#include "base/stop.hpp"
#include "engines/search/schedule.hpp"

namespace luoshu::engines::search {
namespace {

using analysis::Term;

class TestPlacer {
 public:
  TestPlacer(Schedule& schedule, const Problem& problem)
      : schedule_(schedule), problem_(problem), due_(problem.cells()), forms_(problem.cells()) {
    for (int index = 0; index < std::ssize(schedule); ++index) {
      if (const Cell cell = schedule[index].cell; cell >= 0) {
        due_[cell] = index;
        forms_[cell].weights.resize(index);
        forms_[cell].weights.back() = 1;
      }
      for (const Forced& forced : schedule[index].forced) {
        due_[forced.cell] = index;
        forms_[forced.cell] = forced.offset;
      }
    }
  }

  void add_less(const std::vector<analysis::CellPair>& pairs) {
    const Value largest = problem_.largest_offset();
    std::map<Cell, std::set<Cell>> above;
    for (const auto [low, high] : pairs) {
      add_bound({{high, 1}, {low, -1}}, 1, largest);
      above[low].insert(high);
    }
    // A cell below many others must leave room for them all.
    const model::Domain& domain = problem_.domain();
    for (const auto& [cell, others] : above) {
      const std::int64_t highest = domain.size() - 1 - (domain.all_different() ? std::ssize(others) : 1);
      add_bound({{cell, 1}}, 0, highest < 0 ? -1 : problem_.offset(domain[highest]));
    }
  }

  // Whenever a part of an equation is filled, the rest must still be able to make up the total.
  void add_equation(const analysis::Equation& equation, bool enforced) {
    if (equation.terms.empty()) return add_bound({}, equation.total, equation.total);
    std::set<int> steps;
    for (const Term& term : equation.terms) steps.insert(due_[term.cell]);
    for (const int step : steps) {
      std::vector<Term> filled;
      std::vector<Term> rest;
      for (const Term& term : equation.terms) (due_[term.cell] <= step ? filled : rest).push_back(term);
      // Near the leaves a bound costs more than it saves, and a last cell is forced within range anyway.
      const bool pointless =
          rest.empty() || step + 2 >= std::ssize(schedule_) || (rest.size() == 1 && due_[rest[0].cell] == step + 1);
      if (pointless && !enforced) continue;
      const auto [least, most] = reach(rest);
      const auto [own_least, own_most] = reach(filled);
      if (own_least < equation.total - most || own_most > equation.total - least) {
        add_bound(filled, equation.total - most, equation.total - least);
      }
    }
  }

  void add_range(const analysis::Range& range) {
    std::set<int> steps{0};
    for (const Term& term : range.terms) steps.insert(due_[term.cell]);
    for (const int step : steps) {
      std::vector<Term> filled;
      std::vector<Term> rest;
      for (const Term& term : range.terms) (due_[term.cell] <= step ? filled : rest).push_back(term);
      const auto [least, most] = reach(rest);
      add_bound(filled, range.low - most, range.high - least);
    }
  }

  void add_distinct() {
    if (problem_.domain().all_different()) return;
    std::set<std::pair<Cell, Cell>> pairs;
    for (const Cells& cells : problem_.distinct) {
      poll_for_stop();
      for (std::size_t j = 0; j < cells.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) pairs.insert(std::minmax(cells[i], cells[j]));
      }
    }
    for (const auto& [a, b] : pairs) schedule_[std::max(due_[a], due_[b])].differ.push_back({a, b});
  }

  void add_budget() {
    for (Cell cell = 0; problem_.budget && cell < problem_.cells(); ++cell) {
      for (Step& step : std::span(schedule_).subspan(due_[cell])) step.budgeted.push_back(cell);
    }
  }

  void add_constraint(int index) {
    const std::vector<Cells>& groups = problem_.constraints[index]->groups;
    std::vector<std::pair<int, int>> by_step;
    for (int group = 0; group < std::ssize(groups); ++group) {
      by_step.emplace_back(due_[std::ranges::max(groups[group], {}, [&](Cell cell) { return due_[cell]; })], group);
    }
    std::ranges::sort(by_step);
    std::vector<int> before;
    for (const auto& [step, group] : by_step) {
      schedule_[step].full_groups.push_back({index, group, before});
      before.push_back(group);
    }
  }

 private:
  // The least and the most that some terms can come to.
  [[nodiscard]] std::pair<Wide, Wide> reach(const std::vector<Term>& terms) const {
    const model::Domain& domain = problem_.domain();
    const bool all_differ =
        domain.all_different() && std::ranges::all_of(terms, [](const Term& term) { return term.coefficient == 1; });
    Wide least = 0;
    Wide most = 0;
    for (std::int64_t i = 0; i < std::ssize(terms); ++i) {
      const std::int64_t rank = all_differ ? i : 0;
      const Wide low = Wide{terms[i].coefficient} * problem_.offset(domain[rank]);
      const Wide high = Wide{terms[i].coefficient} * problem_.offset(domain[domain.size() - 1 - rank]);
      least += terms[i].coefficient > 0 ? low : high;
      most += terms[i].coefficient > 0 ? high : low;
    }
    return {least, most};
  }

  void add_bound(const std::vector<Term>& terms, Wide low, Wide high) {
    Wide divisor = 1;
    int step = 0;
    for (const Term& term : terms) {
      const Wide own = forms_[term.cell].divisor;
      divisor = checked_multiply(divisor / common_divisor(divisor, own), own);
      step = std::max(step, due_[term.cell]);
    }
    Form sum{.weights = std::vector<Wide>(step)};
    for (const Term& term : terms) {
      const Form& form = forms_[term.cell];
      const Wide factor = checked_multiply(term.coefficient, divisor / form.divisor);
      sum.constant = checked_add(sum.constant, checked_multiply(factor, form.constant));
      for (std::size_t i = 0; i < form.weights.size(); ++i)
        sum.weights[i] = checked_add(sum.weights[i], checked_multiply(factor, form.weights[i]));
    }
    while (!sum.weights.empty() && sum.weights.back() == 0) sum.weights.pop_back();
    Step& due = schedule_[sum.weights.size()];
    due.bounds.push_back({std::move(sum), checked_multiply(low, divisor), checked_multiply(high, divisor)});
  }

  Schedule& schedule_;
  const Problem& problem_;
  std::vector<int> due_;  // the step that fills each cell
  std::vector<Form> forms_;
};

}  // namespace

void add_tests(Schedule& schedule, const Problem& problem, const std::vector<analysis::CellPair>& more_less,
               bool enforced) {
  TestPlacer placer(schedule, problem);
  placer.add_less(problem.less);
  placer.add_less(more_less);
  for (const analysis::Equation& equation : problem.linear_system()) placer.add_equation(equation, enforced);
  for (const analysis::Range& range : problem.ranges) placer.add_range(range);
  placer.add_distinct();
  placer.add_budget();
  for (int rule = 0; rule < std::ssize(problem.constraints); ++rule) placer.add_constraint(rule);
}

}  // namespace luoshu::engines::search
