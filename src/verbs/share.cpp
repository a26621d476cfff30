// Workers that cannot talk to each other each plan the same count, and take every so many of its units.
#include "plan/open.hpp"
#include "plan/planner.hpp"
#include "verbs/count.hpp"

namespace luoshu::verbs {

std::optional<Rational> count_share(const model::Puzzle& puzzle, Shard share, Session& session) {
  constexpr double kWorthSharing = 0.2;  // seconds
  const Options& options = session.options;
  if (share.number < 1 || share.number > share.of || !options.by.empty() || options.formula)
    throw BadInput(
        tell("bad-share", "a share is numbered from 1 to their number, and goes with no {@by} or {@formula}"));
  const auto all_to_the_first = [&]() -> std::optional<Rational> {
    if (share.number > 1) return 0;
    const std::optional<Integer> solutions = count(puzzle, session).solutions;
    return solutions ? std::optional<Rational>(*solutions) : std::nullopt;
  };
  const auto finite = as_counted(puzzle, session, "");
  if (std::holds_alternative<Total>(finite)) return all_to_the_first();
  const auto& bounded = std::get<model::Puzzle>(finite);
  const plan::Proposal proposal = plan::propose(bounded, options.up_to, options.engine, plan::kDay);
  plan::refuse_if_hopeless(proposal.forecast(), 1, options);
  if (proposal.work() < kWorthSharing) return all_to_the_first();
  plan::OpenCount work(bounded.untrusting(), options.up_to, proposal.plans());
  const engines::Splits& splits = work.prepare(session);
  // Residues give a number only once they are all in.
  if (std::ranges::any_of(splits.terms(), [](const engines::Split& term) { return !term.reduction.moduli.empty(); }))
    return all_to_the_first();
  Rational sum = 0;
  session.run(tell("stage-counting", "counting"), (splits.units() + share.of - share.number) / share.of,
              [&](std::uint64_t own, Effort& effort) -> Session::Fold {
                const std::uint64_t unit = (own * share.of) + share.number - 1;
                return [&, unit, counts = work.count(unit, effort)] {
                  const std::vector<Rational>& scales = splits.terms()[splits.locate(unit).first].reduction.scales;
                  for (std::size_t label = 0; label < scales.size(); ++label) sum += scales[label] * counts.at(label);
                };
              });
  return sum;
}

}  // namespace luoshu::verbs
