// Poses puzzles from random solutions. Once those keep repeating, there are few: then it lists them, and takes them in
// turn.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>
#include <utility>

#include "base/words.hpp"
#include "make/dig.hpp"
#include "make/make.hpp"
#include "model/checker.hpp"
#include "verbs/list.hpp"

namespace luoshu::making {
namespace {

using model::Solution;

constexpr int kAttempts = 200;
constexpr int kRepeatsInARow = 6;
constexpr std::uint64_t kMostAnswersListed = 1'000'000;
// With no more open cells, every choice of clues can be tried.
constexpr std::size_t kFewCells = 12;

class Poser {
 public:
  Poser(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session,
        const std::function<bool(const Grid&, const Grid&)>& take)
      : puzzle_(puzzle),
        digger_(puzzle),
        seed_(seed),
        session_(session),
        options_(session.options),
        take_(take),
        attempts_(std::clamp(kAttempts * 100 / puzzle.cells(), 1, kAttempts)),
        wanted_(options_.limit.value_or(1) + options_.replace.size()) {
    if (options_.clues && (*options_.clues < 0 || *options_.clues > puzzle.cells()))
      throw BadInput(tell("clues-out-of-range", "{@clues}: {puzzle} has {cells#cell}", puzzle.title, puzzle.cells()));
  }

  void run() {
    if (wanted_ > 0) pose_from_random_answers();
    if (wanted_ == 0) return;
    std::vector<Solution> answers = all_answers();
    const bool small = digger_.open_cells().size() <= kFewCells && answers.size() < kMostAnswersListed;
    Random random(~seed_);
    random.shuffle(answers);
    std::ranges::stable_partition(answers, [&](const Solution& answer) { return !answers_.contains(answer); });
    while (wanted_ > 0 && !answers.empty()) {
      std::erase_if(answers, [&](const Solution& answer) { return wanted_ > 0 && !pose_again(answer, small, random); });
    }
    if (wanted_ > 0) {
      if (starts_.size() >= options_.limit.value_or(1))
        throw OutOfReach(tell("no-replacement", "{@replace}: no further puzzle was found to take that place"));
      throw OutOfReach(small ? tell("too-few-puzzles",
                                    "{asked} puzzles were asked for, but the number of such puzzles is {found}",
                                    options_.limit.value_or(1), starts_.size())
                             : tell("too-few-found", "{asked} puzzles were asked for, but the number found is {found}",
                                    options_.limit.value_or(1), starts_.size()));
    }
  }

 private:
  [[nodiscard]] Difficulty most() const { return options_.difficulty.value_or(Difficulty::medium); }
  [[nodiscard]] bool fits(const Posed& posed) const {
    return posed.clues() == options_.clues.value_or(posed.clues()) &&
           posed.difficulty == options_.difficulty.value_or(posed.difficulty);
  }

  // Unless it is told which, it prefers medium, and takes hard only where the clues are too few for that.
  [[nodiscard]] Posed pose(std::uint64_t seed) const {
    Random random(seed);
    for (int attempt = 1; attempt <= attempts_; ++attempt) {
      const bool harder = options_.clues && !options_.difficulty && 2 * attempt > attempts_;
      Posed posed = digger_.dig(find_at_random(puzzle_, random.next(), options_.engine),
                                harder ? Difficulty::hard : most(), options_.clues.value_or(0), random);
      if (fits(posed) && (options_.clues || posed.difficulty == most() || attempt >= std::min(attempts_, 20)))
        return posed;
    }
    const Diagnostic wanted =
        options_.difficulty ? tell("graded-puzzle", "{difficulty} puzzle of {puzzle}", name(most()), puzzle_.title)
                            : tell("any-puzzle", "puzzle of {puzzle}", puzzle_.title);
    throw OutOfReach(options_.clues
                         ? tell("no-puzzle-with-clues",
                                "found no {wanted} with {clues#clue} in {attempts#attempt}; try other {@clues} or "
                                "another {@difficulty}",
                                wanted, *options_.clues, attempts_)
                         : tell("no-puzzle", "found no {wanted} in {attempts#attempt}; try an easier {@difficulty}",
                                wanted, attempts_));
  }

