#include "model/conditions/expression.hpp"

#include <array>
#include <cassert>

namespace luoshu::model {

Expression Expression::of_number(Rational value) {
  const auto above = to_value(value.get_num());
  const auto below = to_value(value.get_den());
  return {.number = std::move(value), .numerator = above.value_or(0), .denominator = above ? below.value_or(0) : 0};
}

std::size_t Expression::size() const {
  std::size_t nodes = 1;
  for (const Expression& part : parts) nodes += part.size();
  return nodes;
}

std::string Expression::text() const {
  constexpr std::array kSigns{"",    "",  "+",  "*", "-",  "/",     "%",         "^",   "abs", "min",
                              "max", "=", "!=", "<", "<=", "prime", "not-prime", "and", "or"};
  if (kind == Kind::number) return number.value().get_str();
  if (kind == Kind::cell) return '$' + std::to_string(index);
  std::string whole = std::string("(") + kSigns.at(static_cast<std::size_t>(kind));
  for (const Expression& part : parts) (whole += ' ') += part.text();
  return whole + ')';
}

Expression opposite_of(Expression truth) {
  using enum Expression::Kind;
  assert(truth.is_truth());
  if (truth.kind == less || truth.kind == at_most) std::swap(truth.parts[0], truth.parts[1]);
  for (Expression& part : truth.parts) {
    if (part.is_truth()) part = opposite_of(std::move(part));
  }
  for (const auto& [one, other] : {std::pair{equal, unequal}, {less, at_most}, {prime, not_prime}, {all, any}}) {
    if (truth.kind == one || truth.kind == other)
      return Expression::of(truth.kind == one ? other : one, std::move(truth.parts));
  }
  return truth;
}

}  // namespace luoshu::model
