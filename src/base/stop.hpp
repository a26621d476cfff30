// How any long loop, in any layer, learns that time is up or that the caller wants to stop.
//
// No thread keeps the time. A call's session watches each thread that works for it, and looks at the clock when that
// thread polls. So whatever can take more than a few milliseconds must poll.
#pragma once

#include <luoshu/error.hpp>

namespace luoshu {

class Stopped : public OutOfReach {
 public:
  Stopped() : OutOfReach(tell("stopped", "stopped before the answer was complete")) {}
};

class Watcher {
 public:
  virtual ~Watcher() = default;
  // Throws to end the work. It may be called from many threads at once.
  virtual void look() = 0;
};

// While it lives, polls on this thread go to `watcher`.
class Watched {
 public:
  explicit Watched(Watcher* watcher) : outer_(current_) { current_ = watcher; }
  Watched(const Watched&) = delete;
  Watched& operator=(const Watched&) = delete;
  ~Watched() { current_ = outer_; }

  // The watcher that this one displaced, if any.
  [[nodiscard]] Watcher* outer() const { return outer_; }
  static Watcher* current() { return current_; }

 private:
  static inline thread_local Watcher* current_ = nullptr;
  Watcher* outer_;
};

// It costs about as much as reading the clock.
inline void poll_for_stop() {
  if (Watcher* watcher = Watched::current()) watcher->look();
}

}  // namespace luoshu
