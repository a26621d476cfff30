// Draw a rearrangement into the graph of the rules, as an arrow from each cell to its image. Two such graphs are
// isomorphic just if the rearrangements are conjugate, and the automorphisms of one are the rearrangements that commute
// with it. Stepping from a member of one class to a random member that commutes with it comes to all classes about
// equally often, however small (Jerrum's Burnside process). The search ends when their shares add up to 1.
#include "analysis/conjugacy.hpp"

#include <luoshu/error.hpp>
#include <numeric>
#include <unordered_set>

#include "base/random.hpp"
#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

ColouredGraph with_arrows(ColouredGraph graph, const model::Permutation& rearrangement) {
  constexpr ColouredGraph::Colour kTail = 1ULL << 40;
  for (Cell cell = 0; cell < std::ssize(rearrangement); ++cell) {
    if (rearrangement[cell] == cell) continue;
    const int tail = graph.add(kTail);
    const int head = graph.add(kTail + 1);
    graph.connect(cell, tail);
    graph.connect(tail, head);
    graph.connect(head, rearrangement[cell]);
  }
  return graph;
}

model::Permutation random_product(model::Permutation product, const std::vector<std::vector<int>>& generators,
                                  Random& random) {
  constexpr int kRounds = 12;
  for (int round = 0; round < kRounds; ++round) {
    for (const std::vector<int>& generator : generators) {
      if (random.below(2) == 0) continue;
      for (Cell& cell : product) cell = generator[cell];
    }
  }
  return product;
}

}  // namespace

std::vector<ConjugacyClass> conjugacy_classes(const RuleGraph& rules, int cells) {
  constexpr std::size_t kMostClasses = 1000;
  // Some automorphisms of the graph may move no cell, as when two rules are the same.
  const Rational idle = ratio(rules.graph().automorphisms().order, rules.order());
  std::vector<ConjugacyClass> classes;
  std::vector<std::vector<std::vector<int>>> commuting;  // by class, as generators
  std::unordered_set<std::string> forms;
  model::Permutation identity(cells);
  std::iota(identity.begin(), identity.end(), 0);
  Random random(1);
  model::Permutation next = identity;
  for (Rational found = 0; found < 1; next = random_product(identity, random.pick(commuting), random)) {
    poll_for_stop();
    const ColouredGraph graph = with_arrows(rules.graph(), next);
    if (!forms.insert(graph.canonical_form()).second) continue;
    Automorphisms group = graph.automorphisms();
    found += classes.emplace_back(ConjugacyClass{next, idle / group.order}).share;
    commuting.push_back(std::move(group.generators));
    if (classes.size() > kMostClasses)
      throw OutOfReach(tell("too-many-kinds-of-symmetry",
                            "there are over {most} kinds of symmetry, too many to count by", kMostClasses));
  }
  return classes;
}

}  // namespace luoshu::analysis
