#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/words.hpp"
#include "reason/deduction.hpp"

namespace luoshu::reason {
namespace {

using Technique = Deduction::Technique;

class Wording {
 public:
  Wording(const Deduction& deduction, const model::Puzzle& puzzle, const Grid& answer)
      : step_(deduction), line_(deduction.line), puzzle_(puzzle), answer_(answer) {}

  [[nodiscard]] Diagnostic text() const {
    const Diagnostic group =
        line_ != nullptr ? groups_of(*line_->rule).label(line_->group) : tell("the-grid", "the grid");
    if (step_.technique == Technique::sum_from_line) return total_from_full(group);
    const std::string cell = puzzle_.shape.name(step_.cell);
    const std::string value = spelled(answer_.cells[step_.cell]);
    if (step_.technique == Technique::only_value)
      return tell("step-only-value", "{cell} has only one value left, so it is {value}", cell, value);
    if (step_.technique == Technique::only_place)
      return tell("step-only-place", "{group} has only one place left for {value}, so {cell} is {value}", group, value,
                  cell);
    if (step_.technique == Technique::narrowing)
      return step_.fills()
                 ? tell("step-narrows-to-one", "{group} leaves only {choices} for {cell}, so {cell} is {value}", group,
                        choices(), cell, value)
                 : tell("step-narrows", "{group} leaves only {choices} for {cell}", group, choices(), cell);
    if (step_.technique == Technique::guess)
      return step_.left.empty() ? tell("step-guess", "guess: try {value} in {cell}", value, cell)
                                : tell("step-guess-among", "guess: it could be {choices}; try {value} in {cell}",
                                       choices(), value, cell);
    if (std::holds_alternative<model::Distinct>(*line_->rule))
      return tell("step-last-value", "{group} lacks only {value}, so {cell} is {value}", group, value, cell);
    if (std::holds_alternative<model::Equal>(*line_->rule))
      return tell("step-equal", "{group} must be equal, so {cell} is {value}", group, cell, value);
    return tell("step-last-in-line", "{group}: {working} = {value}, so {cell} is {value}", group, working(), value,
                cell);
  }

 private:
  [[nodiscard]] bool multiplies() const { return std::holds_alternative<model::Product>(*line_->rule); }
  [[nodiscard]] Rational at(model::Cell cell) const { return ratio(answer_.cells[cell], answer_.notation.denominator); }
  [[nodiscard]] std::string spelled(const Rational& number) const {
    return with_true_minus(spell(number, answer_.notation.decimals));
  }
  [[nodiscard]] std::string spelled(Value value) const {
    return answer_.notation.symbols.empty() ? with_true_minus(answer_.notation.spell(value))
                                            : answer_.notation.spell(value);
  }
  [[nodiscard]] std::string operand(const Rational& number) const {
    const std::string text = spelled(number);
    return number < 0 || (multiplies() && text.find('/') != std::string::npos) ? '(' + text + ')' : text;
  }
  [[nodiscard]] Rational coefficient(std::size_t place) const {
    const auto* weighted = std::get_if<model::WeightedSum>(line_->rule);
    return weighted != nullptr ? weighted->coefficient(place) : 1;
  }

  [[nodiscard]] Rational total() const {
    Rational total = multiplies() ? 1 : 0;
    for (std::size_t place = 0; place < line_->cells.size(); ++place)
      total = multiplies() ? Rational(total * at(line_->cells[place]))
                           : Rational(total + coefficient(place) * at(line_->cells[place]));
    return total;
  }
  [[nodiscard]] Diagnostic total_from_full(const Diagnostic& group) const {
    if (multiplies())
      return tell("step-product", "{group} is full, and tells the product: {terms} = {product}", group, terms(" × "),
                  spelled(total()));
    if (line_->weights.empty())
      return tell("step-total-by-rule", "{group} is full, and tells the total: {terms}, taken as its rule says", group,
                  terms(" + "));
    return tell("step-total", "{group} is full, and tells the total: {terms} = {total}", group, terms(" + "),
                spelled(total()));
  }

  // All but the cell that is being filled.
  [[nodiscard]] std::string terms(std::string_view between) const {
    std::vector<std::string> all;
    for (std::size_t place = 0; place < line_->cells.size(); ++place) {
      if (line_->cells[place] == step_.cell) continue;
      all.push_back((coefficient(place) == 1 ? "" : operand(coefficient(place)) + " × ") +
                    operand(at(line_->cells[place])));
    }
    return fmt::format("{}", fmt::join(all, between));
  }

  [[nodiscard]] std::string working() const {
    const std::string_view undo = multiplies() ? " ÷ " : " − ";
    const std::string rest = spelled(total()) + (line_->cells.size() > 1 ? std::string(undo) + terms(undo) : "");
    const Rational own = coefficient(std::ranges::find(line_->cells, step_.cell) - line_->cells.begin());
    return own == 1 ? rest
                    : fmt::format("({}) ÷ {}", rest, own.get_den() == 1 ? operand(own) : '(' + spelled(own) + ')');
  }

  [[nodiscard]] Diagnostic choices() const {
    constexpr std::size_t kMostNamed = 8;
    if (step_.left.size() > kMostNamed)
      return tell("many-choices", "{count} values from {least} to {greatest}", step_.left.size(),
                  spelled(step_.left.front()), spelled(step_.left.back()));
    std::vector<std::string> all;
    all.reserve(step_.left.size());
    for (const Value value : step_.left) all.push_back(spelled(value));
    return tell("choices", "{values:or}", all);
  }

  const Deduction& step_;
  const Line* line_;
  const model::Puzzle& puzzle_;
  const Grid& answer_;
};

}  // namespace

Diagnostic in_words(const Deduction& deduction, const model::Puzzle& puzzle, const Grid& answer) {
  return Wording(deduction, puzzle, answer).text();
}

std::string_view name(Deduction::Technique technique) {
  return std::array{"last-in-line", "sum-from-line", "only-value", "only-place", "narrowing", "guess"}.at(
      static_cast<std::size_t>(technique));
}

}  // namespace luoshu::reason
