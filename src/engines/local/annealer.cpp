// Simulated annealing on the sum of the lines' absolute errors.
//
// Once it is cool, a random swap almost never helps. So every move starts from a line that is wrong,
// and offers one of its cells a value that is close to its own, or that would mend the line (focused
// Metropolis search: Seitz, Alava and Orponen, 2005).
#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "engines/local/local.hpp"

namespace luoshu::engines::local {
namespace {

constexpr std::int64_t kMostValues = 4'000'000;
constexpr Value kLargestOffset = 1'000'000'000'000;
constexpr int kMovesPerNode = 32;
// Temperatures, in units of the values' step. A line is off by 1 with odds of about exp(-1 / T).
constexpr double kWarm = 0.7;
constexpr double kCold = 0.2;

class Annealer final : public Finder {
 public:
  Annealer(SharedProblem problem, std::uint64_t seed) : problem_(std::move(problem)), random_(seed) {
    const model::Domain& domain = problem_->domain();
    std::map<Value, int> given;
    for (const auto& [cell, value] : problem_->puzzle.givens) ++given[value];
    for (std::int64_t i = 0; i < domain.size(); ++i) {
      const auto used = given.find(domain[i]);
      offsets_.insert(offsets_.end(), std::max(0, domain.copies(i) - (used == given.end() ? 0 : used->second)),
                      problem_->offset(domain[i]));
    }
    std::vector<int> slot_of(problem_->cells(), -1);
    for (Cell cell = 0; cell < problem_->cells(); ++cell) {
      if (problem_->puzzle.givens.contains(cell)) continue;
      slot_of[cell] = static_cast<int>(cells_.size());
      cells_.push_back(cell);
    }
    std::vector<std::vector<Entry>> entries(offsets_.size());
    for (const analysis::Equation& equation : problem_->linear_system()) {
      Line& line = lines_.emplace_back(Line{.total = static_cast<Value>(equation.total)});
      for (const auto [cell, coefficient] : equation.terms) {
        if (slot_of[cell] < 0) {
          line.total -= coefficient * problem_->offset(problem_->puzzle.givens.at(cell));
        } else {
          line.slots.push_back(slot_of[cell]);
          entries[slot_of[cell]].push_back({static_cast<int>(lines_.size()) - 1, static_cast<int>(coefficient)});
        }
      }
    }
    for (const auto& own : entries) {
      entries_.insert(entries_.end(), own.begin(), own.end());
      entry_starts_.push_back(entries_.size());
    }
    if (!offsets_.empty())
      ranks_per_offset_ =
          static_cast<double>(offsets_.size()) / static_cast<double>(offsets_.back() - offsets_.front() + 1);
    restart();
  }

  bool advance(Effort& effort, const Visitor& visit) override {
    while (effort.spend()) {
      for (int i = 0; i < kMovesPerNode && !wrong_.empty(); ++i) move();
      if (wrong_.empty()) {
        const Solution found = solution();
        restart();
        if (!visit(found)) break;
      } else if (--nodes_to_cooling_ == 0) {
        cool();
      }
    }
    return false;
  }

 private:
  // A slot is an open cell, or the place of a spare value.
  struct Line {
    Value total = 0;
    std::vector<int> slots;
  };
  struct Entry {
    int line;
    int coefficient;
  };

  [[nodiscard]] std::span<const Entry> entries(int slot) const {
    return {entries_.data() + entry_starts_[slot], entries_.data() + entry_starts_[slot + 1]};
  }

  void restart() {
    slot_with_.resize(offsets_.size());
    std::iota(slot_with_.begin(), slot_with_.end(), 0);
    random_.shuffle(slot_with_);
    rank_in_.resize(offsets_.size());
    errors_.clear();
    for (const Line& line : lines_) errors_.push_back(-line.total);
    for (int rank = 0; rank < std::ssize(offsets_); ++rank) {
      rank_in_[slot_with_[rank]] = rank;
      shift(slot_with_[rank], offsets_[rank]);
    }
    wrong_.clear();
    place_in_wrong_.assign(lines_.size(), -1);
    for (int line = 0; line < std::ssize(lines_); ++line) review(line);
    temperature_ = offsets_.empty() ? 1 : std::max(2.0, static_cast<double>(offsets_.back() - offsets_.front()) / 10);
    stage_length_ = 1 + (cells_.size() / 16);
    nodes_to_cooling_ = stage_length_;
  }

