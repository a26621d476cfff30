// A class is kept as the words of its graph that are in use, its automorphisms, and two words of factorisations.
#include "engines/latin/census/kept_tables.hpp"

#include <fmt/format.h>

#include "engines/latin/census/symmetries.hpp"

namespace luoshu::engines::latin {
namespace {

constexpr std::size_t kFewestKept = 1000;
constexpr std::size_t kClassesInABlock = 4096;

std::string table_name(int order, int degree) { return fmt::format("graphs-{}-{}", order, degree); }
int graph_words(int order) { return (order + 3) / 4; }

}  // namespace

void keep_classes(const std::deque<GraphClass>& classes, int order, int degree, Stages& stages) {
  if (classes.size() < kFewestKept) return;
  auto next = classes.begin();
  stages.keep(table_name(order, degree), [&](Stages::Block& block) {
    for (std::size_t i = 0; i < kClassesInABlock && next != classes.end(); ++i, ++next) {
      block.insert(block.end(), next->graph.words.begin(), next->graph.words.begin() + graph_words(order));
      block.insert(block.end(), {next->automorphisms, static_cast<std::uint64_t>(next->factorisations),
                                 static_cast<std::uint64_t>(next->factorisations >> 64)});
    }
  });
}

std::deque<GraphClass> recall_classes(int order, int degree, Stages& stages) {
  const std::size_t words = graph_words(order);
  std::deque<GraphClass> classes;
  ClassSizes sizes;
  const bool whole = stages.recall(table_name(order, degree), [&](std::span<const std::uint64_t> block) {
    for (; block.size() >= words + 3 && block[words] != 0; block = block.subspan(words + 3)) {
      GraphClass& known = classes.emplace_back();
      std::ranges::copy(block.first(words), known.graph.words.begin());
      sizes.add(known.automorphisms = block[words]);
      known.factorisations = (Wide{block[words + 2]} << 64) | block[words + 1];
    }
  });
  if (!whole || sizes.graphs(order) != labelled_graphs(order, degree)) classes.clear();
  return classes;
}

}  // namespace luoshu::engines::latin
