// Recursive descent, with a function for each level of precedence, from `alternatives` down to `operand`.
#include "model/conditions/parser.hpp"

#include <algorithm>
#include <luoshu/error.hpp>

#include "base/characters.hpp"
#include "model/conditions/evaluate.hpp"
#include "model/conditions/tokens.hpp"
#include "model/domain.hpp"
#include "model/named_groups.hpp"

namespace luoshu::model {
namespace {

constexpr int kDeepestCondition = 64;
constexpr std::size_t kLongestCondition = 1'000'000;
constexpr std::size_t kMostDigits = 1000;

class ConditionParser {
 public:
  using enum Expression::Kind;

  ConditionParser(std::string_view text, const Shape& shape, std::string_view values)
      : text_(text), tokens_(tokens_of(text)), shape_(shape), values_(values) {}

  ParsedCondition run() {
    ParsedCondition parsed;
    if (!shape_.find(next().typed) && take("for")) read_loop(parsed);
    parsed.body = trim(text_.substr(next().typed.data() - text_.data()));
    const Token& start = next();
    std::vector<Expression> demands;
    demands.push_back(alternatives());
    if (next().kind != Token::Kind::end) refuse_next();
    require_truth(demands[0], start);
    std::ranges::move(leading_digits_, std::back_inserter(demands));
    parsed.truth = Expression::of(all, std::move(demands));
    return parsed;
  }

 private:
  // Counts one more level of nesting for as long as it lives.
  struct Level {
    explicit Level(ConditionParser& its_parser) : parser(its_parser), outer(parser.depth_) { deepen(); }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { parser.depth_ = outer; }

    void deepen() const {
      if (++parser.depth_ > kDeepestCondition)
        parser.refuse(parser.next(), tell("condition-too-deep", "it nests more than {most} deep", kDeepestCondition));
    }

    ConditionParser& parser;
    int outer;
  };

  [[nodiscard]] const Token& next() const { return tokens_[at_]; }
  [[nodiscard]] bool sees(std::string_view plain) const { return lower_case(next().plain) == plain; }
  bool take(std::string_view plain) { return sees(plain) && ++at_ > 0; }

  [[noreturn]] void refuse(const Token& token, const Diagnostic& reason) const {
    throw BadInput(pointing_at(token.typed, text_, reason));
  }
  [[noreturn]] void refuse_next() const {
    const bool operand_follows =
        next().kind == Token::Kind::word || next().kind == Token::Kind::number || sees("(") || sees("[");
    refuse(next(), operand_follows ? tell("sign-missing", "a sign such as + or * is missing before {token}",
                                          in_quotes(next().typed))
                                   : tell("unexpected-token", "{token} cannot stand here", in_quotes(next().typed)));
  }
  void expect(std::string_view plain) {
    if (!take(plain)) refuse(next(), tell("expected-token", "expected '{token}'", plain));
  }
  void require_truth(const Expression& part, const Token& start) const {
    if (!part.is_truth()) refuse(start, tell("not-a-truth", "this is only a number; compare it, as with = or <"));
  }
  void require_number(const Expression& part, const Token& start) const {
    if (part.is_truth()) refuse(start, tell("not-an-amount", "this is true or false, where a number is needed"));
  }

  Expression truth_from(Expression (ConditionParser::*read)()) {
    const Token& start = next();
    Expression part = (this->*read)();
    require_truth(part, start);
    return part;
  }
  Expression number_from(Expression (ConditionParser::*read)()) {
    const Token& start = next();
    Expression part = (this->*read)();
    require_number(part, start);
    return part;
  }

