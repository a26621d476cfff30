#include "write/instructions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"
#include "model/families.hpp"
#include "model/magic_sum.hpp"
#include "model/rules/condition.hpp"

namespace luoshu::writing {
namespace {

constexpr std::int64_t kMostValuesListed = 64;

Diagnostic values_sentence(const model::Puzzle& puzzle) {
  const model::Domain& domain = puzzle.domain;
  const Notation& notation = domain.notation;
  const bool numbers = notation.symbols.empty();
  const auto shown = [&](std::int64_t i) {
    return numbers ? with_true_minus(notation.as_typed(domain[i])) : notation.spell(domain[i]);
  };
  Diagnostic values;
  if (numbers && domain.evenly_spaced() && !domain.lists_a_value_twice() && domain.size() > 3 &&
      (domain.size() > kMostValuesListed || (notation.denominator == 1 && domain.step() == 1))) {
    values = domain.step() == notation.denominator
                 ? tell("numbers-from-to", "the numbers {first} to {last}", shown(0), shown(domain.size() - 1))
                 : tell("numbers-in-steps", "the numbers {first} to {last} in steps of {step}", shown(0),
                        shown(domain.size() - 1), notation.spell(domain.step()));
  } else {
    std::vector<std::string> all;
    for (std::int64_t i = 0; i < domain.size(); ++i)
      all.insert(all.end(), domain.repeats ? 1 : domain.copies(i), shown(i));
    values = numbers ? tell("numbers-listed", "the numbers {all:and}", all)
                     : tell("symbols-listed", "the symbols {all:and}", all);
  }
  if (domain.repeats) return tell("fill-with", "fill the empty cells with {values}", values);
  const bool once = !domain.lists_a_value_twice();
  if (domain.total_copies() == puzzle.cells()) {
    return once ? tell("use-once", "use {values}, each once", values)
                : tell("use-as-listed", "use {values}, each as often as it is listed", values);
  }
  return once ? tell("choose-once", "choose from {values}, each at most once", values)
              : tell("choose-as-listed", "choose from {values}, each at most as often as it is listed", values);
}

std::string letter_of(int index) { return static_cast<char>('A' + (index % 26)) + std::string(index / 26, '\''); }

class RuleWriter {
 public:
  RuleWriter(const model::Puzzle& puzzle, Instructions& instructions) : puzzle_(puzzle), instructions_(instructions) {}

  void add(const model::Rule& rule) {
    using Role = model::Groups::Role;
    if (const auto* relation = std::get_if<model::Relation>(&rule);
        relation != nullptr && condition_of(*relation) != nullptr) {
      const Diagnostic asks = demand(rule, {{}, 0, puzzle_.domain.notation});
      if (conditions_.empty() || conditions_.back() != asks) conditions_.push_back(asks);
      return;
    }
    const model::Groups& groups = groups_of(rule);
    const auto* sum = std::get_if<model::Sum>(&rule);
    // Groups that share a total stay with their own rule, but for the magic sum.
    const bool merges = (sum != nullptr && sum->magic) || std::holds_alternative<model::Distinct>(rule);
    const bool own_totals = std::visit(
        [](const auto& kind) {
          if constexpr (requires { kind.totals; }) return kind.totals.size() > 1;
          return false;
        },
        rule);
    for (int group = 0; group < groups.size; ++group) {
      const model::Cells cells = groups[group];
      const Role role = groups.role(group);
      if (role == Role::diagonal && std::ranges::count(instructions_.diagonals, cells) == 0)
        instructions_.diagonals.push_back(cells);
      const Diagnostic asks = demand(rule, {{}, group, puzzle_.domain.notation, true});
      auto clause = std::ranges::find_if(
          clauses_, [&](const Clause& other) { return other.asks == asks && (merges || other.rule == &rule); });
      if (clause == clauses_.end()) clause = clauses_.insert(clause, {&rule, group, asks});
      if (role == Role::listed) {
        clause->letters.push_back(mark(cells, has_ordered_groups(rule)));
      } else if (own_totals || (cells.size() == 1 && role == Role::opposite_pair)) {
        clause->named.push_back(groups.label(group));
      } else if (std::ranges::count(clause->nouns, noun(role)) == 0) {
        clause->nouns.push_back(noun(role));
      }
    }
  }

