// Runs a schedule.
//
// Every form is a row, and each depth keeps the part of each later row that is already known. When a
// step forces a cell to base + x or base - x, its candidates x are the unused values ANDed with a
// shifted or reversed copy of themselves, so dead values are never tried.
#include <fmt/format.h>

#include <type_traits>

#include "base/bits.hpp"
#include "engines/search/schedule.hpp"
#include "engines/search/stock.hpp"

namespace luoshu::engines::search {
namespace {

constexpr std::size_t kMostChoices = 1 << 22;

template <class Number, class Stock>
class ScheduledTree final : public CellTree {
 public:
  ScheduledTree(SharedProblem problem, Schedule schedule)
      : problem_(std::move(problem)),
        schedule_(std::move(schedule)),
        catalogue_(*problem_),
        largest_(static_cast<Number>(problem_->largest_offset())) {
    std::vector<const Form*> forms;
    for (const Step& step : schedule_) {
      Rows rows{.cell = step.cell,
                .forced = static_cast<int>(rows_.size()),
                .tested = !step.differ.empty() || !step.full_groups.empty() || !step.budgeted.empty()};
      const auto add = [&](const Form& form, Cell cell, Wide low, Wide high) {
        const Wide slope = form.weights.empty() ? 0 : form.weights.back();
        rows_.push_back({cell, static_cast<Number>(slope), static_cast<Number>(form.divisor), static_cast<Number>(low),
                         static_cast<Number>(high)});
        forms.push_back(&form);
      };
      for (const Forced& forced : step.forced) {
        // That stock never held the givens.
        if (!std::is_same_v<Stock, RankStock> || !problem_->puzzle.givens.contains(forced.cell))
          add(forced.offset, forced.cell, 0, forced.offset.divisor * largest_);
      }
      rows.bounds = static_cast<int>(rows_.size());
      for (const Bound& bound : step.bounds) add(bound.form, -1, bound.low, bound.high);
      rows.end = static_cast<int>(rows_.size());
      steps_.push_back(rows);
    }
    width_ = rows_.size();
    weights_.resize(steps_.size() * width_);
    for (std::size_t row = 0; row < width_; ++row) {
      weights_[row] = static_cast<Number>(forms[row]->constant);
      for (std::size_t i = 0; i < forms[row]->weights.size(); ++i)
        weights_[((i + 1) * width_) + row] = static_cast<Number>(forms[row]->weights[i]);
    }
    const Rows& last = steps_.back();
    last_step_is_free_ = problem_->domain().repeats && !last.tested && (kMasks || problem_->domain().evenly_spaced()) &&
                         std::all_of(rows_.begin() + last.forced, rows_.begin() + last.bounds,
                                     [](const Row& row) { return row.shifts(); });
  }

  bool branch(const Path& path, Path& choices) const override {
    choices.clear();
    Walk walk(*this);
    if (!walk.replay(path)) return true;
    if (path.size() + 1 == steps_.size()) return false;
    walk.each_child(path.size() + 1, [&](Number x) {
      if (choices.size() == kMostChoices)
        throw OutOfReach(tell("too-many-choices", "a cell has more than {most} values to try", kMostChoices));
      choices.push_back(static_cast<std::int64_t>(x));
      return true;
    });
    return true;
  }

  void visit(const Path& path, Effort& effort, const Visitor& visitor) const override {
    Walk walk(*this, &effort);
    if (walk.replay(path)) walk.visit(path.size() + 1, visitor);
  }

  [[nodiscard]] Integer count(const Path& path, Effort& effort) const override {
    Walk walk(*this, &effort);
    return walk.replay(path, true) ? to_integer(walk.count(path.size() + 1)) : 0;
  }

  [[nodiscard]] Placement placement(std::size_t depth, std::int64_t choice) const override {
    return {steps_[depth + 1].cell, problem_->value(choice)};
  }

  [[nodiscard]] std::optional<std::int64_t> choice(std::size_t depth, Placement placement) const override {
    if (depth + 1 >= steps_.size() || steps_[depth + 1].cell != placement.cell) return std::nullopt;
    return problem_->offset(placement.value);
  }

  [[nodiscard]] double seconds_per_node() const override {
    std::size_t pairs = 0;
    for (const Step& step : schedule_)
      pairs += step.differ.size() + step.budgeted.size() + (8 * step.full_groups.size());
    const double per_step = cost::kTestAtNode * static_cast<double>(pairs) / static_cast<double>(steps_.size());
    return (std::is_same_v<Stock, MaskStock> ? cost::kMaskNode
                                             : cost::kCountedNode + (kMasks ? 0 : cost::kWithoutMasks)) +
           per_step;
  }

