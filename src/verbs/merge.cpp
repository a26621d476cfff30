#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/words.hpp"
#include "verbs/count.hpp"
#include "verbs/stored.hpp"

namespace luoshu::verbs {
namespace {

constexpr std::size_t kMostNamed = 20;

Diagnostic first_few(std::vector<Diagnostic> items) {
  if (items.size() > kMostNamed) {
    items.resize(kMostNamed);
    items.push_back(verbatim("..."));
  }
  return tell("items", "{items:,}", items);
}

[[noreturn]] void report_missing(const journal::JournalContents& all, std::uint64_t units) {
  const std::uint64_t of = all.shards.empty() ? 0 : all.shards.begin()->second;
  const bool one_division =
      of != 0 && std::ranges::all_of(all.shards, [&](const auto& shard) { return shard.second == of; });
  std::set<std::uint64_t> missing;
  for (std::uint64_t unit = 0; unit < units && missing.size() <= kMostNamed && (!one_division || missing.size() < of);
       ++unit) {
    if (!all.counts.contains(unit)) missing.insert(one_division ? (unit % of) + 1 : unit);
    if (unit > all.counts.size() + (kMostNamed * std::max<std::uint64_t>(of, 1))) break;
  }
  std::vector<Diagnostic> names;
  for (const std::uint64_t number : missing) {
    const bool begun = all.shards.contains({number, of});
    const std::string name = one_division ? fmt::format("{}/{}", number, of) : std::to_string(number);
    names.push_back(one_division && begun ? tell("shard-unfinished", "{shard} (unfinished)", name) : verbatim(name));
  }
  throw OutOfReach(one_division ? tell("shards-missing", "{missing} of {units#unit} are missing: shard {numbers}",
                                       units - all.counts.size(), units, first_few(names))
                                : tell("units-missing", "{missing} of {units#unit} are missing: unit {numbers}",
                                       units - all.counts.size(), units, first_few(names)));
}

}  // namespace

Total merge(const std::vector<std::string>& journals, Session& session) {
  if (journals.empty()) throw BadInput(tell("no-journals-to-merge", "merge needs at least one journal"));
  journal::JournalContents all;
  std::string first;
  for (const std::string& path : journals) {
    const journal::JournalContents one = journal::read_journal(path, read_header);
    if (!one.header) {
      session.note(tell("journal-empty", "{path} holds nothing yet", path));
      continue;
    }
    if (!all.header) std::tie(all.header, first) = std::pair(one.header, path);
    if (one.header->puzzle != all.header->puzzle) {
      throw BadInput(tell("journals-differ",
                          "{first} ({puzzle}) and {second} ({other_puzzle}) are journals of different counts", first,
                          all.header->title, path, one.header->title));
    }
    if (!one.header->splits_like(*all.header)) {
      throw BadInput(tell("journals-split-differently",
                          "{first} ({methods}) and {second} ({other_methods}) split the work differently, so their "
                          "units cannot be added. Keep to one split: copy {first} for each shard that it lacks, run "
                          "that {@shard} with the copy as its {@journal}, and merge those",
                          first, methods_of(all.header->plans), path, methods_of(one.header->plans)));
    }
    for (const auto& [unit, count] : one.counts) all.add(unit, count, path);
    all.repeats += one.repeats;
    all.shards.insert(one.shards.begin(), one.shards.end());
  }
  if (!all.header) throw OutOfReach(tell("all-units-missing", "every unit is missing"));
  const std::uint64_t units = all.header->splits.units();
  if (all.counts.size() < units) report_missing(all, units);
  session.note(all.repeats > 0
                   ? tell("merged-with-repeats",
                          "merged {units#unit} of {puzzle}; {repeats} recorded twice, with the same results", units,
                          all.header->title, all.repeats)
                   : tell("merged", "merged {units#unit} of {puzzle}; 0 recorded twice", units, all.header->title));
  return total_of(*all.header, all.table());
}

}  // namespace luoshu::verbs
