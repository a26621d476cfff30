// Opens the public handles for the API's own functions.
#pragma once

#include <luoshu/luoshu.hpp>

#include "exec/session.hpp"
#include "make/make.hpp"
#include "verbs/count.hpp"
#include "write/writer.hpp"

namespace luoshu {

struct Puzzle::State {
  model::Puzzle puzzle;
  Spec spec;
};

struct Access {
  static const model::Puzzle& model(const Puzzle& puzzle) {
    require_clues(puzzle.state_->puzzle);
    require_values_differ(puzzle.state_->puzzle);
    return puzzle.state_->puzzle;
  }
  // For posing, where its cages or regions may be still to come.
  static const model::Puzzle& pattern(const Puzzle& puzzle) { return puzzle.state_->puzzle; }
  static const Spec& spec(const Puzzle& puzzle) { return puzzle.state_->spec; }
  static GridWriter::State& state(GridWriter& writer) { return *writer.state_; }
};

// Calls `task` with a session for these options, and reports the figures that every verb has.
template <class Task>
auto in_session(const Options& options, const Task& task) {
  exec::Session session(options);
  const auto report = [&] {
    session.statistic("threads", std::to_string(session.threads()));
    if (session.nodes() > 0) session.statistic("nodes", std::to_string(session.nodes()));
    session.statistic("seconds", std::to_string(session.seconds()));
  };
  if constexpr (std::is_void_v<decltype(task(session))>) {
    session.guard([&] { task(session); });
    report();
  } else {
    auto result = session.guard([&] { return task(session); });
    report();
    return result;
  }
}

// The puzzle to search. A large one is first marked if a theorem about its family rules it out.
model::Puzzle to_search(model::Puzzle model, const Options& options);

inline model::Puzzle to_search(const Puzzle& puzzle, const Options& options) {
  return to_search(Access::model(puzzle), options);
}

// The reasoning from the puzzle's givens to that solution of it, or with `only_next`, to one more entry.
std::vector<Step> steps_to(const Grid& answer, const model::Puzzle& puzzle, exec::Session& session,
                           bool only_next = false);

// For a puzzle whose one solution that is.
Grade grade_of(const Grid& answer, const model::Puzzle& puzzle, exec::Session& session);

// For a Latin plan that no puzzle describes, because a treatment is listed twice. Nothing for any other.
std::optional<Verdict> verdict_with_treatments(const Spec& spec, const Grid& grid);
// Adds whatever keeps the grid's further factors from being Latin and orthogonal.
void check_factors(const Spec& spec, const Grid& grid, Verdict& verdict);

Count as_count(const verbs::Total& total);

// The seed that was asked for, or a fresh one, which the statistics then show.
std::uint64_t seed_for(const exec::Session& session);
// The same, which a note also tells.
std::uint64_t noted_seed(const exec::Session& session);

}  // namespace luoshu
