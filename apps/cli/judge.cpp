#include "cli/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iomanip>
#include <istream>

namespace luoshu::cli {
namespace {

// Whether another word has been sent. It does not wait for one, since the sender may be waiting for the answer.
bool more_has_arrived(std::istream& input) {
  while (input.rdbuf()->in_avail() > 0 && std::isspace(input.peek()) != 0) input.get();
  return input.rdbuf()->in_avail() > 0;
}

std::vector<std::string> read_numbers(std::istream& input, std::size_t count, const Diagnostic& wanted) {
  constexpr int kLongestWord = 40;
  std::vector<std::string> words;
  for (std::string word; (words.size() < count || (words.size() == count && more_has_arrived(input))) &&
                         input >> std::setw(kLongestWord) >> word;) {
    if (word.starts_with("\xEF\xBB\xBF")) word.erase(0, 3);
    if (word.find_first_not_of("0123456789") != std::string::npos)
      throw BadInput(tell("judge-not-a-number", "expected {wanted} on standard input, not '{word}'", wanted, word));
    if (!word.empty()) words.push_back(word);
  }
  if (words.size() != count)
    throw BadInput(words.size() < count
                       ? tell("judge-too-little", "expected {wanted} on standard input, and got too little", wanted)
                       : tell("judge-too-much", "expected {wanted} on standard input, and got more", wanted));
  return words;
}

}  // namespace

void judge(const std::string& problem, std::istream& input, std::ostream& output, const Options& options) {
  if (problem == "latin") {
    const auto order = read_numbers(input, 1, tell("judge-order", "the order N"));
    output << count(Puzzle({.family = "latin", .size = order[0], .with = {"first-row"}}), options) << '\n';
  } else if (problem == "lanqiao-magic4") {
    output << count(Puzzle({.family = "magic", .size = "4", .givens = {"1,1=1"}}), options) << '\n';
  } else if (problem == "p1274") {
    const auto place = read_numbers(input, 2, tell("judge-place", "the row and the column of the 1"));
    const Puzzle puzzle({.family = "magic",
                         .size = "4",
                         .with = {"corners", "quadrants", "centre"},
                         .givens = {place[0] + ',' + place[1] + "=1"}});
    const auto print = [&](const Grid& square) {
      for (int row = 0; row < 4; ++row)
        output << fmt::format("{} \n", fmt::join(std::span(square.cells).subspan(std::size_t{4} * row, 4), " "));
      return static_cast<bool>(output << '\n');
    };
    list(puzzle, print, options);
  } else {
    throw BadInput(
        tell("unknown-problem", "unknown contest problem '{name}'; they are latin, lanqiao-magic4 and p1274", problem));
  }
}

}  // namespace luoshu::cli
