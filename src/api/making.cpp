#include <fmt/format.h>

#include "api/access.hpp"
#include "verbs/solve.hpp"

namespace luoshu {
namespace {

model::Puzzle finite_puzzle(const Puzzle& puzzle, exec::Session& session) {
  model::Puzzle model = to_search(puzzle, session.options);
  if (model.domain.finite()) return model;
  const reason::Unbounded found = verbs::solve_unbounded(model, session);
  if (found.kind == reason::Unbounded::Kind::none) throw NoSolution("no solution: " + found.reason);
  if (found.kind == reason::Unbounded::Kind::infinite)
    throw BadInput(verbs::describe(found) + "; to draw at random, list finitely many --values");
  return found.finite_puzzle(model);
}

std::uint64_t noted_seed(const exec::Session& session) {
  const std::uint64_t seed = seed_for(session);
  session.note("seed " + std::to_string(seed) + "; the same --seed gives the same again");
  return seed;
}

}  // namespace

std::vector<Grid> make(const Puzzle& puzzle, const Options& options) {
  return in_session(options, [&](exec::Session& session) { return making::make(Access::model(puzzle), session); });
}

void sample(const Puzzle& puzzle, const GridVisitor& visit, const Options& options) {
  in_session(options, [&](exec::Session& session) {
    if (!options.method.empty() || !options.second_values.empty())
      return making::sample_designs(Access::model(puzzle), noted_seed(session), session, visit);
    making::require_all_values_used(Access::model(puzzle));
    const model::Puzzle finite = finite_puzzle(puzzle, session);
    making::sample(finite, noted_seed(session), session, visit);
  });
}

void generate(const Puzzle& puzzle, const std::function<bool(const Grid&, const Grid&)>& take, const Options& options) {
  if (!Access::model(puzzle).domain.finite()) throw BadInput("generate needs a finite list of --values");
  making::require_all_values_used(Access::model(puzzle));
  in_session(options, [&](exec::Session& session) {
    making::generate(to_search(puzzle, options), noted_seed(session), session, take);
  });
}

}  // namespace luoshu
