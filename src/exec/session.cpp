#include "exec/session.hpp"

#include <fmt/format.h>

#include <cmath>
#include <condition_variable>
#include <map>

#include "exec/memory.hpp"

namespace luoshu::exec {
namespace {

constexpr unsigned kMostThreads = 4096;
constexpr double kSecondsBetweenChores = 0.1;

// The threads of one `on_threads`, which all stop when one has failed.
struct Crew final : Watcher {
  explicit Crew(Watcher& watcher) : session(watcher) {}
  void look() override {
    if (failed) throw Stopped();
    session.look();
  }
  Watcher& session;
  std::atomic<bool> failed = false;
};

}  // namespace

Session::Session(Options wanted, Nesting nesting)
    : options(std::move(wanted)),
      executor_(options.threads),
      outer_(nesting == Nesting::within ? watched_.outer() : nullptr),
      next_chores_(kSecondsBetweenChores) {
  if (options.threads > kMostThreads)
    throw BadInput(tell("too-many-threads", "{@threads}: at most {most}", kMostThreads));
  if (options.time_limit && !(options.time_limit->count() > 0))
    throw BadInput(tell("time-limit-not-positive", "{@time_limit} must be above 0"));
  if (options.on_progress) chores_.emplace_back([this] { options.on_progress(progress()); });
}

void Session::look() {
  if (outer_ != nullptr) outer_->look();
  if (options.stop.stop_requested()) throw Stopped();
  if (!options.time_limit && chores_.empty()) return;
  const double now = seconds();
  if (options.time_limit && now >= options.time_limit->count()) {
    timed_out_ = true;
    throw Stopped();
  }
  do_chores(now);
}

double Session::memory() const { return usable_memory(); }

void Session::do_chores(double now) {
  double due = next_chores_;
  if (now < due || !next_chores_.compare_exchange_strong(due, HUGE_VAL)) return;
  for (const auto& chore : chores_) chore();
  next_chores_ = seconds() + kSecondsBetweenChores;
}

Progress Session::progress() {
  const std::scoped_lock lock(stage_mutex_);
  Progress now{.stage = stage_, .done = done_, .total = total_};
  if (now.done > 0 && now.total >= now.done) {
    now.time_left = std::chrono::duration<double>(
        (seconds() - stage_start_) * static_cast<double>(now.total - now.done) / static_cast<double>(now.done));
  }
  return now;
}

void Session::begin_stage(Diagnostic name, std::uint64_t total) {
  const std::scoped_lock lock(stage_mutex_);
  stage_ = std::move(name);
  total_ = total;
  done_ = 0;
  stage_start_ = seconds();
}

void Session::on_threads(std::uint64_t most, const std::function<void(Effort&)>& work) {
  Crew crew(*this);
  std::exception_ptr failure;
  executor_.run(is_tiny ? 1 : most, [&] {
    const Watched watched(&crew);
    Effort effort;
    try {
      work(effort);
    } catch (...) {
      if (!crew.failed.exchange(true)) failure = std::current_exception();
    }
    nodes_ += effort.spent();
  });
  if (failure) std::rethrow_exception(failure);
}

void Session::run(const Diagnostic& name, std::uint64_t units, const Work& work) {
  begin_stage(name, units == UINT64_MAX ? 0 : units);
  finished_early_ = false;
  const std::uint64_t window = 16 * std::uint64_t{threads()};  // bounds the results that wait for their turn
  std::mutex mutex;
  std::condition_variable changed;
  std::map<std::uint64_t, Fold> waiting;
  std::uint64_t started = 0;
  std::uint64_t folded = 0;
  bool abandoned = false;
  struct Finished {};
  const auto take_units = [&](Effort& effort) {
    std::unique_lock lock(mutex);
    while (started < units) {
      const std::uint64_t unit = started++;
      changed.wait(lock, [&] { return unit < folded + window || abandoned; });
      if (abandoned) return;
      lock.unlock();
      poll_for_stop();
      Fold fold = work(unit, effort);
      lock.lock();
      waiting.emplace(unit, std::move(fold));
      // While a fold runs, its unit is neither waiting nor folded, so no other can start.
      while (auto next = waiting.extract(folded)) {
        lock.unlock();
        if (next.mapped()) next.mapped()();
        if (finished_early_) throw Finished();
        add_done();
        lock.lock();
        ++folded;
        changed.notify_all();
      }
    }
  };
  try {
    on_threads(units, [&](Effort& effort) {
      try {
        take_units(effort);
      } catch (...) {
        const std::scoped_lock lock(mutex);
        abandoned = true;
        changed.notify_all();
        throw;
      }
    });
  } catch (const Finished&) {  // NOLINT(bugprone-empty-catch): thrown only to stop the other threads
  }
}

void Session::note(const Diagnostic& what) const {
  if (options.on_note) options.on_note(what);
}

void Session::statistic(std::string_view name, std::string_view value) const {
  if (options.on_statistic) options.on_statistic(name, value);
}

double Session::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - executor_.start).count();
}

void Session::explain_stop() const {
  if (!timed_out_ || !options.time_limit) throw Stopped();
  const std::string seconds = fmt::format("{:g}", options.time_limit->count());
  throw OutOfReach(keeps_work ? tell("time-limit-with-journal",
                                     "no complete answer within the time limit of {seconds} s; the journal keeps the "
                                     "finished units, so run it again to go on",
                                     seconds)
                              : tell("time-limit", "no complete answer within the time limit of {seconds} s", seconds));
}

}  // namespace luoshu::exec
