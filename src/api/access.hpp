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
};

struct Access {
  static const model::Puzzle& model(const Puzzle& puzzle) { return puzzle.state_->puzzle; }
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

Count as_count(const verbs::Total& total);

// The seed that was asked for, or a fresh one, which the statistics then show.
std::uint64_t seed_for(const exec::Session& session);

}  // namespace luoshu
