#include "reason/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/words.hpp"

namespace luoshu::reason {
namespace {

bool multiplies(const Line& line) {
  return line.kind == Line::Kind::product ||
         (line.constraint && line.constraint->feature == analysis::Feature::products);
}

}  // namespace

std::string Sentences::spelled(const Rational& number) const {
  return with_true_minus(spell(number, rules_.notation.decimals));
}

std::string Sentences::spelled(Value value) const {
  return rules_.notation.is_name(value) ? rules_.notation.spell(value) : with_true_minus(rules_.notation.spell(value));
}

std::vector<std::string> Sentences::spelled(const std::vector<Value>& values) const {
  std::vector<std::string> all(values.size());
  std::ranges::transform(values, all.begin(), [&](Value value) { return spelled(value); });
  return all;
}

std::vector<std::string> Sentences::names(const Cells& cells) const {
  std::vector<std::string> all(cells.size());
  std::ranges::transform(cells, all.begin(), [&](Cell cell) { return rules_.shape.name(cell); });
  return all;
}

std::string Sentences::operand(const Rational& number, bool is_factor) const {
  const std::string text = spelled(number);
  return number < 0 || (is_factor && text.find('/') != std::string::npos) ? '(' + text + ')' : text;
}

// " − 2 × r1c1"
std::string Sentences::term(const Rational& coefficient, const std::string& text, bool is_first) const {
  if (coefficient == 0) return "";
  const std::string_view sign = is_first ? (coefficient < 0 ? "−" : "") : coefficient < 0 ? " − " : " + ";
  return fmt::format("{}{}{}", sign, abs(coefficient) == 1 ? "" : operand(abs(coefficient), true) + " × ", text);
}

// A sum's total less its filled cells: "15 − 2 − 4".
std::string Sentences::subtraction(const Line& line) const {
  std::string text =
      spelled(number(line.total + (line.common < 0 ? 0 : line.share * progress_.totals[line.common].value())) /
              to_integer(line.unit));
  for (std::size_t place = 0; const Cell cell : line.cells) {
    const Rational coefficient = ratio(-line.weights[place++], line.unit);
    if (!progress_.is_blank(cell)) text += term(coefficient, operand(number(progress_.values[cell])), false);
  }
  return text;
}

// The same for a product whose one blank gets that value.
std::string Sentences::division(const Line& line, Value value) const {
  Rational product = number(value);
  std::string divisors;
  for (const Cell cell : line.cells) {
    if (progress_.is_blank(cell)) continue;
    product *= number(progress_.values[cell]);
    divisors += " ÷ " + operand(number(progress_.values[cell]), true);
  }
  return spelled(product) + divisors;
}

Diagnostic Sentences::choices(const std::vector<Value>& values) const {
  constexpr std::size_t kMostNamed = 8;
  if (values.size() <= kMostNamed) return tell("choices", "{values:or}", spelled(values));
  return tell("many-choices", "one of {count} values from {least} to {greatest}", values.size(),
              spelled(values.front()), spelled(values.back()));
}

Diagnostic Sentences::conclusion(const Left& left) const {
  std::vector<Diagnostic> parts;
  for (auto first = left.begin(), end = first; first != left.end(); first = end) {
    Cells cells;
    for (; end != left.end() && end->second == first->second; ++end) cells.push_back(end->first);
    parts.push_back(cells.size() == 1
                        ? tell("cell-is", "{cell} is {choices}", names(cells)[0], choices(first->second))
                        : tell("cells-are", "{cells:and} are each {choices}", names(cells), choices(first->second)));
  }
  return tell("clauses", "{clauses:;}", parts);
}

Diagnostic Sentences::last_in_line(const Line& line, Cell cell, Value value) const {
  const std::string name = rules_.shape.name(cell);
  if (line.says_equal)
    return tell("step-equal", "{group} must be equal, so {cell} is {value}", line.label(), name, spelled(value));
  if (line.cells.size() == 1 || (line.kind != Line::Kind::sum && !multiplies(line)))
    return tell("step-only-fit", "{group} allows only {value} in {cell}", line.label(), spelled(value), name);
  std::string working = multiplies(line) ? division(line, value) : subtraction(line);
  if (line.kind == Line::Kind::sum) {
    const Rational own = ratio(line.weights[std::ranges::find(line.cells, cell) - line.cells.begin()], line.unit);
    if (own != 1) working = fmt::format("({}) ÷ {}", working, operand(own, true));
  }
  return tell("step-last-in-line", "{group}: {working} = {value}, so {cell} is {value}", line.label(), working,
              spelled(value), name);
}

Diagnostic Sentences::sum_from_line(const Line& line) const {
  std::string terms;
  for (std::size_t place = 0; const Cell cell : line.cells)
    terms += term(ratio(line.weights[place++], line.unit), operand(number(progress_.values[cell])), terms.empty());
  return tell("step-total", "{group} is full, and tells the total: {terms} = {total}", line.label(), terms,
              spelled(number(-progress_.rest_of(line)) / to_integer(line.unit)));
}

Diagnostic Sentences::only_place(const Group& group, bool is_last, Cell cell, Value value) const {
  const std::string name = rules_.shape.name(cell);
  return is_last ? tell("step-last-value", "{group} lacks only {value}, so {cell} is {value}", group.label(),
                        spelled(value), name)
                 : tell("step-only-place", "{group} has only one place left for {value}, so {cell} is {value}",
                        group.label(), spelled(value), name);
}

Diagnostic Sentences::only_value(Cell cell, Value value) const {
  return tell("step-only-value", "{cell} has only one value left, so it is {value}", rules_.shape.name(cell),
              spelled(value));
}

Diagnostic Sentences::sign(const Line& line, const Left& left) const {
  return tell("step-sign", "{lesser} is less than {greater}, so {conclusion}", names(line.cells)[0],
              names(line.cells)[1], conclusion(left));
}

// One way to fill its blanks, as arithmetic where there is any: "6 + 15", "5 − 2".
std::string Sentences::filling(const Line& line, std::vector<Value> set) const {
  const bool is_pair = line.kind == Line::Kind::difference || line.kind == Line::Kind::quotient;
  if (!is_pair && !multiplies(line) && !line.is_plain_sum())
    return set.size() == 1 ? spelled(set[0]) : fmt::format("({})", fmt::join(spelled(set), ", "));
  for (const Cell cell : line.cells) {
    if (line.kind != Line::Kind::sum && !progress_.is_blank(cell)) set.push_back(progress_.values[cell]);
  }
  std::ranges::sort(set);
  if (is_pair) std::ranges::reverse(set);
  const std::string_view sign = line.kind == Line::Kind::difference ? " − "
                                : is_pair                           ? " ÷ "
                                : multiplies(line)                  ? " × "
                                                                    : " + ";
  std::string text;
  for (const Value value : set)
    text += (text.empty() ? "" : std::string(sign)) + operand(number(value), multiplies(line));
  return text;
}

Diagnostic Sentences::ways(const Line& line, const std::vector<std::vector<Value>>& sets, const Left& left) const {
  constexpr std::size_t kMostShown = 5;
  std::vector<std::string> fillings;
  for (auto set = sets.begin(); set != sets.end() && fillings.size() <= kMostShown; ++set) {
    if (std::string text = filling(line, *set); std::ranges::count(fillings, text) == 0)
      fillings.push_back(std::move(text));
  }
  const Diagnostic fit = fillings.size() > kMostShown
                             ? tell("ways-tried", "all {ways} ways to fill them have been tried", sets.size())
                             : tell("only-these-fit", "only {ways:or} will fit", fillings);
  if (!line.is_plain_sum()) {
    return fillings.size() > kMostShown
               ? tell("step-all-ways", "{group} can be filled in {ways} ways, and in each {conclusion}", line.label(),
                      sets.size(), conclusion(left))
               : tell("step-ways", "{group}: {fit}, so {conclusion}", line.label(), fit, conclusion(left));
  }
  const std::string working = subtraction(line);
  const std::string rest = spelled(number(progress_.rest_of(line)) / to_integer(line.unit));
  return tell("step-ways-of-sum", "{group}: the {blanks} blanks make {rest}, and {fit}, so {conclusion}", line.label(),
              sets[0].size(), working == rest ? rest : working + " = " + rest, fit, conclusion(left));
}

Diagnostic Sentences::recipe(const Combination& combination) const {
  std::array<std::vector<Diagnostic>, 2> sides;  // what is added, and what is taken away
  const auto add = [&](const Label& label, Value multiple) {
    sides[multiple > 0 ? 0 : 1].push_back(
        std::abs(multiple) == 1 ? label() : tell("multiple-of", "{times} × {group}", std::abs(multiple), label()));
  };
  for (const auto& [group, multiple] : combination.groups) add(rules_.groups[group].label, multiple);
  for (const auto& [line, multiple] : combination.lines)
    add(rules_.lines[line].label, multiple * rules_.lines[line].unit);
  if (sides[1].empty()) return tell("add-lines", "add up {added:and}", sides[0]);
  return tell("add-and-take-lines", "from {added:and} take {taken:and}", sides[0], sides[1]);
}

// "r1c1 + r2c1 = 45 − 38 − 2 = 5"
std::string Sentences::equation(const Combination& combination) const {
  const ExactSum sum = sum_of(combination, rules_, progress_);
  std::string unknowns;
  std::string working = sum.added != 0 || sum.taken != 0 ? spelled(sum.added) : "";
  if (sum.taken != 0) working += term(-1, operand(sum.taken), false);
  Rational rest = sum.added - sum.taken;
  for (const auto& [cell, coefficient] : sum.coefficients) {
    if (cell >= rules_.cells() || progress_.is_blank(cell)) {
      unknowns += term(coefficient, cell < rules_.cells() ? rules_.shape.name(cell) : "Σ", unknowns.empty());
    } else {
      working += term(-coefficient, operand(number(progress_.values[cell])), working.empty());
      rest -= coefficient * number(progress_.values[cell]);
    }
  }
  return unknowns + " = " + (working.empty() || working == spelled(rest) ? "" : working + " = ") + spelled(rest);
}

// Pupils know this one by heart. Empty if the combination says something else.
Diagnostic Sentences::centre_rule(const Combination& combination) const {
  constexpr Cell kCentre = 4;
  if (!rules_.shape.rectangular() || rules_.shape.size() != model::Size{3, 3} || combination.lines.empty()) return {};
  const Line& line = rules_.lines[combination.lines[0].first];
  const ExactSum sum = sum_of(combination, rules_, progress_);
  if (!sum.coefficients.contains(kCentre) || !line.is_plain_sum() || line.cells.size() != 3) return {};
  const Rational times = sum.coefficients.at(kCentre) / 3;
  if (progress_.knows_total(line)) {
    const Rational total = number(line.common < 0 ? line.total : *progress_.totals[line.common]);
    if (sum.coefficients.size() != 1 || sum.added - sum.taken != times * total) return {};
    return tell("step-centre", "the centre is a third of the sum: {sum} ÷ 3 = {value}, so {cell} is {value}",
                operand(total), spelled(total / 3), rules_.shape.name(kCentre));
  }
  if (sum.coefficients.size() != 2 || sum.coefficients.rbegin()->second != -times || sum.added != sum.taken ||
      progress_.is_blank(kCentre))
    return {};
  const Rational centre = number(progress_.values[kCentre]);
  return tell("step-sum-from-centre", "the sum is three times the centre: 3 × {centre} = {sum}", operand(centre),
              spelled(3 * centre));
}

Diagnostic Sentences::combination(const Combination& combination, const Left& left) const {
  if (Diagnostic known = centre_rule(combination); !known.empty()) return known;
  if (left.empty())
    return tell("step-combination-total", "{recipe}: {equation}, where Σ is the total that the lines share",
                recipe(combination), equation(combination));
  return tell("step-combination", "{recipe}: {equation}, so {conclusion}", recipe(combination), equation(combination),
              conclusion(left));
}

Diagnostic Sentences::intersection(const Label& source, const Group& target, Value value, const Cells& losers) const {
  return tell("step-intersection",
              "{source} must have {value} where it meets {target}, which rules {value} out of {cells:and}", source(),
              spelled(value), target.label(), names(losers));
}

Diagnostic Sentences::subset(const Group& group, const Cells& cells, const std::vector<Value>& values) const {
  return tell("step-subset", "{cells:and} hold {values:and} between them, so no other cell of {group} does",
              names(cells), spelled(values), group.label());
}

Diagnostic Sentences::hidden_subset(const Group& group, const Cells& cells, const std::vector<Value>& values) const {
  return tell("step-hidden-subset",
              "in {group}, {values:and} fit only in {cells:and}, so those cells hold nothing else", group.label(),
              spelled(values), names(cells));
}

Diagnostic Sentences::x_wing(const std::array<const Group*, 4>& groups, Value value, const Cells& losers) const {
  return tell(
      "step-x-wing",
      "{first} and {second} can have {value} only in {third} and {fourth}, which rules {value} out of {cells:and}",
      groups[0]->label(), groups[1]->label(), spelled(value), groups[2]->label(), groups[3]->label(), names(losers));
}

Diagnostic Sentences::suppose(Cell cell, Value value) const {
  return tell("step-suppose", "{cell} is not {value}, for suppose that it is:", rules_.shape.name(cell),
              spelled(value));
}

Diagnostic Sentences::guess(Cell cell, const std::vector<Value>& among, Value value) const {
  return among.empty() ? tell("step-guess", "guess: try {value} in {cell}", spelled(value), rules_.shape.name(cell))
                       : tell("step-guess-among", "guess: it could be {choices}; try {value} in {cell}", choices(among),
                              spelled(value), rules_.shape.name(cell));
}

Diagnostic Sentences::no_value(Cell cell) const {
  return tell("then-no-value", "but then {cell} has no value left", rules_.shape.name(cell));
}

Diagnostic Sentences::no_place(const Group& group, Value value) const {
  return tell("then-no-place", "but then {group} has no place left for {value}", group.label(), spelled(value));
}

Diagnostic Sentences::no_way(const Line& line) const {
  const bool is_full = std::ranges::none_of(line.cells, [&](Cell cell) { return progress_.is_blank(cell); });
  if (is_full) return tell("then-broken", "but then {group} breaks its rule", line.label());
  if (!line.is_plain_sum()) return tell("then-no-way", "but then no values that are left fit {group}", line.label());
  return tell("then-no-sum", "but then {group} needs {working} = {rest} more, which no values that are left can make",
              line.label(), subtraction(line), spelled(number(progress_.rest_of(line)) / to_integer(line.unit)));
}

Diagnostic Sentences::no_way(const Combination& combination) const {
  return tell("then-no-combination", "but {recipe}: {equation}, which no values that are left can make",
              recipe(combination), equation(combination));
}

}  // namespace luoshu::reason
