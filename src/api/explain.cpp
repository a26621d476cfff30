#include <fmt/format.h>

#include "analysis/symmetry.hpp"
#include "api/access.hpp"
#include "base/words.hpp"
#include "engines/search/search.hpp"
#include "reason/obstacle.hpp"
#include "verbs/ladder.hpp"
#include "verbs/solve.hpp"

namespace luoshu {
namespace {

using engines::search::Schedule;

constexpr int kMostCellsAnalysed = 400;

// A line for each run of groups of which the rule asks the same.
std::string rule_in_words(const model::Rule& rule, const Notation& notation) {
  const model::Groups& groups = groups_of(rule);
  const auto asks = [&](Diagnostic subject, int group) { return demand(rule, {std::move(subject), group, notation}); };
  std::string text;
  for (int first = 0, end = 0; first < groups.size; first = end) {
    constexpr int kMostCompared = 1000;  // a longer rule is a family's own, whose groups are alike
    end = groups.size > kMostCompared ? groups.size : first + 1;
    while (end < groups.size && asks({}, end) == asks({}, first)) ++end;
    Diagnostic subject = groups.label(first);
    if (end - first == 2) subject = tell("each-of-two", "each of {first} and {second}", subject, groups.label(end - 1));
    if (end - first > 2)
      subject = tell("each-of-many", "each of {first} to {last} ({groups} groups)", subject, groups.label(end - 1),
                     end - first);
    text += "  " + words(asks(subject, first)) + '\n';
  }
  return text;
}

// The schedule speaks of offsets; this turns a forced cell's form into one in the values themselves.
std::string equation_of(const engines::search::Form& form, const Schedule& schedule, const analysis::Problem& problem) {
  const Notation& notation = problem.domain().notation;
  const Integer origin = to_integer(problem.value(0));
  Integer constant =
      to_integer(form.constant) * to_integer(problem.domain().step()) + origin * to_integer(form.divisor);
  std::string terms;
  for (std::size_t step = 0; step < form.weights.size(); ++step) {
    const Integer weight = to_integer(form.weights[step]);
    constant -= weight * origin;
    if (weight != 0)
      terms +=
          fmt::format(" {} {}{}", weight < 0 ? '-' : '+', abs(weight) == 1 ? "" : Integer(abs(weight)).get_str() + '*',
                      problem.puzzle.shape.name(schedule[step + 1].cell));
  }
  if (terms.empty())
    return spell(ratio(constant, to_integer(form.divisor) * to_integer(notation.denominator)), notation.decimals);
  const std::string sum = constant == 0 && terms[1] == '+'
                              ? terms.substr(3)
                              : spell(ratio(constant, notation.denominator), notation.decimals) + terms;
  return form.divisor == 1 ? sum : fmt::format("({}) / {}", sum, to_integer(form.divisor).get_str());
}

std::string cells_in_words(const analysis::Problem& problem) {
  const auto schedule = problem.equations.empty() ? std::nullopt : engines::search::outline(problem);
  if (!schedule)
    return fmt::format("Cells: {} open{}\n", problem.open_cells(),
                       problem.equations.empty() ? "; no sum forces any of them" : "");
  const auto free = std::ssize(*schedule) - 1;
  std::string text = fmt::format("Cells: {} free and {} forced, in this order\n", free, problem.open_cells() - free);
  for (const engines::search::Step& step : *schedule) {
    if (step.cell >= 0) text += fmt::format("  choose {}\n", problem.puzzle.shape.name(step.cell));
    for (const auto& [cell, form] : step.forced) {
      if (!problem.puzzle.givens.contains(cell))
        text += fmt::format("    {} = {}\n", problem.puzzle.shape.name(cell), equation_of(form, *schedule, problem));
    }
  }
  return text;
}

std::string symmetry_in_words(const model::Puzzle& puzzle) {
  std::string text = "Symmetry, keeping the rules and the givens:\n";
  for (const UpTo up_to : {UpTo::symmetry, UpTo::rearrangement}) {
    if (up_to == UpTo::symmetry && puzzle.shape.free() && puzzle.shape.turns().empty()) continue;
    text += fmt::format("  {} for --up-to {}\n", analysis::break_symmetry(puzzle, up_to).order.get_str(), name(up_to));
  }
  return text;
}

std::string engine_in_words(const model::Puzzle& puzzle, const Options& options) {
  try {
    const plan::Proposal proposal = plan::propose(puzzle, options.up_to, options.engine, plan::kDay);
    const double seconds = proposal.forecast() < 0.01 ? proposal.forecast() : proposal.forecast_again(0.5);
    return fmt::format("Engine for counting: {} ({})\nForecast: {} of one core\n", name(proposal.engine()),
                       proposal.methods(), seconds < 1e22 ? spell_duration(seconds) : "over " + spell_duration(1e22));
  } catch (const OutOfReach& error) {
    return fmt::format("Engine for counting: none; {}\n", error.what());
  }
}

std::string ladder_in_words(const model::Puzzle& puzzle, const exec::Session& session,
                            std::chrono::duration<double> limit) {
  std::string text =
      fmt::format("\n{:<24} {:>24} {:>14} {:>10}\n", "Pruning, added in turn", "count", "nodes", "seconds");
  for (const verbs::Rung& rung : verbs::climb_ladder(puzzle, session, limit)) {
    text += fmt::format("{:<24} {:>24} {:>14} {:>10.4f}\n", rung.name,
                        rung.count ? rung.count->get_str() : "(out of reach)", rung.nodes, rung.seconds);
  }
  return text;
}

}  // namespace

std::string explain(const Puzzle& puzzle, bool compare, const Options& options) {
  Options unlimited = options;
  unlimited.time_limit.reset();  // it is for each rung
  return in_session(unlimited, [&](exec::Session& session) {
    model::Puzzle model = Access::model(puzzle);
    std::string text = fmt::format("Puzzle: {}\nRules:\n", puzzle.description());
    if (model.domain.all_different()) text += "  all cells: no value twice\n";
    for (const model::Rule& rule : model.rules) text += rule_in_words(rule, model.domain.notation);
    if (model.cells() > analysis::kMostCells)
      return text + "It is too large to search; `make` and `check` still work.\n";
    analysis::require_group(model, options.up_to);
    if (!model.domain.finite()) {
      const reason::Unbounded found = verbs::solve_unbounded(model, session);
      text += fmt::format("Solving the sums exactly: {}\n", found.kind == reason::Unbounded::Kind::none
                                                                ? "no solution, as " + found.reason
                                                                : verbs::describe(found));
      if (found.kind != reason::Unbounded::Kind::finite) return text;
      model = found.finite_puzzle(model);
    }
    const analysis::Problem problem(model);
    if (const auto reason = reason::find_obstacle(problem)) return text + fmt::format("No solution: {}\n", *reason);
    text += cells_in_words(problem);
    if (model.cells() <= kMostCellsAnalysed) text += symmetry_in_words(model);
    text += engine_in_words(model, options);
    if (compare) text += ladder_in_words(model, session, options.time_limit.value_or(std::chrono::seconds(10)));
    return text;
  });
}

}  // namespace luoshu
