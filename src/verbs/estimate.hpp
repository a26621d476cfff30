// About how many solutions there are, with a 95% interval.
#pragma once

#include "exec/session.hpp"

namespace luoshu::verbs {

using engines::Effort;
using exec::Session;

// The mean of positive or zero draws that are known by their logarithms.
class MeanOfDraws {
 public:
  void add(double logarithm);

  [[nodiscard]] std::uint64_t draws() const { return draws_; }
  // The number of equally heavy draws that these are worth.
  [[nodiscard]] double effective_draws() const { return sum_ == 0 ? 0 : sum_ * sum_ / squares_; }

  struct Interval {
    double low, middle, high;  // logarithms
  };
  // Nothing while a few draws carry most of the weight: then the spread seen says little.
  [[nodiscard]] std::optional<Interval> interval() const;

 private:
  std::uint64_t draws_ = 0;
  double scale_ = 0;  // the logarithm of the largest draw, by which the sums are divided
  double sum_ = 0;
  double squares_ = 0;
};

struct Approximation {
  std::string estimate, low, high;  // "1.775e19"; an exact count in full; or "infinite"
  Diagnostic method;
  bool exact = false;
};

// It draws until the session's time limit, which must be set.
Approximation estimate(const model::Puzzle& puzzle, std::uint64_t seed, Session& session);

}  // namespace luoshu::verbs
