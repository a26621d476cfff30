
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

std::uint64_t noted_seed(const exec::Session& session) {
  const std::uint64_t seed = seed_for(session);
  session.note(tell("seed", "seed {seed}; the same {@seed} gives the same again", std::to_string(seed)));
  return seed;
}

using TakePuzzle = std::function<bool(const Grid& givens, const Grid& answer)>;

// The puzzles that take others' places come after the limit, so none is passed on until all are made.
void generate_replacing(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session,
                        const TakePuzzle& take) {
  const std::vector<std::uint64_t>& replaced = session.options.replace;
  const std::uint64_t limit = session.options.limit.value_or(1);
  std::vector<std::pair<Grid, Grid>> posed;
  making::generate(puzzle, seed, session, [&](const Grid& givens, const Grid& answer) {
    posed.emplace_back(givens, answer);
    return true;
  });
  for (std::size_t i = limit; i < posed.size(); ++i) posed[replaced[i - limit] - 1] = posed[i];
  for (std::size_t i = 0; i < limit; ++i) {
    if (!take(posed[i].first, posed[i].second)) break;
  }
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

Draw generate(const Puzzle& puzzle, const TakePuzzle& take, const Options& options) {
  if (!Access::model(puzzle).domain.finite())
    throw BadInput(tell("generate-needs-values", "generate needs a finite list of {@values}"));
  making::require_all_values_used(Access::model(puzzle));
  const std::uint64_t limit = options.limit.value_or(1);
  if (std::ranges::any_of(options.replace, [&](std::uint64_t number) { return number < 1 || number > limit; }))
    throw BadInput(tell("replace-out-of-range", "{@replace}: the puzzles are numbered from 1 to {limit}", limit));
  return in_session(options, [&](exec::Session& session) {
    const Draw draw{noted_seed(session)};
    const model::Puzzle searched = to_search(puzzle, options);
    if (options.replace.empty()) {
      making::generate(searched, draw.seed, session, take);
    } else {
      generate_replacing(searched, draw.seed, session, take);
    }
    return draw;
  });
}

Draw generate(const Puzzle& puzzle, GridWriter& sheet, GridWriter* key, const std::string& title,
              const Options& options) {
  sheet.set_heading({title, &puzzle});
  if (key != nullptr) key->set_heading({title, &puzzle, true});
  const auto write = [&](const Grid& givens, const Grid& answer) {
    sheet.write(givens, {.givens = &givens, .answer = &answer});
    if (key != nullptr) key->write(answer, {.givens = &givens, .answer = &answer});
    return true;
  };
  const Draw draw = generate(puzzle, write, options);
  sheet.finish();
  if (key != nullptr) key->finish();
  return draw;
}

}  // namespace luoshu
