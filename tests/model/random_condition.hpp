// Random conditions as text, each with a function that says directly what it means. That shares nothing with the
// library's parser or its evaluator.
#pragma once

#include <functional>

#include "support.hpp"

namespace luoshu::test {

class RandomCondition {
 public:
  struct Undefined {};
  using Values = std::vector<mpq_class>;  // one for each name

  template <class Result>
  struct Part {
    std::string text;
    std::function<Result(const Values&)> value;  // it may throw Undefined
  };

  RandomCondition(std::vector<std::string> names, Random& random) : names_(std::move(names)), random_(random) {}

  Part<bool> truth(int depth) {
    const int choice = random_.below(depth > 0 ? 9 : 6);
    if (choice == 0) {
      const auto a = number(depth);
      return {"prime(" + a.text + ')', [=](const Values& v) { return is_prime(a.value(v)); }};
    }
    if (choice < 6) return chain(depth, choice == 1 ? 3 : 2);
    const auto a = truth(depth - 1);
    if (choice == 6) return {"not (" + a.text + ')', [=](const Values& v) { return !a.value(v); }};
    const auto b = truth(depth - 1);
    const char* link = choice == 7 ? one_of({" and ", "&&"}) : one_of({" or ", " || "});
    return {'(' + a.text + ')' + link + '(' + b.text + ')', [=](const Values& v) {
              const int holding = static_cast<int>(a.value(v)) + static_cast<int>(b.value(v));
              return holding > (choice == 7 ? 1 : 0);
            }};
  }

  static bool holds(const Part<bool>& condition, const Values& values) {
    try {
      return condition.value(values);
    } catch (const Undefined&) {
      return false;
    }
  }

 private:
  const char* one_of(const std::vector<const char*>& spellings) { return random_.pick(spellings); }

  static bool is_prime(const mpq_class& number) {
    if (number.get_den() != 1 || number < 2) return false;
    for (mpz_class divisor = 2; divisor * divisor <= number; ++divisor) {
      if (number.get_num() % divisor == 0) return false;
    }
    return true;
  }

  Part<bool> chain(int depth, int length) {
    std::vector operands{number(depth)};
    std::vector<int> signs;
    std::string text = operands[0].text;
    while (std::ssize(operands) < length) {
      const std::vector<std::vector<const char*>> spellings{{"=", "==", "＝"}, {"!=", "≠"}, {"<"},
                                                            {"<=", "≤"},       {">", "＞"}, {">=", "≥"}};
      text += fmt::format(" {} ", one_of(spellings[signs.emplace_back(random_.below(6))]));
      text += operands.emplace_back(number(random_.below(depth + 1))).text;
    }
    return {text, [=](const Values& v) {
              bool all = true;
              for (std::size_t i = 0; i < signs.size(); ++i) {
                const int order = cmp(operands[i].value(v), operands[i + 1].value(v));
                all &=
                    std::array{order == 0, order != 0, (order < 0), order <= 0, (order > 0), order >= 0}.at(signs[i]);
              }
              return all;
            }};
  }

  Part<mpq_class> cell() {
    const std::size_t index = random_.below(names_.size());
    return {names_[index], [=](const Values& v) { return v[index]; }};
  }

  // Its first operand has a cell, so that no part is undefined whatever the cells hold.
  Part<mpq_class> with_cell(int depth) {
    if (depth == 0) return cell();
    const auto a = with_cell(depth - 1);
    const int choice = random_.below(12);
    if (choice == 0) return {"(-" + a.text + ')', [=](const Values& v) -> mpq_class { return -a.value(v); }};
    if (choice == 1) return {"abs(" + a.text + ')', [=](const Values& v) -> mpq_class { return abs(a.value(v)); }};
    const auto b = choice == 2 ? number(0) : number(depth - 1);
    const std::vector<std::vector<const char*>> forms{{"({}^{})"},
                                                      {"({}/{})", "({}÷{})"},
                                                      {"({} % {})"},
                                                      {"min({}, {})"},
                                                      {"max({}，{})"},
                                                      {"({}*{})", "({} × {})", "product({}, {})"},
                                                      {"({}-{})", "（{}−{}）"},
                                                      {"({} + {})", "sum({},{})"}};
    const int form = std::min(choice - 2, 7);
    return {fmt::format(fmt::runtime(one_of(forms[form])), a.text, b.text),
            [=](const Values& v) { return combined(form, a.value(v), b.value(v)); }};
  }

  Part<mpq_class> number(int depth) {
    if (random_.below(3) != 0) return with_cell(depth);
    const int constant = 1 + random_.below(4);
    if (random_.below(6) == 0)
      return {fmt::format("{}.5", constant), [=](const Values&) { return mpq_class((2 * constant) + 1, 2); }};
    return {std::to_string(constant), [=](const Values&) { return mpq_class(constant); }};
  }

  static mpq_class combined(int form, const mpq_class& a, const mpq_class& b) {
    if ((form == 0 && (b.get_den() != 1 || (a == 0 && b < 0))) || (form == 1 && b == 0) ||
        (form == 2 && (a.get_den() != 1 || b.get_den() != 1 || b == 0)))
      throw Undefined();
    mpq_class result = form == 0 ? 1 : a;
    for (int i = 0; form == 0 && i < abs(b); ++i) result = b < 0 ? mpq_class(result / a) : mpq_class(result * a);
    if (form == 1) return a / b;
    if (form == 2) return ((a.get_num() % b.get_num()) + abs(b.get_num())) % b.get_num();
    if (form == 3 || form == 4) return form == 3 ? std::min(a, b) : std::max(a, b);
    if (form == 5) return a * b;
    return form == 0 ? result : form == 6 ? mpq_class(a - b) : mpq_class(a + b);
  }

  std::vector<std::string> names_;
  Random& random_;
};

}  // namespace luoshu::test
