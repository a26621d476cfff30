#include "make/make.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "base/words.hpp"
#include "make/designs.hpp"
#include "model/checker.hpp"
#include "model/constructions/constructions.hpp"
#include "verbs/solve.hpp"

namespace luoshu::making {
namespace {

Grid with_values(const model::Puzzle& puzzle, Square square) {
  const model::Domain& domain = puzzle.domain;
  const std::int64_t needed = domain.size() >= puzzle.cells() ? 0 : std::ranges::max(square) + 1;
  for (Value& value : square) {
    if (!domain.finite()) value = (value + 1) * domain.notation.denominator;
    if (domain.finite()) value = domain[domain.size() >= needed ? value : 0];
  }
  return puzzle.grid(std::move(square));
}

std::vector<Square> by_method(const Options& options, const model::Puzzle& puzzle) {
  const model::Family& family = *puzzle.family;
  if (!options.second_values.empty() && options.method != "orthogonal")
    throw BadInput(tell("second-values-unused", "{@second_values} is for {@method=orthogonal}"));
  if (family.methods.empty()) throw BadInput(tell("no-methods", "{@method} is for magic and Latin squares"));
  return family.by_method(family.methods[choose_word("method", options.method, family.methods)], puzzle.shape.size());
}

void require_all_used(const model::Puzzle& puzzle, std::string_view option) {
  const int order = puzzle.shape.size().columns;
  if (puzzle.domain.finite() && puzzle.domain.size() != order)
    throw BadInput(tell("values-unused", "{@} lists {values#value}, but {puzzle} uses {order}", puzzle.domain.size(),
                        puzzle.title, order)
                       .about(option));
}

std::vector<Grid> checked(std::vector<Square> squares, model::Puzzle puzzle, const Options& options) {
  std::vector<Grid> grids;
  for (Square& square : squares) {
    if (!grids.empty() && !options.second_values.empty()) {
      puzzle.domain = model::as_names(model::parse_domain(options.second_values), options.second_values);
      puzzle.domain.repeats = true;
      puzzle.givens.clear();
      require_all_used(puzzle, "second_values");
    }
    const model::Report report = model::check(puzzle, grids.emplace_back(with_values(puzzle, std::move(square))));
    if (!report.passed())
      throw BadInput(tell("method-fails",
                          "the method '{method}' does not solve this puzzle ({fault}); leave out {@method}",
                          options.method, report.faults[0].message));
  }
  if (options.method == "orthogonal") certify_orthogonal(grids[0], grids[1]);
  return grids;
}

}  // namespace

void sample_designs(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session,
                    const std::function<bool(const Grid&)>& take) {
  const Options& options = session.options;
  if (std::ranges::count(puzzle.family->methods, "williams") == 0 ||
      (!options.method.empty() && options.method != "williams" && options.method != "orthogonal"))
    throw BadInput(tell("sample-methods", "sample takes {@method=williams} or orthogonal, for Latin squares"));
  require_all_used(puzzle, "values");
  const std::vector<Square> design = by_method(options, puzzle);
  Random random(seed);
  for (std::uint64_t i = 0; i < options.limit.value_or(1); ++i) {
    poll_for_stop();
    const auto squares =
        (options.method == "williams" ? shuffled_williams : shuffled_pair)(design, puzzle.shape.size().rows, random);
    if (!std::ranges::all_of(checked(squares, puzzle, options), take)) return;
  }
}

void require_all_values_used(const model::Puzzle& puzzle) {
  if (puzzle.family->is_latin()) require_all_used(puzzle, "values");
}

std::optional<Grid> construct(const model::Puzzle& puzzle) {
  std::optional<Square> square = puzzle.family->construct == nullptr ? std::nullopt : puzzle.family->construct(puzzle);
  if (!square) return std::nullopt;
  Grid grid = with_values(puzzle, std::move(*square));
  return model::check(puzzle, grid).passed() ? std::optional(std::move(grid)) : std::nullopt;
}

std::vector<Grid> make(const model::Puzzle& puzzle, exec::Session& session) {
  if (const Diagnostic why = known_impossible(puzzle); !why.empty())
    throw NoSolution(tell("none-exists", "none exists: {why}", why));
  require_all_values_used(puzzle);
  if (!session.options.method.empty() || !session.options.second_values.empty())
    return checked(by_method(session.options, puzzle), puzzle, session.options);
  std::vector<Grid> grids;
  if (auto grid = construct(puzzle)) {
    grids.push_back(std::move(*grid));
    return grids;
  }
  if (!puzzle.domain.finite()) {
    const verbs::Outcome outcome = verbs::solve(puzzle, session, true);
    if (!outcome.grid) throw NoSolution(outcome.reason);
    return {*outcome.grid};
  }
  constexpr std::uint64_t kShortSearch = 1'000'000;
  const verbs::Findings findings = verbs::find_solutions(
      puzzle, {.seed = session.options.seed.value_or(0), .most_work = kShortSearch, .threads = &session});
  if (findings.solutions.empty() && findings.no_others)
    throw NoSolution(tell("none-exists", "none exists: {why}", findings.reason));
  if (findings.solutions.empty())
    throw OutOfReach(
        tell("no-construction",
             "there is no method here for {puzzle}, and a short search found none; `solve` searches without limit",
             puzzle.title));
  grids.push_back(puzzle.grid(findings.solutions[0]));
  model::certify(puzzle, grids[0]);
  return grids;
}

}  // namespace luoshu::making
