
#include "api/access.hpp"
#include "verbs/solve.hpp"

#include <algorithm>
#include <utility>

namespace luoshu {
namespace {

model::Puzzle finite_puzzle(const Puzzle& puzzle, exec::Session& session) {
  model::Puzzle model = to_search(puzzle, session.options);
  if (model.domain.finite()) return model;
  const reason::Unbounded found = verbs::solve_unbounded(model, session);
  if (found.kind == reason::Unbounded::Kind::none) throw NoSolution(verbs::no_solution(found.reason));
  if (found.kind == reason::Unbounded::Kind::infinite)
    throw BadInput(tell("cannot-sample-infinite", "{found}; to draw at random, list finitely many {@values}",
                        verbs::describe(found)));
  return found.finite_puzzle(model);
}

}  // namespace

std::vector<Grid> make(const Puzzle& puzzle, const Options& options) {
  return in_session(options, [&](exec::Session& session) { return making::make(Access::model(puzzle), session); });
}

Draw sample(const Puzzle& puzzle, const GridVisitor& visit, const Options& options) {
  return in_session(options, [&](exec::Session& session) -> Draw {
    if (!options.method.empty() || !options.second_values.empty()) {
      const std::uint64_t seed = noted_seed(session);
      making::sample_designs(Access::model(puzzle), seed, session, visit);
      return {seed};
    }
    making::require_all_values_used(Access::model(puzzle));
    const model::Puzzle finite = finite_puzzle(puzzle, session);
    const std::uint64_t seed = noted_seed(session);
    return {seed, making::sample(finite, seed, session, visit)};
  });
}

Draw sample(const Puzzle& puzzle, GridWriter& writer, const Options& options) {
  const Grid givens = puzzle.givens();
  // A Williams design of odd order needs a second square to balance the first.
  const std::size_t squares = options.method == "orthogonal" || givens.rows % 2 == 1 ? 2 : 1;
  std::vector<Grid> design;
  const auto write = [&](const Grid& grid) {
    if (options.method.empty()) writer.write(grid, {.givens = &givens});
    if (!options.method.empty()) design.push_back(grid);
    if (design.size() == squares) writer.write_design(std::exchange(design, {}), options.method);
    return true;
  };
  return sample(puzzle, write, options);
}

}  // namespace luoshu
