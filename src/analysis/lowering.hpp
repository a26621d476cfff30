// Conditions that say no more than a kind of rule which the engines know by name.
#pragma once

#include "analysis/normal_form.hpp"
#include "model/puzzle.hpp"

namespace luoshu::analysis {

// A linear equation becomes a weighted sum, a < b an increasing pair, and a != b a distinct one. Any other relation
// stays as it is.
model::Rule simplest_form(const model::Relation& rule);

// For a linear inequality: a sum with whole coefficients that must be below 0, or if not `strict`, at most 0.
struct Inequality {
  LinearSum sum;
  bool strict = false;
};

std::optional<Inequality> inequality_of(const model::Relation& rule);

}  // namespace luoshu::analysis