  // Arithmetic on numbers alone is done at once, so that 1/2 * a is seen to be linear.
  Expression applied(Expression::Kind kind, const Token& start, std::vector<Expression> parts) const {
    Expression whole = Expression::of(kind, std::move(parts));
    if (whole.is_truth() ||
        !std::ranges::all_of(whole.parts, [](const Expression& part) { return part.kind == number; }))
      return whole;
    try {
      const auto value = value_of_constant(whole);
      if (!value) refuse(start, tell("undefined-constant", "this has no value, as after a division by zero"));
      return Expression::of_number(*value);
    } catch (const OutOfReach& error) {
      refuse(start, error.diagnostic());
    }
  }
  template <class... Parts>
  Expression applied_to(Expression::Kind kind, const Token& start, Parts... parts) const {
    std::vector<Expression> list;  // a list in braces would copy them
    (list.push_back(std::move(parts)), ...);
    return applied(kind, start, std::move(list));
  }

  void read_loop(ParsedCondition& parsed) {
    while (names_.size() < 2 && next().kind == Token::Kind::word && !sees("in")) {
      if (std::ranges::count(names_, next().plain) > 0) refuse_next();
      names_.push_back(tokens_[at_++].plain);
      take(",");
    }
    if (names_.empty())
      refuse(next(), tell("loop-needs-names", "expected a name or two, as in 'for x y in adjacent:'"));
    expect("in");
    const auto& known = names_.size() == 2 ? kPairWords : kLineWords;
    if (std::ranges::count(known, lower_case(next().plain)) == 0)
      refuse(next(), tell("unknown-groups", "after one name come {lines:or}, and after two {pairs:or}",
                          std::vector(kLineWords.begin(), kLineWords.end()),
                          std::vector(kPairWords.begin(), kPairWords.end())));
    try {
      parsed.each = named_groups(lower_case(next().plain), shape_);
    } catch (const BadInput& error) {
      refuse(next(), error.diagnostic());
    }
    ++at_;
    expect(":");
    parsed.names = names_.size() == 2 ? names_[0] + ", " + names_[1] : names_[0];
  }

  Expression linked_by(std::string_view link, Expression::Kind kind, Expression (ConditionParser::*read)()) {
    const Token& start = next();
    std::vector<Expression> parts;
    parts.push_back((this->*read)());
    if (!sees(link)) return std::move(parts[0]);
    require_truth(parts[0], start);
    while (take(link)) parts.push_back(truth_from(read));
    return Expression::of(kind, std::move(parts));
  }

  Expression alternatives() { return linked_by("or", any, &ConditionParser::demands); }
  Expression demands() { return linked_by("and", all, &ConditionParser::denial); }

  Expression denial() {
    if (shape_.find(next().typed) || !take("not")) return comparison();
    const Level level(*this);
    return opposite_of(truth_from(&ConditionParser::denial));
  }

  Expression comparison() {
    const Token& start = next();
    Expression left = terms();
    std::vector<Expression> links;
    while (sees("=") || sees("!=") || sees("<") || sees("<=") || sees(">") || sees(">=")) {
      require_number(left, start);
      const std::string& sign = tokens_[at_++].plain;
      Expression right = number_from(&ConditionParser::terms);
      const Expression::Kind kind = sign == "=" ? equal : sign == "!=" ? unequal : sign.size() == 1 ? less : at_most;
      links.push_back(applied_to(kind, start, std::move(left), right));
      if (sign[0] == '>') std::swap(links.back().parts[0], links.back().parts[1]);
      left = std::move(right);
    }
    if (links.empty()) return left;
    return links.size() == 1 ? std::move(links[0]) : Expression::of(all, std::move(links));
  }

  Expression terms() {
    const Token& start = next();
    std::vector<Expression> parts;
    parts.push_back(factors());
    while (sees("+") || sees("-")) {
      require_number(parts[0], start);
      const Token& sign = tokens_[at_++];
      parts.push_back(number_from(&ConditionParser::factors));
      if (sign.plain == "-") parts.back() = applied_to(negative, sign, std::move(parts.back()));
    }
    return parts.size() == 1 ? std::move(parts[0]) : applied(sum, start, std::move(parts));
  }

