#include "verbs/ledger.hpp"

#include <fmt/format.h>

namespace luoshu::verbs {

void work_through(const CountUnit& count, UnitSource& source, Session& session) {
  session.on_threads(UINT64_MAX, [&](Effort& effort) {
    while (const auto unit = source.take()) {
      poll_for_stop();
      source.finish(*unit, count(*unit, effort));
    }
  });
}

Ledger::Ledger(const engines::Splits& splits, Shard shard, journal::Journal* journal, Session& session)
    : journal_(journal), session_(session), sums_(splits) {
  const std::uint64_t units = splits.units();
  std::uint64_t resumed = 0;
  for (std::uint64_t unit = shard.number - 1; unit < units; unit += std::min(shard.of, units)) {
    if (journal != nullptr && journal->contents().counts.contains(unit)) {
      sums_.add(unit, journal->contents().counts.at(unit));
      ++resumed;
    } else {
      to_do_.push_back(unit);
    }
  }
  session.statistic("units", std::to_string(to_do_.size() + resumed));
  if (resumed > 0) session.statistic("units from the journal", std::to_string(resumed));
  session.begin_stage(tell("stage-counting", "counting"), to_do_.size());
}

std::optional<std::uint64_t> Ledger::take() {
  const std::scoped_lock lock(mutex_);
  return taken_ < to_do_.size() ? std::optional(to_do_[taken_++]) : std::nullopt;
}

void Ledger::finish(std::uint64_t unit, const engines::Counts& counts) {
  if (journal_ != nullptr) journal_->record(unit, counts);
  const std::scoped_lock lock(mutex_);
  sums_.add(unit, counts);
  ++finished_;
  session_.add_done();
}

std::size_t Ledger::untaken() const {
  const std::scoped_lock lock(mutex_);
  return to_do_.size() - taken_;
}

engines::Table Ledger::table() const {
  const std::scoped_lock lock(mutex_);
  if (finished_ != to_do_.size())
    throw RunFailed(tell("units-unfinished", "{finished} units were finished of {units}", finished_, to_do_.size()));
  return sums_.table();
}

}  // namespace luoshu::verbs
