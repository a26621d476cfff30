// The kinds of rule, and the table from which puzzle files take them.
#pragma once

#include <variant>

#include "model/rules/different_sums.hpp"
#include "model/rules/distinct.hpp"
#include "model/rules/distinct_pairs.hpp"
#include "model/rules/equal.hpp"
#include "model/rules/increasing.hpp"
#include "model/rules/product.hpp"
#include "model/rules/relation.hpp"
#include "model/rules/sum.hpp"
#include "model/rules/weighted_sum.hpp"

namespace luoshu::model {

// The engines know the first eight by name, since they can do much better with those than test them. A new kind of rule
// is a Relation.
using Rule =
    std::variant<Sum, Product, DifferentSums, Distinct, Increasing, Equal, WeightedSum, DistinctPairs, Relation>;

const Groups& groups_of(const Rule& rule);
// Whether it takes the values as numbers, and not only tells them apart or puts them in order.
bool is_arithmetic(const Rule& rule);
// Whether it matters in which order a group lists its cells.
bool has_ordered_groups(const Rule& rule);
std::string digest_text(const Rule& rule);
Diagnostic demand(const Rule& rule, const Subject& subject);

// One `kind` of a puzzle file.
struct RuleKind {
  std::string_view name;
  std::string_view keys;            // those that it takes besides any `groups`, parted by spaces
  Rule (*parse)(const TypedRule&);  // null for a condition, which has a text in place of groups
  bool may_repeat_a_cell = false;   // within one group
};

// Only tests change it.
std::vector<RuleKind>& rule_kinds();

// A condition may make several. `values` are the puzzle's as they were typed. Errors have the key at fault as their
// field.
std::vector<Rule> parse_rule(const RuleSpec& spec, const Shape& shape, bool in_magic_family, std::string_view values);

}  // namespace luoshu::model