  Expression factors() {
    const Token& start = next();
    std::vector<Expression> parts;
    const auto so_far = [&] {
      return parts.size() == 1 ? std::move(parts[0]) : applied(product, start, std::move(parts));
    };
    parts.push_back(signed_power());
    // Each remainder takes all before it as its operand, so it nests.
    for (std::optional<Level> level; sees("*") || sees("/") || sees("%");) {
      require_number(parts[0], start);
      const Token& sign = tokens_[at_++];
      Expression part = number_from(&ConditionParser::signed_power);
      if (sign.plain == "/") part = applied_to(reciprocal, sign, std::move(part));
      if (sign.plain == "%") {
        level ? level->deepen() : static_cast<void>(level.emplace(*this));
        part = applied_to(remainder, sign, so_far(), std::move(part));
        parts.clear();
      }
      parts.push_back(std::move(part));
    }
    return so_far();
  }

  // As in mathematics, -a^2 is -(a^2), and a^b^c is a^(b^c).
  Expression signed_power() {
    const Token& start = next();
    if (take("-") || take("+")) {
      const Level level(*this);
      Expression part = number_from(&ConditionParser::signed_power);
      return start.plain == "-" ? applied_to(negative, start, std::move(part)) : std::move(part);
    }
    Expression base = operand();
    if (!take("^")) return base;
    require_number(base, start);
    const Level level(*this);
    return applied_to(power, start, std::move(base), number_from(&ConditionParser::signed_power));
  }

  Expression operand() {
    const Token& token = next();
    if (token.kind == Token::Kind::end) refuse(token, tell("condition-ends-early", "a number or a cell is missing"));
    if (token.kind == Token::Kind::sign && !sees("(") && !sees("[")) refuse_next();
    ++at_;
    if (token.plain == "[") return digits(token);
    if (token.kind == Token::Kind::number) return literal(token);
    if (token.kind == Token::Kind::word) return sees("(") && !find(token) ? call(token) : cell_named(token);
    const Level level(*this);
    Expression inner = alternatives();
    expect(")");
    return inner;
  }

  [[nodiscard]] Expression literal(const Token& token) const {
    if (shape_.free() && shape_.find(token.typed))
      refuse(token, tell("number-or-cell", "{token} could be a number or a cell; give the cells other names",
                         in_quotes(token.typed)));
    const auto value = parse_rational(token.plain);
    if (!value) refuse(token, tell("not-a-number", "{text} is not a number", in_quotes(token.typed)));
    return Expression::of_number(*value);
  }

  [[nodiscard]] std::optional<int> find(const Token& token) const {
    if (const auto name = std::ranges::find(names_, token.plain); name != names_.end())
      return names_.size() == 1 ? kWholeGroup : name == names_.begin() ? kFirstOfPair : kSecondOfPair;
    if (const auto found = shape_.find(token.typed)) return found;
    if (const auto found = shape_.find(token.plain)) return found;
    return shape_.find_by_place(token.plain);
  }

  [[nodiscard]] Expression cell_named(const Token& token) const {
    const auto index = find(token);
    if (index == kWholeGroup)
      refuse(token, tell("group-as-number", "{name} is a whole line, which only sum, product, min and max take",
                         in_quotes(token.typed)));
    if (index) return Expression::of_cell(*index);
    const bool joined =
        count_characters(token.typed) > 1 &&
        std::ranges::all_of(characters_of(token), [&](const Token& one) { return find(one).has_value(); });
    if (joined)
      refuse(token,
             tell("cells-run-together",
                  "there is no cell {name}; in square brackets it is a number with those digits, and a product needs *",
                  in_quotes(token.typed)));
    refuse(token, shape_.free() ? tell("no-cell-of-that-name", "there is no cell {name}", in_quotes(token.typed))
                                : tell("no-cell-of-that-place", "there is no cell {name} (r2c3 is row 2, column 3)",
                                       in_quotes(token.typed)));
  }

