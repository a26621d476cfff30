#include "verbs/count.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "analysis/equivalence.hpp"
#include "base/vectors.hpp"
#include "base/words.hpp"
#include "journal/digest.hpp"
#include "model/build.hpp"
#include "plan/open.hpp"
#include "reason/unbounded.hpp"
#include "verbs/cases.hpp"
#include "verbs/kept_stages.hpp"
#include "verbs/overrun.hpp"
#include "verbs/solve.hpp"
#include "verbs/stored.hpp"

namespace luoshu::verbs {
namespace {

constexpr double kLongCount = 600;  // seconds

void drop_zeros_at_ends(engines::Table& table) {
  const auto occurs = [](const auto& line) { return line.second != 0; };
  table.erase(std::find_if(table.rbegin(), table.rend(), occurs).base(), table.end());
  table.erase(table.begin(), std::ranges::find_if(table, occurs));
}

// Empty if the count has not begun.
std::string digest_in_journal(const Options& options) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(options.journal, ignored)) return "";
  return journal::read_journal(options.journal, read_header).header.value_or(journal::JournalHeader{}).puzzle;
}

Engine engine_named(const std::string& word) {
  Engine engine{};
  parse(word, engine);
  return engine;
}

CountUnit units_of(const auto& counter) {
  return [&](std::uint64_t unit, Effort& effort) { return counter.count(unit, effort); };
}

Integer run_units(const CountUnit& count, const engines::Splits& splits, Session& session) {
  Ledger ledger(splits, {}, nullptr, session);
  work_through(count, ledger, session);
  return engines::sum_of(ledger.table());
}

class CountRun {
 public:
  // `asked` is the puzzle before `as_counted` made it `puzzle`.
  CountRun(const model::Puzzle& asked, const model::Puzzle& puzzle, Session& session, Workforce& workforce)
      : only_sums_that_occur_(session.options.by == "sum" && !asked.cases && !asked.magic_sum),
        trusted_(puzzle),
        puzzle_(puzzle.untrusting()),
        session_(session),
        options_(session.options),
        workforce_(workforce) {}

  CountRun(const CountRun&) = delete;
  CountRun& operator=(const CountRun&) = delete;
  ~CountRun() {
    if (!journal_) return;
    journal_->flush();
    session_.keeps_work = journal_->keeps_work();
  }

  // The result means nothing for a shard.
  Total run(std::optional<Shard> shard) {
    shard_ = shard;
    if (!options_.journal.empty() && journal_.emplace(options_.journal, read_header).contents().header) return resume();
    const plan::Proposal proposal = plan::propose(trusted_, options_.up_to, options_.engine, patience());
    const OverrunWatch watch(proposal, session_, threads());
    plans_ = accept(proposal);
    plan::OpenCount work = open({.plans = plans_});
    const engines::Splits& splits = work.prepare(stages_);
    const std::string up_to(name(options_.up_to));
    const journal::JournalHeader header{
        .release = LUOSHU_VERSION,
        .title = words(model::describe(puzzle_)) + (options_.up_to == UpTo::nothing ? "" : ", up to " + up_to),
        .puzzle = journal_ ? journal::puzzle_digest(puzzle_, options_.up_to) : "",
        .up_to = up_to,
        .engine = std::string(name(proposal.engine())),
        .plans = plans_,
        .splits = splits};
    if (journal_) journal_->begin(as_asked(header), shard_);
    return answer(header, sum_units(work, splits));
  }

