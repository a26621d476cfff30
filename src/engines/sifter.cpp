#include "engines/sifter.hpp"

#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "analysis/equivalence.hpp"
#include "analysis/isotopy.hpp"
#include "reason/obstacle.hpp"

namespace luoshu::engines {
namespace {

class Sifter final : public ClassFinder {
 public:
  Sifter(SharedProblem problem, bool main_class, std::shared_ptr<const Tree> tree)
      : problem_(std::move(problem)), main_class_(main_class), tree_(std::move(tree)) {}

  [[nodiscard]] double forecast() const override {
    const Survey size = survey(*tree_, 16);
    return size.seconds + (size.solutions * cost::kSiftedCell * problem_->cells());
  }

  std::vector<Solution> find(Stages& stages) const override {
    const model::Domain& domain = problem_->domain();
    std::vector<Solution> members;
    stages.run(tell("stage-sifting", "sifting the solutions"), 1, [&](std::uint64_t, Effort& effort) {
      std::unordered_set<std::string> seen;
      tree_->visit({}, effort, [&](std::span<const Value> solution) {
        analysis::Rectangle rectangle;
        for (const Value value : solution) rectangle.push_back(static_cast<std::uint8_t>(domain.lower_bound(value)));
        if (seen.insert(analysis::class_form(rectangle, static_cast<int>(domain.size()), main_class_)).second)
          members.emplace_back(solution.begin(), solution.end());
        return true;
      });
      return Stages::Fold{};
    });
    return members;
  }

 private:
  SharedProblem problem_;
  bool main_class_;
  std::shared_ptr<const Tree> tree_;
};

// It fills the first rows in every way up to equivalence, and visits only the solutions below those. The least solution
// of each class is among them.
class EquivalenceSifter final : public ClassFinder {
 public:
  EquivalenceSifter(SharedProblem problem, TreeMaker tree_of)
      : problem_(std::move(problem)),
        tree_of_(std::move(tree_of)),
        equivalence_(*problem_, true),
        starts_{{problem_->puzzle.start()}} {
    constexpr std::size_t kMostStarts = 150;
    constexpr int kMostCells = 150;
    Cells row(problem_->puzzle.shape.size().columns);
    for (Cell first = 0; first < problem_->cells() && problem_->cells() <= kMostCells;
         first += static_cast<int>(row.size())) {
      std::iota(row.begin(), row.end(), first);
      auto longer = equivalence_.extended(starts_, row, kMostStarts);
      if (!longer) break;
      starts_ = std::move(*longer);
    }
  }

  [[nodiscard]] double forecast() const override {
    constexpr std::size_t kSamples = 4;
    double seconds = 0;
    for (std::size_t i = 0; i < kSamples && !starts_.empty(); ++i) {
      const auto tree = tree_below(starts_[i * starts_.size() / kSamples]);
      const Survey size = tree ? survey(*tree, 16) : Survey{};
      seconds += size.seconds + (size.solutions * cost::kSiftedCell * problem_->cells());
    }
    return seconds * static_cast<double>(starts_.size()) / kSamples;
  }

  std::vector<Solution> find(Stages& stages) const override {
    Least least;
    stages.run(tell("stage-sifting", "sifting the solutions"), starts_.size(),
               [&](std::uint64_t start, Effort& effort) -> Stages::Fold {
                 Least own;
                 if (const auto tree = tree_below(starts_[start])) {
                   tree->visit({}, effort, [&](std::span<const Value> solution) {
                     poll_for_stop();
                     keep(own, equivalence_.form_of(solution), {solution.begin(), solution.end()});
                     return true;
                   });
                 }
                 return [&least, found = std::move(own)] {
                   for (const auto& [form, solution] : found) keep(least, form, solution);
                 };
               });
    std::vector<Solution> members;
    members.reserve(least.size());
    for (auto& [form, solution] : least) members.push_back(std::move(solution));
    return members;
  }

 private:
  using Least = std::unordered_map<std::string, Solution>;  // by the class's form

  static void keep(Least& least, const std::string& form, const Solution& solution) {
    Solution& held = least.emplace(form, solution).first->second;
    held = std::min(held, solution);
  }

  // Null if it breaks a rule already.
  [[nodiscard]] std::shared_ptr<const Tree> tree_below(const analysis::Start& start) const {
    const SharedProblem part = analysis::flatten(problem_->puzzle.with_givens(start.cells));
    return reason::find_obstacle(*part) ? nullptr : tree_of_(part);
  }

  SharedProblem problem_;
  TreeMaker tree_of_;
  analysis::Equivalence equivalence_;
  std::vector<analysis::Start> starts_;
};

}  // namespace

std::unique_ptr<ClassFinder> sifter(const SharedProblem& problem, UpTo up_to, const TreeMaker& tree_of) {
  if (up_to == UpTo::equivalence) return std::make_unique<EquivalenceSifter>(problem, tree_of);
  // Renaming symbols keeps the class, and so does ordering the rows if no further rule tells them apart.
  const auto form = analysis::latin_form(*problem);
  const SharedProblem fewer = form && form->givens.empty()
                                  ? analysis::flatten(analysis::with_ordered_start(problem->puzzle, form->plain()))
                                  : problem;
  return std::make_unique<Sifter>(problem, up_to == UpTo::main_class, tree_of(fewer));
}

}  // namespace luoshu::engines
