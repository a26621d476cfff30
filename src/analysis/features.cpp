#include "analysis/features.hpp"

namespace luoshu::analysis {

Diagnostic describe(Feature feature) {
  switch (feature) {
    case Feature::sums:
      return tell("feature-sums", "sums");
    case Feature::powers:
      return tell("feature-powers", "sums of powers");
    case Feature::products:
      return tell("feature-products", "products");
    case Feature::different_sums:
      return tell("feature-different-sums", "sums that must differ");
    case Feature::distinct:
      return tell("feature-distinct", "distinct groups");
    case Feature::increasing:
      return tell("feature-increasing", "increasing groups");
    case Feature::equal:
      return tell("feature-equal", "cells that must be equal");
    case Feature::ranges:
      return tell("feature-ranges", "bounds on sums");
    case Feature::weights:
      return tell("feature-weights", "sums with coefficients");
    case Feature::remainders:
      return tell("feature-remainders", "sums modulo a number");
    case Feature::distinct_pairs:
      return tell("feature-distinct-pairs", "pairs that must differ");
    case Feature::relations:
      return tell("feature-relations", "conditions");
    case Feature::budget:
      return tell("feature-budget", "an objective that is not a sum");
    case Feature::renaming:
      return tell("feature-renaming", "a symmetry that renames the values");
    case Feature::repeats:
      return tell("feature-repeats", "values that repeat freely");
    case Feature::listed_twice:
      return tell("feature-listed-twice", "values that are listed twice");
    case Feature::unbounded:
      return tell("feature-unbounded", "infinitely many values");
  }
  return {};
}

}  // namespace luoshu::analysis
