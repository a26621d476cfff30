// One call's threads, time limit and progress reports.
#pragma once

#include <atomic>
#include <luoshu/options.hpp>
#include <mutex>
#include <utility>

#include "engines/engine.hpp"
#include "exec/executor.hpp"

namespace luoshu::exec {

using engines::Effort;

// It watches the thread that made it for as long as it lives, so it belongs on that thread's stack.
class Session final : public engines::Stages, public Watcher {
 public:
  // A session within another also stops when that one does.
  enum class Nesting : std::uint8_t { alone, within };
  explicit Session(Options wanted, Nesting nesting = Nesting::alone);

  // Runs the units on the session's threads, and their folds in order.
  void run(const Diagnostic& name, std::uint64_t units, const Work& work) override;
  // The same, until a fold calls `finish_early`.
  void finish_early() { finished_early_ = true; }

  // Runs `work` on at most `most` threads. If one throws, the others are stopped and that is rethrown.
  void on_threads(std::uint64_t most, const std::function<void(Effort&)>& work);

  void begin_stage(Diagnostic name, std::uint64_t total);
  void add_done(std::uint64_t units = 1) { done_ += units; }
  [[nodiscard]] Progress progress();

  void note(const Diagnostic& what) const;
  void statistic(std::string_view name, std::string_view value) const;

  [[nodiscard]] unsigned threads() const { return executor_.threads(); }
  [[nodiscard]] double seconds() const;
  [[nodiscard]] double memory() const override;
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] bool timed_out() const { return timed_out_; }

  void look() override;

  // While it lives, some thread that polls does the chore about ten times a second. A chore may throw. Make it and
  // drop it only while no other thread works.
  class Chore {
   public:
    Chore(Session& session, std::function<void()> chore) : session_(session) {
      session.chores_.push_back(std::move(chore));
    }
    Chore(const Chore&) = delete;
    Chore& operator=(const Chore&) = delete;
    ~Chore() { session_.chores_.pop_back(); }

   private:
    Session& session_;
  };

  // Calls `task`, and puts a stop by the time limit into words.
  auto guard(const auto& task) {
    try {
      return task();
    } catch (const Stopped&) {
      explain_stop();
    }
  }

  const Options options;
  // A journal has the finished units, so a stop by the time limit loses little.
  bool keeps_work = false;
  // The work that follows is over sooner than a thread could start.
  bool is_tiny = false;

 private:
  [[noreturn]] void explain_stop() const;
  void do_chores(double now);

  Executor executor_;
  Watched watched_{this};
  Watcher* outer_;
  std::atomic<bool> timed_out_ = false;
  std::atomic<std::uint64_t> nodes_ = 0;
  bool finished_early_ = false;

  std::vector<std::function<void()>> chores_;
  std::atomic<double> next_chores_;  // in seconds; infinite while a thread does them

  std::mutex stage_mutex_;
  Diagnostic stage_;
  std::uint64_t total_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  double stage_start_ = 0;
};

}  // namespace luoshu::exec
