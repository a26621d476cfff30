// Estimates the number of magic squares of any order by sequential importance sampling, a line at a time.
//
// A random path through the cells nearly always dies at the end of some line. Here each line is drawn
// uniformly from those that have the right sum, and dynamic programming says how many there were. The
// diagonals come first, then the rows as sets, then the columns, which take one value from each set.
// The product of the numbers of choices has the number of squares as its mean.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "engines/lines/lines.hpp"

namespace luoshu::engines::lines {
namespace {

constexpr std::int64_t kLargestTable = 1 << 24;
constexpr int kColumnDrawsPerRows = 8;

struct Sum {
  Cells cells;
  int total = 0;
};

struct Sums {
  std::vector<Sum> rows, columns, others;
};

class Draw {
 public:
  Draw(const Sums& sums, Random& random) : sums_(sums), random_(random), in_row_(sums.rows.size()) {}

  double logarithm(const std::vector<int>& start, const std::vector<int>& unused) {
    grid_ = start;
    pool_ = unused;
    double weight = 0;
    for (const Sum& sum : sums_.others) {
      weight += std::log(take_set(sum, chosen_));
      if (std::isinf(weight)) return weight;
      random_.shuffle(chosen_);
      for (std::size_t i = 2; i <= chosen_.size(); ++i) weight += std::log(static_cast<double>(i));
      auto value = chosen_.begin();
      for (const Cell cell : sum.cells) grid_[cell] = grid_[cell] < 0 ? *value++ : grid_[cell];
    }
    for (std::size_t r = 0; r < in_row_.size() && !std::isinf(weight); ++r)
      weight += std::log(take_set(sums_.rows[r], in_row_[r]));
    if (std::isinf(weight)) return weight;
    long double ways = 0;
    for (int draw = 0; draw < kColumnDrawsPerRows; ++draw) {
      left_in_row_ = in_row_;
      long double product = 1;
      for (std::size_t c = 0; c < sums_.columns.size() && product > 0; ++c) product *= take_column(sums_.columns[c]);
      ways += product;
    }
    return weight + static_cast<double>(std::log(ways / kColumnDrawsPerRows));
  }

 private:
  // Sets `open_` to the line's open cells, and returns what they must sum to.
  int missing(const Sum& sum) {
    open_.clear();
    int total = sum.total;
    for (const Cell cell : sum.cells) {
      if (grid_[cell] < 0) open_.push_back(cell);
      total -= std::max(grid_[cell], 0);
    }
    return total;
  }

  // Moves a random set with the right sum out of the pool. Returns how many there were.
  double take_set(const Sum& sum, std::vector<int>& set) {
    int total = missing(sum);
    set.clear();
    if (total < 0) return 0;
    std::size_t size = open_.size();
    const std::size_t width = total + 1;
    const std::size_t layer = (size + 1) * width;
    // Entry (i, k, s): the sets of k among the first i values that sum to s.
    table_.resize((pool_.size() + 1) * layer);
    std::fill_n(table_.begin(), layer, 0);
    table_[0] = 1;
    for (std::size_t i = 0; i < pool_.size(); ++i) {
      const double* before = &table_[i * layer];
      double* after = &table_[(i + 1) * layer];
      std::copy_n(before, layer, after);
      for (std::size_t k = 1; k <= size; ++k) {
        for (std::size_t s = pool_[i]; s < width; ++s)
          after[(k * width) + s] += before[((k - 1) * width) + s - pool_[i]];
      }
    }
    const auto sets = [&](std::size_t i) { return table_[(i * layer) + (size * width) + total]; };
    const double all = sets(pool_.size());
    for (std::size_t i = pool_.size(); all > 0 && size > 0; --i) {
      if (random_.fraction() * sets(i) < sets(i - 1)) continue;
      set.push_back(pool_[i - 1]);
      total -= pool_[i - 1];
      --size;
      pool_.erase(pool_.begin() + static_cast<std::ptrdiff_t>(i) - 1);
    }
    return all;
  }

