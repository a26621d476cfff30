#include "write/minizinc_condition.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <luoshu/error.hpp>

#include "model/conditions/evaluate.hpp"

namespace luoshu::writing {
namespace {

using model::Expression;

// A whole number in the model, which is at most `size` either side of 0.
struct Whole {
  std::string text;
  Integer size;
};

struct Quotient {
  Whole above;
  Whole below{"1", 1};
};

class ConditionWriter {
 public:
  using enum Expression::Kind;

  ConditionWriter(const model::Cells& cells, const model::Domain& domain, const MiniZincHooks& model)
      : cells_(cells), domain_(domain), model_(model) {}

  std::string truth(const Expression& node) {
    if (node.kind == all || node.kind == any) {
      std::vector<std::string> parts;
      parts.reserve(node.parts.size());
      for (const Expression& part : node.parts) parts.push_back(truth(part));
      return fmt::format("({})", fmt::join(parts, node.kind == all ? " /\\ " : " \\/ "));
    }
    const Quotient a = value(node.parts[0]);
    if (node.kind == prime || node.kind == not_prime) return (node.kind == prime ? "" : "not ") + is_prime(a);
    const Quotient b = value(node.parts[1]);
    const std::string_view sign = node.kind == equal     ? "="
                                  : node.kind == unequal ? "!="
                                  : node.kind == less    ? "<"
                                                         : "<=";
    return fmt::format("({} {} {})", times(a.above, b.below).text, sign, times(b.above, a.below).text);
  }

 private:
  Whole sized(std::string text, Integer size) const {
    model_.may_reach(size);
    return {std::move(text), std::move(size)};
  }
  Whole plain(const Integer& constant) const {
    return sized(constant < 0 ? '(' + constant.get_str() + ')' : constant.get_str(), abs(constant));
  }
  // A name keeps the model's length in proportion to the condition's, however often a part is used.
  Whole named(const Whole& part) const {
    return part.text.find(' ') == std::string::npos ? part : Whole{model_.define(part.text), part.size};
  }
  Quotient named(const Quotient& part) const { return {named(part.above), named(part.below)}; }

  Whole times(const Whole& a, const Whole& b) const {
    if (a.text == "1" || b.text == "1") return a.text == "1" ? b : a;
    return sized(fmt::format("({} * {})", a.text, b.text), a.size * b.size);
  }

  Quotient value(const Expression& node) {
    if (node.kind == number) return {plain(node.number->get_num()), plain(node.number->get_den())};
    if (node.kind == cell)
      return {sized(fmt::format("x[{}]", cells_[node.index] + 1),
                    to_integer(std::max(-domain_[0], domain_[domain_.size() - 1]))),
              plain(to_integer(domain_.notation.denominator))};
    Quotient result = value(node.parts[0]);
    if (node.kind == negative || node.kind == absolute)
      result.above.text = fmt::format("({} ({}))", node.kind == negative ? "-" : "abs", result.above.text);
    if (node.kind == reciprocal) return inverse(result);
    if (node.kind == power) return raised(result, node.parts[1].number.value());
    for (const Expression& part : std::span(node.parts).subspan(1)) result = combined(node.kind, result, value(part));
    return result;
  }

  Quotient combined(Expression::Kind kind, Quotient a, Quotient b) {
    if (kind == product) return {times(a.above, b.above), times(a.below, b.below)};
    if (kind == remainder) {
      const Whole modulus = named(whole_part(b));
      model_.constrain(modulus.text + " != 0");
      model_.may_reach(2 * modulus.size);
      return {{fmt::format("((({0} mod {1}) + abs({1})) mod {1})", whole_part(a).text, modulus.text), modulus.size}};
    }
    if (a.below.text != b.below.text) {
      a.below = named(a.below);
      b.below = named(b.below);
      std::tie(a.above, b.above, a.below) =
          std::tuple(times(a.above, b.below), times(b.above, a.below), times(a.below, b.below));
    }
    if (kind == sum)
      return {sized(fmt::format("({} + {})", a.above.text, b.above.text), a.above.size + b.above.size), a.below};
    return {{fmt::format("{}({}, {})", kind == least ? "min" : "max", a.above.text, b.above.text),
             std::max(a.above.size, b.above.size)},
            a.below};
  }

  // What would be undefined is ruled out by a constraint of its own, since that fails the whole condition.
  Quotient inverse(const Quotient& a) {
    const Whole divisor = named(a.above);
    model_.constrain(divisor.text + " != 0");
    const Whole sign{fmt::format("(1 - 2 * bool2int({} < 0))", divisor.text), 1};
    return {times(sign, a.below), {fmt::format("abs({})", divisor.text), divisor.size}};
  }

  Whole whole_part(const Quotient& unnamed) {
    if (unnamed.below.text == "1") return unnamed.above;
    const Quotient a = named(unnamed);
    model_.constrain(fmt::format("{} mod {} = 0", a.above.text, a.below.text));
    return {fmt::format("({} div {})", a.above.text, a.below.text), a.above.size};
  }

  Quotient raised(Quotient base, const Rational& exponent) {
    if (exponent.get_den() != 1) model_.constrain("false");
    base = named(exponent < 0 ? inverse(base) : base);
    Quotient result{plain(1)};
    for (Integer left = abs(exponent.get_num()); left > 0; left /= 2) {
      if (left % 2 == 1) result = named(combined(product, result, base));
      if (left > 1) base = named(combined(product, base, base));
    }
    return result;
  }

  std::string is_prime(const Quotient& unnamed) {
    constexpr Value kLargestListed = 1'000'000;
    if (unnamed.above.size > to_integer(kLargestListed))
      throw OutOfReach(tell("primes-too-large-to-export",
                            "a model lists the primes up to {most}, and a condition may need more", kLargestListed));
    const Expression test = Expression::of(prime, {Expression::of_cell(0)});
    std::vector<Value> primes;
    for (Value candidate = 2; to_integer(candidate) <= unnamed.above.size; ++candidate) {
      if (is_true(test, {&candidate, 1}, 1)) primes.push_back(candidate);
    }
    const Quotient a = named(unnamed);
    if (a.below.text == "1") return fmt::format("({} in {{{}}})", a.above.text, fmt::join(primes, ","));
    return fmt::format("({0} mod {1} = 0 /\\ {0} div {1} in {{{2}}})", a.above.text, a.below.text,
                       fmt::join(primes, ","));
  }

  const model::Cells& cells_;
  const model::Domain& domain_;
  const MiniZincHooks& model_;
};

}  // namespace

bool has_minizinc_form(const Expression& truth) {
  return (truth.kind != Expression::Kind::power || truth.parts[1].number) &&
         std::ranges::all_of(truth.parts, has_minizinc_form);
}

void add_to_minizinc(const Expression& truth, const model::Cells& cells, const model::Domain& domain,
                     const MiniZincHooks& model) {
  model.constrain(ConditionWriter(cells, domain, model).truth(truth));
}

}  // namespace luoshu::writing
