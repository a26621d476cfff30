#include "cli/ending.hpp"

#include <fmt/format.h>
#include <gmp.h>
#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <luoshu/files.hpp>

#include "cli/console.hpp"

namespace luoshu::cli {
namespace {

// Shared with the handler, which may run on any thread.
std::atomic<bool> ending_is_settled = false;  // whoever sets it first decides how the process ends
std::atomic<bool> is_guarded = false;
std::array<char, 128> backstop_message{};
std::array<char, 64> memory_message{};  // worded while there is still memory to do it

extern "C" void tidy_and_end(int signal) {
  if (ending_is_settled.exchange(true)) return;
  remove_replacement_files();
  // Standard error may be the very pipe that is full.
  if (pollfd error{STDERR_FILENO, POLLOUT, 0}; poll(&error, 1, 0) == 1 && error.revents == POLLOUT) {
    clear_progress();
    const std::string_view message = signal == SIGALRM ? backstop_message.data() : "";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  }
  if (signal == SIGALRM) _exit(3);
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

[[noreturn]] void end_for_lack_of_memory() {
  ending_is_settled = true;
  remove_replacement_files();
  clear_progress();
  [[maybe_unused]] const auto written = write(STDERR_FILENO, memory_message.data(), std::strlen(memory_message.data()));
  _exit(3);
}

void* unless_null(void* memory) {
  if (memory == nullptr) end_for_lack_of_memory();
  return memory;
}

}  // namespace

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // One that the parent ignores, as nohup does, stays ignored; but a closed pipe always ends the run.
    if (std::signal(signal, tidy_and_end) == SIG_IGN && signal != SIGPIPE)
      static_cast<void>(std::signal(signal, SIG_IGN));
  }
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // so that a file size limit is a write error
}

Diagnostic time_limit_message(Seconds time_limit) {
  return tell("past-time-limit", "no complete answer within the time limit of {seconds} s",
              fmt::format("{:g}", time_limit.count()));
}

void set_backstop(Seconds delay, Seconds time_limit) {
  constexpr double kLongest = 1e8;  // three years; some systems take no more
  fmt::format("luoshu: {}\n", worded(time_limit_message(time_limit)))
      .copy(backstop_message.data(), backstop_message.size() - 1);
  static_cast<void>(std::signal(SIGALRM, tidy_and_end));
  const auto microseconds = static_cast<std::int64_t>(1e6 * std::clamp(delay.count(), 1e-3, kLongest));
  const itimerval timer{
      .it_value = {static_cast<time_t>(microseconds / 1'000'000), static_cast<suseconds_t>(microseconds % 1'000'000)}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void finish_undisturbed() {
  if (!ending_is_settled.exchange(true)) return;
  while (true) pause();  // too late: another thread is ending the process
}

OutOfMemoryGuard::OutOfMemoryGuard() {
  fmt::format("luoshu: {}\n", worded(tell("out-of-memory", "out of memory")))
      .copy(memory_message.data(), memory_message.size() - 1);
  mp_set_memory_functions([](std::size_t size) { return unless_null(std::malloc(size)); },
                          [](void* old, std::size_t, std::size_t size) { return unless_null(std::realloc(old, size)); },
                          [](void* old, std::size_t) { std::free(old); });
  // nauty has no such hook, and calls `exit`. Nothing else does that while the command runs.
  is_guarded = true;
  static_cast<void>(std::atexit([] {
    if (is_guarded) end_for_lack_of_memory();
  }));
}

OutOfMemoryGuard::~OutOfMemoryGuard() { is_guarded = false; }

}  // namespace luoshu::cli
