#include <ostream>

#include "api/access.hpp"
#include "model/families.hpp"
#include "verbs/cases.hpp"
#include "verbs/count.hpp"
#include "verbs/estimate.hpp"

namespace luoshu {

std::ostream& operator<<(std::ostream& output, const Count& count) { return output << count.digits; }

Count as_count(const verbs::Total& total) {
  Count count{total.solutions ? total.solutions->get_str() : "infinite", total.engine, total.up_to};
  if (const auto& polynomial = total.formula) {
    for (const Rational& coefficient : *polynomial) count.coefficients.push_back(coefficient.get_str());
    count.volume = Rational(polynomial->back() * factorial(static_cast<int>(polynomial->size()) - 1)).get_str();
  }
  std::tie(count.puzzle, count.method, count.checked_by) = std::tie(total.puzzle, total.methods, total.checked_by);
  count.is_table = total.by_label.has_value();
  for (const auto& [label, solutions] : total.by_label.value_or(engines::Table{}))
    count.by.emplace_back(label, solutions.get_str());
  return count;
}

Count count(const Puzzle& puzzle, const Options& options) {
  return in_session(
      options, [&](exec::Session& session) { return as_count(verbs::count(to_search(puzzle, options), session)); });
}

std::string count_share(const Puzzle& puzzle, Shard share, const Options& options) {
  return in_session(options, [&](exec::Session& session) {
    const auto part = verbs::count_share(to_search(puzzle, options), share, session);
    return part ? part->get_str() : "infinite";
  });
}

bool has_range_of_orders(const Spec& spec) {
  return spec.family != "cells" && spec.size.find("..") != std::string::npos;
}

void count_orders(const Spec& spec, const std::function<void(int order, const Count&)>& take, const Options& options) {
  const std::size_t dots = spec.size.find("..");
  const auto first = parse_whole(spec.size.substr(0, dots)).value_or(0);
  const auto last = dots == std::string::npos ? first : parse_whole(spec.size.substr(dots + 2)).value_or(0);
  if (first < 1 || last < first || last > model::kLongestSide)
    throw BadInput(tell("bad-range-of-orders", "a range of orders rises from 1 or more, as 3..7 does").about("size"));
  if (!options.journal.empty() || !options.by.empty() || options.formula || spec.grid)
    throw BadInput(
        tell("range-of-orders-alone", "a range of orders goes with no grid, {@journal}, {@by} or {@formula}"));
  const auto start = std::chrono::steady_clock::now();
  std::optional<Diagnostic> unfit;
  bool counted = false;
  Spec one = spec;
  for (auto order = static_cast<int>(first); order <= last; ++order) {
    one.size = std::to_string(order);
    try {
      const model::Family& family = model::parse_family(spec.family);
      family_puzzle(family, {order, order}, parse_extras(family, spec.with));
    } catch (const BadInput& error) {
      unfit = unfit.value_or(error.diagnostic());  // the family has no such order
      continue;
    }
    Options own = options;
    if (own.time_limit) *own.time_limit -= std::chrono::steady_clock::now() - start;
    take(order, count(Puzzle(one), own));
    counted = true;
  }
  if (unfit && !counted) throw BadInput(*unfit);
}

void count_shard(const Puzzle& puzzle, Shard shard, const Options& options) {
  verbs::Workforce local;
  in_session(options,
             [&](exec::Session& session) { verbs::count_shard(to_search(puzzle, options), shard, session, local); });
}

Count merge(const std::vector<std::string>& journals, const Options& options) {
  return in_session(options, [&](exec::Session& session) { return as_count(verbs::merge(journals, session)); });
}

Estimate estimate(const Puzzle& puzzle, const Options& options) {
  Options limited = options;
  limited.time_limit = options.time_limit.value_or(std::chrono::seconds(10));
  return in_session(limited, [&](exec::Session& session) {
    const verbs::Approximation found = verbs::estimate(to_search(puzzle, options), seed_for(session), session);
    return Estimate{found.estimate, found.low, found.high, found.method};
  });
}

}  // namespace luoshu