  // Returns the methods that counted it again, if any did.
  std::string check() {
    journal_.reset();
    const plan::Proposal proposal = plan::propose(puzzle_, options_.up_to, Engine::automatic, patience(), plans_);
    const OverrunWatch watch(proposal, session_, threads());
    plan::OpenCount work = open({.plans = accept(proposal)});
    const engines::Splits& splits = work.prepare(session_);  // a check trusts nothing that was kept
    const engines::Table table = sum_units(work, splits);
    const Integer again = engines::sum_of(table);
    const std::string first = engines::methods_of(plans_);
    if (again != engines::sum_of(table_))
      throw RunFailed(tell("methods-disagree",
                           "two methods disagree: {first} gives {count}, and {second} gives {other_count}", first,
                           engines::sum_of(table_).get_str(), proposal.methods(), again.get_str()));
    if (puzzle_.cases && table != table_)
      throw RunFailed(tell("parts-disagree", "{first} and {second} agree on the total, but not on its parts", first,
                           proposal.methods()));
    if (puzzle_.cases ? splits.units() == 0 : splits.terms()[0].units == 0) {
      session_.note(
          tell("not-counted-again", "not counted again: the answer rests on a proof that there is no solution"));
      return "";
    }
    const std::string second = proposal.methods();
    session_.note(
        proposal.parts[0].role == engines::Role::variant
            ? tell("checked-by-variant",
                   "double-checked by the same method with a different split or labelling: {first} and {second} agree",
                   first, second)
            : tell("checked", "double-checked by a second method: {first} and {second} agree", first, second));
    return second;
  }

 private:
  [[nodiscard]] unsigned threads() const { return session_.threads() * workforce_.machines(); }

  // In seconds of one core.
  [[nodiscard]] double patience() const {
    return plan::goes_ahead_anyway(options_) ? HUGE_VAL : plan::kDay * threads();
  }

  [[nodiscard]] journal::JournalHeader as_asked(journal::JournalHeader header) const {
    header.only_sums_that_occur = only_sums_that_occur_;
    return header;
  }

  Total answer(const journal::JournalHeader& header, engines::Table table) {
    table_ = table;
    return total_of(as_asked(header), std::move(table));
  }

  // Earlier releases missed the symmetries of a few rules, and such a journal would end with a wrong count.
  void require_same_group(const journal::JournalHeader& header) const {
    if (!analysis::is_by_group(options_.up_to) || !header.release.empty() || header.plans[0].settings.empty()) return;
    if (plan::Term::read(header.plans[0], puzzle_).weight * analysis::break_symmetry(puzzle_, options_.up_to).order ==
        1)
      return;
    throw BadInput(tell("journal-lacks-symmetries",
                        "{journal} was begun by a release that missed some of this puzzle's symmetries, so its total "
                        "would be wrong; count again with a new journal",
                        options_.journal));
  }

  Total resume() {
    const journal::JournalContents& held = journal_->contents();
    const journal::JournalHeader& header = *held.header;
    plans_ = header.plans;
    if (!is_journal_of(header, puzzle_, options_.up_to)) {
      throw BadInput(tell("journal-of-other-count",
                          "{journal} is the journal of another count ({puzzle}); it is left as it is", options_.journal,
                          header.title));
    }
    require_same_group(header);
    const Engine engine = engine_named(header.engine);
    if (held.counts.size() == header.splits.units()) return answer(header, held.table());
    if (options_.engine != Engine::automatic && options_.engine != engine)
      session_.note(tell("journal-keeps-engine",
                         "the journal was begun by the engine '{engine}', which goes on with it", header.engine));
    session_.statistic("engine", fmt::format("{} ({})", header.engine, engines::methods_of(plans_)));
    plan::OpenCount work = open(header, held.counts);
    const engines::Splits& splits = work.prepare(stages_);
    if (splits != header.splits) {
      throw BadInput(tell("journal-splits-otherwise",
                          "this run would not split the work as {journal} does, by {methods}; it is left as it is",
                          options_.journal, engines::methods_of(header.plans)));
    }
    journal_->begin(header, shard_);
    return answer(header, sum_units(work, splits));
  }