  // False if it is not new.
  bool give(const Posed& posed) {
    const Solution start = posed.start();
    if (!starts_.insert(start).second) return false;
    if (starts_.size() == 1 && !options_.clues && posed.clues() == puzzle_.cells() && !digger_.open_cells().empty())
      session_.note(
          tell("no-blank-left", "no cell is left blank, as the rules would not decide it; list fewer {@values}"));
    answers_.insert(posed.answer);
    const Grid answer = puzzle_.grid(posed.answer);
    model::certify(puzzle_, answer);
    wanted_ = take_(puzzle_.grid(start), answer) ? wanted_ - 1 : 0;
    return true;
  }

  void pose_from_random_answers() {
    int repeats = 0;
    // Draws are numbered on, so a longer sheet begins with the puzzles of a shorter one.
    for (std::uint64_t drawn = 0; wanted_ > 0 && repeats < kRepeatsInARow;) {
      const std::uint64_t first = std::exchange(drawn, drawn + wanted_);
      session_.run(tell("stage-posing", "posing"), wanted_,
                   [&](std::uint64_t index, engines::Effort&) -> exec::Session::Fold {
                     return [&, posed = pose(combine(seed_, first + index))] {
                       repeats = !answers_.contains(posed.answer) && give(posed) ? 0 : repeats + 1;
                       if (wanted_ == 0 || repeats == kRepeatsInARow) session_.finish_early();
                     };
                   });
    }
  }

  [[nodiscard]] std::vector<Solution> all_answers() const {
    std::vector<Solution> all;
    verbs::list(puzzle_, {.limit = kMostAnswersListed}, session_, [&](std::span<const Value> batch) -> verbs::Delivery {
      return [&, batch] {
        for (auto rest = batch; !rest.empty(); rest = rest.subspan(puzzle_.cells()))
          all.emplace_back(rest.begin(), rest.begin() + puzzle_.cells());
        return true;
      };
    });
    return all;
  }

  bool pose_again(const Solution& answer, bool small, Random& random) {
    for (int attempt = 0; attempt < (small ? std::min(attempts_, 20) : attempts_); ++attempt) {
      const Posed posed = digger_.dig(answer, most(), options_.clues.value_or(0), random);
      if (fits(posed) && give(posed)) return true;
    }
    return small && pose_any(answer);
  }

  // Also those with a clue to spare, the fewest first.
  bool pose_any(const Solution& answer) {
    const model::Cells open = digger_.open_cells();
    std::vector<unsigned> blanks((1U << open.size()) - 1);
    std::iota(blanks.begin(), blanks.end(), 1);
    std::ranges::stable_sort(blanks, std::greater{}, [](unsigned set) { return std::popcount(set); });
    return std::ranges::any_of(blanks, [&](unsigned set) {
      poll_for_stop();
      Posed posed{answer, std::vector(puzzle_.cells(), true), most()};
      for (std::size_t i = 0; i < open.size(); ++i) posed.given[open[i]] = ((set >> i) & 1) == 0;
      if (!fits(posed) || starts_.contains(posed.start())) return false;
      const auto needed = digger_.grade(posed, options_.clues && !options_.difficulty ? Difficulty::hard : most());
      posed.difficulty = needed.value_or(most());
      return needed && fits(posed) && give(posed);
    });
  }

  const model::Puzzle& puzzle_;
  Digger digger_;
  std::uint64_t seed_;
  exec::Session& session_;
  const Options& options_;
  const std::function<bool(const Grid&, const Grid&)>& take_;
  int attempts_;
  std::uint64_t wanted_;
  std::set<Solution> starts_, answers_;
};

}  // namespace

void generate(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session,
              const std::function<bool(const Grid&, const Grid&)>& take) {
  Poser(puzzle, seed, session, take).run();
}

}  // namespace luoshu::making
