// In place of the clusters, for a build without threads.
#include <luoshu/luoshu.hpp>

namespace luoshu {

std::optional<Count> count_together(const Puzzle& /*puzzle*/, Link& /*link*/, std::optional<Shard> /*shard*/,
                                    const Options& /*options*/) {
  throw BadInput(tell("no-threads", "this build of Luoshu has no threads, which a cluster needs"));
}

}  // namespace luoshu
