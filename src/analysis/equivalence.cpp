#include "analysis/equivalence.hpp"

#include <luoshu/error.hpp>
#include <unordered_map>

#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

// Beyond the colours that a RuleGraph uses.
constexpr ColouredGraph::Colour kValueColour = 1ULL << 40;
constexpr ColouredGraph::Colour kGivenColour = kValueColour + 1;

ColouredGraph graph_without_givens(Puzzle puzzle) {
  puzzle.givens.clear();
  return RuleGraph(puzzle, Rules::as_meant).graph();
}

}  // namespace

bool may_rename(const Problem& problem) {
  return problem.domain().repeats &&
         problem.only({Feature::distinct, Feature::equal, Feature::distinct_pairs, Feature::repeats});
}

UpTo as_it_applies(UpTo up_to, const Puzzle& puzzle) {
  if (up_to != UpTo::equivalence) return up_to;
  const Problem problem(puzzle);
  if (may_rename(problem)) return up_to;
  if (!problem.only({Feature::distinct, Feature::equal, Feature::distinct_pairs, Feature::relations, Feature::repeats,
                     Feature::listed_twice, Feature::unbounded}))
    return UpTo::rearrangement;
  throw BadInput(tell("equivalence-unclear",
                      "{@up_to=equivalence} cannot tell whether renaming the values keeps these rules. It needs values "
                      "that repeat, and rules that only say which cells differ or agree; try {@up_to=rearrangement}"));
}

Equivalence::Equivalence(const Problem& problem, bool keeps_givens)
    : problem_(problem),
      graph_(graph_without_givens(problem.puzzle)),
      first_value_(graph_.add(kValueColour, static_cast<int>(problem.domain().size()))) {
  for (const auto& [cell, value] : problem.puzzle.givens) {
    if (keeps_givens) graph_.recolour(cell, kGivenColour);
  }
}

std::string Equivalence::form_of(std::span<const Value> cells) const {
  ColouredGraph graph = graph_;
  for (Cell cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell] != kBlank)
      graph.connect(cell, first_value_ + static_cast<int>(problem_.domain().lower_bound(cells[cell])));
  }
  return graph.canonical_form();
}

std::optional<std::vector<Start>> Equivalence::extended(std::vector<Start> starts, const Cells& cells,
                                                        std::size_t most) const {
  for (const Cell cell : cells) {
    if (starts.empty() || starts[0].cells[cell] != kBlank) continue;
    std::set<Cell> peers;
    for (const Cells& group : problem_.distinct) {
      if (std::ranges::count(group, cell) > 0) peers.insert(group.begin(), group.end());
    }
    std::unordered_map<std::string, std::size_t> index_of;
    std::vector<Start> longer;
    for (const Start& start : starts) {
      for (std::int64_t index = 0; index < problem_.domain().size(); ++index) {
        poll_for_stop();
        Solution next = start.cells;
        next[cell] = problem_.domain()[index];
        if (std::ranges::any_of(peers, [&](Cell peer) { return start.cells[peer] == next[cell]; })) continue;
        const auto [entry, is_new] = index_of.emplace(form_of(next), longer.size());
        if (is_new) longer.push_back({std::move(next), 0});
        longer[entry->second].ways += start.ways;
      }
      if (longer.size() > most) return std::nullopt;
    }
    starts = std::move(longer);
  }
  return starts;
}

}  // namespace luoshu::analysis
