#include "write/instructions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/words.hpp"

namespace luoshu::writing {
namespace {

constexpr std::int64_t kMostValuesListed = 64;

std::string values_sentence(const model::Puzzle& puzzle) {
  const model::Domain& domain = puzzle.domain;
  const Notation& notation = domain.notation;
  const bool numbers = notation.symbols.empty();
  const auto shown = [&](std::int64_t i) {
    return numbers ? with_true_minus(notation.as_typed(domain[i])) : notation.spell(domain[i]);
  };
  std::string list;
  if (numbers && domain.evenly_spaced() && !domain.lists_a_value_twice() && domain.size() > 3 &&
      (domain.size() > kMostValuesListed || (notation.denominator == 1 && domain.step() == 1))) {
    list = fmt::format("{} to {}{}", shown(0), shown(domain.size() - 1),
                       domain.step() == notation.denominator ? "" : " in steps of " + notation.spell(domain.step()));
  } else {
    std::vector<std::string> all;
    for (std::int64_t i = 0; i < domain.size(); ++i)
      all.insert(all.end(), domain.repeats ? 1 : domain.copies(i), shown(i));
    list = in_a_row(all);
  }
  const std::string_view noun = numbers ? "numbers" : "symbols";
  const std::string_view often = domain.lists_a_value_twice() ? "as often as it is listed" : "once";
  if (domain.repeats) return fmt::format("Fill the empty cells with the {} {}.", noun, list);
  if (domain.total_copies() == puzzle.cells()) return fmt::format("Use the {} {}, each {}.", noun, list, often);
  return fmt::format("Choose from the {} {}, each at most {}.", noun, list, often);
}

std::string letter_of(int index) { return static_cast<char>('A' + (index % 26)) + std::string(index / 26, '\''); }

class RuleWriter {
 public:
  RuleWriter(const model::Puzzle& puzzle, Instructions& instructions) : puzzle_(puzzle), instructions_(instructions) {}

  void add(const model::Rule& rule) {
    const model::Groups& groups = groups_of(rule);
    const auto* weighted = std::get_if<model::WeightedSum>(&rule);
    const bool ordered = std::holds_alternative<model::Increasing>(rule) ||
                         std::holds_alternative<model::DistinctPairs>(rule) ||
                         (weighted != nullptr && !weighted->coefficients.empty());
    const auto* sum = std::get_if<model::Sum>(&rule);
    for (int group = 0; group < groups.size; ++group) {
      const model::Cells cells = groups[group];
      const std::string_view noun = groups.noun(group);
      if (noun == "diagonal" && std::ranges::count(instructions_.diagonals, cells) == 0)
        instructions_.diagonals.push_back(cells);
      bool own_total = false;
      const std::string demand = std::visit([&](const auto& kind) { return demand_of(kind, group, own_total); }, rule);
      // Groups that share a total stay with their own rule, but for the magic sum.
      const bool merges = (sum != nullptr && sum->magic) || std::holds_alternative<model::Distinct>(rule);
      auto clause = std::ranges::find_if(
          clauses_, [&](const Clause& other) { return other.demand == demand && (merges || other.rule == &rule); });
      if (clause == clauses_.end()) clause = clauses_.insert(clause, {&rule, demand});
      if (noun.empty()) {
        clause->letters.push_back(mark(cells, ordered));
      } else if (own_total) {
        clause->named.push_back(groups.label(group));
      } else if (cells.size() == 1 && noun.starts_with("pair")) {
        clause->named.emplace_back("the centre");
      } else if (std::ranges::count(clause->nouns, noun) == 0) {
        clause->nouns.emplace_back(noun);
      }
    }
  }

  void finish() const {
    for (const Clause& clause : clauses_) {
      std::vector<std::string> subjects = clause.named;
      if (!clause.nouns.empty()) subjects.push_back("every " + in_a_row(clause.nouns));
      if (!clause.letters.empty())
        subjects.push_back((clause.letters.size() > 1 ? "each of the groups marked " : "the group marked ") +
                           in_a_row(clause.letters));
      std::string sentence = fmt::format("{} must {}.", in_a_row(subjects), clause.demand);
      sentence[0] = static_cast<char>(std::toupper(sentence[0]));
      instructions_.sentences.push_back(std::move(sentence));
    }
  }

 private:
  struct Clause {
    const model::Rule* rule;
    std::string demand;
    std::vector<std::string> nouns, named, letters;
  };

