// Messages are words. From rank 0: "count PUZZLE" with the Plans or the journal's header on further lines, "units
// NUMBER..." (none means no more) and "quit". To it: "want HOW-MANY SPLIT", "done UNIT COUNT...", and "idle" once a
// rank has handed everything in.
#include "verbs/cluster.hpp"

#include <fmt/format.h>

#include <deque>
#include <future>
#include <thread>

#include "base/words.hpp"
#include "journal/digest.hpp"
#include "plan/open.hpp"
#include "verbs/kept_stages.hpp"
#include "verbs/stored.hpp"

namespace luoshu::verbs {
namespace {

using namespace std::chrono_literals;

// Waiting in MPI spins, which would take a core from the counting threads.
constexpr auto kWaitForReply = 50us;
constexpr auto kWaitForRequests = 1ms;

std::string describe(const engines::Splits& splits) {
  const journal::JournalHeader header{.plans = engines::Plans(splits.terms().size()), .splits = splits};
  return journal::hex(journal::checksum(header_text(header)));
}

std::uint64_t number(std::string_view word) { return parse_whole(word).value_or(0); }

std::string wait_for(Link& link, std::chrono::microseconds pause) {
  while (true) {
    if (auto message = link.receive()) return std::move(message->text);
    poll_for_stop();
    std::this_thread::sleep_for(pause);
  }
}

class RemoteUnits final : public UnitSource {
 public:
  RemoteUnits(Link& link, std::string split) : link_(link), split_(std::move(split)) {}

  std::optional<std::uint64_t> take() override {
    const std::scoped_lock lock(mutex_);
    if (queue_.empty() && !drained_) refill();
    if (queue_.empty()) return std::nullopt;
    const std::uint64_t unit = queue_.front();
    queue_.pop_front();
    return unit;
  }

  void finish(std::uint64_t unit, const engines::Counts& counts) override {
    const std::scoped_lock lock(mutex_);
    std::string message = fmt::format("done {}", unit);
    for (const Integer& count : counts) (message += ' ') += count.get_str();
    link_.send(0, message);
  }

 private:
  // Asks for more at a time while batches are over so soon that the asking would count.
  void refill() {
    const auto now = std::chrono::steady_clock::now();
    batch_ = now - last_refill_ < 100ms ? 2 * batch_ : std::max<std::uint64_t>(batch_ / 2, 1);
    batch_ = std::min<std::uint64_t>(batch_, 1 << 12);
    last_refill_ = now;
    link_.send(0, fmt::format("want {} {}", batch_, split_));
    const std::string reply = wait_for(link_, kWaitForReply);
    const auto words = split(reply);
    for (std::size_t i = 1; i < words.size(); ++i) queue_.push_back(number(words[i]));
    drained_ = queue_.empty();
  }

  Link& link_;
  std::string split_;
  std::mutex mutex_;
  std::deque<std::uint64_t> queue_;
  bool drained_ = false;
  std::uint64_t batch_ = 1;
  std::chrono::steady_clock::time_point last_refill_;
};

}  // namespace

void Coordinator::tell_all(const std::string& message) {
  for (int rank = 1; rank < link_.ranks(); ++rank) link_.send(rank, message);
}

void Coordinator::announce(const std::string& puzzle_digest, const journal::JournalHeader& header) {
  tell_all(fmt::format("count {}\n{}", puzzle_digest,
                       header.text.empty() ? journal::plans_text(header.plans) : header.text));
}

void Coordinator::work(const CountUnit& count, const engines::Splits& splits, Ledger& ledger, Session& session) {
  std::packaged_task<void(std::stop_token)> serving([&](const std::stop_token& stop) {
    try {
      serve(splits, ledger, stop);
    } catch (...) {
      while (ledger.take()) {  // so that this rank's own threads end
      }
      throw;
    }
  });
  std::future<void> served = serving.get_future();
  std::jthread server(std::move(serving));
  work_through(count, ledger, session);
  while (served.wait_for(10ms) != std::future_status::ready) poll_for_stop();
  served.get();
}

void Coordinator::serve(const engines::Splits& splits, Ledger& ledger, const std::stop_token& stop) {
  const std::string ours = describe(splits);
  for (int busy = link_.ranks() - 1; busy > 0;) {
    if (stop.stop_requested()) throw Stopped();
    const auto message = link_.receive();
    if (!message) {
      std::this_thread::sleep_for(kWaitForRequests);
      continue;
    }
    const auto words = split(message->text);
    if (words[0] == "idle") --busy;
    if (words[0] == "done") {
      engines::Counts counts;
      for (const std::string_view word : std::span(words).subspan(2)) counts.emplace_back(std::string(word), 10);
      ledger.finish(number(words[1]), counts);
    }
    if (words[0] != "want") continue;
    if (words[2] != ours)
      throw RunFailed(tell("rank-splits-otherwise",
                           "rank {rank} splits the work differently; do all ranks run the same build and puzzle?",
                           message->from));
    // Smaller batches towards the end, so that the ranks finish together.
    const std::uint64_t fair = (ledger.untaken() / (std::uint64_t{4} * link_.ranks())) + 1;
    std::string reply = "units";
    for (std::uint64_t i = 0; i < std::min(number(words[1]), fair); ++i) {
      if (const auto unit = ledger.take()) reply += fmt::format(" {}", *unit);
    }
    link_.send(message->from, reply);
  }
}

void assist(const model::Puzzle& puzzle, Link& link, Session& session) {
  KeptStages kept(session, KeptStages::Access::read_only);  // rank 0 writes them
  engines::Stages* stages = &kept;  // a second count is a check, which trusts nothing that was kept
  for (std::string order; (order = wait_for(link, kWaitForRequests)) != "quit"; stages = &session) {
    const UpTo up_to = session.options.up_to;
    const std::string_view digest = split(order).at(1);
    const model::Puzzle finite = std::get<model::Puzzle>(as_counted(puzzle, session, digest)).untrusting();
    if (digest != journal::puzzle_digest(finite, up_to))
      throw RunFailed(tell("rank-has-other-puzzle", "rank {rank} has another puzzle than rank 0", link.rank()));
    plan::OpenCount work =
        open_stored({.plans = journal::parse_plans(order), .text = order.substr(order.find('\n') + 1)}, finite, up_to);
    RemoteUnits units(link, describe(work.prepare(*stages)));
    work_through([&](std::uint64_t unit, Effort& effort) { return work.count(unit, effort); }, units, session);
    link.send(0, "idle");
  }
}

}  // namespace luoshu::verbs
