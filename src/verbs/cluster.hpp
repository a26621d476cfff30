// One count on many machines. Rank 0 keeps the ledger and the journal and hands out units on demand;
// every rank opens its Plans, repeats the early stages, and counts on its own threads.
#pragma once

#include <luoshu/link.hpp>

#include "verbs/count.hpp"

namespace luoshu::verbs {

// Rank 0's side.
class Coordinator final : public Workforce {
 public:
  explicit Coordinator(Link& link) : link_(link) {}
  void release() { tell_all("quit"); }

  [[nodiscard]] unsigned machines() const override { return link_.ranks(); }
  void announce(const std::string& puzzle_digest, const journal::JournalHeader& header) override;
  void work(const CountUnit& count, const engines::Splits& splits, Ledger& ledger, Session& session) override;

 private:
  void tell_all(const std::string& message);
  void serve(const engines::Splits& splits, Ledger& ledger, const std::stop_token& stop);

  Link& link_;
};

// Every other rank's side. It returns when rank 0 releases it.
void assist(const model::Puzzle& puzzle, Link& link, Session& session);

}  // namespace luoshu::verbs
