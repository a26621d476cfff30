// Randomising a design permutes whatever keeps its property, and nothing else. The page's released links hold only a
// seed, so the order of the draws for a Williams design and for an orthogonal pair must never change.
#include "make/designs.hpp"

#include <algorithm>
#include <numeric>

#include "base/words.hpp"
#include "make/random_latin.hpp"
#include "make/values.hpp"
#include "model/balance.hpp"
#include "model/checker.hpp"

namespace luoshu::making {
namespace {

using model::Square;
using Order = std::vector<int>;

Order in_order(int n) {
  Order order(n);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Order at_random(int n, Random& random) {
  Order order = in_order(n);
  random.shuffle(order);
  return order;
}

Square permuted(const Square& square, const Order& rows, const Order& columns, const Order& symbols) {
  return model::tabulate(static_cast<int>(rows.size()), static_cast<int>(columns.size()),
                         [&](int r, int c) { return symbols[square[(rows[r] * columns.size()) + columns[c]]]; });
}

// The symbols, and each square's rows. The periods may only be reversed.
std::vector<Square> shuffled_williams(std::vector<Square> squares, model::Size size, Random& random) {
  const Order symbols = at_random(size.rows, random);
  Order periods = in_order(size.rows);
  if (random.below(2) == 0) std::ranges::reverse(periods);
  for (Square& square : squares) square = permuted(square, at_random(size.rows, random), periods, symbols);
  return squares;
}

// The rows, the columns, and each square's symbols.
std::vector<Square> shuffled_factors(std::vector<Square> squares, model::Size size, Random& random) {
  const Order rows = at_random(size.rows, random);
  const Order columns = at_random(size.columns, random);
  for (Square& square : squares) square = permuted(square, rows, columns, at_random(size.longer(), random));
  return squares;
}

std::vector<Square> by_method(const Options& options, const model::Puzzle& puzzle) {
  const model::Family& family = *puzzle.family;
  if (family.methods.empty()) throw BadInput(tell("no-methods", "{@method} is for magic and Latin squares"));
  return family.by_method(family.methods[choose_word("method", options.method, family.methods)], puzzle.shape.size(),
                          options.squares.value_or(2));
}

void require_orthogonal_options_used(const Options& options) {
  if (!options.second_values.empty() && options.method != "orthogonal")
    throw BadInput(tell("second-values-unused", "{@second_values} is for {@method=orthogonal}"));
  if (options.squares && (options.method != "orthogonal" || *options.squares < 1))
    throw BadInput(tell("squares-unused", "{@squares} is a number from 1, for {@method=orthogonal}"));
}

// The same square, with the second factor's levels as its values.
model::Puzzle of_second_factor(model::Puzzle puzzle, const std::string& values) {
  puzzle.domain = model::as_names(model::parse_domain(values), values);
  puzzle.treatments.reset();
  if (puzzle.domain.lists_a_value_twice() && puzzle.domain.total_copies() == puzzle.shape.size().rows)
    puzzle.treatments = std::exchange(puzzle.domain, model::Domain::range(0, 1, puzzle.shape.size().rows));
  puzzle.domain.repeats = true;
  puzzle.givens.clear();
  require_all_values_used(puzzle, "second_values");
  return puzzle;
}

void certify_balance(const Design& design, const std::string& method) {
  Diagnostic why;
  if (method == "williams") why = model::Factor(design, nullptr).why_not_williams();
  if (method == "youden") why = model::Factor(design, nullptr).why_not_youden();
  std::vector<model::Factor> factors;
  for (const Grid& grid : method == "orthogonal" ? std::span(design) : std::span<const Grid>()) {
    const model::Factor last({&grid, 1}, nullptr);
    for (const model::Factor& earlier : factors) why = why.empty() ? earlier.why_not_orthogonal_to(last) : why;
    factors.push_back(last);
  }
  if (!why.empty())
    throw RunFailed(tell("design-unbalanced", "the design that was made is unbalanced, which is a bug: {why}", why));
}

Design checked(std::vector<Square> squares, const model::Puzzle& puzzle, const Options& options) {
  const model::Puzzle second = options.second_values.empty() ? puzzle : of_second_factor(puzzle, options.second_values);
  const auto puzzle_of = [&](std::size_t square) -> const model::Puzzle& { return square == 1 ? second : puzzle; };
  Design design;
  for (Square& square : squares) {
    const model::Puzzle& own = puzzle_of(design.size());
    const model::Report report = model::check(own, design.emplace_back(with_values(own, std::move(square))));
    if (!report.passed())
      throw BadInput(tell("method-fails",
                          "the method '{method}' does not solve this puzzle ({fault}); leave out {@method}",
                          options.method, report.faults[0].message));
  }
  certify_balance(design, options.method);
  for (std::size_t i = 0; i < design.size(); ++i) design[i] = in_treatments(std::move(design[i]), puzzle_of(i));
  return design;
}

// The squares of a Williams design take turns, while orthogonal ones lie on top of each other. After its first turn,
// each square's rows come in a fresh order.
Design for_subjects(const Design& design, bool overlaid, int subjects, Random& random) {
  Design plan(design.begin(), overlaid ? design.end() : design.begin() + 1);
  const int height = design[0].rows;
  for (Grid& grid : plan) std::tie(grid.rows, grid.cells) = std::pair(subjects, std::vector<Value>());
  const auto turns = overlaid ? 1 : static_cast<int>(design.size());
  Order rows;
  for (int subject = 0; subject < subjects; ++subject) {
    const int turn = subject / height;
    if (subject % height == 0) rows = turn < turns ? in_order(height) : at_random(height, random);
    for (std::size_t factor = 0; factor < plan.size(); ++factor) {
      const Grid& source = design[overlaid ? factor : turn % turns];
      for (int column = 0; column < source.columns; ++column)
        plan[factor].cells.push_back(source.at(rows[subject % height], column));
    }
  }
  return plan;
}

void require_subjects_fit(const model::Puzzle& puzzle, const Options& options) {
  if (*options.subjects < 1 || *options.subjects > model::kLongestSide)
    throw BadInput(tell("subjects-out-of-range", "{@subjects} is a number from 1 to {most}", model::kLongestSide));
  if (options.limit.value_or(1) != 1 || !puzzle.givens.empty() || puzzle.rules.size() > 2)
    throw BadInput(tell("subjects-alone", "{@subjects} makes one plan, with no {@limit}, givens or further rules"));
}

Square any_rectangle(model::Size size, Random& random) {
  engines::Effort effort;
  const int order = size.longer();
  const std::vector<int> square = random_latin_square(order, random, effort);
  return model::tabulate(size.rows, size.columns, [&](int r, int c) { return square[(r * order) + c]; });
}

}  // namespace

bool asks_for_design(const Options& options) {
  return !options.method.empty() || !options.second_values.empty() || options.squares || options.subjects;
}

Design make_design(const model::Puzzle& puzzle, const Options& options) {
  require_orthogonal_options_used(options);
  return checked(by_method(options, puzzle), puzzle, options);
}

void sample_designs(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session,
                    const std::function<bool(const Design&)>& take) {
  const Options& options = session.options;
  const std::string& method = options.method;
  if (std::ranges::count(puzzle.family->methods, "williams") == 0 ||
      (!method.empty() && method != "williams" && method != "orthogonal" && method != "youden"))
    throw BadInput(tell("sample-methods",
                        "sample takes {@subjects}, and {@method=williams}, orthogonal or youden, for Latin squares"));
  require_orthogonal_options_used(options);
  require_all_values_used(puzzle);
  if (options.subjects) require_subjects_fit(puzzle, options);
  const model::Size size = puzzle.shape.size();
  Random random(seed);
  const std::vector<Square> squares =
      method.empty() ? std::vector(1, any_rectangle(size, random)) : by_method(options, puzzle);
  const int sequences = size.rows * (method == "williams" ? static_cast<int>(squares.size()) : 1);
  if (options.subjects.value_or(sequences) % sequences != 0)
    session.note(tell("subjects-unbalanced",
                      "{subjects#subject} leave the design unbalanced; a multiple of {sequences} would balance it",
                      *options.subjects, sequences));
  for (std::uint64_t i = 0; i < options.limit.value_or(1); ++i) {
    poll_for_stop();
    const Design design =
        checked((method == "williams" ? shuffled_williams : shuffled_factors)(squares, size, random), puzzle, options);
    if (!take(options.subjects ? for_subjects(design, method != "williams", *options.subjects, random) : design))
      return;
  }
}

}  // namespace luoshu::making
