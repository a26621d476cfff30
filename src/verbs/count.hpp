// Runs a count: the forecast, the journal, the units, and perhaps all of it again as a check.
#pragma once

#include "analysis/birkhoff.hpp"
#include "plan/planner.hpp"
#include "verbs/ledger.hpp"

namespace luoshu::verbs {

struct Total {
  std::optional<Integer> solutions;  // absent if there are infinitely many
  Engine engine = plan::descriptor_of(Engine::automatic).engine;
  UpTo up_to = UpTo::nothing;
  std::optional<engines::Table> by_label;       // for a count by sum or by a cell
  std::optional<analysis::Polynomial> formula;  // for a count over every sum
  std::string puzzle;
  std::string methods;
  std::string checked_by;  // the methods of a double check
};

// The answer that a journal with this header stands for, once its units have come to this table.
Total total_of(const journal::JournalHeader& header, engines::Table table);

// What does the units. A cluster replaces these two with work on many machines.
class Workforce {
 public:
  virtual ~Workforce() = default;
  [[nodiscard]] virtual unsigned machines() const { return 1; }
  // Before the early stages. Of a count that has no journal yet, the header has only the Plans.
  virtual void announce(const std::string& /*puzzle_digest*/, const journal::JournalHeader& /*header*/) {}
  virtual void work(const CountUnit& count, const engines::Splits& /*splits*/, Ledger& ledger, Session& session) {
    work_through(count, ledger, session);
  }
};

Total count(const model::Puzzle& puzzle, Session& session, Workforce& workforce);

inline Total count(const model::Puzzle& puzzle, Session& session) {
  Workforce local;
  return count(puzzle, session, local);
}

// Needs a journal, which is all that it yields.
// The part of the count that every so many units make; nothing if the count is infinite. It keeps no journal.
std::optional<Rational> count_share(const model::Puzzle& puzzle, Shard share, Session& session);

void count_shard(const model::Puzzle& puzzle, Shard shard, Session& session, Workforce& workforce);

// These run from start to end, with no journal.
Integer run_plans(const model::Puzzle& puzzle, UpTo up_to, const engines::Plans& plans, Session& session);
Integer run_counter(engines::Counter& counter, Session& session);

// The puzzle with finitely many values that has the same solutions, or else their number.
std::variant<model::Puzzle, Total> made_finite(const model::Puzzle& puzzle, Session& session);
// The same, in the cases that the options ask for. `digest` is that of the count's journal, if it has begun.
std::variant<model::Puzzle, Total> as_counted(const model::Puzzle& puzzle, Session& session,
                                              std::string_view digest = {});

Total merge(const std::vector<std::string>& journals, Session& session);

}  // namespace luoshu::verbs