  engines::Plans accept(const plan::Proposal& proposal) {
    session_.statistic("engine", fmt::format("{} ({})", name(proposal.engine()), proposal.methods()));
    session_.statistic("vectors", name(best_vectors()));
    session_.statistic("work", fmt::format("{:.3g}", proposal.work()));
    session_.statistic("forecast", words(spell_duration(proposal.forecast())) + " of one core");
    if (analysis::is_by_group(options_.up_to) || proposal.symmetries > 1)
      session_.statistic("symmetries", proposal.symmetries.get_str());
    constexpr double kTiny = 0.002;
    session_.is_tiny =
        proposal.forecast() < kTiny && proposal.parts.size() == 1 && !proposal.parts[0].choice.forecast_again;
    plan::refuse_if_hopeless(proposal.forecast(), threads(), options_);
    if (const double seconds = proposal.forecast() / threads() / static_cast<double>(shard_.value_or(Shard{}).of);
        seconds > kLongCount) {
      session_.note(
          journal_
              ? tell("long-with-journal",
                     "this count is forecast to take about {time}; if it is stopped, the same {@journal} resumes it",
                     spell_duration(seconds))
              : tell("long",
                     "this count is forecast to take about {time}; with {@journal=FILE}, it could be stopped and "
                     "resumed",
                     spell_duration(seconds)));
    }
    return proposal.plans();
  }

  plan::OpenCount open(const journal::JournalHeader& header,
                       const std::map<std::uint64_t, engines::Counts>& recorded = {}) {
    if (workforce_.machines() > 1) workforce_.announce(journal::puzzle_digest(puzzle_, options_.up_to), header);
    return open_stored(header, puzzle_, options_.up_to, recorded);
  }

  engines::Table sum_units(const plan::OpenCount& work, const engines::Splits& splits) {
    Ledger ledger(splits, shard_.value_or(Shard{}), journal_ ? &*journal_ : nullptr, session_);
    const Session::Chore flushing(session_, [&] {
      if (journal_) journal_->flush();
    });
    workforce_.work(units_of(work), splits, ledger, session_);
    if (journal_) journal_->finish();
    return shard_ ? engines::Table{} : ledger.table();
  }

  const bool only_sums_that_occur_;
  const model::Puzzle& trusted_;
  const model::Puzzle puzzle_;  // as journals and Plans know it, whichever engine is asked for
  Session& session_;
  const Options& options_;
  Workforce& workforce_;
  KeptStages stages_{session_};
  std::optional<Shard> shard_;
  std::optional<journal::Journal> journal_;
  engines::Plans plans_;
  engines::Table table_;
};

}  // namespace

Total total_of(const journal::JournalHeader& header, engines::Table table) {
  Total total{engines::sum_of(table), engine_named(header.engine)};
  parse(header.up_to, total.up_to);
  total.puzzle = header.title;
  total.methods = engines::methods_of(header.plans);
  // Until release 2.0.0, "symmetry" meant all the rearrangements of a free shape.
  if (total.up_to == UpTo::symmetry && header.release.empty() && header.title.starts_with("the free shape"))
    total.up_to = UpTo::rearrangement;
  total.formula = formula_in(table, header.plans);
  if (total.formula) total.solutions.reset();  // over every sum, there are infinitely many
  if (total.formula || table.empty() || table[0].first.empty()) return total;
  if (header.only_sums_that_occur) drop_zeros_at_ends(table);
  total.by_label = std::move(table);
  return total;
}

std::variant<model::Puzzle, Total> made_finite(const model::Puzzle& puzzle, Session& session) {
  using Kind = reason::Unbounded::Kind;
  const Options& options = session.options;
  analysis::require_group(puzzle, options.up_to);
  if (puzzle.domain.finite()) return puzzle;
  // Journals of positive values hold the linear program's cap.
  if (puzzle.domain.floor() == 0 && !puzzle.cases) {
    if (const auto cap = reason::evident_cap(analysis::Problem(puzzle))) return reason::capped(puzzle, *cap);
  }
  const reason::Unbounded found = solve_unbounded(puzzle, session);
  if (found.kind == Kind::finite || (found.kind == Kind::one && !options.by.empty()))
    return found.finite_puzzle(puzzle);
  if (found.kind == Kind::infinite && !options.by.empty())
    throw BadInput(tell("by-infinite", "{@by} needs a {@sum} that bounds the values, or finitely many {@values}"));
  session.note(found.kind == Kind::none ? no_solution(found.reason) : describe(found));
  if (options.double_check || !options.journal.empty())
    session.note(tell("nothing-searched", "nothing was searched, so there is no second count and no journal"));
  Total total{.up_to = options.up_to, .puzzle = words(model::describe(puzzle)), .methods = "linear-algebra"};
  if (found.kind != Kind::infinite) total.solutions = found.kind == Kind::one ? 1 : 0;
  if (!options.by.empty()) total.by_label = no_solution_by(puzzle, options);
  return total;
}