  static std::vector<Token> characters_of(const Token& token) {
    std::vector<Token> characters;
    for (std::string_view rest = token.typed; !rest.empty(); rest.remove_prefix(characters.back().typed.size()))
      characters.push_back(tokens_of(rest.substr(0, first_character(rest).bytes))[0]);
    return characters;
  }

  Expression call(const Token& name) {
    constexpr auto kFunctions = std::to_array<std::pair<std::string_view, Expression::Kind>>(
        {{"abs", absolute}, {"prime", prime}, {"min", least}, {"max", greatest}, {"sum", sum}, {"product", product}});
    const auto function =
        std::ranges::find_if(kFunctions, [&](const auto& row) { return row.first == lower_case(name.plain); });
    if (function == kFunctions.end())
      refuse(name,
             tell("no-such-function", "there is no function {name}; they are abs, min, max, sum, product and prime",
                  in_quotes(name.typed)));
    const bool takes_one = function->second == absolute || function->second == prime;
    const Level level(*this);
    expect("(");
    std::vector<Expression> parts;
    do {
      const bool whole_group = !takes_one && next().kind == Token::Kind::word && find(next()) == kWholeGroup;
      at_ += whole_group ? 1 : 0;
      parts.push_back(whole_group ? Expression::of_cell(kWholeGroup) : number_from(&ConditionParser::alternatives));
    } while (!takes_one && take(","));
    expect(")");
    return applied(function->second, name, std::move(parts));
  }

  // [SEND] is 1000 S + 100 E + 10 N + D. Plain digits may stand among the cells, as in [A7B].
  Expression digits(const Token& bracket) {
    if (!values_are_digits_) require_digits(bracket);
    values_are_digits_ = true;
    std::vector<Token> characters;
    for (; next().kind == Token::Kind::word || next().kind == Token::Kind::number; ++at_)
      std::ranges::move(characters_of(next()), std::back_inserter(characters));
    if (characters.empty() || characters.size() > kMostDigits)
      refuse(next(), tell("digits-expected", "square brackets hold from 1 to {most} one-character cells", kMostDigits));
    expect("]");
    std::vector<Expression> parts;
    for (const Token& character : characters) {
      Expression digit = character.kind == Token::Kind::number ? literal(character) : cell_named(character);
      if (parts.empty()) leading_digits_.push_back(applied_to(unequal, bracket, digit, Expression::of_number(0)));
      const Rational weight(luoshu::power(10, characters.size() - 1 - parts.size()));
      parts.push_back(weight == 1 ? std::move(digit)
                                  : applied_to(product, bracket, Expression::of_number(weight), std::move(digit)));
    }
    return applied(sum, bracket, std::move(parts));
  }

  // Some puzzles use 0 to 9 and others 1 to 9, so no default would be safe.
  void require_digits(const Token& bracket) const {
    const Domain domain = values_.empty() ? Domain::unbounded(Domain::Kind::integers) : parse_domain(values_);
    if (!domain.finite() || !domain.notation.symbols.empty() || domain.notation.denominator != 1 || domain[0] < 0 ||
        domain[domain.size() - 1] > 9)
      refuse(bracket, tell("digits-need-values",
                           "square brackets need values that are digits, such as {@values=0..9} or {@values=1..9}"));
  }

  std::string_view text_;
  std::vector<Token> tokens_;
  const Shape& shape_;
  std::string_view values_;
  std::size_t at_ = 0;
  int depth_ = 0;
  bool values_are_digits_ = false;
  std::vector<std::string> names_;          // after "for"
  std::vector<Expression> leading_digits_;  // none is 0, wherever its number stands in the condition
};

}  // namespace

ParsedCondition parse_condition(std::string_view text, const Shape& shape, std::string_view values) {
  if (text.size() > kLongestCondition)
    throw BadInput(
        tell("condition-too-long", "{@}: a condition may have at most {most} bytes", kLongestCondition).about("rule"));
  return ConditionParser(text, shape, values).run();
}

}  // namespace luoshu::model
