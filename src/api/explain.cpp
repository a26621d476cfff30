#include <fmt/format.h>

#include "analysis/symmetry.hpp"
#include "api/access.hpp"
#include "base/words.hpp"
#include "engines/search/search.hpp"
#include "model/build.hpp"
#include "reason/obstacle.hpp"
#include "verbs/ablation.hpp"
#include "verbs/solve.hpp"

namespace luoshu {
namespace {

using engines::search::Schedule;

constexpr int kMostCellsAnalysed = 400;

using Lines = std::vector<Diagnostic>;

// A line for each run of groups of which the rule asks the same.
void add_rule(Lines& lines, const model::Rule& rule, const Notation& notation) {
  const model::Groups& groups = groups_of(rule);
  const auto asks = [&](Diagnostic subject, int group) { return demand(rule, {std::move(subject), group, notation}); };
  for (int first = 0, end = 0; first < groups.size; first = end) {
    constexpr int kMostCompared = 1000;  // a longer rule is a family's own, whose groups are alike
    end = groups.size > kMostCompared ? groups.size : first + 1;
    while (end < groups.size && asks({}, end) == asks({}, first)) ++end;
    Diagnostic subject = groups.label(first);
    if (end - first == 2) subject = tell("each-of-two", "each of {first} and {second}", subject, groups.label(end - 1));
    if (end - first > 2)
      subject = tell("each-of-many", "each of {first} to {last} ({groups} groups)", subject, groups.label(end - 1),
                     end - first);
    // Each part of a condition words the whole of it.
    if (Diagnostic line = tell("indented", "  {line}", asks(subject, first)); line != lines.back())
      lines.push_back(std::move(line));
  }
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

void add_cells(Lines& lines, const analysis::Problem& problem) {
  const auto schedule = problem.equations.empty() ? std::nullopt : engines::search::outline(problem);
  if (!schedule) {
    return lines.push_back(
        problem.equations.empty()
            ? tell("explain-no-sums", "Cells: {open} open; no sum forces any of them", problem.open_cells())
            : tell("explain-open", "Cells: {open} open", problem.open_cells()));
  }
  const auto free = std::ssize(*schedule) - 1;
  lines.push_back(tell("explain-order", "Cells: {free} free and {forced} forced, in this order", free,
                       problem.open_cells() - free));
  const model::Shape& shape = problem.puzzle.shape;
  for (const engines::search::Step& step : *schedule) {
    if (step.cell >= 0) lines.push_back(tell("explain-choice", "  choose {cell}", shape.name(step.cell)));
    for (const auto& [cell, form] : step.forced) {
      if (!problem.puzzle.givens.contains(cell))
        lines.push_back(verbatim(fmt::format("    {} = {}", shape.name(cell), equation_of(form, *schedule, problem))));
    }
  }
}

void add_symmetry(Lines& lines, const model::Puzzle& puzzle) {
  lines.push_back(tell("explain-symmetry", "Symmetry, keeping the rules and the givens:"));
  for (const UpTo up_to : {UpTo::symmetry, UpTo::rearrangement}) {
    if (up_to == UpTo::symmetry && puzzle.shape.free() && puzzle.shape.turns().empty()) continue;
    lines.push_back(tell("explain-group", "  {order} for {@up_to=$up_to}",
                         analysis::break_symmetry(puzzle, up_to).order.get_str(), name(up_to)));
  }
}

void add_engine(Lines& lines, const model::Puzzle& puzzle, const Options& options) {
  constexpr double kLongestSpelled = 1e22;
  try {
    const plan::Proposal proposal = plan::propose(puzzle, options.up_to, options.engine, plan::kDay);
    const double seconds = proposal.forecast() < 0.01 ? proposal.forecast() : proposal.forecast_again(0.5);
    lines.push_back(tell("explain-engine", "Engine for counting: {engine} ({methods})", name(proposal.engine()),
                         proposal.methods()));
    lines.push_back(
        seconds < kLongestSpelled
            ? tell("explain-forecast", "Forecast: {time} of one core", spell_duration(seconds))
            : tell("explain-long-forecast", "Forecast: over {time} of one core", spell_duration(kLongestSpelled)));
  } catch (const OutOfReach& error) {
    lines.push_back(tell("explain-no-engine", "Engine for counting: none; {reason}", error.diagnostic()));
  }
}

void add_comparison(Lines& lines, const model::Puzzle& puzzle, const exec::Session& session,
                    std::chrono::duration<double> limit) {
  lines.push_back(verbatim(""));
  lines.push_back(tell("explain-pruning", "{name<24} {count>24} {nodes>14} {seconds>10}",
                       tell("heading-pruning", "Pruning, added in turn"), tell("heading-count", "count"),
                       tell("heading-nodes", "nodes"), tell("heading-seconds", "seconds")));
  for (const verbs::Ablation& ablation : verbs::run_ablations(puzzle, session, limit)) {
    lines.push_back(
        tell("explain-pruning", "{name<24} {count>24} {nodes>14} {seconds>10}", ablation.name,
             ablation.count ? verbatim(ablation.count->get_str()) : tell("count-out-of-reach", "(out of reach)"),
             ablation.nodes, fmt::format("{:.4f}", ablation.seconds)));
  }
}

// False if that settles the puzzle. Otherwise it is left with finitely many values.
bool add_unbounded(Lines& lines, model::Puzzle& puzzle, exec::Session& session) {
  const reason::Unbounded found = verbs::solve_unbounded(puzzle, session);
  lines.push_back(
      found.kind == reason::Unbounded::Kind::none
          ? tell("explain-no-exact-solution", "Solving the sums exactly: no solution, as {reason}", found.reason)
          : tell("explain-exact", "Solving the sums exactly: {found}", verbs::describe(found)));
  if (found.kind == reason::Unbounded::Kind::finite) puzzle = found.finite_puzzle(puzzle);
  return found.kind == reason::Unbounded::Kind::finite;
}

void add_analysis(Lines& lines, model::Puzzle puzzle, bool compare, exec::Session& session, const Options& options) {
  if (puzzle.cells() > analysis::kMostCells)
    return lines.push_back(tell("explain-too-large", "It is too large to search; `make` and `check` still work."));
  analysis::require_group(puzzle, options.up_to);
  if (!puzzle.domain.finite() && !add_unbounded(lines, puzzle, session)) return;
  const analysis::Problem problem(puzzle);
  if (const auto reason = reason::find_obstacle(problem))
    return lines.push_back(tell("explain-no-solution", "No solution: {reason}", *reason));
  add_cells(lines, problem);
  if (puzzle.cells() <= kMostCellsAnalysed) add_symmetry(lines, puzzle);
  add_engine(lines, puzzle, options);
  if (compare) add_comparison(lines, puzzle, session, options.time_limit.value_or(std::chrono::seconds(10)));
}

}  // namespace

Message explain(const Puzzle& puzzle, bool compare, const Options& options) {
  Options unlimited = options;
  unlimited.time_limit.reset();  // it is for each step of the comparison
  return in_session(unlimited, [&](exec::Session& session) {
    const model::Puzzle& model = Access::model(puzzle);
    Lines lines{tell("explain-puzzle", "Puzzle: {puzzle}", model::describe(model)), tell("explain-rules", "Rules:")};
    if (model.domain.all_different()) lines.push_back(tell("explain-all-different", "  all cells: no value twice"));
    for (const model::Rule& rule : model.rules) add_rule(lines, rule, model.domain.notation);
    add_analysis(lines, model, compare, session, options);
    return tell("explanation", "{lines:lines}", lines);
  });
}

}  // namespace luoshu
