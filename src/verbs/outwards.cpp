// In a vast search, the first solution in list order may take years to reach. But any one solution has many near it:
// its images under the symmetries of the rules, and those that differ from it only in the last cells. So this starts
// from one solution, and frees more and more of its cells. Each round lists only what the rounds before it did not.
#include "verbs/outwards.hpp"

#include <deque>
#include <set>

#include "analysis/symmetry.hpp"
#include "verbs/find.hpp"

namespace luoshu::verbs {
namespace {

using model::Solution;

Solution image_of(const Solution& solution, const model::Permutation& symmetry) {
  Solution image(solution.size());
  std::ranges::transform(symmetry, image.begin(), [&](model::Cell cell) { return solution[cell]; });
  return image;
}

// One that is the least of its class; empty if there is none.
Solution first_listed(model::Puzzle puzzle, const OneOfEach& classes, Solution known, Session& session) {
  const auto group = classes.up_to == UpTo::symmetry ? analysis::symmetry_group(puzzle, classes.up_to) : classes.group;
  if (group.empty() && !classes.less.empty()) {
    known.clear();
    for (const auto& [lesser, greater] : classes.less)
      puzzle.rules.emplace_back(model::Increasing{model::listed_groups({{lesser, greater}}, {Diagnostic()})});
  }
  if (known.empty()) {
    const Findings findings = find_solutions(puzzle, {.threads = &session});
    if (findings.solutions.empty()) return {};
    known = findings.solutions[0];
  }
  Solution least = known;
  for (const model::Permutation& symmetry : group) least = std::min(least, image_of(known, symmetry));
  return least;
}

// Passes on the solution and as many of its images as fit in some megabytes. False if no more were wanted.
bool list_images(const Solution& first, const std::vector<model::Permutation>& generators, std::set<Solution>& listed,
                 const engines::Visitor& deliver) {
  constexpr std::size_t kMostValues = 4'000'000;
  for (std::deque<const Solution*> waiting{&*listed.insert(first).first}; !waiting.empty(); waiting.pop_front()) {
    poll_for_stop();
    if (!deliver(*waiting.front())) return false;
    for (const model::Permutation& generator : generators) {
      if (listed.size() * first.size() > kMostValues) break;
      if (const auto [image, is_new] = listed.insert(image_of(*waiting.front(), generator)); is_new)
        waiting.push_back(&*image);
    }
  }
  return true;
}

}  // namespace

bool is_vast(const analysis::SharedProblem& problem, const plan::Descriptor& engine) {
  constexpr double kLongSearch = 600;  // seconds
  return problem->open_cells() > 25 && survey(*engine.trees(problem, {})(0), 16).seconds > kLongSearch;
}

void list_outwards(const model::Puzzle& puzzle, const OneOfEach& classes, const plan::Descriptor& engine,
                   const Solution& known, Session& session, const engines::Visitor& deliver) {
  const Solution first = first_listed(puzzle, classes, known, session);
  std::set<Solution> images;
  const auto generators =
      classes.up_to == UpTo::nothing ? analysis::RuleGraph(puzzle).generators() : std::vector<model::Permutation>{};
  bool wanted = !first.empty() && list_images(first, generators, images, deliver);
  Solution kept = first;
  for (auto end = std::ssize(first); end > 0 && wanted;) {
    const auto begin = end - std::min(end, 1 + ((std::ssize(first) - end) / 16));
    std::fill(kept.begin() + begin, kept.end(), kBlank);
    Effort effort;
    engine.trees(analysis::flatten(puzzle.with_givens(kept)), classes.less)(0)->visit(
        {}, effort, [&](std::span<const Value> solution) {
          const bool is_new = !std::equal(solution.begin() + begin, solution.begin() + end, first.begin() + begin) &&
                              !images.contains({solution.begin(), solution.end()});
          return wanted = !is_new || !analysis::least_of_class(solution, classes.group) || deliver(solution);
        });
    end = begin;
  }
}

}  // namespace luoshu::verbs
