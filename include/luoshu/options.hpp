#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <luoshu/diagnostic.hpp>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace luoshu {

/// When two solutions count as one.
enum class UpTo : std::uint8_t { nothing, symmetry, isotopy, main_class, rearrangement, equivalence };

enum class Engine : std::uint8_t { automatic, plain, search, lines, graphs, sat, local, roots, beliefs, lanes, orbits };

enum class Difficulty : std::uint8_t { easy, medium, hard, expert };

/// Whether every solution is as likely to be drawn as any other.
enum class Uniformity : std::uint8_t {
  none,
  in_the_limit,  ///< By a Markov chain, which tends to that.
  exact
};

/// The word that the command line uses: "main-class", "auto", "hard".
std::string_view name(UpTo up_to);
std::string_view name(Engine engine);
std::string_view name(Difficulty difficulty);

/// Sets the second argument to what the word names, or throws BadInput.
void parse(std::string_view word, UpTo& up_to);
void parse(std::string_view word, Engine& engine);
void parse(std::string_view word, Difficulty& difficulty);
/// The same for several, with commas between them.
void parse(std::string_view words, std::vector<Difficulty>& difficulties);

/// The known word that `word` is likely a slip for; empty if there is none.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known);

struct Progress {
  Message stage;
  std::uint64_t done = 0;
  std::uint64_t total = 0;  ///< 0 if unknown.
  std::optional<std::chrono::duration<double>> time_left;
};

/// Part `number` of `of`, counted from 1.
struct Shard {
  std::uint64_t number = 1;
  std::uint64_t of = 1;
};

/// How to run a verb. Each verb ignores what does not concern it.
struct Options {
  UpTo up_to = UpTo::nothing;
  Engine engine = Engine::automatic;
  unsigned threads = 0;  ///< 0 means every core that the process may use.
  std::optional<std::chrono::duration<double>> time_limit;
  std::optional<std::uint64_t> seed;

  bool force = false;         ///< count: go ahead whatever the forecast.
  bool double_check = false;  ///< count: do it again another way.
  std::string journal;        ///< count: the file that records finished work.

  std::optional<std::uint64_t> limit;    ///< list, sample, generate: how many.
  bool unordered = false;                ///< list: any order will do.
  bool least = false;                    ///< solve: the first in list order.
  bool unique = false;                   ///< solve: only if there is exactly one.
  std::string method;                    ///< make, sample: the construction.
  std::optional<Difficulty> difficulty;  ///< generate: by default medium, or easy where there is none.

  /// A request to stop ends the call with OutOfReach.
  std::stop_token stop;
  /// Called about ten times a second, from any thread that works for the call. It must not throw.
  std::function<void(const Progress&)> on_progress;
  /// Takes what a user should know beside the answer: a guarantee, a second method, a repair.
  std::function<void(const Message&)> on_note;
  /// Takes figures about the run, by name.
  std::function<void(std::string_view, std::string_view)> on_statistic;

  std::string by;        ///< count: "sum", or a cell as "2,3" or by name. It fills `Count::by`.
  bool formula = false;  ///< count: as a polynomial in the magic sum. It fills `Count::coefficients`.

  bool steps = false;         ///< solve: with the reasoning, in `Answer::steps`.
  std::optional<int> clues;   ///< generate: exactly so many givens.
  std::string second_values;  ///< make, sample: the symbols of an orthogonal pair's second square.
  /// generate: each of these puzzles, numbered from 1, gives its place to the next one beyond the limit.
  std::vector<std::uint64_t> replace;
  /// generate: in place of `difficulty`, several grades that share the limit in rising order.
  std::vector<Difficulty> difficulties;
  bool symmetric = false;       ///< generate: the pattern of the givens survives a half turn.
  std::string operations;       ///< generate: those that a Calcudoku's cages may have, as "+,x".
  std::optional<int> squares;   ///< make, sample: how many mutually orthogonal ones; two by default.
  std::optional<int> subjects;  ///< sample: one grid with so many rows, in which the design's own rows repeat.
};

}  // namespace luoshu
