#include "engines/sifter.hpp"

#include <unordered_set>

#include "analysis/isotopy.hpp"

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

}  // namespace

std::unique_ptr<ClassFinder> sifter(const SharedProblem& problem, bool main_class,
                                    const std::function<std::shared_ptr<const Tree>(const SharedProblem&)>& tree_of) {
  // Renaming symbols keeps the class, and so does ordering the rows if no further rule tells them apart.
  const auto form = analysis::latin_form(*problem);
  const SharedProblem fewer = form && form->givens.empty()
                                  ? analysis::flatten(analysis::with_ordered_start(problem->puzzle, form->plain()))
                                  : problem;
  return std::make_unique<Sifter>(problem, main_class, tree_of(fewer));
}

}  // namespace luoshu::engines
