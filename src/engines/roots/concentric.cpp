// Concentric squares need no roots. Centre the values, so that they are pairs x and -x. Each ring takes whole pairs, so
// the count is a sum over sets of pairs: the ways to make the border, times the ways to fill the inside with the rest.
#include <array>
#include <bit>
#include <unordered_map>

#include "analysis/likeness.hpp"
#include "engines/roots/closed_squares.hpp"
#include "engines/roots/methods.hpp"

namespace luoshu::engines::roots {
namespace {

using PairSet = std::uint32_t;

struct Weighted {
  PairSet pairs;
  std::uint32_t ways;
};

class ConcentricCounter final : public ForecastCounter {
 public:
  explicit ConcentricCounter(int n) : n_(n), pairs_(n * n / 2) {
    for (int b = 1; b < pairs_; ++b) {
      for (int a = 0; a < b; ++a) corners_.emplace_back(a, b);
    }
  }

  [[nodiscard]] double forecast() const override { return cost::kConcentricFromOrder5[n_ - 5]; }

  Split prepare(Stages& stages) override {
    inside_.resize(std::size_t{1} << pairs_);
    Integer scale = orderings(n_);
    if (n_ == 6) {
      fill_inside_4(stages);
    } else {
      fill_inside_odd();
      scale *= n_ == 7 ? orderings(5) : 1;
    }
    sides_ = sides(n_);
    return scaled_split(corners_.size(), scale);
  }

  // Under 2^32 ways inside, 2^10 for two sides, and 2^30 pairs of sides: 128 bits hold it.
  [[nodiscard]] Counts count(std::uint64_t unit, Effort& effort) const override {
    const auto all = static_cast<PairSet>(inside_.size() - 1);
    Wide total = 0;
    each_border(corners_[unit], sides_, effort,
                [&](PairSet pairs, std::uint64_t ways) { total += ways * inside_[all ^ pairs]; });
    return {to_integer(total)};
  }

 private:
  // By the signed sum: the sets of pairs that can make it, and with how many choices of sign.
  using Sides = std::map<int, std::vector<Weighted>>;

  [[nodiscard]] int size_of(int pair) const { return n_ % 2 == 0 ? (2 * pair) + 1 : pair + 1; }
  // Of a ring's corners, and of the cells along two of its sides.
  static Integer orderings(int order) { return 8 * power(factorial(order - 2), 2); }

  [[nodiscard]] std::vector<PairSet> sets_of(int count) const {
    std::vector<PairSet> sets;
    for (PairSet set = 0; set < inside_.size(); ++set) {
      if (std::popcount(set) == count) sets.push_back(set);
    }
    return sets;
  }

  [[nodiscard]] Sides sides(int order) const {
    Sides found;
    for (const PairSet set : sets_of(order - 2)) {
      for (PairSet plus = set, more = 1; more != 0; more = plus, plus = (plus - 1) & set) {
        int sum = 0;
        for (PairSet rest = set; rest != 0; rest &= rest - 1)
          sum += size_of(std::countr_zero(rest)) * ((plus & rest & -rest) != 0 ? 1 : -1);
        if (sum <= 0) continue;
        std::vector<Weighted>& sets = found[sum];
        if (sets.empty() || sets.back().pairs != set) sets.push_back({set, 0});
        ++sets.back().ways;
      }
    }
    return found;
  }

  // With corners a and b, one side makes up for their sum, and the next for their difference.
  void each_border(std::pair<int, int> corners, const Sides& sides, Effort& effort, const auto& take) const {
    const auto [a, b] = corners;
    const PairSet both = (PairSet{1} << a) | (PairSet{1} << b);
    const auto making = [&](int sum) {
      std::vector<Weighted> sets = sides.contains(sum) ? sides.at(sum) : std::vector<Weighted>{};
      std::erase_if(sets, [&](Weighted side) { return (side.pairs & both) != 0; });
      return sets;
    };
    const std::vector<Weighted> lefts = making(size_of(b) - size_of(a));
    std::vector<Weighted> fitting(lefts.size() + 1);
    for (const Weighted top : making(size_of(a) + size_of(b))) {
      std::size_t fit = 0;
      for (const Weighted left : lefts) {  // without a branch, since none could be predicted
        fitting[fit] = left;
        fit += (left.pairs & top.pairs) == 0 ? 1 : 0;
      }
      for (const Weighted left : std::span(fitting).first(fit))
        take(both | top.pairs | left.pairs, top.ways * left.ways);
      effort.spend(lefts.size());
    }
  }

  void fill_inside_4(Stages& stages) {
    const std::vector<PairSet> sets = sets_of(8);
    constexpr std::size_t kParts = 64;
    stages.run(tell("stage-inner", "inner squares"), kParts, [&](std::uint64_t part, Effort& effort) -> Stages::Fold {
      std::vector<Weighted> found;
      for (std::size_t i = part; i < sets.size(); i += kParts) {
        std::array<int, 8> sizes{};
        for (PairSet rest = sets[i], k = 0; rest != 0; rest &= rest - 1) sizes[k++] = size_of(std::countr_zero(rest));
        found.push_back({sets[i], count_closed_squares(sizes)});
        effort.spend();
      }
      return [this, found] {
        for (const auto [pairs, ways] : found) inside_[pairs] = ways;
      };
    });
  }

  // Order 3 is x, y, y - x and y + x around 0, in 8 ways. Order 7 has a ring between that and its border.
  void fill_inside_odd() {
    std::unordered_map<PairSet, std::uint32_t> rings;
    Effort effort;
    if (n_ == 5) rings[0] = 1;
    const Sides of_5 = sides(5);
    for (std::size_t i = 0; n_ == 7 && i < corners_.size(); ++i)
      each_border(corners_[i], of_5, effort, [&](PairSet pairs, std::uint32_t ways) { rings[pairs] += ways; });
    std::vector<PairSet> centres;
    for (const auto& [a, b] : corners_) {
      const PairSet set = (1U << a) | (1U << b) | (1U << (b - a - 1));
      if (a + b + 1 < pairs_ && std::popcount(set) == 3) centres.push_back(set | (1U << (a + b + 1)));
    }
    for (const auto& [ring, ways] : rings) {
      for (const PairSet centre : centres) {
        if ((ring & centre) == 0) inside_[ring | centre] += 8 * ways;
      }
      effort.spend();
    }
  }

  int n_;
  int pairs_;
  std::vector<std::pair<int, int>> corners_;
  std::vector<std::uint32_t> inside_;  // by set of pairs
  Sides sides_;
};

}  // namespace

Method concentric_method(std::string name) {
  return fixed_method(std::move(name), Role::main, [](const SharedProblem& problem) -> Offer<ForecastCounter> {
    const model::Size size = problem->puzzle.shape.size();
    if (!size.square() || size.rows < 5 || size.rows > 7 || !analysis::is_normal(*problem) ||
        !analysis::is_like(*problem, "magic", {"concentric"}))
      return tell("roots-concentric", "it needs a concentric square of order 5 to 7, with no givens");
    return std::make_unique<ConcentricCounter>(size.rows);
  });
}

}  // namespace luoshu::engines::roots
