// A split is data.
//
// A method's `choose` weighs its options and writes down a Plan. It may be tuned freely. Its `open` turns a Plan into a
// Counter, and there no heuristic may decide what a unit counts. Journals hold Plans, so a resumed run, a later shard
// and another rank only ever open.
#pragma once

#include <map>

#include "engines/engine.hpp"

namespace luoshu::engines {

struct Plan {
  // "search/2". What a released method's units mean never changes: a new meaning takes a new number.
  std::string method;
  // A key is one word, and a value one line.
  std::map<std::string, std::string> settings;

  void set(const std::string& key, std::int64_t number) { settings[key] = std::to_string(number); }
  void set(const std::string& key, const std::vector<int>& numbers);
  [[nodiscard]] bool has(const std::string& key) const { return settings.contains(key); }

  // These throw BadInput if the setting is missing, or is not what is asked for.
  [[nodiscard]] const std::string& text(const std::string& key) const;
  [[nodiscard]] std::int64_t number(const std::string& key, std::int64_t most) const;
  [[nodiscard]] std::vector<int> numbers(const std::string& key, int most) const;
  [[nodiscard]] Rational fraction(const std::string& key) const;
  [[nodiscard]] std::optional<Cell> by_cell(const Problem& problem) const {
    return has("by") ? std::optional(static_cast<Cell>(number("by", problem.cells() - 1))) : std::nullopt;
  }
  [[noreturn]] void reject(const std::string& key) const;

  bool operator==(const Plan&) const = default;
};

// One for each term of a count.
using Plans = std::vector<Plan>;

// "search/2+lines/1"
std::string methods_of(const Plans& plans);

struct Choice {
  double forecast = 0;  // of its work, in the nominal seconds of costs.hpp
  // Without its method's name. It is asked of the winner alone, since cutting up the work takes time. It is
  // told how many terms the count has, since those already share out the work.
  std::function<Plan(std::size_t terms)> plan = [](std::size_t) { return Plan{}; };
  // Where the forecast comes from a sample, and so may be far too low: a closer one, for about so many seconds of work.
  std::function<double(double seconds)> forecast_again;
};

enum class Role : std::uint8_t {
  main,
  variant  // another split or labelling of a main method, and never faster; for checking a count
};

struct Method {
  std::string name;
  Role role = Role::main;
  std::function<Offer<Choice>(const SharedProblem&)> choose;
  std::function<Offer<Counter>(const SharedProblem&, const Plan&)> open;
  // Whether it honours a Plan's `by_cell` for this puzzle, with a label for each value, in rising order.
  std::function<bool(const Problem&)> counts_by_cell;
};

// For a method whose units follow from the puzzle and its own number, so that its Plan has no settings.
Method fixed_method(std::string name, Role role, std::function<Offer<ForecastCounter>(const SharedProblem&)> make);

}  // namespace luoshu::engines
