#include "engines/roots/margins.hpp"
#include "engines/roots/methods.hpp"
#include "engines/roots/roots.hpp"

namespace luoshu::engines::roots {
namespace {

Diagnostic why_not(const Problem& problem) {
  if (problem.domain().repeats) return margins_of(problem).refusal;
  return problem.puzzle.givens.empty() && problem.uses_every_value()
             ? Diagnostic()
             : tell("roots-all-values", "with different values, it needs them all, and no givens");
}

}  // namespace

Descriptor descriptor() {
  return {.engine = Engine::roots,
          .name = "roots",
          .limitation = tell("counts-by-roots", "it counts solutions without ever seeing one"),
          .features = {Feature::sums, Feature::repeats},
          .refusal = why_not,
          .methods = {most_perfect_method("roots-most-perfect/1"), rectangle_method("roots-rectangle/1", Role::main),
                      rectangle_method("roots-rectangle-wider/1", Role::variant),
                      associative_method("roots-associative/1", Role::main),
                      associative_method("roots-associative-wider/1", Role::variant),
                      concentric_method("roots-concentric/1"), polynomial_method("roots-polynomial/1", Role::main),
                      polynomial_method("roots-polynomial-other-primes/1", Role::variant), core_method("roots-cores/1"),
                      table_method("roots-table/1", Role::main), table_method("roots-table-wider/1", Role::variant)}};
}

}  // namespace luoshu::engines::roots
