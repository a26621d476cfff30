#include "model/rules/rule_parts.hpp"

#include <luoshu/error.hpp>

namespace luoshu::model {

std::vector<Rational> TypedRule::totals(bool may_be_magic) const {
  if (spec.totals.size() > 1 && std::ssize(spec.totals) != groups.size)
    throw BadInput(
        tell("totals-for-groups", "{totals#total} for {groups#group}", spec.totals.size(), groups.size).about("total"));
  if (spec.totals.empty() && groups.size == 1 && !may_be_magic)
    throw BadInput(tell("lone-group", "a lone group needs one, or it says nothing").about("total"));
  std::vector<Rational> numbers;
  for (const std::string& text : spec.totals) numbers.push_back(number_in(text, "total"));
  return numbers;
}

std::string Subject::number(const Rational& value) const {
  return with_true_minus(luoshu::spell(value, notation.decimals));
}

std::string digest_of(const std::vector<Rational>& numbers) {
  std::string text;
  for (const Rational& number : numbers) text += " =" + number.get_str();
  return text;
}

Rational number_in(std::string_view text, std::string_view key) {
  const auto number = parse_rational(trim(text));
  if (!number) throw BadInput(tell("not-a-number", "{text} is not a number", in_quotes(text)).about(key));
  return *number;
}

}  // namespace luoshu::model
