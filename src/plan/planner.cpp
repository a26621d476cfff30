#include "plan/planner.hpp"

#include <fmt/format.h>

#include "analysis/equivalence.hpp"
#include "analysis/latin_form.hpp"
#include "base/words.hpp"
#include "plan/classes.hpp"
#include "reason/obstacle.hpp"

#include <cassert>

namespace luoshu::plan {
namespace {

using namespace engines;
using Part = Proposal::Part;

// Once a method is this fast, forecasting the others would cost more than it could save.
constexpr double kFastEnough = 0.02;
// A proof that there is no solution is checked by a search only if that is this quick.
constexpr double kWorthCheckingAProof = 10;
// With more terms than this, each must take little time and memory of its own.
constexpr std::size_t kFewTerms = 32;

// Finds the fastest method of some engines.
class Auction {
 public:
  Auction(SharedProblem problem, UpTo up_to, std::string other_than)
      : problem_(std::move(problem)), up_to_(up_to), other_than_(std::move(other_than)) {}

  void invite(const Descriptor& engine) {
    if (settled()) return;
    const Diagnostic unfit = plan::refusal(engine, *problem_);
    if (!unfit.empty()) return decline(engine, unfit);
    for (const Method& method : methods_for(engine, up_to_)) {
      const bool variant = method.role == Role::variant;
      if (settled() || method.name == other_than_ || (variant && other_than_.empty())) continue;
      Offer<Choice> offer = offer_of(method);
      if (!offer.taken) decline(engine, offer.refusal);
      if (!offer.taken) continue;
      consider({engine.engine, method.name, method.role, std::move(*offer.taken),
                method.counts_by_cell && method.counts_by_cell(*problem_)});
    }
  }

  std::optional<Part> best;
  std::exception_ptr limit;  // the last that a method met
  Diagnostic refusal;        // the general engine's, or else the last one's

 private:
  // An independent method is the better check, and worth some waiting.
  static double bid(const Part& part) { return part.role == Role::variant ? (4 * part.seconds()) + 5 : part.seconds(); }

  // A sample can miss most of a tree, so it is looked at again before it beats a forecast that was worked out.
  static void look_again(Part& sampled, const Part& rival) {
    constexpr double kShareOfRival = 0.02;
    constexpr double kLongestLook = 0.5;
    if (!sampled.choice.forecast_again || rival.choice.forecast_again || bid(sampled) >= bid(rival)) return;
    const double budget = std::min({kShareOfRival * rival.seconds(), sampled.seconds(), kLongestLook});
    sampled.choice.forecast = std::max(sampled.choice.forecast, sampled.choice.forecast_again(budget));
  }

  void consider(Part part) {
    if (best) {
      look_again(part, *best);
      look_again(*best, part);
    }
    if (!best || bid(part) < bid(*best)) best = std::move(part);
  }

  // A method may meet a limit of its own only while it forecasts. That must not keep the others from the work.
  [[nodiscard]] Offer<Choice> offer_of(const Method& method) {
    try {
      return method.choose(problem_);
    } catch (const Stopped&) {
      throw;
    } catch (const OutOfReach& error) {
      limit = std::current_exception();
      return error.diagnostic();
    }
  }

  [[nodiscard]] bool settled() const { return best && bid(*best) < kFastEnough; }

  void decline(const Descriptor& engine, const Diagnostic& why) {
    if (!general_declined_) refusal = why;
    general_declined_ |= engine.standing == Descriptor::Standing::general;
  }