  void finish() const {
    for (const Clause& clause : clauses_) {
      std::vector<Diagnostic> subjects = clause.named;
      if (!clause.nouns.empty()) subjects.push_back(tell("every", "every {nouns:and}", clause.nouns));
      if (clause.letters.size() == 1)
        subjects.push_back(tell("group-marked", "the group marked {letter}", clause.letters[0]));
      if (clause.letters.size() > 1)
        subjects.push_back(tell("groups-marked", "each of the groups marked {letters:and}", clause.letters));
      instructions_.sentences.push_back(demand(*clause.rule, {tell("all-of", "{items:and}", subjects), clause.group,
                                                              puzzle_.domain.notation, instructions_.sum_is_above}));
    }
    std::ranges::copy(conditions_, std::back_inserter(instructions_.sentences));
    // A condition speaks of cells by name.
    for (model::Cell cell = 0; !conditions_.empty() && !puzzle_.shape.rectangular() && cell < puzzle_.cells(); ++cell) {
      std::string& tag = instructions_.tags[cell];
      tag = puzzle_.shape.name(cell) + (tag.empty() ? "" : ": " + tag);
    }
    if (!conditions_.empty() && puzzle_.shape.rectangular())
      instructions_.sentences.push_back(tell("how-cells-are-named", "the cell in row 2 and column 3 is called r2c3"));
  }

 private:
  // Groups of which the same is asked, and which one sentence therefore serves.
  struct Clause {
    const model::Rule* rule;
    int group;
    Diagnostic asks;  // of no groups in particular
    std::vector<Diagnostic> nouns, named;
    std::vector<std::string> letters;
  };

  std::string mark(const model::Cells& cells, bool ordered) {
    std::string letter = letter_of(letters_++);
    for (std::size_t place = 0; place < cells.size(); ++place) {
      std::string& tag = instructions_.tags[cells[place]];
      tag += (tag.empty() || !ordered ? "" : " ") + letter + (ordered ? std::to_string(place + 1) : "");
    }
    return letter;
  }

  const model::Puzzle& puzzle_;
  Instructions& instructions_;
  std::vector<Clause> clauses_;
  std::vector<Diagnostic> conditions_;
  int letters_ = 0;
};

}  // namespace

Instructions::Instructions(const model::Puzzle& puzzle, bool with_sum_above) : sum_is_above(with_sum_above) {
  if (puzzle.domain.finite()) sentences.push_back(values_sentence(puzzle));
  RuleWriter rules(puzzle, *this);
  for (const model::Rule& rule : puzzle.rules) {
    if (!comes_from_clues(rule)) rules.add(rule);
  }
  rules.finish();
  if (!puzzle.family->how_to_play.empty()) sentences.push_back(puzzle.family->how_to_play);
  if (const auto sum = puzzle.magic_sum || sum_is_above ? puzzle.magic_sum : usual_magic_sum(puzzle);
      sum && !sum_is_above)
    sentences.push_back(
        tell("caption-sum", "Sum: {sum}", with_true_minus(spell(*sum, puzzle.domain.notation.decimals))));
}

std::vector<Diagnostic> totals_of(const model::Puzzle& puzzle, const Grid& answer) {
  std::map<bool, Rational> totals;  // by whether it is a product
  for (const model::Rule& rule : puzzle.rules) {
    const auto* sum = std::get_if<model::Sum>(&rule);
    const auto* product = std::get_if<model::Product>(&rule);
    if (groups_of(rule).size == 0 || (sum != nullptr ? !sum->magic : product == nullptr || product->totals.size() > 1))
      continue;
    const model::Cells cells = groups_of(rule)[0];
    Rational total = sum != nullptr ? 0 : 1;
    for (const model::Cell cell : cells) {
      const Rational value = ratio(answer.cells.at(cell), answer.notation.denominator);
      total = sum != nullptr ? Rational(total + value / share_of(*sum, cells.size())) : Rational(total * value);
    }
    totals.emplace(sum == nullptr, total);
  }
  std::vector<Diagnostic> facts;
  for (const auto& [is_product, total] : totals) {
    const std::string number = with_true_minus(spell(total, answer.notation.decimals));
    facts.push_back(is_product ? tell("caption-product", "Product: {product}", number)
                               : tell("caption-sum", "Sum: {sum}", number));
  }
  return facts;
}

std::string Instructions::paragraph(Language language) const {
  std::string all;
  for (const Diagnostic& sentence : sentences) {
    std::string text = words(sentence, {.language = language});
    // A Chinese sentence may start with a cell's name, which must keep its case.
    if (language == Language::english) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    all += words(tell("sentence", "{words}. ", text), {.language = language});
  }
  return std::string(trim(all));
}

}  // namespace luoshu::writing