  // Each time that it gets too cold to move, it warms up and cools more slowly.
  void cool() {
    temperature_ *= 0.95;
    if (temperature_ < kCold) {
      temperature_ = kWarm / std::min(1.0, ranks_per_offset_);
      stage_length_ += 1 + (stage_length_ / 2);
    }
    nodes_to_cooling_ = stage_length_;
  }

  // Returns the change in cost.
  Value shift(int slot, Value by) {
    Value change = 0;
    for (const auto [line, coefficient] : entries(slot)) {
      const Value before = errors_[line];
      errors_[line] = before + (coefficient * by);
      change += std::abs(errors_[line]) - std::abs(before);
    }
    return change;
  }

  void review(int line) {
    int& place = place_in_wrong_[line];
    if ((errors_[line] != 0) == (place >= 0)) return;
    if (place < 0) {
      place = static_cast<int>(wrong_.size());
      wrong_.push_back(line);
    } else {
      wrong_[place] = wrong_.back();
      place_in_wrong_[wrong_.back()] = place;
      wrong_.pop_back();
      place = -1;
    }
  }

  void move() {
    const std::uint64_t bits = random_.next();
    const auto part = [&](int shift, std::size_t range) { return (((bits >> shift) & 0xFFFFF) * range) >> 20; };
    const int line = wrong_[part(0, wrong_.size())];
    const std::vector<int>& slots = lines_[line].slots;
    if (slots.empty()) return;
    const int slot = slots[part(20, slots.size())];
    const double reach = 1 + (ranks_per_offset_ * (static_cast<double>(std::abs(errors_[line])) + temperature_));
    const auto distance = static_cast<std::int64_t>(1 + part(40, static_cast<std::size_t>(std::min(reach, 1e9))));
    const bool down = errors_[line] > 0;
    const std::int64_t other_rank = rank_in_[slot] + (down ? -distance : distance);
    if (other_rank < 0 || other_rank >= std::ssize(offsets_)) return;
    const int other = slot_with_[other_rank];
    const Value by = offsets_[other_rank] - offsets_[rank_in_[slot]];
    const auto change = static_cast<double>(shift(slot, by) + shift(other, -by));
    if (change > 0 && (change > 16 * temperature_ || random_.fraction() >= std::exp(-change / temperature_))) {
      shift(slot, -by);
      shift(other, by);
      return;
    }
    std::swap(slot_with_[rank_in_[slot]], slot_with_[other_rank]);
    std::swap(rank_in_[slot], rank_in_[other]);
    for (const int moved : {slot, other}) {
      for (const Entry entry : entries(moved)) review(entry.line);
    }
  }

  [[nodiscard]] Solution solution() const {
    Solution values = problem_->puzzle.start();
    for (std::size_t slot = 0; slot < cells_.size(); ++slot)
      values[cells_[slot]] = problem_->value(offsets_[rank_in_[slot]]);
    return values;
  }

  SharedProblem problem_;
  Random random_;
  Cells cells_;                 // by slot
  std::vector<Value> offsets_;  // of the values that the givens leave, by rank
  double ranks_per_offset_ = 1;
  std::vector<Line> lines_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> entry_starts_{0};

  std::vector<int> rank_in_, slot_with_;
  std::vector<Value> errors_;
  std::vector<int> wrong_, place_in_wrong_;
  double temperature_ = 1;
  std::uint64_t stage_length_ = 1;
  std::uint64_t nodes_to_cooling_ = 1;
};

}  // namespace

Offer<Finder> annealer(const SharedProblem& problem, std::uint64_t seed) {
  const model::Domain& domain = problem->domain();
  if (!domain.finite() || domain.repeats)
    return tell("annealing-values", "for sums, it needs values that may not be repeated freely");
  if (!problem->only(
          {Feature::sums, Feature::equal, domain.all_different() ? Feature::distinct : Feature::listed_twice}))
    return tell("annealing-rules", "it takes plain sums, or distinct groups, but no other rules");
  Wide weight = 1;
  for (const analysis::Equation& equation : problem->equations) {
    for (const analysis::Term& term : equation.terms) weight += magnitude(term.coefficient);
  }
  if (domain.total_copies() > kMostValues || problem->largest_offset() > kLargestOffset ||
      weight * problem->largest_offset() > kLargestValue / 4) {
    return tell("annealing-span", "the values are too many or too far apart");
  }
  return std::make_unique<Annealer>(problem, seed);
}

}  // namespace luoshu::engines::local
