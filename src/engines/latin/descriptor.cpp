#include <fmt/format.h>

#include <cmath>

#include "engines/latin/classes/isotopy.hpp"
#include "engines/latin/formulas/doyle.hpp"
#include "engines/latin/latin.hpp"
#include "engines/latin/placements/placements.hpp"

namespace luoshu::engines::latin {
namespace {

constexpr std::int64_t kMostBuckets = 1 << 16;

LatinForm form_of(const SharedProblem& problem) { return analysis::latin_form_either_way(*problem).value(); }

CensusSettings labelling(bool relabelled) {
  return relabelled ? CensusSettings{.invariant = {.salt = 0x5A17}, .last_edge = true} : CensusSettings{};
}

Method thin(std::string name, bool sieve) {
  return fixed_method(std::move(name), Role::main,
                      [=](const SharedProblem& problem) { return thin_counter(form_of(problem), sieve); });
}

Method bands(std::string name, Role role) {
  return fixed_method(std::move(name), role, [=](const SharedProblem& problem) {
    return band_counter(form_of(problem), labelling(role == Role::variant));
  });
}

Method two_rows(std::string name, Role role) {
  return fixed_method(std::move(name), role, [=](const SharedProblem& problem) {
    return two_row_counter(form_of(problem), labelling(role == Role::variant));
  });
}

Method census(std::string name, Role role, bool relabelled) {
  const auto choose = [=](const SharedProblem& problem) -> Offer<Choice> {
    const LatinForm form = form_of(problem);
    const Offer<ForecastCounter> offer = census_counter(form, labelling(relabelled));
    if (!offer.taken) return offer.refusal;
    return Choice{offer.taken->forecast(), [=](std::size_t) {
                    const double classes =
                        estimated_classes(form.order, form.rows >= form.order - 1 ? form.order / 2 : form.rows);
                    Plan plan;
                    plan.set("buckets",
                             std::llround(std::clamp<double>(classes / 64, std::min(classes, 256.0), kMostBuckets)));
                    return plan;
                  }};
  };
  const auto open = [=](const SharedProblem& problem, const Plan& plan) -> Offer<Counter> {
    CensusSettings settings = labelling(relabelled);
    settings.buckets = std::max<std::int64_t>(plan.number("buckets", kMostBuckets), 1);
    return census_counter(form_of(problem), settings);
  };
  return {std::move(name), role, choose, open};
}

Plan plan_of(PlacementSettings settings) {
  Plan plan{"graphs-placements/2"};
  plan.set("role", settings.role);
  plan.set("mirrored", settings.mirrored ? 1 : 0);
  plan.set("merged", settings.merged);
  plan.set("sliced", settings.sliced ? 1 : 0);
  return plan;
}

Diagnostic too_wide_to_place() {
  return tell("placements-too-open", "with such givens it takes only squares, with at most about {most} open cells",
              Bits<4>::kCapacity);
}

Method placements(std::string name, Role role) {
  const auto choose = [=](const SharedProblem& problem) -> Offer<Choice> {
    const LatinForm form = form_of(problem);
    if (!fits_placements(form)) return too_wide_to_place();
    const auto best = forecast_placements(form, role == Role::variant);
    return Choice{best.second, [=](std::size_t) {
                    if (std::isinf(best.second))
                      throw OutOfReach(tell("placements-outgrow-memory",
                                            "the lists of placements would not fit in memory; try `estimate`"));
                    return plan_of(best.first);
                  }};
  };
  const auto open = [](const SharedProblem& problem, const Plan& plan) -> Offer<Counter> {
    const LatinForm form = form_of(problem);
    if (!fits_placements(form)) return too_wide_to_place();
    return placement_counter(
        form, {static_cast<int>(plan.number("role", form.plain() ? 2 : 0)), plan.number("mirrored", 1) == 1,
               static_cast<int>(plan.number("merged", form.order)), plan.number("sliced", 1) == 1});
  };
  return {std::move(name), role, choose, open};
}

std::vector<Method> methods() {
  return {thin("graphs-recurrences/1", false),
          thin("graphs-sieve/1", true),
          census("graphs/2", Role::main, false),
          doyle_method("graphs-doyle/1", Role::main),
          bands("graphs-bands/1", Role::main),
          two_rows("graphs-two-rows/1", Role::main),
          placements("graphs-placements/2", Role::main),
          census("graphs-relabelled/2", Role::variant, true),
          doyle_method("graphs-doyle-mirrored/1", Role::variant),
          bands("graphs-bands-relabelled/1", Role::variant),
          two_rows("graphs-two-rows-relabelled/1", Role::variant),
          placements("graphs-placements-mirrored/2", Role::variant)};
}

ClassMethod classes(std::string name, Role role) {
  return {std::move(name), role, [=](const SharedProblem& problem, UpTo up_to) -> Offer<ClassFinder> {
            LatinForm form = form_of(problem);
            if (up_to == UpTo::equivalence || !analysis::relabelling_share(form))
              return tell("only-relabelling-givens", "it takes givens that only relabel");
            return class_builder(problem, std::move(form), up_to == UpTo::main_class, role == Role::variant);
          }};
}

std::vector<Ablation> ablations(const SharedProblem& problem) {
  const LatinForm form = form_of(problem);
  const auto placing = [=](std::optional<int> merged) -> Offer<Counter> {
    if (!fits_placements(form)) return too_wide_to_place();
    auto [settings, seconds] = forecast_placements(form, false);
    if (std::isinf(seconds))
      throw OutOfReach(tell("placements-too-many", "the lists of placements would not fit in memory"));
    settings.merged = merged.value_or(settings.merged);
    return placement_counter(form, settings);
  };
  const auto best = [=]() -> Offer<Counter> {
    if (auto offer = census_counter(form); offer.taken) return offer;
    if (auto offer = thin_counter(form); offer.taken) return offer;
    if (auto offer = band_counter(form); offer.taken) return offer;
    return placing(std::nullopt);
  };
  return {{tell("pruning-second-row-by-symmetry", "second row by symmetry"), [=] { return placing(2); }},
          {tell("pruning-graphs", "graphs"), best}};
}

}  // namespace

Descriptor descriptor() {
  return {
      .engine = Engine::graphs,
      .name = "graphs",
      .limitation = tell("counts-unseen", "it counts solutions without visiting them"),
      .features = analysis::kLatinLike,
      .refusal =
          [](const Problem& problem) {
            return analysis::latin_form_either_way(problem)
                       ? Diagnostic()
                       : tell("graphs-for-latin", "it takes Latin squares and rectangles");
          },
      .methods = methods(),
      .class_methods = {classes("graphs-classes/1", Role::main), classes("graphs-classes-mirrored/1", Role::variant)},
      .ablations = ablations};
}

}  // namespace luoshu::engines::latin
