#include <algorithm>

#include "api/access.hpp"
#include "make/designs.hpp"
#include "verbs/solve.hpp"

namespace luoshu {
namespace {

// Unlike the other verbs, these two take a treatment that is listed twice.
const model::Puzzle& to_make(const Puzzle& puzzle) {
  require_clues(Access::pattern(puzzle));
  return Access::pattern(puzzle);
}

model::Puzzle finite_puzzle(const Puzzle& puzzle, exec::Session& session) {
  model::Puzzle model = to_search(to_make(puzzle), session.options);
  if (model.domain.finite()) return model;
  const reason::Unbounded found = verbs::solve_unbounded(model, session);
  if (found.kind == reason::Unbounded::Kind::none) throw NoSolution(verbs::no_solution(found.reason));
  if (found.kind == reason::Unbounded::Kind::infinite)
    throw BadInput(tell("cannot-sample-infinite", "{found}; to draw at random, list finitely many {@values}",
                        verbs::describe(found)));
  return found.finite_puzzle(model);
}

Draw draw(const Puzzle& puzzle, const GridVisitor& take_grid,
          const std::function<bool(const making::Design&)>& take_design, const Options& options) {
  return in_session(options, [&](exec::Session& session) -> Draw {
    if (making::asks_for_design(options)) {
      const std::uint64_t seed = noted_seed(session);
      making::sample_designs(to_make(puzzle), seed, session, take_design);
      return {seed};
    }
    making::require_all_values_used(to_make(puzzle));
    const model::Puzzle finite = finite_puzzle(puzzle, session);
    const std::uint64_t seed = noted_seed(session);
    return {seed, making::sample(finite, seed, session, take_grid)};
  });
}

}  // namespace

std::vector<Grid> make(const Puzzle& puzzle, const Options& options) {
  return in_session(options, [&](exec::Session& session) { return making::make(to_make(puzzle), session); });
}

Draw sample(const Puzzle& puzzle, const GridVisitor& visit, const Options& options) {
  return draw(puzzle, visit, [&](const making::Design& design) { return std::ranges::all_of(design, visit); }, options);
}

Draw sample(const Puzzle& puzzle, GridWriter& writer, const Options& options) {
  const Grid givens = puzzle.givens();
  const auto write_grid = [&](const Grid& grid) {
    writer.write(grid, {.givens = &givens});
    return true;
  };
  const auto write_design = [&](const making::Design& design) {
    writer.write_design(design, options.method);
    return true;
  };
  const Draw drawn = draw(puzzle, write_grid, write_design, options);
  Access::state(writer).format->show_seed(drawn.seed);
  return drawn;
}

}  // namespace luoshu
