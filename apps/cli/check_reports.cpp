#include "cli/check_reports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "cli/json.hpp"
#include "cli/reports.hpp"

namespace luoshu::cli {
namespace {

constexpr std::uint64_t kMostTold = 50;

std::string totals_json(const std::vector<LineTotal>& totals, const Grid& grid) {
  JsonArray all;
  for (const LineTotal& line : totals) {
    JsonLine one;
    one.add("label", line.label).add("total", line.total).add("full", line.full).add("wrong", line.wrong);
    if (line.place && grid.places.empty())
      one.add_json("at", fmt::format("[{:g}, {:g}]", line.place->y + 1, line.place->x + 1));
    all.add(one);
  }
  return all.text();
}

std::string entries_json(const std::vector<ListVerdict::Entry>& entries) {
  JsonArray all;
  for (const auto& [grid, origin, why] : entries) all.add(JsonLine().add("grid", grid).add("why", why));
  return all.text();
}

}  // namespace

std::string Failures::add(const Grid& grid, const Verdict& verdict) {
  ++grids_;
  if (verdict.passed()) return "";
  std::set<std::string> rules;
  for (const Fault& fault : verdict.details) rules.insert(fault.rule);
  for (const std::string& rule : rules) ++by_rule_[rule];
  if (++failed_ > kMostTold) return "";
  return fmt::format("{}: {}{}", grid.origin, fmt::join(verdict.faults, "; "),
                     verdict.remark.empty() ? "" : "; but " + verdict.remark);
}

std::string Failures::summary() const {
  if (failed_ <= kMostTold) return "";
  std::string text =
      fmt::format("{} of {} grids fail; the first {} are above, and --format json has them all. By rule:", failed_,
                  grids_, kMostTold);
  for (const auto& [rule, grids] : by_rule_) text += fmt::format("\n  {}: {}", rule, grids);
  return text;
}

std::string report(const Verdict& verdict, const Grid& grid, std::uint64_t number,
                   const std::optional<std::vector<LineTotal>>& totals, Format format) {
  if (format != Format::json) {
    std::string text = verdict.passed() ? "yes\n" : "no\n";
    for (const LineTotal& line : totals ? std::span(*totals) : std::span<const LineTotal>())
      text += format == Format::csv ? csv_line({line.label, line.total})
                                    : fmt::format("{}: {}\n", as_text(line.label, format), line.total);
    return text;
  }
  JsonArray details;
  for (const Fault& fault : verdict.details) {
    JsonArray cells;
    for (const int cell : fault.cells) cells.add_json(fmt::format("[{}]", row_and_column(grid, cell)));
    JsonLine one;
    one.add("rule", fault.rule).add("message", fault.message).add_json("cells", cells.text());
    if (!fault.found.empty()) one.add("found", fault.found).add("wanted", fault.wanted);
    details.add(one);
  }
  JsonLine line;
  line.add("valid", verdict.passed())
      .add("faults", verdict.faults)
      .add("grid", number)
      .add_json("details", details.text());
  if (totals) line.add_json("totals", totals_json(*totals, grid));
  return line.text();
}

std::string reasons_of(const ListVerdict& verdict) {
  std::string text;
  for (const auto* entries : {&verdict.first_wrong, &verdict.first_repeated}) {
    for (const auto& [grid, origin, why] : *entries) text += fmt::format("{}: grid {}: {}\n", origin, grid, why);
  }
  text += fmt::format("the list has {} grid{}: {} wrong, {} repeated; solutions missing: {}", verdict.grids,
                      verdict.grids == 1 ? "" : "s", verdict.wrong, verdict.repeated,
                      verdict.missing == "infinite" ? "infinitely many" : verdict.missing);
  if (verdict.one_missing) text += "\none that is missing:\n" + written(*verdict.one_missing, Format::text);
  return text;
}

std::string report(const ListVerdict& verdict, Format format) {
  if (format != Format::json) return verdict.passed() ? "yes\n" : "no\n";
  return JsonLine()
      .add("valid", verdict.passed())
      .add("grids", verdict.grids)
      .add("wrong", verdict.wrong)
      .add("repeated", verdict.repeated)
      .add("missing", verdict.missing)
      .add_json("one_missing", verdict.one_missing ? written(*verdict.one_missing, format) : "null")
      .add_json("first_wrong", entries_json(verdict.first_wrong))
      .add_json("first_repeated", entries_json(verdict.first_repeated))
      .text();
}

}  // namespace luoshu::cli
