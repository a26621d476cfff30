// Helpers for the tests. Property tests draw from fixed seeds, and name the seed when they fail.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <luoshu/luoshu.hpp>
#include <sstream>

#include "base/random.hpp"
#include "model/build.hpp"
#include "verbs/count.hpp"

namespace luoshu::test {

using model::Solution;

// Instrumented and emulated builds are many times slower, so they draw fewer cases and skip the long counts.
inline constexpr bool kSlowed = LUOSHU_SANITIZED + LUOSHU_COVERAGE + LUOSHU_EMULATED != 0;
constexpr int cases(int wanted) { return kSlowed ? 1 + (wanted / 8) : wanted; }

inline std::string count_of(const Spec& spec, const Options& options = {}) {
  return count(Puzzle(spec), options).digits;
}

inline std::vector<Solution> solutions_of(const Spec& spec, const Options& options = {}) {
  std::vector<Solution> all;
  list(Puzzle(spec), [&](const Grid& grid) { return !all.emplace_back(grid.cells).empty(); }, options);
  return all;
}

inline analysis::SharedProblem problem_of(const Spec& spec) { return analysis::flatten(model::build(spec)); }

inline std::string total_of(engines::Counter& counter) {
  exec::Session session({});
  return verbs::run_counter(counter, session).get_str();
}

inline Grid grid_of(const std::string& text, const Spec& spec = {}) {
  std::istringstream input(text);
  return GridReader(input, "text", spec).next().value_or(Grid{});
}

inline Grid random_solution(const Spec& spec, std::uint64_t seed) {
  Grid found;
  sample(Puzzle(spec), [&](const Grid& grid) { return !(found = grid).cells.empty(); }, {.seed = seed});
  return found;
}

// With only so many of its cells left, at random.
inline Grid with_holes(Grid grid, std::size_t kept, Random& random) {
  std::vector<std::size_t> cells(grid.cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = i;
  random.shuffle(cells);
  for (std::size_t i = kept; i < cells.size(); ++i) grid.cells[cells[i]] = kBlank;
  return grid;
}

// The message of the exception of this type that `call` throws.
template <class Exception>
std::string message_of(const auto& call) {
  try {
    call();
  } catch (const Exception& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

inline testing::AssertionResult mentions(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

}  // namespace luoshu::test