std::variant<model::Puzzle, Total> as_counted(const model::Puzzle& puzzle, Session& session, std::string_view digest) {
  const Options& options = session.options;
  // A journal's units depend on the cap on the values, and released ones hold a looser cap where sums have
  // coefficients.
  if (!digest.empty() && puzzle.domain.floor() && !options.formula) {
    const analysis::Problem widest(puzzle.cases ? puzzle.in_case(puzzle.cases->back()) : puzzle);
    const auto cap = reason::evident_cap(widest, false);
    if (cap && cap != reason::evident_cap(widest) && (options.by.empty() || *cap < model::kMostCases)) {
      const model::Puzzle loose = with_cases_by(reason::capped(puzzle, *cap), options);
      if (journal::puzzle_digest(loose, options.up_to) == digest) return loose;
    }
  }
  auto finite = made_finite(options.formula ? with_formula_cases(puzzle, options) : puzzle, session);
  if (auto* part = std::get_if<model::Puzzle>(&finite)) *part = with_cases_by(std::move(*part), options);
  return finite;
}

Total count(const model::Puzzle& puzzle, Session& session, Workforce& workforce) {
  const auto finite = as_counted(puzzle, session, puzzle.domain.floor() ? digest_in_journal(session.options) : "");
  if (const auto* total = std::get_if<Total>(&finite)) return *total;
  if (analysis::as_it_applies(session.options.up_to, std::get<model::Puzzle>(finite)) != session.options.up_to)
    session.note(
        tell("no-renaming", "the rules do arithmetic on the values, so these are only rearranged, never renamed"));
  CountRun run(puzzle, std::get<model::Puzzle>(finite), session, workforce);
  Total total = run.run(std::nullopt);
  if (session.options.double_check) total.checked_by = run.check();
  return total;
}

void count_shard(const model::Puzzle& puzzle, Shard shard, Session& session, Workforce& workforce) {
  if (shard.number < 1 || shard.number > shard.of)
    throw BadInput(tell("shard-out-of-range", "{@shard} {number}/{of}: shards are numbered from 1 to their number",
                        shard.number, shard.of));
  if (session.options.journal.empty())
    throw BadInput(tell("shard-needs-journal", "{@shard} needs {@journal=FILE}, which `merge` then reads"));
  if (session.options.double_check)
    throw BadInput(
        tell("shard-double-check", "{@double_check} cannot check one shard; run it twice and merge both journals"));
  const auto finite = as_counted(puzzle, session, puzzle.domain.floor() ? digest_in_journal(session.options) : "");
  if (std::holds_alternative<Total>(finite))
    throw BadInput(tell("no-shards", "this count needs no search, so it has no shards"));
  CountRun(puzzle, std::get<model::Puzzle>(finite), session, workforce).run(shard);
}

Integer run_plans(const model::Puzzle& puzzle, UpTo up_to, const engines::Plans& plans, Session& session) {
  plan::OpenCount work(puzzle, up_to, plans);
  return run_units(units_of(work), work.prepare(session), session);
}

Integer run_counter(engines::Counter& counter, Session& session) {
  engines::Splits splits;
  splits.add(counter.prepare(session));
  return run_units(units_of(counter), splits, session);
}

}  // namespace luoshu::verbs
