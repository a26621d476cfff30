#include "verbs/overrun.hpp"

#include <fmt/format.h>

#include "base/words.hpp"

namespace luoshu::verbs {

void OverrunWatch::look() {
  constexpr double kFarPast = 5;
  constexpr double kNoticeable = 2;  // seconds
  constexpr double kLastLook = 40;
  const double elapsed = session_.seconds() - start_;
  const double expected = proposal_.forecast() / threads_;
  const auto left = session_.progress().time_left;
  const bool nearly_done = left && elapsed + left->count() < 4 * kFarPast * expected;
  if (elapsed > kNoticeable && !nearly_done && elapsed > kFarPast * expected && !std::exchange(warned_, true)) {
    session_.note(tell("overrun",
                       "this count has run far past its forecast of {time}, and may take very much longer; `estimate` "
                       "gives an approximate answer",
                       spell_duration(expected)));
  }
  if (elapsed < next_look_ || next_look_ > kLastLook || plan::goes_ahead_anyway(session_.options)) return;
  next_look_ *= 4;
  if (elapsed > 2 * expected || !left || left->count() > 100 * elapsed)
    plan::refuse_if_hopeless(proposal_.forecast_again(2 * elapsed), threads_, session_.options);
}

}  // namespace luoshu::verbs
