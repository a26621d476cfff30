#include "engines/latin/census/class_table.hpp"

namespace luoshu::engines::latin {

void each_digest(const std::deque<GraphClass>& classes, int order, const Invariant& invariant,
                 const std::function<void(std::size_t index, std::uint64_t digest)>& take) {
  constexpr std::size_t kBlock = 4096;
  Batch batch;
  std::vector<std::uint64_t> digests;
  for (std::size_t first = 0; first < classes.size(); first += kBlock) {
    const std::size_t end = std::min(first + kBlock, classes.size());
    poll_for_stop();
    batch.clear();
    batch.reserve_more(end - first);
    for (std::size_t i = first; i < end; ++i) batch.push(classes[i].graph);
    invariant.apply(batch, order, digests);
    for (std::size_t i = first; i < end; ++i) take(i, digests[i - first]);
  }
}

void ClassTable::index() {
  each_digest(classes, order_, invariant_, [&](std::size_t i, std::uint64_t digest) {
    const Wide number = classes[i].factorisations;
    const std::uint64_t entry = number < kIndirect ? static_cast<std::uint64_t>(number) : kIndirect | i;
    by_digest_.set(digest, by_digest_.find(digest) != nullptr ? kShared : entry);
  });
  each_digest(classes, order_, invariant_, [&](std::size_t i, std::uint64_t digest) {
    if (*by_digest_.find(digest) == kShared) by_form_[invariant_.canonical_form(classes[i].graph, order_)] = i;
  });
}

void ClassTable::look_up(const Batch& batch, std::vector<Wide>& numbers) const {
  constexpr std::size_t kAhead = 16;
  thread_local std::vector<std::uint64_t> scratch;
  std::vector<std::uint64_t>& digests = scratch;
  invariant_.apply(batch, order_, digests);
  digests.resize(batch.size() + kAhead);
  numbers.resize(batch.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    by_digest_.prefetch(digests[i + kAhead]);
    const std::uint64_t* entry = by_digest_.find(digests[i]);
    if (entry != nullptr && *entry != kShared) {
      numbers[i] = *entry < kIndirect ? *entry : classes[*entry - kIndirect].factorisations;
      continue;
    }
    const auto settled = by_form_.find(invariant_.canonical_form(batch[i], order_));
    if (settled == by_form_.end())
      throw RunFailed(tell("graph-missing", "a graph is missing from a list of classes that was proved complete"));
    numbers[i] = classes[settled->second].factorisations;
  }
}

}  // namespace luoshu::engines::latin
