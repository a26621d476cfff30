// What an engine can offer. It knows no other engine, and no thread, file or terminal.
#pragma once

#include <cmath>
#include <functional>
#include <luoshu/error.hpp>
#include <memory>
#include <span>

#include "analysis/problem.hpp"
#include "base/stop.hpp"
#include "engines/costs.hpp"
#include "engines/reduction.hpp"

namespace luoshu::engines {

using analysis::Feature;
using analysis::Features;
using analysis::Problem;
using analysis::SharedProblem;
using model::Cell;
using model::Cells;
using model::Solution;

// Meters work in nodes, and polls for a stop every so often.
class Effort {
 public:
  explicit Effort(std::uint64_t budget = UINT64_MAX) : budget_(budget) {}

  // False once the budget is used up.
  bool spend(std::uint64_t nodes = 1) {
    spent_ += nodes;
    if (spent_ < next_look_) return true;
    poll_for_stop();
    next_look_ = std::min(spent_ + kNodesBetweenLooks, budget_);
    return !exhausted();
  }
  // The budget becomes so many nodes from now.
  void allow(std::uint64_t nodes) { budget_ = spent_ + nodes; }
  [[nodiscard]] bool exhausted() const { return spent_ > budget_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] std::uint64_t left() const { return exhausted() ? 0 : budget_ - spent_; }

 private:
  static constexpr std::uint64_t kNodesBetweenLooks = 1024;
  std::uint64_t budget_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_look_ = 0;
};

// Takes a solution. Returns false to stop.
using Visitor = std::function<bool(std::span<const Value>)>;

// Runs the early stages of a count. Units run side by side, so they only read shared data; each
// returns a fold, and the folds run one at a time, in the order of the units.
class Stages {
 public:
  using Fold = std::function<void()>;
  using Work = std::function<Fold(std::uint64_t unit, Effort&)>;
  virtual ~Stages() = default;
  virtual void run(const Diagnostic& name, std::uint64_t units, const Work& work) = 0;

  // What a long stage made may be kept for other runs, as words in blocks. Its name must say all that it depends on.
  using Block = std::vector<std::uint64_t>;
  // `next` fills one block after another, and leaves it empty at the end.
  virtual void keep(const std::string& /*name*/, const std::function<void(Block&)>& /*next*/) {}
  // False if it is missing or damaged. Blocks that were passed on before then must be dropped.
  virtual bool recall(const std::string& /*name*/, const std::function<void(const Block&)>& /*take*/) { return false; }
  // In bytes, as far as it is known.
  [[nodiscard]] virtual double memory() const { return HUGE_VAL; }
};

// Its units never depend on the clock, the threads, the vector width or nauty's labels.
class Counter {
 public:
  virtual ~Counter() = default;
  // Runs the early stages. Called once, before `count`.
  virtual Split prepare(Stages& stages) = 0;
  [[nodiscard]] virtual Counts count(std::uint64_t unit, Effort& effort) const = 0;
};

class ForecastCounter : public Counter {
 public:
  // Of its work, in the nominal seconds of costs.hpp.
  [[nodiscard]] virtual double forecast() const = 0;
};

// A counter that can also pick solutions out by their place in a unit, for exact sampling.
class Selector : public ForecastCounter {
 public:
  // `places` rise, and are below the unit's count.
  [[nodiscard]] virtual std::vector<Solution> select(std::uint64_t unit, std::span<const std::uint64_t> places,
                                                     Effort& effort) const = 0;
};

// Solutions in no particular order, in numbered units. (A Tree lists them in order.)
class Lister {
 public:
  virtual ~Lister() = default;
  [[nodiscard]] virtual std::uint64_t units() const = 0;
  // The visitor takes a batch of them, one after another.
  virtual void list(std::uint64_t unit, Effort& effort, const Visitor& visit) const = 0;
};

// Looks for solutions a slice of work at a time. A node of its effort takes about a microsecond.
class Finder {
 public:
  virtual ~Finder() = default;
  // Passes on what it finds, perhaps more than once, until the visitor or the budget says stop.
  // True only if it has by now passed on every solution that exists.
  virtual bool advance(Effort& effort, const Visitor& visit) = 0;
};

// Finds one solution of each isotopy or main class.
class ClassFinder {
 public:
  virtual ~ClassFinder() = default;
  [[nodiscard]] virtual double forecast() const = 0;
  virtual std::vector<Solution> find(Stages& stages) const = 0;
};

// Each draw is independent, and its mean is the number of solutions. Held as a logarithm.
class Estimator {
 public:
  virtual ~Estimator() = default;
  [[nodiscard]] virtual Diagnostic method() const = 0;
  [[nodiscard]] virtual double draw_logarithm(std::uint64_t seed) const = 0;
};

// What an engine made of a puzzle, or why it cannot take it.
template <class Interface>
struct Offer {
  Offer(Diagnostic why_not) : refusal(std::move(why_not)) {}
  template <class Made>
  Offer(std::unique_ptr<Made> made) : taken(std::move(made)) {}
  template <std::same_as<Interface> Made>
  Offer(Made made) : taken(std::make_unique<Made>(std::move(made))) {}

  template <std::derived_from<Interface> Made>
  Offer(Offer<Made> other) : taken(std::move(other.taken)), refusal(std::move(other.refusal)) {}

  std::unique_ptr<Interface> taken;
  Diagnostic refusal;
};

}  // namespace luoshu::engines
