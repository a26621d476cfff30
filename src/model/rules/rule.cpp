#include "model/rules/rule.hpp"

#include <fmt/ranges.h>

#include <luoshu/error.hpp>
#include <set>

#include "model/named_groups.hpp"
#include "model/rules/condition.hpp"

namespace luoshu::model {
namespace {

template <class Kind>
Rule parse_as(const TypedRule& typed) {
  return Kind::parse(typed);
}

Rule parse_any_sum(const TypedRule& typed) {
  const bool weighted = !typed.spec.coefficients.empty() || !typed.spec.modulo.empty();
  return weighted ? parse_as<WeightedSum>(typed) : parse_as<Sum>(typed);
}

Groups parse_group(std::string_view text, const Shape& shape, bool may_repeat_a_cell) {
  const auto names = split(text, shape.free() ? kSpaces : ", \t\r\n");
  if (names.empty()) throw BadInput(tell("empty-group", "a group names no cell").about("groups"));
  try {
    if (auto named = names.size() == 1 && !shape.find(names[0]) ? named_groups(names[0], shape) : std::nullopt)
      return *named;
  } catch (const BadInput& error) {
    throw BadInput(error.diagnostic().about("groups"));
  }
  Cells cells;
  std::set<Cell> seen;
  for (const std::string_view name : names) {
    const auto cell = shape.find(name);
    if (!cell)
      throw BadInput(tell("no-cell-in-group", "there is no cell {name} (in {group})", in_quotes(name), in_quotes(text))
                         .about("groups"));
    if (!seen.insert(*cell).second && !may_repeat_a_cell)
      throw BadInput(tell("cell-twice-in-group", "{name} stands twice in {group}", in_quotes(name), in_quotes(text))
                         .about("groups"));
    cells.push_back(*cell);
  }
  return listed_groups({cells}, {tell("the-group", "the group {cells}", in_quotes(trim(text)))});
}

const RuleKind& kind_of(const RuleSpec& spec) {
  std::vector<std::string_view> names;
  for (const RuleKind& kind : rule_kinds()) names.push_back(kind.name);
  const RuleKind& kind = rule_kinds()[choose_word("kind", spec.kind, names)];
  for (const auto& [key, is_set] : {std::pair{"power", spec.power != 1},
                                    {"coefficients", !spec.coefficients.empty()},
                                    {"modulo", !spec.modulo.empty()},
                                    {"total", !spec.totals.empty()},
                                    {"holds", !spec.holds.empty()}}) {
    if (is_set && std::ranges::count(split(kind.keys), key) == 0)
      throw BadInput(tell("key-not-for-kind", "a '{kind}' rule takes none", spec.kind).about(key));
  }
  return kind;
}

}  // namespace

std::vector<RuleKind>& rule_kinds() {
  static std::vector<RuleKind> all{
      {"sum", "total power coefficients modulo", parse_any_sum},
      {"product", "total", parse_as<Product>},
      {"different-sums", "", parse_as<DifferentSums>},
      {"distinct", "", parse_as<Distinct>},
      {"increasing", "", parse_as<Increasing>},
      {"distinct-pairs", "", parse_as<DistinctPairs>, true},
      {"condition", "holds", nullptr},
  };
  return all;
}

std::vector<Rule> parse_rule(const RuleSpec& spec, const Shape& shape, bool in_magic_family, std::string_view values) {
  const RuleKind& kind = kind_of(spec);
  if (kind.parse == nullptr) {
    if (!spec.groups.empty())
      throw BadInput(tell("key-not-for-kind", "a '{kind}' rule takes none", spec.kind).about("groups"));
    std::vector<Relation> parts = Condition::parse(spec.holds, shape, values);
    return {std::move_iterator(parts.begin()), std::move_iterator(parts.end())};
  }
  if (spec.groups.empty()) throw BadInput(tell("no-groups", "a rule needs at least one group").about("groups"));
  std::vector<Groups> parts;
  parts.reserve(spec.groups.size());
  for (const std::string& text : spec.groups) parts.push_back(parse_group(text, shape, kind.may_repeat_a_cell));
  const Groups groups = joined(std::move(parts));
  if (groups.size == 0) return {};  // as where no two cells are a knight's move apart
  return {kind.parse({spec, groups, in_magic_family})};
}

const Groups& groups_of(const Rule& rule) {
  return std::visit([](const auto& kind) -> const Groups& { return kind.groups; }, rule);
}

bool is_arithmetic(const Rule& rule) {
  if (const auto* relation = std::get_if<Relation>(&rule)) return relation->predicate->is_arithmetic();
  return !std::holds_alternative<Distinct>(rule) && !std::holds_alternative<Increasing>(rule) &&
         !std::holds_alternative<Equal>(rule) && !std::holds_alternative<DistinctPairs>(rule);
}

bool has_ordered_groups(const Rule& rule) {
  const auto* weighted = std::get_if<WeightedSum>(&rule);
  return std::holds_alternative<Increasing>(rule) || std::holds_alternative<DistinctPairs>(rule) ||
         std::holds_alternative<Relation>(rule) || (weighted != nullptr && !weighted->coefficients.empty());
}

std::string digest_text(const Rule& rule) {
  std::string text = std::visit([](const auto& kind) { return kind.digest_text(); }, rule);
  const Groups& groups = groups_of(rule);
  for (int group = 0; group < groups.size; ++group) text += fmt::format(" ({})", fmt::join(groups[group], " "));
  return text;
}

Diagnostic demand(const Rule& rule, const Subject& subject) {
  return std::visit([&](const auto& kind) { return kind.demand(subject); }, rule);
}

}  // namespace luoshu::model
