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
  if (found.kind != reason::Unbounded::Kind::finite)
    throw BadInput(verbs::describe(found) + "; to draw at random, list finitely many --values");
  return reason::capped(model, found.largest);
}

std::uint64_t noted_seed(const exec::Session& session) {
  const std::uint64_t seed = seed_for(session);
  session.note("seed " + std::to_string(seed) + "; the same --seed gives the same again");
  return seed;
}

}  // namespace

std::vector<Grid> make(const Puzzle& puzzle, const Options& options) {
  return in_session(options, [&](exec::Session& session) {
    return making::make(Access::model(puzzle), Access::kind(puzzle), session);
  });
}

void sample(const Puzzle& puzzle, const GridVisitor& visit, const Options& options) {
  in_session(options, [&](exec::Session& session) {
    if (!options.method.empty() || !options.second_values.empty())
      return making::sample_designs(Access::model(puzzle), Access::kind(puzzle), noted_seed(session), session, visit);
    const model::Puzzle finite = finite_puzzle(puzzle, session);
    const model::Size size = finite.shape.size();
    if (Access::kind(puzzle).family == model::Family::latin && size.square() && finite.domain.size() > size.rows)
      session.note(fmt::format("--values lists {} values, so no row holds them all; for a balanced design, list {}",
                               finite.domain.size(), size.rows));
    making::sample(finite, noted_seed(session), session, visit);
  });
}

void generate(const Puzzle& puzzle, const std::function<bool(const Grid&, const Grid&)>& take, const Options& options) {
  if (!Access::model(puzzle).domain.finite()) throw BadInput("generate needs a finite list of --values");
  in_session(options, [&](exec::Session& session) {
    making::generate(to_search(puzzle, options), noted_seed(session), session, take);
  });
}

}  // namespace luoshu
