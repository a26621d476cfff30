#include "engines/latin/census/census.hpp"

#include <fmt/format.h>

#include "engines/latin/census/kept_tables.hpp"

namespace luoshu::engines::latin {

ClassTable& Census::classes(int degree, Stages& stages) {
  if (const auto known = tables_.find(degree); known != tables_.end()) return known->second;
  ClassTable table(order_, settings_.invariant);
  if (degree <= 1 && order_ > 3) {
    // One class, which is only ever looked up; its automorphisms could outgrow a word.
    table.classes = {{.graph = circulant(order_, degree)}};
  } else if (settings_.find_classes == nullptr) {
    table.classes = recall_classes(order_, degree, stages);
  }
  if (table.classes.empty() && 2 * degree > order_) {
    table.classes = classes(order_ - degree, stages).classes;
    for (GraphClass& known : table.classes) known = {complement(known.graph, order_), known.automorphisms};
  } else if (table.classes.empty()) {
    table.classes =
        settings_.find_classes != nullptr
            ? settings_.find_classes(order_, degree, settings_.invariant, stages)
            : generate_classes(order_, degree, settings_.invariant, settings_.thorough, settings_.detour, stages);
    keep_classes(table.classes, order_, degree, stages);
  }
  return tables_.emplace(degree, std::move(table)).first->second;
}

ClassTable& Census::weighed(int degree, Stages& stages) {
  constexpr std::size_t kBlock = 64;
  while (std::ssize(rests_) <= degree) {
    const auto next = static_cast<int>(rests_.size());
    ClassTable& table = classes(next, stages);
    const std::size_t size = table.classes[0].factorisations != 0 ? 0 : table.classes.size();  // if it was recalled
    stages.run(tell("stage-factorisations", "factorisations at degree {degree}", next), (size + kBlock - 1) / kBlock,
               [&](std::uint64_t unit, Effort& effort) {
                 for (std::size_t i = unit * kBlock; i < std::min<std::uint64_t>(size, (unit + 1) * kBlock); ++i) {
                   effort.spend();
                   poll_for_stop();
                   table.classes[i].factorisations = factorisations(table.classes[i].graph);
                 }
                 return Stages::Fold{};
               });
    if (size > 0) keep_classes(table.classes, order_, next, stages);
    rests_.emplace_back(order_, table.classes, settings_.invariant);
  }
  return tables_.at(degree);
}

Wide Census::factorisations(const Bigraph& graph) const {
  const int degree = std::popcount(graph.row(0));
  if (degree == 0) return 1;
  thread_local MatchingLister lister;
  return rests_.at(degree - 1).sum(graph, lister.through_edge(graph, order_, settings_.last_edge));
}

double Census::seconds_to_weigh(int degree) const {
  double seconds = 0;
  for (int d = 1; d <= degree && seconds < 1e300; ++d)
    seconds +=
        seconds_to_generate(d) + (estimated_classes(order_, d) * (seconds_to_factorise(d) + cost::kIndexedGraph));
  return seconds;
}

double Census::seconds_to_generate(int degree) const {
  const double switches = 0.5 * degree * degree * (order_ - degree) * (order_ - degree);
  // The invariant is weak on sparse graphs, so there nauty sees many of the switches.
  return 2 * degree > order_
             ? 0
             : estimated_classes(order_, degree) * switches * (degree <= 3 ? cost::kSparseSwitch : cost::kDenseSwitch);
}

double Census::seconds_to_factorise(int degree) const {
  if (degree == 0) return 0;
  const double waiting =
      estimated_classes(order_, degree - 1) > 1e6 ? cost::kCacheMiss : 0;  // for a table beyond the cache
  return ((cost::kMatchedCell * order_ * order_) + waiting) * estimated_matchings(order_, degree) / degree;
}

void Census::require_memory(int degree, const Stages& stages) const {
  constexpr double kBytesToIndex = 50;
  constexpr double kGibibyte = 1 << 30;
  constexpr double kMostBytes = 400 * kGibibyte;  // classes are numbered in 32 bits
  double bytes = 0;
  for (int d = 1; d <= std::min(degree, kLargestOrder); ++d)
    bytes += estimated_classes(order_, d) * (sizeof(GraphClass) + kBytesToIndex);
  if (const double most = std::min(stages.memory(), kMostBytes); bytes > most) {
    throw OutOfReach(
        tell("census-outgrows-memory",
             "the tables of graphs would take about {needed} GiB, and there are {available} GiB; try `estimate`",
             fmt::format("{:.3g}", bytes / kGibibyte), fmt::format("{:.3g}", most / kGibibyte)));
  }
  if (order_ > kLargestOrder)
    throw OutOfReach(tell("census-order", "the tables of graphs go up to order {most}; try `estimate`", kLargestOrder));
}

}  // namespace luoshu::engines::latin
