// What the API may do with a GridReader beyond its public functions.
#pragma once

#include <functional>
#include <luoshu/io.hpp>

namespace luoshu {

// While it lives, the reader calls `task` whenever it is about to wait for input. Whoever gathers grids into batches
// must answer them then, since the next may not be sent before the answers are read.
class BeforeWaiting {
 public:
  BeforeWaiting(GridReader& reader, std::function<void()> task);
  BeforeWaiting(const BeforeWaiting&) = delete;
  BeforeWaiting& operator=(const BeforeWaiting&) = delete;
  ~BeforeWaiting() { task_ = nullptr; }

 private:
  std::function<void()>& task_;
};

}  // namespace luoshu