  // The same for one value from the set of each row in which the column is open.
  double take_column(const Sum& sum) {
    int total = missing(sum);
    if (total < 0) return 0;
    const std::size_t width = total + 1;
    const auto set_of = [&](std::size_t i) -> std::vector<int>& {
      return left_in_row_[open_[i] / sums_.columns.size()];
    };
    ways_.assign((open_.size() + 1) * width, 0);
    ways_[0] = 1;
    for (std::size_t i = 0; i < open_.size(); ++i) {
      const double* before = &ways_[i * width];
      double* after = &ways_[(i + 1) * width];
      for (const std::size_t value : set_of(i)) {
        for (std::size_t s = value; s < width; ++s) after[s] += before[s - value];
      }
    }
    const double all = ways_[(open_.size() * width) + total];
    for (std::size_t i = open_.size(); all > 0 && i-- > 0;) {
      std::vector<int>& set = set_of(i);
      double ticket = random_.fraction() * ways_[((i + 1) * width) + total];
      auto picked = set.begin();
      for (auto value = set.begin(); value != set.end() && ticket >= 0; ++value) {
        const double ways = *value <= total ? ways_[(i * width) + total - *value] : 0;
        if (ways > 0) picked = value;
        ticket -= ways;
      }
      total -= *picked;
      set.erase(picked);
    }
    return all;
  }

  const Sums& sums_;
  Random& random_;
  std::vector<int> grid_;  // offsets; -1 where open
  std::vector<int> pool_, chosen_;
  std::vector<std::vector<int>> in_row_, left_in_row_;
  Cells open_;
  std::vector<double> table_, ways_;
};

class LineEstimator final : public Estimator {
 public:
  LineEstimator(const Problem& problem, Sums sums) : sums_(std::move(sums)), start_(problem.cells(), -1) {
    for (std::int64_t i = 0; i < problem.domain().size(); ++i)
      unused_.push_back(static_cast<int>(problem.offset(problem.domain()[i])));
    for (const auto& [cell, value] : problem.puzzle.givens)
      std::erase(unused_, start_[cell] = static_cast<int>(problem.offset(value)));
  }

  [[nodiscard]] Diagnostic method() const override { return tell("by-lines", "importance sampling, a line at a time"); }

  [[nodiscard]] double draw_logarithm(std::uint64_t seed) const override {
    Random random(seed);
    Draw draw(sums_, random);
    return log_of_mean(32, [&] { return draw.logarithm(start_, unused_); });
  }

 private:
  Sums sums_;
  std::vector<int> start_, unused_;
};

}  // namespace

Offer<Estimator> estimator(const Problem& problem) {
  const model::Size size = problem.puzzle.shape.size();
  const Diagnostic refusal = tell(
      "lines-estimates", "it estimates grids of different values whose rows, columns and other groups have known sums");
  if (!problem.puzzle.shape.rectangular()) return refusal;
  if (problem.largest_offset() > kLargestTable) return tell("values-too-far-apart", "the values are too far apart");
  Sums sums{.rows = std::vector<Sum>(size.rows), .columns = std::vector<Sum>(size.columns)};
  for (const analysis::Equation& equation : problem.equations) {
    if (equation.rule < 0) return refusal;
    if (Wide{problem.domain().size() + 1} * (equation.terms.size() + 1) * (magnitude(equation.total) + 1) >
        kLargestTable)
      return tell("sums-too-large", "the grid or its sums are too large");
    Sum sum{.total = static_cast<int>(equation.total)};
    for (const analysis::Term& term : equation.terms) sum.cells.push_back(term.cell);
    const int r = sum.cells[0] / size.columns;
    const int c = sum.cells[0] % size.columns;
    if (sums.rows[r].cells.empty() && sum.cells == model::rows_of(size)[r]) {
      sums.rows[r] = sum;
    } else if (sums.columns[c].cells.empty() && sum.cells == model::columns_of(size)[c]) {
      sums.columns[c] = sum;
    } else {
      sums.others.push_back(sum);
    }
  }
  const auto absent = [](const Sum& sum) { return sum.cells.empty(); };
  if (std::ranges::any_of(sums.rows, absent) || std::ranges::any_of(sums.columns, absent)) return refusal;
  return std::make_unique<LineEstimator>(problem, std::move(sums));
}

}  // namespace luoshu::engines::lines