  SharedProblem problem_;
  UpTo up_to_;
  std::string other_than_;
  bool general_declined_ = false;
};

Part proof(Engine engine) { return {descriptor_of(engine).engine, std::string(kContradiction)}; }

[[noreturn]] void refuse_size(const Problem& problem, const Diagnostic& why) {
  throw OutOfReach(tell("too-large-for-engines", "{puzzle} is far too large to count or to search: {why}",
                        problem.puzzle.title, why));
}

Part fastest(const SharedProblem& problem, UpTo up_to, Engine engine) {
  const Descriptor& asked = descriptor_of(engine);
  if (asked.methods.empty()) refuse_engine(engine, Task::count);
  if (!is_found_by_class(up_to)) require_suitable(engine, *problem);
  if ((asked.standing != Descriptor::Standing::oracle || is_found_by_class(up_to)) && reason::find_obstacle(*problem))
    return proof(engine);
  Auction auction(problem, up_to, "");
  std::vector<const Descriptor*> rows = eligible(engine);
  const auto is_unrivalled = [&](const Descriptor* row) {
    return row->unrivalled && row->unrivalled(*problem) && refusal(*row, *problem).empty();
  };
  if (const auto row = std::ranges::find_if(rows, is_unrivalled); row != rows.end()) rows = {*row};
  for (const Descriptor* row : rows) auction.invite(*row);
  if (!auction.best && is_found_by_class(up_to)) auction.invite(descriptor_of(Engine::automatic));
  if (!auction.best && auction.limit) std::rethrow_exception(auction.limit);
  if (!auction.best && engine != Engine::automatic) refuse_engine(engine, Task::take, auction.refusal);
  if (!auction.best) refuse_size(*problem, auction.refusal);
  return *auction.best;
}

Part second_opinion(const SharedProblem& problem, UpTo up_to, const std::string& first) {
  // Specialists may assume that the givens break no rule.
  const bool obstructed = reason::find_obstacle(*problem).has_value();
  Auction auction(problem, up_to, first);
  for (const Descriptor& row : catalogue()) {
    if (!obstructed || row.standing != Descriptor::Standing::specialist) auction.invite(row);
  }
  const bool proved = obstructed || first == kContradiction;
  if (proved && (!auction.best || auction.best->seconds() > kWorthCheckingAProof)) return proof(Engine::automatic);
  if (!auction.best) refuse_size(*problem, tell("no-second-method", "no second method takes it"));
  return *auction.best;
}

// Burnside's lemma counts equivalence classes without finding them. An engine that can find them does so if it is
// asked for by name, and a second opinion keeps to the way of the first.
bool counts_equivalence_by_terms(const model::Puzzle& puzzle, Engine engine, const Plans& other_than) {
  if (!other_than.empty()) return Term::read(other_than[0], puzzle).weight != 1;
  return (engine == Engine::automatic || descriptor_of(engine).standing == Descriptor::Standing::specialist) &&
         analysis::has_few_patterns(Problem(puzzle));
}

// A search visits every solution. Where values may be renamed, it need only do so below one start of each class.
void prune_by_renaming(Proposal& proposal, const model::Puzzle& puzzle) {
  constexpr double kWorthPruning = 0.2;
  constexpr double kBeyondHelp = 1e12;
  constexpr int kMostCells = 150;
  const double seconds = proposal.parts[0].seconds();
  if (seconds < kWorthPruning || seconds > kBeyondHelp || puzzle.cells() > kMostCells ||
      puzzle.domain.size() > kMostCells || descriptor_of(proposal.engine()).standing != Descriptor::Standing::general)
    return;
  const Problem problem(puzzle);
  if (!analysis::may_rename(problem)) return;
  const std::vector<Term> terms = terms_by_starts(problem);
  if (std::ranges::all_of(terms, [](const Term& term) { return term.weight == 1; })) return;
  std::vector<Part> parts;
  double pruned = 0;
  for (const Term& term : terms) {
    Part& part = parts.emplace_back(fastest(analysis::flatten(term.of(puzzle)), UpTo::nothing, Engine::automatic));
    part.term = term;
    pruned += part.seconds();
  }
  // The first part names the engine, so it must not be one that a proof settles.
  std::ranges::stable_partition(parts, [](const Part& part) { return part.method != kContradiction; });
  if (2 * pruned < seconds) proposal.parts = std::move(parts);
}

}  // namespace

std::string Proposal::methods() const {
  Plans named;
  for (const Part& part : parts) named.push_back({part.method});
  return methods_of(named);
}

double Proposal::forecast() const {
  double seconds = unplanned;
  for (const Part& part : parts) seconds += part.seconds(best_vectors());
  return seconds;
}

double Proposal::work() const {
  double sum = 0;
  for (const Part& part : parts) sum += part.choice.forecast;
  return sum;
}

double Proposal::forecast_again(double seconds) const {
  const Choice& first = parts[0].choice;
  return std::max(forecast(), first.forecast_again
                                  ? seconds_for(first.forecast_again(seconds), parts[0].method, best_vectors())
                                  : 0);
}

Plans Proposal::plans() const {
  Plans all;
  for (const Part& part : parts) {
    Plan& plan = all.emplace_back(part.choice.plan(parts.size()));
    plan.method = part.method;
    part.term.write(plan);
  }
  return all;
}

Proposal propose(const model::Puzzle& puzzle, UpTo up_to, Engine engine, double patience, const Plans& other_than) {
  assert(puzzle.domain.finite());
  up_to = analysis::as_it_applies(up_to, puzzle);
  const bool renames = up_to == UpTo::equivalence && counts_equivalence_by_terms(puzzle, engine, other_than);
  if (renames) up_to = UpTo::nothing;  // each term is a plain count
  if (analysis::is_by_group(up_to) && (puzzle.cells() > analysis::kMostCells ||
                                       puzzle.cells() - std::ssize(puzzle.givens) > analysis::kMostCells / 100))
    throw OutOfReach(tell("too-large-to-count", "{puzzle} is far too large to count", puzzle.title));
  Proposal proposal;
  const auto choose = [&](const Term& term, bool anew) {
    const SharedProblem problem = analysis::flatten(term.of(puzzle));
    if (is_found_by_class(up_to)) require_classes(*problem, up_to, engine);
    // A specialist that was asked for counts the solutions; the symmetric ones go to whichever takes them.
    const bool any_engine =
        (renames || !term.symmetry.empty()) && descriptor_of(engine).standing == Descriptor::Standing::specialist;
    Part part = anew ? fastest(problem, up_to, any_engine ? Engine::automatic : engine)
                     : second_opinion(problem, up_to, other_than.at(proposal.parts.size()).method);
    part.term = term;
    return part;
  };
  // Forecasting thousands of terms takes minutes, so a few that are evenly spread go first.
  const auto is_hopeless = [&](const std::vector<Term>& terms) {
    constexpr std::size_t kSamples = 8;
    constexpr double kMargin = 4;
    if (terms.size() <= kFewTerms || std::isinf(patience) || !other_than.empty()) return false;
    for (std::size_t i = 0; i < kSamples; ++i) {
      Part part = choose(terms[((2 * i) + 1) * terms.size() / (2 * kSamples)], true);
      proposal.unplanned += part.seconds() * static_cast<double>(terms.size()) / kSamples;
      if (proposal.unplanned <= kMargin * patience) continue;
      proposal.parts.push_back(std::move(part));
      return true;
    }
    proposal.unplanned = 0;
    return false;
  };
  double seconds = 0;
  const auto add = [&](Part part, std::size_t terms) {
    seconds += part.seconds();
    // The choice holds its search tree and a copy of the values. Its Plan is far smaller.
    if (terms > kFewTerms && seconds <= patience)
      part.choice = {part.choice.forecast, [plan = part.choice.plan(terms)](std::size_t) { return plan; }};
    proposal.parts.push_back(std::move(part));
    return seconds <= patience;
  };
  std::vector<Term> terms;
  for (const Plan& plan : other_than) {
    if (renames || plan.has("start")) terms.push_back(Term::read(plan, puzzle));
  }
  if (terms.empty())
    terms = renames ? terms_with_renaming(puzzle, proposal.symmetries) : terms_of(puzzle, up_to, proposal.symmetries);
  if (is_hopeless(terms)) return proposal;
  for (const Term& term : terms) {
    // A second opinion keeps to the terms of the first.
    const bool was_split = term.by && !other_than.empty() && !other_than.at(proposal.parts.size()).has("by");
    if (Part part = was_split ? Part{} : choose(term, other_than.empty()); !term.by || part.counts_by_cell) {
      const bool goes_on = add(std::move(part), terms.size());
      if (up_to == UpTo::nothing && !renames && !puzzle.cases && other_than.empty() && engine == Engine::automatic)
        prune_by_renaming(proposal, puzzle);
      if (!goes_on) return proposal;
      continue;
    }
    const std::vector<Term> by_value = term.value_by_value(puzzle);
    if (terms.size() == 1 && is_hopeless(by_value)) return proposal;
    for (const Term& one : by_value) {
      if (!add(choose(one, other_than.empty()), terms.size() * by_value.size())) return proposal;
    }
  }
  return proposal;
}

void refuse_if_hopeless(double seconds, unsigned threads, const Options& options) {
  if (seconds / threads <= kDay || goes_ahead_anyway(options)) return;
  constexpr double kLongestSpelled = 1e22;
  const Diagnostic time = seconds < kLongestSpelled
                              ? tell("about", "about {time}", spell_duration(seconds / threads))
                              : tell("over", "over {time}", spell_duration(kLongestSpelled / threads));
  throw OutOfReach(tell("too-long",
                        "this count is forecast to take {time} on {threads#thread}. Try `estimate` for an approximate "
                        "answer, or more givens or rules. To go ahead anyway, use {@force}, {@time_limit}, or "
                        "{@journal=FILE} (with {@shard=I/N} to spread it)",
                        time, threads));
}

}  // namespace luoshu::plan
