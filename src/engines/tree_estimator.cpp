// Knuth's estimate, guarded against spikes.
//
// Under a product, one value in thousands can lead to most of the solutions: a zero frees the other factors, and two
// equal factors cancel. Uniform paths never meet it, and agree on a wrong number. So half the paths lean towards such
// values, and each is weighed by its chance under both ways of walking (Hesterberg's defensive mixture, 1995). That at
// most doubles the variance of the better way.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "engines/tree.hpp"

namespace luoshu::engines {
namespace {

class TreeEstimator final : public Estimator {
 public:
  TreeEstimator(std::shared_ptr<const CellTree> tree, const Problem& problem, double log_scale)
      : tree_(std::move(tree)), log_scale_(log_scale) {
    if (problem.only({Feature::sums, Feature::distinct, Feature::increasing, Feature::equal, Feature::repeats,
                      Feature::listed_twice}))
      return;
    const Value one = problem.domain().notation.denominator;
    special_ = {0, one, -one};
  }

  [[nodiscard]] Diagnostic method() const override { return tell("by-paths", "random paths through the search tree"); }

  [[nodiscard]] double draw_logarithm(std::uint64_t seed) const override {
    Random random(seed);
    return log_scale_ +
           log_of_mean(64, [&] { return special_.empty() ? tree_->probe(random) : guarded_probe(random); });
  }

 private:
  [[nodiscard]] double guarded_probe(Random& random) const {
    const bool leans = random.below(2) == 0;
    std::vector<Value> special = special_;
    double uniform = 0;  // the logarithms of the path's chances
    double leaning = 0;
    Path path;
    for (Path choices; tree_->branch(path, choices);) {
      if (choices.empty()) return -HUGE_VAL;
      poll_for_stop();
      const auto is_special = [&](std::int64_t choice) {
        return std::ranges::count(special, tree_->placement(path.size(), choice).value) > 0;
      };
      Path favoured;
      std::ranges::copy_if(choices, std::back_inserter(favoured), is_special);
      if (favoured.empty()) favoured = choices;
      const std::int64_t choice = random.pick(leans && random.below(2) == 0 ? favoured : choices);
      const double evenly = 1 / static_cast<double>(choices.size());
      uniform += std::log(evenly);
      leaning += std::log((evenly + (static_cast<double>(std::ranges::count(favoured, choice)) /
                                     static_cast<double>(favoured.size()))) /
                          2);
      special.push_back(tree_->placement(path.size(), choice).value);
      path.push_back(choice);
    }
    return std::numbers::ln2 - std::max(uniform, leaning) - std::log1p(std::exp(-std::abs(uniform - leaning)));
  }

  std::shared_ptr<const CellTree> tree_;
  double log_scale_;
  std::vector<Value> special_;  // none where the rules make no spikes
};

}  // namespace

std::unique_ptr<Estimator> tree_estimator(std::shared_ptr<const CellTree> tree, const Problem& problem,
                                          const Rational& scale) {
  return std::make_unique<TreeEstimator>(std::move(tree), problem, logarithm(scale));
}

}  // namespace luoshu::engines
