#include "analysis/table.hpp"

#include "base/stop.hpp"

namespace luoshu::analysis {
namespace {

std::shared_ptr<const Tuples> allowed_tuples(const model::Predicate& predicate, std::size_t cells,
                                             const model::Domain& domain) {
  const auto allowed = std::make_shared<Tuples>();
  Tuples tuple(cells);
  model::Solution values(cells, domain[0]);
  for (std::size_t place = cells; place > 0;) {
    if (predicate.holds(values, domain.notation.denominator))
      allowed->insert(allowed->end(), tuple.begin(), tuple.end());
    // Counts on, as an odometer does.
    for (place = cells; place > 0; --place) {
      int& index = tuple[place - 1] = static_cast<int>((tuple[place - 1] + 1) % domain.size());
      values[place - 1] = domain[index];
      if (index != 0) break;
    }
    if (place + 2 < cells) poll_for_stop();
  }
  return allowed;
}

}  // namespace

std::vector<Table> tables_of(const model::Relation& rule, const model::Domain& domain, std::int64_t most_tried) {
  std::map<std::size_t, std::shared_ptr<const Tuples>> by_size;
  std::vector<Table> tables;
  for (int group = 0; group < rule.groups.size; ++group) {
    const model::Cells cells = rule.groups[group];
    const auto [entry, is_new] = by_size.emplace(cells.size(), nullptr);
    if (is_new && has_tables(cells.size(), domain, most_tried))
      entry->second = allowed_tuples(*rule.predicate, cells.size(), domain);
    tables.push_back({cells, entry->second});
  }
  return tables;
}

}  // namespace luoshu::analysis
