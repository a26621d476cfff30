// The time limit, from the start of the process. The library is given a moment to stop first, with its own message.
#pragma once

#include <luoshu/error.hpp>
#include <optional>

#include "cli/ending.hpp"

namespace luoshu::cli {

class Deadline {
 public:
  explicit Deadline(std::optional<Seconds> limit) : limit_(limit) { allow(Seconds(0.25)); }

  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  void allow(Seconds extra) const {
    if (limit_) set_backstop(*limit_ - elapsed() + extra, *limit_);
  }

  void check() const {
    if (limit_ && elapsed() > *limit_) throw OutOfReach(time_limit_message(*limit_));
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<Seconds> limit_;
};

}  // namespace luoshu::cli