 private:
  static constexpr bool kMasks = !std::is_same_v<Stock, ListStock>;

  struct Row {
    Cell cell;
    Number slope, divisor, low, high;
    [[nodiscard]] bool shifts() const { return divisor == 1 && (slope == 1 || slope == -1); }
  };

  // A step's forced cells are the rows [forced, bounds), and its bounds [bounds, end).
  struct Rows {
    Cell cell = 0;
    int forced = 0;
    int bounds = 0;
    int end = 0;
    bool tested = false;
  };

  class Walk {
   public:
    explicit Walk(const ScheduledTree& tree, Effort* effort = nullptr)
        : tree_(tree),
          effort_(effort),
          stock_(tree.catalogue_),
          values_(tree.start_),
          bases_((tree.steps_.size() + 1) * tree.width_) {}

    // A path that `branch` gave needs no checking, but one from a Plan may have been cut with weaker tests.
    bool replay(const Path& path, bool checking = false) {
      const Rows& root = tree_.steps_[0];
      for (int row = root.bounds; row < root.end; ++row) {
        if (tree_.weights_[row] < tree_.rows_[row].low || tree_.weights_[row] > tree_.rows_[row].high) return false;
      }
      std::copy_n(tree_.weights_.begin(), tree_.width_, bases_.begin());
      if (!settle(0, 0)) return false;
      carry(0, 0);
      for (std::size_t step = 1; step <= path.size(); ++step) {
        const auto x = static_cast<Number>(path[step - 1]);
        const auto [low, high] = checking ? interval(step) : std::pair(x, x);
        if (x < low || x > high || !place(step, x)) return false;
      }
      return true;
    }

    // Calls `then` with each offset that the step can take, while it is in place.
    bool each_child(std::size_t step, const auto& then) {
      const auto mark = stock_.mark();
      const auto attempt = [&](Number x) {
        const bool go_on = (effort_ == nullptr || effort_->spend()) && (!place(step, x) || then(x));
        stock_.rewind(mark);
        return go_on;
      };
      if constexpr (kMasks) {
        for (auto mask = candidates(step); mask != 0; mask &= mask - 1) {
          if (!attempt(stock_.least(mask))) return false;
        }
      } else if (const auto [low, high] = interval(step); low <= high) {
        const std::int64_t size = tree_.problem_->domain().size();
        for (std::int64_t i = tree_.catalogue_.first_from(static_cast<Value>(low));
             i < size && tree_.catalogue_.offset(i) <= high; ++i) {
          if (!attempt(tree_.catalogue_.offset(i))) return false;
        }
      }
      return true;
    }

    bool visit(std::size_t step, const Visitor& visitor) {
      if (step == tree_.steps_.size()) return visitor(values_);
      return each_child(step, [&](Number) { return visit(step + 1, visitor); });
    }

    Wide count(std::size_t step) {
      if (step == tree_.steps_.size()) return 1;
      const bool last = step + 1 == tree_.steps_.size();
      if (last && tree_.last_step_is_free_) {
        if constexpr (kMasks) return count_bits(candidates(step));
        const auto [low, high] = interval(step);
        return low <= high ? Wide{high} - low + 1 : 0;
      }
      Wide total = 0;  // a node adds less than 2^63, and no run has 2^64 nodes
      each_child(step, [&](Number) {
        total += last ? 1 : count(step + 1);
        return true;
      });
      return total;
    }

   private:
    [[nodiscard]] const Number* bases(std::size_t step) const { return bases_.data() + (step * tree_.width_); }

    [[nodiscard]] std::pair<Number, Number> interval(std::size_t step) const {
      const Rows& rows = tree_.steps_[step];
      Number low = 0;
      Number high = tree_.largest_;
      for (int index = kMasks ? rows.bounds : rows.forced; index < rows.end; ++index) {
        const Row& row = tree_.rows_[index];
        const Number base = bases(step)[index];
        const Number from = row.slope > 0 ? row.low - base : base - row.high;
        const Number to = row.slope > 0 ? row.high - base : base - row.low;
        const Number steepness = row.slope > 0 ? row.slope : -row.slope;
        low = std::max(low, steepness == 1 ? from : divide_up(from, steepness));
        high = std::min(high, steepness == 1 ? to : divide_down(to, steepness));
      }
      return {low, high};
    }

    [[nodiscard]] MaskStock::Mask candidates(std::size_t step) const
      requires kMasks
    {
      const auto [low, high] = interval(step);
      auto mask = stock_.between(low, high);
      for (int index = tree_.steps_[step].forced; index < tree_.steps_[step].bounds; ++index) {
        const Row& row = tree_.rows_[index];
        if (row.shifts()) mask = stock_.keep(mask, bases(step)[index], row.slope);
      }
      return mask;
    }

