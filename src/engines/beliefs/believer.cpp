// Search and tabu both wander among near misses. Beliefs weigh all completions at once, and feeding each candidate's
// odds back as its prior makes them freeze into one. A controller holds them at the edge of freezing, and melts them
// again where they froze wrongly.
#include <algorithm>
#include <numeric>
#include <utility>

#include "analysis/candidates.hpp"
#include "engines/beliefs/beliefs.hpp"
#include "engines/beliefs/sweep_kernel.hpp"

namespace luoshu::engines::beliefs {
namespace {

class Believer final : public Finder {
 public:
  Believer(SharedProblem problem, std::uint64_t seed, Vectors vectors)
      : problem_(std::move(problem)), random_(seed), vectors_(vectors) {}

  bool advance(Effort& effort, const Visitor& visit) override {
    constexpr float kEdgeOfFreezing = 0.92F;
    if (left_.empty()) build();
    while (possible_ && effort.spend(1 + (beliefs_.odds.size() / 500))) {
      const float chances = sweep(vectors_, beliefs_, gamma_);
      if (picks_agree()) {
        restart();
        if (!visit(solution_) || open_.empty()) break;
        continue;
      }
      const float gap = kEdgeOfFreezing - (chances / static_cast<float>(open_.size()));
      base_ = std::clamp(base_ + (0.003F * gap), -1.0F, 1.0F);
      gamma_ = base_ + (0.45F * gap);
    }
    return false;
  }

 private:
  using Constraint = std::vector<int>;  // its candidates
  struct OpenCell {
    Cell cell;
    int first_candidate;
  };

  void build() {
    left_ = analysis::matched_candidates(*problem_);
    possible_ = std::ranges::none_of(left_, &std::vector<int>::empty);
    if (!possible_) return;
    std::vector<int> first_at(left_.size());
    std::vector<Constraint> cells;
    int candidates = 0;
    for (Cell cell = 0; cell < problem_->cells(); ++cell) {
      solution_.push_back(problem_->domain()[left_[cell][0]]);
      if (left_[cell].size() == 1) continue;
      open_.push_back({cell, first_at[cell] = candidates});
      Constraint& own = cells.emplace_back(left_[cell].size());
      std::iota(own.begin(), own.end(), candidates);
      candidates += static_cast<int>(own.size());
    }
    last_slots_.assign(candidates, -1);
    add_family(cells);
    cell_slots_ = last_slots_;
    beliefs_.cell_blocks = beliefs_.block_ends.size();
    beliefs_.priors.resize(beliefs_.sources.size());
    const auto families = analysis::families_of_groups(*problem_);
    groups_at_.resize(left_.size());
    for (const std::vector<int>& family : families) add_family(constraints_of(family, first_at));
    const auto zero = static_cast<std::int32_t>(beliefs_.sources.size());
    std::ranges::replace(beliefs_.sources, -1, zero);
    for (int candidate = 0; candidate < candidates; ++candidate)
      beliefs_.sources[cell_slots_[candidate]] = last_slots_[candidate];
    beliefs_.least_message = std::array{1e-8F, 1e-8F, 1e-8F, 1e-7F, 1e-6F, 1e-5F}.at(families.size());
    taken_.resize(problem_->distinct.size() * problem_->domain().size());
    restart();
  }

  // One for each group and value that is not yet placed there.
  std::vector<Constraint> constraints_of(const std::vector<int>& family, const std::vector<int>& first_at) {
    std::vector<Constraint> all;
    for (const int group : family) {
      poll_for_stop();
      std::vector<Constraint> by_value(problem_->domain().size());
      for (const Cell cell : problem_->distinct[group]) {
        groups_at_[cell].push_back(group);
        for (int i = 0; left_[cell].size() > 1 && i < std::ssize(left_[cell]); ++i)
          by_value[left_[cell][i]].push_back(first_at[cell] + i);
      }
      std::erase(by_value, Constraint{});
      std::ranges::move(by_value, std::back_inserter(all));
    }
    return all;
  }

  void add_family(std::vector<Constraint> constraints) {
    std::ranges::stable_sort(constraints, std::greater{}, &Constraint::size);
    for (std::size_t first = 0; first < constraints.size(); first += kBlockWidth) {
      const std::size_t start = beliefs_.sources.size();
      const std::size_t slots = kBlockWidth * constraints[first].size();
      beliefs_.sources.resize(start + slots, -1);
      beliefs_.scratch.resize(std::max(beliefs_.scratch.size(), 2 * slots));
      beliefs_.block_ends.push_back(static_cast<int>(start + slots));
      for (std::size_t lane = 0; lane < kBlockWidth && first + lane < constraints.size(); ++lane) {
        for (auto slot = static_cast<int>(start + lane); const int candidate : constraints[first + lane]) {
          beliefs_.sources[slot] = std::exchange(last_slots_[candidate], slot);
          slot += kBlockWidth;
        }
      }
    }
  }

  void restart() {
    const std::size_t slots = beliefs_.sources.size();
    beliefs_.messages.resize(slots);
    beliefs_.odds.assign(slots + 1, 0);
    for (float& message : beliefs_.messages) message = static_cast<float>(1 / (1 + (2 * random_.fraction())));
    for (const int slot : cell_slots_) beliefs_.odds[slot] = beliefs_.messages[slot];
    for (std::size_t slot = beliefs_.priors.size(); slot < slots; ++slot)
      beliefs_.odds[slot] = beliefs_.odds[beliefs_.sources[slot]] * beliefs_.messages[slot];
    std::ranges::fill(beliefs_.priors, 1);
    beliefs_.weights.assign(beliefs_.block_ends.size() * kBlockWidth, 1);
    gamma_ = base_ = 0;
  }

  // Each cell takes its best candidate. Nearly always, two of the first few clash.
  bool picks_agree() {
    ++round_;
    for (const auto [cell, first_candidate] : open_) {
      const float* odds = &beliefs_.odds[cell_slots_[first_candidate]];
      std::size_t best = 0;
      for (std::size_t i = 1; i < left_[cell].size(); ++i)
        best = odds[i * kBlockWidth] > odds[best * kBlockWidth] ? i : best;
      for (const int group : groups_at_[cell]) {
        if (std::exchange(taken_[(group * problem_->domain().size()) + left_[cell][best]], round_) == round_)
          return false;
      }
      solution_[cell] = problem_->domain()[left_[cell][best]];
    }
    return true;
  }

  SharedProblem problem_;
  Random random_;
  Vectors vectors_;
  analysis::Candidates left_;
  bool possible_ = true;
  std::vector<OpenCell> open_;
  std::vector<int> cell_slots_, last_slots_;  // by candidate
  std::vector<std::vector<int>> groups_at_;
  Beliefs beliefs_;
  float base_ = 0;
  float gamma_ = 0;
  std::vector<std::uint64_t> taken_;  // by group and value: the last round in which a cell picked it
  std::uint64_t round_ = 0;
  Solution solution_;
};

}  // namespace

std::unique_ptr<Finder> believer(SharedProblem problem, std::uint64_t seed, Vectors vectors) {
  return std::make_unique<Believer>(std::move(problem), seed, vectors);
}

}  // namespace luoshu::engines::beliefs
