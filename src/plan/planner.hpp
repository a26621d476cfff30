// Chooses how to count. It looks at a puzzle's structure and at the engines' forecasts, never at names.
#pragma once

#include "plan/catalogue.hpp"
#include "plan/prices.hpp"
#include "plan/terms.hpp"

#include <cmath>

namespace luoshu::plan {

// The method of a puzzle that is proved to have no solution. It has no units.
inline constexpr std::string_view kContradiction = "contradiction/1";

inline constexpr double kDay = 86400;

struct Proposal {
  struct Part {
    Engine engine = Engine::automatic;
    std::string method;
    engines::Role role = engines::Role::main;
    engines::Choice choice;
    bool counts_by_cell = false;
    Term term;

    [[nodiscard]] double seconds(Vectors vectors = kReferenceVectors) const {
      return seconds_for(choice.forecast, method, vectors);
    }
  };

  // That of the first part, which is nearly all the work.
  [[nodiscard]] Engine engine() const { return parts[0].engine; }
  [[nodiscard]] std::string methods() const;
  // Seconds of one core, with this processor's vectors. It is for showing and refusing, never for choosing.
  [[nodiscard]] double forecast() const;
  // In nominal seconds.
  [[nodiscard]] double work() const;
  // A closer look, for about so many seconds of work.
  [[nodiscard]] double forecast_again(double seconds) const;
  [[nodiscard]] engines::Plans plans() const;

  std::vector<Part> parts;
  Integer symmetries = 1;  // the size of the group behind `UpTo::symmetry` or `UpTo::rearrangement`
  double unplanned = 0;    // the forecast for the terms that have no part, because the count is hopeless without them
};

// The puzzle has finitely many values. A count of many terms is not planned to the end once it is seen to take more
// than `patience` seconds of one core. To check a count, `other_than` holds the Plans that made it.
Proposal propose(const model::Puzzle& puzzle, UpTo up_to, Engine engine, double patience = HUGE_VAL,
                 const engines::Plans& other_than = {});

inline bool goes_ahead_anyway(const Options& options) {
  return options.force || options.time_limit || !options.journal.empty();
}

// Throws OutOfReach, with advice, if so many seconds of one core are too long to start unasked.
void refuse_if_hopeless(double seconds, unsigned threads, const Options& options);

}  // namespace luoshu::plan
