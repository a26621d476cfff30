// A whole engine in one folder. It counts grids without rules whose values repeat, by the parity of their values'
// places in the list, and does so modulo three primes.
#pragma once

#include "engines/descriptor.hpp"

namespace luoshu::test::toy {

inline constexpr auto kEngine = static_cast<Engine>(200);

// A unit is a value of the first cell.
class ParityCounter final : public engines::ForecastCounter {
 public:
  explicit ParityCounter(const analysis::Problem& problem)
      : values_(static_cast<int>(problem.domain().size())), cells_(problem.cells()) {}

  [[nodiscard]] double forecast() const override { return 0; }

  engines::Split prepare(engines::Stages& /*stages*/) override {
    return {static_cast<std::uint64_t>(values_), {{1, 1}, {"even sum", "odd sum"}, primes_, power(values_, cells_)}};
  }

  [[nodiscard]] engines::Counts count(std::uint64_t unit, engines::Effort& /*effort*/) const override {
    const int surplus = values_ % 2 == 0 ? 0 : 1;  // of even sums among the other cells
    engines::Counts residues;
    for (const std::uint64_t parity : {0, 1}) {
      const Integer grids = (power(values_, cells_ - 1) + (parity == unit % 2 ? surplus : -surplus)) / 2;
      for (const Integer& prime : primes_) residues.emplace_back(grids % prime);
    }
    return residues;
  }

 private:
  int values_;
  int cells_;
  std::vector<Integer> primes_{1'000'003, 1'000'033, 1'000'037};
};

inline engines::Descriptor descriptor() {
  const auto counter = [](const analysis::SharedProblem& problem) { return std::make_unique<ParityCounter>(*problem); };
  return {.engine = kEngine,
          .name = "toy",
          .limitation = verbatim("it only counts"),
          .features = {analysis::Feature::repeats},
          .refusal =
              [](const analysis::Problem& problem) {
                return problem.domain().repeats && problem.puzzle.givens.empty() ? Diagnostic()
                                                                                 : verbatim("it takes free grids");
              },
          .methods = {engines::fixed_method("toy/1", engines::Role::main, counter)}};
}

}  // namespace luoshu::test::toy
