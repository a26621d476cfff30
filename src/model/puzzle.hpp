// A puzzle is cells, values and rules. Families, contest problems and files only build one.
#pragma once

#include <map>
#include <memory>

#include "model/clues.hpp"
#include "model/domain.hpp"
#include "model/rules/rule.hpp"

namespace luoshu::model {

// Some of a puzzle's solutions: those with this magic sum, or this value in a cell, or both.
struct Case {
  std::optional<Rational> sum;
  std::optional<std::pair<Cell, Value>> given;
  std::string label;  // cases with the same one are added up
};

inline constexpr int kMostCases = 10'000;

class Objective;
struct Family;

struct Puzzle {
  Diagnostic title;  // "magic 4 with associative"
  // What built it, if anything. Engines never look at these: they go by the rules.
  const Family* family = nullptr;
  std::vector<std::string> extras;  // the family's further rules that it has
  Shape shape;
  Domain domain;
  std::vector<Rule> rules;
  std::optional<Rational> magic_sum;
  std::map<Cell, Value> givens;
  // Why there is no solution, if that is known at the outset: `reduced` clashing with a given, say.
  Diagnostic clash;
  std::vector<Cells> outlines;  // for pictures only
  Clues clues;                  // `rules` has them too
  // Set when a known theorem says that no solution exists. It is also the clash, unless an engine was named, or the
  // count is a double check: those search all the same.
  Diagnostic theorem;
  // If set, the solutions are those of these cases, which share none. Their sums rise. A count takes them one by one.
  std::shared_ptr<const std::vector<Case>> cases;
  // For one term of Burnside's lemma: a solution counts only if this rearrangement does no more than rename its values,
  // and all its renamings count as one.
  Permutation kept_up_to_renaming;
  // Set for a plan in which a treatment is listed twice. `domain` then only numbers the places in that list.
  std::optional<Domain> treatments;
  std::shared_ptr<const Objective> objective;  // only `solve` looks at it

  void set_clues(Clues all) {
    std::ranges::move(rules_of(all, shape), std::back_inserter(rules));
    clues = std::move(all);
  }
  void set_cases(std::vector<Case> all) { cases = std::make_shared<const std::vector<Case>>(std::move(all)); }
  [[nodiscard]] Puzzle in_case(const Case& one) const {
    Puzzle part = *this;
    part.cases.reset();
    if (one.sum) part.magic_sum = one.sum;
    if (one.given && part.givens.insert(*one.given).first->second != one.given->second)
      part.clash = tell("given-otherwise", "{cell} is given as another value", shape.name(one.given->first));
    return part;
  }
  // These agree with its own givens, and may have blanks.
  [[nodiscard]] Puzzle with_givens(const Solution& more) const {
    Puzzle copy = *this;
    for (Cell cell = 0; cell < std::ssize(more); ++cell) {
      if (more[cell] != kBlank) copy.givens[cell] = more[cell];
    }
    return copy;
  }
  [[nodiscard]] Puzzle untrusting() const {
    Puzzle copy = *this;
    if (clash == theorem) copy.clash = {};
    return copy;
  }
  [[nodiscard]] int cells() const { return shape.cells(); }
  [[nodiscard]] std::string spell(Value value) const { return domain.notation.spell(value); }
  [[nodiscard]] Grid grid(Solution cells) const {
    Grid drawn{
        shape.size().rows,  shape.size().columns, std::move(cells), domain.notation, shape.places(), outlines, {},
        shape.frame().rows, shape.frame().columns};
    draw_clues(clues, drawn);
    return drawn;
  }
  // The givens, with blanks between them.
  [[nodiscard]] Solution start() const {
    Solution values(cells(), kBlank);
    for (const auto& [cell, value] : givens) values[cell] = value;
    return values;
  }
};

// The rule that gives the rows of a grid the magic sum; null if there is none.
inline const Sum* magic_rows(const Puzzle& puzzle) {
  for (const Rule& rule : puzzle.rules) {
    const auto* sum = std::get_if<Sum>(&rule);
    if (sum != nullptr && sum->per_cells > 0 && sum->groups.size > 0 && sum->groups.role(0) == Groups::Role::row)
      return sum;
  }
  return nullptr;
}

}  // namespace luoshu::model
