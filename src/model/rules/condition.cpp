#include "model/rules/condition.hpp"

#include <algorithm>
#include <luoshu/error.hpp>
#include <unordered_map>

#include "base/stop.hpp"
#include "model/conditions/evaluate.hpp"
#include "model/conditions/parser.hpp"

namespace luoshu::model {
namespace {

// In all the copies that "for" makes.
constexpr std::size_t kMostNodes = 10'000'000;

[[noreturn]] void refuse_size() {
  throw OutOfReach(tell("condition-too-large",
                        "written out for all its groups, a condition may have at most {most} terms", kMostNodes));
}

void add_demands(const Expression& truth, std::vector<const Expression*>& demands) {
  if (truth.kind != Expression::Kind::all) return demands.push_back(&truth);
  for (const Expression& part : truth.parts) add_demands(part, demands);
}

// A condition for one of the groups that "for" runs through. Its cells are numbered as they first occur.
class Instance {
 public:
  Instance(const Expression& pattern, const Cells& group) : group_(group) { truth = copy_of(pattern); }

  Expression truth;
  Cells cells;
  std::size_t nodes = 0;

 private:
  void count_node() {
    if (++nodes > kMostNodes) refuse_size();
  }

  Expression numbered(Cell cell) {
    const auto [entry, is_new] = places_.emplace(cell, cells.size());
    if (is_new) cells.push_back(cell);
    count_node();
    return Expression::of_cell(entry->second);
  }

  Expression copy_of(const Expression& pattern) {
    if (pattern.kind == Expression::Kind::cell)
      return numbered(pattern.index >= 0 ? pattern.index : group_[pattern.index == kFirstOfPair ? 0 : 1]);
    count_node();
    if (pattern.kind == Expression::Kind::number) return pattern;
    Expression copy{.kind = pattern.kind};
    for (const Expression& part : pattern.parts) {
      if (part.kind == Expression::Kind::cell && part.index == kWholeGroup) {
        for (const Cell cell : group_) copy.parts.push_back(numbered(cell));
      } else {
        copy.parts.push_back(copy_of(part));
      }
    }
    return copy;
  }

  const Cells& group_;
  std::unordered_map<Cell, int> places_;
};

Diagnostic wording_of(const ParsedCondition& parsed) {
  if (!parsed.each || parsed.each->size == 0) return tell("must-hold", "it must hold that {condition}", parsed.body);
  return tell("must-hold-for-each", "for every {group}, called {names}, it must hold that {condition}",
              noun(parsed.each->role(0)), parsed.names, parsed.body);
}

}  // namespace

std::vector<Relation> Condition::parse(std::string_view text, const Shape& shape, std::string_view values) {
  const ParsedCondition parsed = parse_condition(text, shape, values);
  std::vector<const Expression*> demands;
  add_demands(parsed.truth, demands);
  std::vector<std::pair<Expression, std::vector<Cells>>> alike;
  std::unordered_map<std::string, std::size_t> by_text;
  std::size_t nodes = 0;
  for (int group = 0; group < (parsed.each ? parsed.each->size : 1); ++group) {
    if (group % 1024 == 1023) poll_for_stop();
    const Cells members = parsed.each ? (*parsed.each)[group] : Cells{};
    for (const Expression* demand : demands) {
      Instance instance(*demand, members);
      nodes += instance.nodes;
      if (nodes > kMostNodes) refuse_size();
      if (instance.cells.empty() && is_true(instance.truth, {}, 1)) continue;
      if (instance.cells.empty())
        instance.cells = {0};  // it is false whatever the cells hold, but must fall due somewhere
      const auto [entry, is_new] = by_text.emplace(instance.truth.text(), alike.size());
      if (is_new) alike.emplace_back(std::move(instance.truth), std::vector<Cells>{});
      alike[entry->second].second.push_back(std::move(instance.cells));
    }
  }
  const auto shared_shape = std::make_shared<const Shape>(shape);
  const auto wording = std::make_shared<const Diagnostic>(wording_of(parsed));
  std::vector<Relation> relations;
  for (auto& [truth, cells] : alike) {
    Groups groups = listed_groups(std::move(cells), {});
    groups.label = [unlabelled = groups, shared_shape, quoted = in_quotes(parsed.body)](int group) {
      std::vector<std::string> names;
      for (const Cell cell : unlabelled[group]) names.push_back(shared_shape->name(cell));
      return tell("the-condition", "the condition {condition} on {cells:and}", quoted, names);
    };
    relations.push_back({std::move(groups), std::make_shared<Condition>(std::move(truth), wording)});
  }
  return relations;
}

bool Condition::holds(std::span<const Value> values, Value denominator) const {
  return is_true(truth, values, denominator);
}

bool Condition::is_arithmetic() const {
  const auto only_compares = [](const auto& self, const Expression& part) -> bool {
    if (!part.is_truth()) return part.kind == Expression::Kind::cell;
    return part.kind != Expression::Kind::prime && part.kind != Expression::Kind::not_prime &&
           std::ranges::all_of(part.parts, [&](const Expression& inner) { return self(self, inner); });
  };
  return !only_compares(only_compares, truth);
}

}  // namespace luoshu::model
