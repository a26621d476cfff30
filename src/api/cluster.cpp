#include "verbs/cluster.hpp"

#include "api/access.hpp"

namespace luoshu {

std::optional<Count> count_together(const Puzzle& puzzle, Link& link, std::optional<Shard> shard,
                                    const Options& options) {
  if (link.rank() != 0) {
    // Rank 0 keeps the time and does the talking.
    const auto on_statistic = [&](std::string_view name, std::string_view value) {
      if (options.on_statistic && name == "recalled")
        options.on_statistic("recalled by rank " + std::to_string(link.rank()), value);
    };
    in_session({.up_to = options.up_to,
                .threads = options.threads,
                .journal = options.journal,
                .stop = options.stop,
                .on_statistic = on_statistic,
                .by = options.by,
                .formula = options.formula},
               [&](exec::Session& session) { verbs::assist(to_search(puzzle, options), link, session); });
    return std::nullopt;
  }
  return in_session(options, [&](exec::Session& session) {
    verbs::Coordinator coordinator(link);
    std::optional<Count> total;
    if (shard) verbs::count_shard(to_search(puzzle, options), *shard, session, coordinator);
    if (!shard) total = as_count(verbs::count(to_search(puzzle, options), session, coordinator));
    coordinator.release();
    return total;
  });
}

}  // namespace luoshu
