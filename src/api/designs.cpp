// Verdicts on designs, and on plans that are more than one Latin square.
#include "api/access.hpp"
#include "base/words.hpp"
#include "model/balance.hpp"

namespace luoshu {
namespace {

std::optional<model::Domain> listed_in(const Spec& spec) {
  if (spec.values.empty()) return std::nullopt;
  model::Domain listed = model::as_names(model::parse_domain(spec.values), spec.values);
  if (!listed.finite() || listed.size() > model::kLongestSide)
    throw BadInput(tell("latin-needs-values", "Latin squares need a finite list of {@values}"));
  return listed;
}

model::Factor factor_of(std::span<const Grid> grids, const std::optional<model::Domain>& listed) {
  return {grids, listed ? &*listed : nullptr};
}

// A further factor may have levels of its own.
model::Factor further_factor(const Grid& grid, const std::optional<model::Domain>& listed) {
  model::Factor as_listed = factor_of({&grid, 1}, listed);
  return as_listed.why_not_latin().empty() ? as_listed : factor_of({&grid, 1}, std::nullopt);
}

void add_fault(Verdict& verdict, const std::string& rule, const Diagnostic& why) {
  if (why.empty()) return;
  verdict.faults.push_back(words(why));
  verdict.details.push_back({rule, why});
}

void check_orthogonal(const Grid& first, std::span<const Grid> others, const std::optional<model::Domain>& listed,
                      Verdict& verdict) {
  std::vector factors{factor_of({&first, 1}, listed)};
  for (const Grid& grid : others) {
    const model::Factor& last = factors.emplace_back(further_factor(grid, listed));
    if (const Diagnostic why = last.why_not_latin(); !why.empty())
      return add_fault(verdict, "factors", tell("factor-not-latin", "factor {number}: {why}", factors.size(), why));
    for (std::size_t earlier = 0; earlier + 1 < factors.size(); ++earlier) {
      if (const Diagnostic why = factors[earlier].why_not_orthogonal_to(last); !why.empty())
        return add_fault(verdict, "orthogonal",
                         tell("factors-not-orthogonal", "factors {first} and {second} are not orthogonal: {why}",
                              earlier + 1, factors.size(), why));
    }
  }
}

bool is_plain_latin(const Spec& spec) {
  return spec.family == "latin" && spec.with.empty() && spec.rules.empty() && spec.givens.empty() &&
         spec.orthogonal_to.empty();
}

}  // namespace

std::optional<Verdict> verdict_with_treatments(const Spec& spec, const Grid& grid) {
  if (spec.values.find(',') == std::string::npos || !is_plain_latin(spec)) return std::nullopt;
  const model::Domain listed = model::as_names(model::parse_domain(spec.values), spec.values);
  const model::Size size{grid.rows, grid.columns};
  if (!listed.lists_a_value_twice() || listed.total_copies() != size.longer() ||
      (!spec.size.empty() && model::parse_size(spec.size) != size))
    return std::nullopt;
  Verdict verdict;
  add_fault(verdict, "values", model::Factor({&grid, 1}, &listed).why_not_latin());
  return verdict;
}

void check_factors(const Spec& spec, const Grid& grid, Verdict& verdict) {
  if (verdict.passed() && !grid.factors.empty()) check_orthogonal(grid, grid.factors, listed_in(spec), verdict);
}

Verdict check_design(const Spec& spec, GridReader& grids, std::string_view design, const Options& options) {
  choose_word("design", design, std::to_array<std::string_view>({"williams", "orthogonal", "youden"}));
  if (!is_plain_latin(spec))
    throw BadInput(tell("design-needs-latin", "{@design} is for the family latin, with no further rules"));
  return in_session(options, [&](exec::Session&) {
    grids.keep_further_factors();
    std::vector<Grid> all;
    while (auto grid = grids.next()) all.push_back(std::move(*grid));
    const auto listed = listed_in(spec);
    Verdict verdict;
    if (std::ranges::any_of(all, [&](const Grid& grid) { return grid.columns != all[0].columns; })) {
      add_fault(verdict, "size", tell("plan-widths-differ", "the grids are not equally wide"));
    } else if (design == "williams") {
      add_fault(verdict, "balance", factor_of(all, listed).why_not_williams());
    } else if (design == "orthogonal" && all[0].factors.empty()) {
      add_fault(verdict, "factors",
                all.size() == 1 ? tell("one-factor", "there is only one square")
                                : factor_of({all.data(), 1}, listed).why_not_latin());
      if (verdict.passed()) check_orthogonal(all[0], std::span(all).subspan(1), listed, verdict);
    } else {
      // Each grid is a replicate.
      for (const Grid& grid : all) {
        const model::Factor factor = factor_of({&grid, 1}, listed);
        add_fault(verdict, "values", factor.why_not_latin());
        if (verdict.passed() && design == "youden") add_fault(verdict, "balance", factor.why_not_youden());
        check_factors(spec, grid, verdict);
        if (!verdict.passed()) break;
      }
    }
    return verdict;
  });
}

}  // namespace luoshu