    bool put(Cell cell, Number offset) {
      if (!stock_.take(offset)) return false;
      values_[cell] = tree_.problem_->value(static_cast<Value>(offset));
      return true;
    }

    bool place(std::size_t step, Number x) {
      if (!put(tree_.steps_[step].cell, x) || !settle(step, x)) return false;
      carry(step, x);
      return true;
    }

    bool settle(std::size_t step, Number x) {
      const Rows& rows = tree_.steps_[step];
      for (int index = rows.forced; index < rows.bounds; ++index) {
        const Row& row = tree_.rows_[index];
        Number offset = bases(step)[index] + (row.slope * x);
        if (row.divisor != 1) {
          if (offset % row.divisor != 0) return false;
          offset /= row.divisor;
        }
        if (!put(row.cell, offset)) return false;
      }
      return !rows.tested || passes(tree_.schedule_[step]);
    }

    [[nodiscard]] bool passes(const Step& step) const {
      if (const auto& budget = tree_.problem_->budget) {
        Wide cost = 0;
        for (const Cell cell : step.budgeted) cost += budget->cost(cell, values_[cell]);
        if (cost > budget->most) return false;
      }
      return std::ranges::all_of(
                 step.differ, [&](analysis::CellPair pair) { return values_[pair.first] != values_[pair.second]; }) &&
             std::ranges::all_of(step.full_groups, [&](const FullGroup& full) {
               return tree_.problem_->constraints[full.constraint]->admits(full.group, full.before, values_.data());
             });
    }

    void carry(std::size_t step, Number x) {
      const std::size_t width = tree_.width_;
      Number* known = bases_.data() + (step * width);
      const Number* weights = tree_.weights_.data() + (step * width);
      for (std::size_t row = tree_.steps_[step].end; row < width; ++row)
        known[width + row] = known[row] + (weights[row] * x);
    }

    const ScheduledTree& tree_;
    Effort* effort_;
    Stock stock_;
    Solution values_;
    std::vector<Number> bases_;  // by step, then by row
  };

  SharedProblem problem_;
  Schedule schedule_;
  typename Stock::Catalogue catalogue_;
  Number largest_;
  Solution start_ = problem_->puzzle.start();
  std::vector<Row> rows_;
  std::vector<Rows> steps_;
  std::size_t width_ = 0;
  std::vector<Number> weights_;     // the constants, then by step and row
  bool last_step_is_free_ = false;  // each of its candidates is a solution
};

// No number that the search computes is larger than this.
Wide largest_number(const Schedule& schedule, Wide largest_offset) {
  Wide largest = largest_offset;
  const auto note = [&](const Form& form, Wide limit) {
    Wide sum = checked_add(magnitude(form.constant), limit);
    for (const Wide weight : form.weights)
      sum = checked_add(sum, checked_multiply(magnitude(weight), largest_offset + 1));
    largest = std::max(largest, sum);
  };
  for (const Step& step : schedule) {
    for (const Forced& forced : step.forced)
      note(forced.offset, checked_multiply(forced.offset.divisor, largest_offset + 1));
    for (const Bound& bound : step.bounds) note(bound.form, std::max(magnitude(bound.low), magnitude(bound.high)));
  }
  return largest;
}

}  // namespace

StockKind best_stock(const Problem& problem, const Schedule& schedule) {
  if (largest_number(schedule, problem.largest_offset()) >= INT32_MAX / 2) return StockKind::list;
  if (MaskStock::suits(problem)) return StockKind::mask;
  return RankStock::suits(problem) ? StockKind::rank : StockKind::list;
}

std::shared_ptr<const CellTree> scheduled_tree(SharedProblem problem, Schedule schedule, bool masks_allowed) {
  const StockKind stock = masks_allowed ? best_stock(*problem, schedule) : StockKind::list;
  if (stock == StockKind::mask)
    return std::make_shared<ScheduledTree<int, MaskStock>>(std::move(problem), std::move(schedule));
  if (stock == StockKind::rank)
    return std::make_shared<ScheduledTree<int, RankStock>>(std::move(problem), std::move(schedule));
  if (largest_number(schedule, problem->largest_offset()) < INT64_MAX / 2)
    return std::make_shared<ScheduledTree<std::int64_t, ListStock>>(std::move(problem), std::move(schedule));
  return std::make_shared<ScheduledTree<Wide, ListStock>>(std::move(problem), std::move(schedule));
}

}  // namespace luoshu::engines::search
