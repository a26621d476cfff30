#include "plan/planner.hpp"

#include <fmt/format.h>

#include "base/words.hpp"
#include "plan/classes.hpp"
#include "reason/obstacle.hpp"

namespace luoshu::plan {
namespace {

using namespace engines;
using Part = Proposal::Part;

// Once a method is this fast, forecasting the others would cost more than it could save.
constexpr double kFastEnough = 0.02;
// A proof that there is no solution is checked by a search only if that is this quick.
constexpr double kWorthCheckingAProof = 10;
constexpr double kDay = 86400;

// Finds the fastest method of some engines.
class Auction {
 public:
  Auction(SharedProblem problem, UpTo up_to, std::string other_than)
      : problem_(std::move(problem)), up_to_(up_to), other_than_(std::move(other_than)) {}

  void invite(const Descriptor& engine) {
    if (settled()) return;
    const std::string unfit = plan::refusal(engine, *problem_);
    if (!unfit.empty()) return decline(engine, unfit);
    for (const Method& method : methods_for(engine, up_to_)) {
      const bool variant = method.role == Role::variant;
      if (settled() || method.role == Role::retired || method.name == other_than_ || (variant && other_than_.empty()))
        continue;
      Offer<Choice> offer = method.choose(problem_);
      if (!offer.taken) decline(engine, offer.refusal);
      if (!offer.taken) continue;
      // An independent method is the better check, and worth some waiting.
      const double price = variant ? (4 * offer.taken->forecast) + 5 : offer.taken->forecast;
      if (best && price >= lowest_) continue;
      best = {engine.engine, method.name, method.role, std::move(*offer.taken),
              method.tallies && method.tallies(*problem_)};
      lowest_ = price;
    }
  }

  std::optional<Part> best;
  std::string refusal;  // the general engine's, or else the last one's

 private:
  [[nodiscard]] bool settled() const { return best && lowest_ < kFastEnough; }

  void decline(const Descriptor& engine, const std::string& why) {
    if (!general_declined_) refusal = why;
    general_declined_ |= engine.standing == Descriptor::Standing::general;
  }

  SharedProblem problem_;
  UpTo up_to_;
  std::string other_than_;
  double lowest_ = 0;
  bool general_declined_ = false;
};

Part proof(Engine engine) { return {descriptor_of(engine).engine, std::string(kContradiction)}; }

[[noreturn]] void refuse_size(const Problem& problem, const std::string& why) {
  throw OutOfReach(fmt::format("{} is far too large to count or to search: {}", problem.puzzle.title, why));
}

Part fastest(const SharedProblem& problem, UpTo up_to, Engine engine) {
  const Descriptor& asked = descriptor_of(engine);
  if (asked.methods.empty()) refuse_engine(engine, "count");
  if (!is_latin_class(up_to)) require_suitable(engine, *problem);
  if ((asked.standing != Descriptor::Standing::oracle || is_latin_class(up_to)) && reason::find_obstacle(*problem))
    return proof(engine);
  Auction auction(problem, up_to, "");
  for (const Descriptor* row : eligible(engine)) auction.invite(*row);
  if (!auction.best && is_latin_class(up_to)) auction.invite(descriptor_of(Engine::automatic));
  if (!auction.best && engine != Engine::automatic) refuse_engine(engine, "take this puzzle", auction.refusal);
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
  if (proved && (!auction.best || auction.best->choice.forecast > kWorthCheckingAProof))
    return proof(Engine::automatic);
  if (!auction.best) refuse_size(*problem, "no second method takes it");
  return *auction.best;
}

}  // namespace

std::string Proposal::methods() const {
  Plans named;
  for (const Part& part : parts) named.push_back({part.method});
  return methods_of(named);
}

double Proposal::forecast() const {
  double seconds = 0;
  for (const Part& part : parts) seconds += part.choice.forecast;
  return seconds;
}

double Proposal::forecast_again(double seconds) const {
  const Choice& first = parts[0].choice;
  return std::max(forecast(), first.forecast_again ? first.forecast_again(seconds) : 0);
}

Plans Proposal::plans() const {
  Plans all;
  for (const Part& part : parts) {
    Plan& plan = all.emplace_back(part.choice.plan());
    plan.method = part.method;
    part.term.write(plan);
  }
  return all;
}

Proposal propose(const model::Puzzle& puzzle, UpTo up_to, Engine engine, const Plans& other_than) {
  if (up_to == UpTo::symmetry && (puzzle.cells() > analysis::kMostCells ||
                                  puzzle.cells() - std::ssize(puzzle.givens) > analysis::kMostCells / 100))
    throw OutOfReach(fmt::format("{} is far too large to count", puzzle.title));
  Proposal proposal;
  const auto choose = [&](const Term& term) {
    const SharedProblem problem = analysis::flatten(term.of(puzzle));
    if (is_latin_class(up_to)) require_classes(*problem, up_to, engine);
    // A specialist that was asked for counts the solutions; the symmetric ones go to whichever takes them.
    const bool any_engine =
        !term.symmetry.empty() && descriptor_of(engine).standing == Descriptor::Standing::specialist;
    Part part = other_than.empty() ? fastest(problem, up_to, any_engine ? Engine::automatic : engine)
                                   : second_opinion(problem, up_to, other_than.at(proposal.parts.size()).method);
    part.term = term;
    return part;
  };
  for (const Term& term : terms_of(puzzle, up_to, proposal.symmetries)) {
    // A second opinion keeps to the terms of the first.
    const bool was_split = term.by && !other_than.empty() && !other_than.at(proposal.parts.size()).has("by");
    if (Part part = was_split ? Part{} : choose(term); !term.by || part.tallies) {
      proposal.parts.push_back(std::move(part));
    } else {
      for (const Term& one : term.value_by_value(puzzle)) proposal.parts.push_back(choose(one));
    }
  }
  return proposal;
}

void refuse_if_hopeless(double seconds, unsigned threads, const Options& options) {
  if (seconds / threads <= kDay || goes_ahead_anyway(options)) return;
  constexpr double kLongestSpelled = 1e22;
  throw OutOfReach(
      fmt::format("this count is forecast to take {} {} on {}. Try `estimate` for an approximate answer, or more "
                  "givens or rules. To go "
                  "ahead anyway, use --force, --time-limit, or --journal FILE (with --shard I/N to spread it)",
                  seconds < kLongestSpelled ? "about" : "over",
                  spell_duration(seconds < kLongestSpelled ? seconds / threads : kLongestSpelled / threads),
                  counted(threads, "thread")));
}

}  // namespace luoshu::plan
