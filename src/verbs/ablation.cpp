#include "verbs/ablation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace luoshu::verbs {
namespace {

// From the oracle up to the specialists.
std::vector<engines::Ablation> ladder_for(const model::Puzzle& puzzle) {
  const analysis::SharedProblem problem = analysis::flatten(puzzle);
  std::vector<plan::Descriptor> rows = plan::catalogue();
  std::ranges::stable_sort(rows, std::greater{}, &plan::Descriptor::standing);
  std::vector<engines::Ablation> ladder;
  for (const plan::Descriptor& row : rows) {
    if (row.ablations && plan::refusal(row, *problem).empty())
      std::ranges::move(row.ablations(problem), std::back_inserter(ladder));
  }
  return ladder;
}

}  // namespace

std::vector<Ablation> run_ablations(const model::Puzzle& puzzle, const Session& session,
                                    std::chrono::duration<double> limit) {
  std::vector<Ablation> ablations;
  std::optional<Integer> agreed;
  for (const engines::Ablation& setting : ladder_for(puzzle)) {
    Session own({.threads = session.threads(), .time_limit = limit}, Session::Nesting::within);
    Ablation ablation{.name = setting.name};
    try {
      const engines::Offer<engines::Counter> offer = setting.counter();
      if (!offer.taken) continue;
      ablation.count = run_counter(*offer.taken, own);
    } catch (const OutOfReach&) {
      if (!own.timed_out()) poll_for_stop();
    }
    ablation.nodes = own.nodes();
    ablation.seconds = own.seconds();
    if (ablation.count && agreed && *ablation.count != *agreed)
      throw RunFailed(tell("prunings-disagree", "the step '{name}' counts {count}, and those before it {other_count}",
                           ablation.name, ablation.count->get_str(), agreed->get_str()));
    if (ablation.count) agreed = ablation.count;
    ablations.push_back(std::move(ablation));
  }
  return ablations;
}

}  // namespace luoshu::verbs
