#include "write/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <luoshu/error.hpp>

#include "analysis/cnf.hpp"
#include "base/stop.hpp"
#include "model/families.hpp"
#include "model/magic_sum.hpp"
#include "model/objective.hpp"
#include "model/rules/condition.hpp"
#include "write/minizinc_condition.hpp"

namespace luoshu::writing {
namespace {

using model::Cells;

// A short puzzle file can name all the rows of a large grid many times over, so its size bounds nothing.
constexpr std::int64_t kMostTerms = 16'000'000;
constexpr std::size_t kLongestModel = std::size_t{1} << 28;
constexpr std::int64_t kMostCnfVariables = 1'000'000;
constexpr std::int64_t kMostCnfPlaces = 8'000'000;
constexpr int kLargestForGecode = INT32_MAX - 1;

void require_within(Wide size, std::int64_t most, const Diagnostic& what) {
  if (size > most) throw OutOfReach(tell("export-too-large", "an export holds at most {most} {what}", most, what));
}

// Each group takes clauses over every value that each of its cells may hold.
void require_cnf_fits(const model::Puzzle& puzzle) {
  const std::int64_t values = puzzle.domain.size();
  require_within(Wide{puzzle.cells() - std::ssize(puzzle.givens)} * values, kMostCnfVariables,
                 tell("open-cells-times-values", "open cells times values"));
  require_within(Wide{puzzle.cells()} * values, 64 * kMostCnfVariables,
                 tell("cells-times-values", "cells times values"));
  Wide places = 0;
  for (const model::Rule& rule : puzzle.rules) {
    const model::Groups& groups = model::groups_of(rule);
    for (int group = 0; group < groups.size; ++group) {
      for (const model::Cell cell : groups[group]) places += puzzle.givens.contains(cell) ? 1 : values;
      if (places > kMostCnfPlaces) break;
    }
  }
  require_within(places, kMostCnfPlaces, tell("candidates-in-groups", "candidates in all its groups"));
}

// For a comment: nothing in it can start a new line.
std::string one_line(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

class MiniZincModel {
 public:
  explicit MiniZincModel(const model::Puzzle& puzzle)
      : puzzle_(puzzle), domain_(puzzle.domain), denominator_(domain_.notation.denominator) {
    if (domain_.finite()) largest_value_ = std::max(std::abs(domain_[0]), std::abs(domain_[domain_.size() - 1]));
    for (const auto& [cell, value] : puzzle.givens) largest_value_ = std::max(largest_value_, std::abs(value));
    may_reach(to_integer(largest_value_));
  }

  std::string write(const std::function<void(const Message&)>& on_note) {
    text_ = fmt::format("% {}\n% x holds the cells in list order", one_line(words(puzzle_.title)));
    if (denominator_ != 1) text_ += fmt::format(", each times {}", denominator_);
    for (std::size_t i = 0; i < domain_.notation.symbols.size(); ++i)
      text_ += fmt::format("\n% {} stands for {}", i, one_line(domain_.notation.symbols[i]));
    text_ += fmt::format("\ninclude \"alldifferent.mzn\";\narray[1..{}] of var {}: x;\n", puzzle_.cells(), values());
    add_uses();
    if (!puzzle_.clash.empty()) constrain("false");
    for (const auto& [cell, value] : puzzle_.givens) constrain(fmt::format("x[{}] = {}", cell + 1, value));
    for (const model::Rule& rule : puzzle_.rules) std::visit([this](const auto& kind) { add(kind); }, rule);
    // No solver is quick without being told a sum that the values decide.
    const auto magic_sum = puzzle_.magic_sum ? puzzle_.magic_sum : usual_magic_sum(puzzle_);
    add_totals(magic_, magic_sum ? std::vector{*magic_sum} : std::vector<Rational>{});
    if (puzzle_.cases && !magic_.empty()) add_range_of_sums(magic_[0]);
    const std::string goal = puzzle_.objective ? goal_of(*puzzle_.objective) : "satisfy";
    if (outgrows_gecode_) {
      const Message note = tell("outgrows-gecode",
                                "numbers in this model may outgrow Gecode's 32 bits; use a solver with wider integers");
      text_ += "% Note: " + note + '\n';
      if (on_note) on_note(note);
    }
    return std::move(text_) + "solve :: int_search(x, first_fail, indomain_min) " + goal +
           ";\noutput [join(\" \", [show(v) | v in x]), "
           "\"\\n\"];\n";
  }

 private:
  // An expression in the cells, and the number that turns it into the rule's total.
  struct Total {
    std::string expression;
    Rational factor;
    Integer largest;  // a bound on the expression's size
  };

  void constrain(std::string_view condition) {
    poll_for_stop();
    text_ += fmt::format("constraint {};\n", condition);
    require_within(text_.size(), kLongestModel, tell("bytes", "bytes"));
  }

  void may_reach(const Integer& number) {
    if (abs(number) > to_integer(INT64_MAX))
      throw OutOfReach(tell("outgrows-minizinc", "this model's numbers could outgrow the 64 bits that MiniZinc has"));
    outgrows_gecode_ |= abs(number) > kLargestForGecode;
  }

  [[nodiscard]] Integer largest_sum(const Cells& cells, int exponent = 1) const {
    return power(largest_value_, exponent) * static_cast<int>(cells.size());
  }

  std::string joined(const Cells& cells, std::string_view between, int power = 1) {
    require_within(terms_ += std::ssize(cells) * power, kMostTerms, tell("terms", "terms"));
    std::vector<std::string> terms;
    for (const model::Cell cell : cells)
      terms.push_back(fmt::format("{}", fmt::join(std::vector(power, fmt::format("x[{}]", cell + 1)), "*")));
    return fmt::format("{}", fmt::join(terms, between));
  }

  [[nodiscard]] std::string values() const {
    if (!domain_.finite()) return "int";
    if (domain_.evenly_spaced() && domain_.step() == 1)
      return fmt::format("{}..{}", domain_[0], domain_[domain_.size() - 1]);
    if (domain_.evenly_spaced())
      return fmt::format("{{{} + {} * i | i in 0..{}}}", domain_[0], domain_.step(), domain_.size() - 1);
    std::vector<Value> all(domain_.size());
    for (std::int64_t i = 0; i < domain_.size(); ++i) all[i] = domain_[i];
    return fmt::format("{{{}}}", fmt::join(all, ", "));
  }

  void add_uses() {
    if (const auto least = domain_.floor()) constrain(fmt::format("forall(v in x)(v >= {})", *least));
    if (domain_.all_different()) constrain("alldifferent(x)");
    for (std::int64_t i = 0; !domain_.repeats && domain_.lists_a_value_twice() && i < domain_.size(); ++i) {
      constrain(fmt::format("sum(v in x)(v = {}) <= {}", domain_[i], domain_.copies(i)));
    }
  }

  void add_totals(const std::vector<Total>& groups, const std::vector<Rational>& totals) {
    const auto times = [](const Integer& factor, const std::string& expression) {
      return factor == 1 ? expression : fmt::format("{} * ({})", factor.get_str(), expression);
    };
    for (int i = totals.empty() ? 1 : 0; i < std::ssize(groups); ++i) {
      const Rational right = (totals.empty() ? groups[0].factor : *model::stated_total(totals, i)) / groups[i].factor;
      may_reach(right.get_den() * std::max<Integer>(groups[i].largest, 1));
      may_reach(right.get_num() * (totals.empty() ? groups[0].largest : 1));
      constrain(times(right.get_den(), groups[i].expression) + " = " +
                (totals.empty() ? times(right.get_num(), groups[0].expression) : right.get_num().get_str()));
    }
  }

  // It may be a multiple of the objective.
  std::string goal_of(const model::Objective& objective) {
    using Kind = model::Objective::Kind;
    std::string goal = objective.maximise ? "maximize " : "minimize ";
    if (objective.kind == Kind::largest) return goal + "max(x)";
    goal += '0';
    Integer largest = 0;
    for (model::Cell cell = 0; cell < puzzle_.cells(); ++cell) {
      const Value number = objective.numbers[cell];
      largest += abs(to_integer(objective.part(cell, largest_value_))) + abs(to_integer(objective.part(cell, 0)));
      if (objective.kind == Kind::linear && number != 0) goal += fmt::format(" + {}*x[{}]", number, cell + 1);
      if (objective.kind == Kind::distance && number != kBlank)
        goal += fmt::format(" + abs({}*x[{}] - {}*{})", objective.targets_denominator, cell + 1, number, denominator_);
    }
    may_reach(largest);
    return goal;
  }

  void add_range_of_sums(const Total& group) {
    const Integer least = rounded_up(puzzle_.cases->front().sum.value_or(0) / group.factor);
    const Integer most = rounded_down(puzzle_.cases->back().sum.value_or(0) / group.factor);
    may_reach(abs(least) + abs(most));
    constrain(fmt::format("{} in {}..{}", group.expression, least.get_str(), most.get_str()));
  }

  void add(const model::Sum& rule) {
    std::vector<Total> own;
    for (int i = 0; i < rule.groups.size; ++i) {
      const Cells cells = rule.groups[i];
      (rule.magic ? magic_ : own)
          .push_back({joined(cells, " + ", rule.power),
                      1 / (share_of(rule, cells.size()) * power(denominator_, rule.power)),
                      largest_sum(cells, rule.power)});
    }
    add_totals(own, rule.totals);
  }

  void add(const model::Product& rule) {
    std::vector<Total> own;
    own.reserve(rule.groups.size);
    for (int i = 0; i < rule.groups.size; ++i) {
      const Cells cells = rule.groups[i];
      // Thirty-two factors above 1 are already too many.
      own.push_back({joined(cells, " * "), ratio(1, power(denominator_, cells.size())),
                     power(largest_value_, std::min<std::size_t>(cells.size(), 32))});
    }
    add_totals(own, rule.totals);
  }

  void add(const model::WeightedSum& rule) {
    const Integer unit = rule.denominator() * power(denominator_, rule.power);
    const auto total_of = [&](int group) {
      Total total{"0", ratio(1, unit)};
      for (std::size_t place = 0; const model::Cell cell : rule.groups[group]) {
        const Integer coefficient(rule.coefficient(place++) * rule.denominator());
        total.expression += fmt::format(" + {}*{}", coefficient.get_str(), joined({cell}, "", rule.power));
        total.largest += abs(coefficient) * power(largest_value_, rule.power);
      }
      return total;
    };
    std::vector<Total> own(rule.groups.size);
    for (int i = 0; i < rule.groups.size; ++i) own[i] = total_of(i);
    if (rule.modulus == 0) return add_totals(own, rule.totals);
    for (int i = rule.totals.empty() ? 1 : 0; i < rule.groups.size; ++i) {
      const Rational stated = rule.totals.empty() ? Rational(0) : *model::stated_total(rule.totals, i) * unit;
      may_reach(own[i].largest + own[0].largest + abs(stated.get_num()) + rule.modulus * unit);
      constrain(stated.get_den() != 1 ? "false"
                                      : fmt::format("({} - ({})) mod {} = 0", own[i].expression,
                                                    rule.totals.empty() ? own[0].expression : stated.get_str(),
                                                    Integer(rule.modulus * unit).get_str()));
    }
  }

  void add(const model::DistinctPairs& rule) {
    if (!domain_.finite())
      throw BadInput(tell("pairs-need-values", "pairs that must differ need a finite list of {@values}"));
    const Integer base = to_integer(domain_[domain_.size() - 1] - domain_[0]) + 1;
    may_reach((base + 1) * to_integer(largest_value_));
    std::vector<std::string> pairs(rule.groups.size);
    for (int i = 0; i < rule.groups.size; ++i) pairs[i] = base.get_str() + '*' + joined(rule.groups[i], " + ");
    if (pairs.size() > 1) constrain(fmt::format("alldifferent([{}])", fmt::join(pairs, ", ")));
  }

  void add(const model::DifferentSums& rule) {
    std::vector<std::string> sums(rule.groups.size);
    for (int i = 0; i < rule.groups.size; ++i) {
      const Cells cells = rule.groups[i];
      sums[i] = joined(cells, " + ");
      may_reach(largest_sum(cells));
    }
    constrain(fmt::format("alldifferent([{}])", fmt::join(sums, ", ")));
  }

  void add(const model::Distinct& rule) {
    for (int i = 0; i < rule.groups.size; ++i)
      constrain(fmt::format("alldifferent([{}])", joined(rule.groups[i], ", ")));
  }

  void add_chains(const model::Groups& groups, std::string_view relation) {
    for (int i = 0; i < groups.size; ++i) {
      const Cells cells = groups[i];
      for (std::size_t j = 1; j < cells.size(); ++j) constrain(joined({cells[j - 1], cells[j]}, relation));
    }
  }

  void add(const model::Relation& rule) {
    const model::Rule simplest = analysis::simplest_form(rule);
    if (!std::holds_alternative<model::Relation>(simplest))
      return std::visit([this](const auto& kind) { add(kind); }, simplest);
    if (!domain_.finite()) throw BadInput(tell("conditions-need-values", "conditions need a finite list of {@values}"));
    // A small table propagates better than arithmetic does, and cannot overflow.
    constexpr std::int64_t kSmallTable = 1000;
    const model::Condition* condition = condition_of(rule);
    if (condition == nullptr || !has_minizinc_form(condition->truth) ||
        analysis::has_tables(rule.groups[0].size(), domain_, kSmallTable))
      return add_tables(rule);
    const MiniZincHooks hooks{[this](std::string_view truth) { constrain(truth); },
                              [this](const std::string& expression) {
                                text_ += fmt::format("var int: t{} = {};\n", ++helpers_, expression);
                                return fmt::format("t{}", helpers_);
                              },
                              [this](const Integer& size) { may_reach(size); }};
    for (int group = 0; group < rule.groups.size; ++group)
      add_to_minizinc(condition->truth, rule.groups[group], domain_, hooks);
  }

  void add_tables(const model::Relation& rule) {
    text_ += "include \"table.mzn\";\n";
    for (const analysis::Table& table : analysis::tables_of(rule, domain_, kMostTerms)) {
      require_within(table.tuples ? terms_ += std::ssize(*table.tuples) : INT64_MAX, kMostTerms,
                     tell("terms", "terms"));
      std::vector<Value> values;
      for (const int index : *table.tuples) values.push_back(domain_[index]);
      constrain(values.empty() ? "false"
                               : fmt::format("table([{}], array2d(1..{}, 1..{}, [{}]))", joined(table.cells, ", "),
                                             table.size(), table.cells.size(), fmt::join(values, ",")));
    }
  }

  void add(const model::Increasing& rule) { add_chains(rule.groups, " < "); }
  void add(const model::Equal& rule) { add_chains(rule.groups, " = "); }

  const model::Puzzle& puzzle_;
  const model::Domain& domain_;
  Value denominator_;
  Value largest_value_ = 0;
  bool outgrows_gecode_ = false;
  std::int64_t terms_ = 0;
  int helpers_ = 0;
  std::vector<Total> magic_;
  std::string text_;
};

}  // namespace

std::string to_minizinc(const model::Puzzle& puzzle, const std::function<void(const Message&)>& on_note) {
  if (puzzle.domain.kind() == model::Domain::Kind::rationals)
    throw BadInput(
        tell("no-fractions-in-minizinc", "MiniZinc has no exact fractions; export with {@values=integers} or a list"));
  if (puzzle.cells() > analysis::kMostCells)
    throw OutOfReach(tell("model-too-large", "a model holds at most {most} cells", analysis::kMostCells));
  return MiniZincModel(puzzle).write(on_note);
}

std::string to_cnf(const model::Puzzle& puzzle) {
  if (puzzle.objective)
    throw BadInput(
        tell("no-objective-in-cnf", "cannot export to cnf: clauses cannot say what to minimise or maximise"));
  if (puzzle.domain.finite()) require_cnf_fits(puzzle);
  const analysis::Problem problem(puzzle);
  if (const Diagnostic refusal = analysis::cnf_refusal(problem); !refusal.empty()) {
    if (problem.only(analysis::kClausal)) throw OutOfReach(tell("no-cnf", "cannot export to cnf: {refusal}", refusal));
    throw BadInput(tell("no-cnf", "cannot export to cnf: {refusal}", refusal));
  }
  const analysis::Cnf cnf = analysis::encode(problem, analysis::candidates(problem));
  std::string text =
      fmt::format("c {}\nc Each line below gives a variable, its cell and its value. Later variables are helpers.\n",
                  one_line(words(puzzle.title)));
  for (std::size_t i = 0; i < cnf.meanings.size(); ++i) {
    text +=
        fmt::format("c {} {}\n", i + 1,
                    one_line(puzzle.shape.name(cnf.meanings[i].cell) + " = " + puzzle.spell(cnf.meanings[i].value)));
  }
  text += fmt::format("p cnf {} {}\n", cnf.variables, cnf.clauses);
  for (const int literal : cnf.literals) (text += std::to_string(literal)) += literal == 0 ? '\n' : ' ';
  return text;
}

}  // namespace luoshu::writing
