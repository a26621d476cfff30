#include "cli/check_reports.hpp"

#include <fmt/format.h>

#include <luoshu/json.hpp>
#include <set>

#include "cli/console.hpp"
#include "cli/reports.hpp"

namespace luoshu::cli {
namespace {

constexpr std::uint64_t kMostTold = 50;

}  // namespace

std::string Failures::add(const Grid& grid, const Verdict& verdict) {
  ++grids_;
  if (verdict.passed()) return "";
  std::set<std::string> rules;
  for (const Fault& fault : verdict.details) rules.insert(fault.rule);
  for (const std::string& rule : rules) ++by_rule_[rule];
  if (++failed_ > kMostTold) return "";
  std::string text = grid.origin;
  for (const Fault& fault : verdict.details)
    text += (&fault == verdict.details.data() ? ": " : "; ") + worded(fault.message.diagnostic);
  return verdict.remark.empty() ? text : text + "; but " + worded(verdict.remark.diagnostic);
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
  if (format == Format::json) return to_json(verdict, grid, number, totals, command_wording()) + '\n';
  std::string text = verdict.passed() ? "yes\n" : "no\n";
  for (const LineTotal& line : totals ? std::span(*totals) : std::span<const LineTotal>())
    text += format == Format::csv ? csv_line({line.label, line.total})
                                  : fmt::format("{}: {}\n", as_text(line.label, format), line.total);
  return text;
}

std::string reasons_of(const ListVerdict& verdict) {
  std::string text;
  for (const auto* entries : {&verdict.first_wrong, &verdict.first_repeated}) {
    for (const auto& [grid, origin, why] : *entries)
      text += fmt::format("{}: grid {}: {}\n", origin, grid, worded(why.diagnostic));
  }
  text += fmt::format("the list has {} grid{}: {} wrong, {} repeated; solutions missing: {}", verdict.grids,
                      verdict.grids == 1 ? "" : "s", verdict.wrong, verdict.repeated,
                      verdict.missing == "infinite" ? "infinitely many" : verdict.missing);
  if (verdict.one_missing) text += "\none that is missing:\n" + written(*verdict.one_missing, Format::text);
  return text;
}

std::string report(const ListVerdict& verdict, Format format) {
  if (format != Format::json) return verdict.passed() ? "yes\n" : "no\n";
  return to_json(verdict, command_wording()) + '\n';
}

}  // namespace luoshu::cli
