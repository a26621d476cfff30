#include "engines/latin/census/rest_table.hpp"

namespace luoshu::engines::latin {

RestTable::RestTable(int order, const std::deque<GraphClass>& classes, const Invariant& invariant)
    : order_(order),
      sketcher_{invariant.vectors, static_cast<Sketch>(invariant.kept_bits)},
      unsettled_(order, invariant) {
  std::vector<std::array<Sketch, 2>> sketches;
  sketches.reserve(classes.size());
  for (const GraphClass& known : classes) {
    if (sketches.size() % 4096 == 0) poll_for_stop();
    sketches.push_back(
        {sketcher_.of_whole(known.graph, order), sketcher_.of_whole(transposed(known.graph, order), order)});
    const auto number =
        known.factorisations <= UINT32_MAX ? static_cast<std::uint32_t>(known.factorisations) : kUnsettled;
    for (const Sketch sketch : sketches.back()) {
      const std::uint32_t* other = by_sketch_.find(sketch);
      by_sketch_.set(sketch, other == nullptr || *other == number ? number : kUnsettled);
    }
  }
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (*by_sketch_.find(sketches[i][0]) == kUnsettled || *by_sketch_.find(sketches[i][1]) == kUnsettled)
      unsettled_.classes.push_back(classes[i]);
  }
  unsettled_.index();
}

Wide RestTable::sum(const Bigraph& graph, const Matchings& matchings) const {
  struct Scratch {
    std::vector<Sketch> sketches;
    std::vector<std::uint32_t> later;
    Batch rests;
    std::vector<Wide> numbers;
  };
  thread_local Scratch scratch;
  auto& [sketches, later, rests, numbers] = scratch;
  sketcher_.apply(graph, order_, matchings, sketches);
  rests.clear();
  rests.reserve_more(matchings.size);
  std::uint64_t settled = 0;  // fewer than 2^32 matchings fit in memory
  const Sketch* sketch = sketches.data();
  constexpr std::size_t kAhead = 32;
  for (std::size_t i = 0; i < kAhead; ++i) by_sketch_.prefetch(sketch[i]);
  later.resize(std::max(later.size(), matchings.size));
  std::uint32_t* end = later.data();
  for (std::size_t i = 0, size = matchings.size; i < size; ++i) {
    by_sketch_.prefetch(sketch[i + kAhead]);
    const std::uint32_t number = by_sketch_.find_at_once(sketch[i]);
    settled += number;
    *end = static_cast<std::uint32_t>(i);
    end += number == 0 ? 1 : 0;
  }
  for (const std::uint32_t i : std::span(later.data(), end)) {
    const std::uint32_t* number = by_sketch_.find(sketch[i]);
    if (number != nullptr && *number != kUnsettled) {
      settled += *number;
    } else {
      rests.push(graph ^ matchings.edges(i, order_));
    }
  }
  Wide sum = settled;
  unsettled_.look_up(rests, numbers);
  for (const Wide number : numbers) sum = checked_add(sum, number);
  return sum;
}

}  // namespace luoshu::engines::latin