  std::string mark(const model::Cells& cells, bool ordered) {
    std::string letter = letter_of(letters_++);
    for (std::size_t place = 0; place < cells.size(); ++place) {
      std::string& tag = instructions_.tags[cells[place]];
      tag += (tag.empty() || !ordered ? "" : " ") + letter + (ordered ? std::to_string(place + 1) : "");
    }
    return letter;
  }

  [[nodiscard]] std::string number(const Rational& value) const {
    return with_true_minus(spell(value, puzzle_.domain.notation.decimals));
  }

  [[nodiscard]] std::string total(const std::vector<Rational>& totals, int group, bool& own_total,
                                  std::string_view shared) const {
    own_total = totals.size() > 1;
    return totals.empty() ? std::string(shared) : number(*model::stated_total(totals, group));
  }

  static std::string raised(int exponent) {
    return exponent == 1   ? ""
           : exponent == 2 ? ", once each number is squared"
                           : fmt::format(", with each number to the power {}", exponent);
  }

  std::string demand_of(const model::Sum& rule, int group, bool& own_total) const {
    if (!rule.magic) return "add up to " + total(rule.totals, group, own_total, "the same total") + raised(rule.power);
    const Rational share = share_of(rule, rule.groups[group].size());
    return share == 1 ? "add up to the sum that is shown" : "add up to " + share.get_str() + " of that sum";
  }

  std::string demand_of(const model::WeightedSum& rule, int group, bool& own_total) const {
    std::string text = "add up to " + total(rule.totals, group, own_total, "the same total") + raised(rule.power);
    std::vector<std::string> factors;
    factors.reserve(rule.coefficients.size());
    for (const Rational& coefficient : rule.coefficients) factors.push_back(number(coefficient));
    if (!factors.empty()) text += ", when its numbers are multiplied in turn by " + in_a_row(factors);
    return rule.modulus == 0 ? text : text + ", give or take a multiple of " + rule.modulus.get_str();
  }

  std::string demand_of(const model::Product& rule, int group, bool& own_total) const {
    return "multiply to " + total(rule.totals, group, own_total, "the same product");
  }

  std::string demand_of(const model::Distinct& /*rule*/, int /*group*/, bool& /*own_total*/) const {
    return puzzle_.domain.notation.symbols.empty() ? "have no number twice" : "have no symbol twice";
  }
  static std::string demand_of(const model::DifferentSums& /*rule*/, int /*group*/, bool& /*own_total*/) {
    return "add up to a different total";
  }
  static std::string demand_of(const model::Increasing& /*rule*/, int /*group*/, bool& /*own_total*/) {
    return "rise from its first cell to its last";
  }
  static std::string demand_of(const model::Equal& /*rule*/, int /*group*/, bool& /*own_total*/) {
    return "hold the same";
  }
  static std::string demand_of(const model::DistinctPairs& /*rule*/, int /*group*/, bool& /*own_total*/) {
    return "make a different ordered pair";
  }

  const model::Puzzle& puzzle_;
  Instructions& instructions_;
  std::vector<Clause> clauses_;
  int letters_ = 0;
};

}  // namespace

Instructions::Instructions(const model::Puzzle& puzzle) {
  if (puzzle.domain.finite()) sentences.push_back(values_sentence(puzzle));
  RuleWriter rules(puzzle, *this);
  for (const model::Rule& rule : puzzle.rules) rules.add(rule);
  rules.finish();
}

std::string title_of(const model::Puzzle& puzzle) {
  const std::map<std::string, std::string> titles{
      {"magic", "Magic squares"}, {"semimagic", "Semi-magic squares"}, {"latin", "Latin squares"}, {"sudoku", "Sudoku"},
      {"star", "Magic stars"},    {"hexagon", "Magic hexagons"},       {"cube", "Magic cubes"}};
  const auto known = titles.find(puzzle.title.substr(0, puzzle.title.find(' ')));
  return known != titles.end() ? known->second : "Number puzzles";
}

std::string caption_of(const model::Puzzle& puzzle, const Grid& answer) {
  std::map<std::string, Rational, std::greater<>> totals;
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
    totals.emplace(sum != nullptr ? "Sum" : "Product", total);
  }
  std::string text;
  for (const auto& [what, total] : totals)
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", what,
                        with_true_minus(spell(total, answer.notation.decimals)));
  return text;
}

}  // namespace luoshu::writing
