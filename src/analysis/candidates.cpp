#include "analysis/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

constexpr std::int64_t kMostCandidates = 64'000'000;

bool strike_settled(const Cells& group, std::vector<std::vector<int>>& left, std::vector<int>& holders) {
  std::ranges::fill(holders, 0);
  for (const Cell cell : group) {
    if (left[cell].size() == 1) ++holders[left[cell][0]];
  }
  bool changed = false;
  for (const Cell cell : group) {
    const int own = left[cell].size() == 1 ? 1 : 0;
    changed |= std::erase_if(left[cell], [&](int value) { return holders[value] > own; }) > 0;
  }
  return changed;
}

bool settle_lone_values(const Cells& group, std::vector<std::vector<int>>& left, std::vector<int>& holders) {
  std::ranges::fill(holders, 0);
  for (const Cell cell : group) {
    for (const int value : left[cell]) ++holders[value];
  }
  bool changed = false;
  for (const Cell cell : group) {
    const auto lone = std::ranges::find_if(left[cell], [&](int value) { return holders[value] == 1; });
    if (lone == left[cell].end() || left[cell].size() == 1) continue;
    left[cell] = {*lone};
    changed = true;
  }
  return changed;
}

}  // namespace

Diagnostic candidates_refusal(const Problem& problem) {
  if (!problem.only(kLatinLike) || !problem.domain().repeats) {
    return tell("only-distinct-groups",
                "it takes Latin squares, Sudoku and other puzzles whose only rules are distinct groups");
  }
  if (problem.domain().size() > kMostCandidates / problem.cells())
    return tell("too-many-candidates", "cells times values may be at most {most}", kMostCandidates);
  return {};
}

bool is_exact_cover(const Problem& problem) {
  const auto full = [&](const Cells& cells) { return std::ssize(cells) == problem.domain().size(); };
  return problem.only({Feature::distinct, Feature::repeats}) && problem.domain().repeats &&
         std::ranges::all_of(problem.distinct, full);
}

std::vector<std::vector<int>> families_of_groups(const Problem& problem) {
  std::vector<std::vector<int>> families;
  std::vector<bool> covered;  // by the last family
  for (int group = 0; group < std::ssize(problem.distinct); ++group) {
    const Cells& cells = problem.distinct[group];
    if (std::ssize(cells) != problem.domain().size()) continue;
    if (families.empty() || std::ranges::any_of(cells, [&](Cell cell) { return covered[cell]; })) {
      families.emplace_back();
      covered.assign(problem.cells(), false);
    }
    families.back().push_back(group);
    for (const Cell cell : cells) covered[cell] = true;
  }
  return families;
}

Candidates candidates(const Problem& problem) {
  std::vector<int> holders(problem.domain().size());
  std::iota(holders.begin(), holders.end(), 0);
  std::vector<std::vector<int>> left(problem.cells(), holders);
  for (const auto& [cell, value] : problem.puzzle.givens)
    left[cell] = {static_cast<int>(problem.domain().lower_bound(value))};
  if (!problem.contradiction.empty()) left[0].clear();
  for (bool changed = true; changed;) {
    changed = false;
    for (const Cells& group : problem.distinct) {
      poll_for_stop();
      changed |= strike_settled(group, left, holders);
      if (group.size() == holders.size()) changed |= settle_lone_values(group, left, holders);
    }
    for (const auto [a, b] : problem.equal) {
      std::vector<int> both;
      std::ranges::set_intersection(left[a], left[b], std::back_inserter(both));
      changed |= both != left[a] || both != left[b];
      left[a] = left[b] = both;
    }
  }
  return left;
}

}  // namespace luoshu::analysis
