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
  std::vector<Diagnostic> faults;
  faults.reserve(verdict.details.size() + 1);
  for (const Fault& fault : verdict.details) faults.push_back(fault.message.diagnostic);
  if (!verdict.remark.empty()) faults.push_back(tell("but", "but {remark}", verdict.remark.diagnostic));
  return worded(tell("faults", "{faults:;}", faults).at(grid.origin));
}

std::string Failures::summary() const {
  if (failed_ <= kMostTold) return "";
  std::string text = worded(tell(
      "many-fail",
      "{failed} of {grids} grids fail; the first {told} are above, and {@format=json} has them all. By rule:", failed_,
      grids_, kMostTold));
  for (const auto& [rule, grids] : by_rule_) text += fmt::format("\n  {}: {}", rule, grids);
  return text;
}

std::string report(const Verdict& verdict, const Grid& grid, std::uint64_t number,
                   const std::optional<std::vector<LineTotal>>& totals, Format format) {
  if (format == Format::json) return to_json(verdict, grid, number, totals, command_wording()) + '\n';
  std::string text = verdict.passed() ? "yes\n" : "no\n";
  for (const LineTotal& line : totals ? std::span(*totals) : std::span<const LineTotal>())
    text += format == Format::csv ? csv_line({worded(line.label.diagnostic), line.total})
                                  : fmt::format("{}: {}\n", as_text(worded(line.label.diagnostic), format), line.total);
  return text;
}

std::string reasons_of(const ListVerdict& verdict) {
  std::string text;
  for (const auto* entries : {&verdict.first_wrong, &verdict.first_repeated}) {
    for (const auto& [grid, origin, why] : *entries)
      text += worded(tell("fault-in-grid", "grid {grid}: {fault}", grid, why.diagnostic).at(origin)) + '\n';
  }
  text += worded(tell(
      "list-verdict", "the list has {grids#grid}: {wrong} wrong, {repeated} repeated; solutions missing: {missing}",
      verdict.grids, verdict.wrong, verdict.repeated,
      verdict.missing == "infinite" ? tell("infinitely-many-missing", "infinitely many") : verbatim(verdict.missing)));
  if (verdict.one_missing)
    text +=
        '\n' + worded(tell("one-missing", "one that is missing:\n{grid}", written(*verdict.one_missing, Format::text)));
  return text;
}

std::string report(const ListVerdict& verdict, Format format) {
  if (format != Format::json) return verdict.passed() ? "yes\n" : "no\n";
  return to_json(verdict, command_wording()) + '\n';
}

}  // namespace luoshu::cli
