#include <ostream>

#include "api/access.hpp"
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
  count.checked_by = total.checked_by;
  count.is_table = total.by_label.has_value();
  for (const auto& [label, solutions] : total.by_label.value_or(engines::Table{}))
    count.by.emplace_back(label, solutions.get_str());
  return count;
}

Count count(const Puzzle& puzzle, const Options& options) {
  return in_session(
      options, [&](exec::Session& session) { return as_count(verbs::count(to_search(puzzle, options), session)); });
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
