// Poses puzzles from random answers. Once those keep repeating, there are few: then it lists them, and takes them in
// turn.
#include "make/generate.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "make/pose.hpp"
#include "model/checker.hpp"
#include "model/families.hpp"
#include "verbs/list.hpp"

namespace luoshu::making {
namespace {

using model::Solution;

constexpr int kRepeatsInARow = 6;
constexpr std::uint64_t kMostAnswersListed = 1'000'000;
// With no more ways to choose, every choice of givens can be tried.
constexpr std::size_t kFewCells = 12;

class Series {
 public:
  Series(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session, History& history)
      : puzzle_(puzzle),
        seed_(seed),
        session_(session),
        history_(history),
        turns_(puzzle.shape.symmetries()),
        removable_(removable_cells(puzzle, session.options.symmetric)) {}

  // False if it found too few. Then `is_exhaustive` says whether there are no more.
  bool add(std::optional<Difficulty> grade, std::uint64_t count, const TakePosed& take) {
    const Poser poser(puzzle_, session_.options, grade);
    take_ = &take;
    wanted_ = stopped ? 0 : count;
    pose_from_random_answers(poser);
    if (wanted_ > 0) pose_from_listed_answers(poser);
    return wanted_ == 0;
  }

  std::uint64_t given = 0;
  bool stopped = false;
  bool is_exhaustive = false;

 private:
  [[nodiscard]] Solution class_of(const Solution& answer) const {
    Solution least = answer;
    Solution image(answer.size());
    for (const model::Permutation& turn : turns_) {
      std::ranges::transform(turn, image.begin(), [&](model::Cell cell) { return answer[cell]; });
      least = std::min(least, image);
    }
    return least;
  }

  // False if it is not new.
  bool give(const Posed& posed) {
    if (!history_.puzzles.emplace(posed.start, posed.clues).second) return false;
    if (++given == 1 && !session_.options.clues && posed.givens() == puzzle_.cells() && !removable_.empty())
      session_.note(
          tell("no-blank-left", "no cell is left blank, as the rules would not decide it; list fewer {@values}"));
    history_.answers.insert(posed.answer);
    history_.classes.insert(class_of(posed.answer));
    model::Puzzle whole = puzzle_;
    if (awaits_clues(whole)) whole.set_clues(posed.clues);
    model::certify(whole, whole.grid(posed.answer));
    stopped = !(*take_)(whole, posed);
    wanted_ = stopped ? 0 : wanted_ - 1;
    return true;
  }

  void pose_from_random_answers(const Poser& poser) {
    // Draws are numbered on, so a longer sheet begins with the puzzles of a shorter one.
    for (int repeats = 0; wanted_ > 0 && repeats < kRepeatsInARow;) {
      const std::uint64_t first = drawn_;
      session_.run(tell("stage-posing", "posing"), wanted_,
                   [&](std::uint64_t index, engines::Effort&) -> exec::Session::Fold {
                     return [&, posed = poser.pose(combine(seed_, first + index))] {
                       ++drawn_;
                       repeats = !history_.classes.contains(class_of(posed.answer)) && give(posed) ? 0 : repeats + 1;
                       if (wanted_ == 0 || repeats == kRepeatsInARow) session_.finish_early();
                     };
                   });
    }
  }

  // First come answers that are no turn or flip of an earlier one, then those that are at least new, and then any.
  void pose_from_listed_answers(const Poser& poser) {
    std::vector<Solution> answers = all_answers();
    is_exhaustive = removable_.size() <= kFewCells && answers.size() < kMostAnswersListed && !awaits_clues(puzzle_);
    Random random(~combine(seed_, drawn_));
    random.shuffle(answers);
    for (int round = 0; wanted_ > 0 && !answers.empty(); ++round) {
      std::erase_if(answers, [&](const Solution& answer) {
        const bool waits = wanted_ == 0 || (round == 0 && history_.classes.contains(class_of(answer))) ||
                           (round == 1 && history_.answers.contains(answer));
        return !waits && !pose_again(poser, answer, random);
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

  bool pose_again(const Poser& poser, const Solution& answer, Random& random) {
    for (int attempt = 0; attempt < (is_exhaustive ? std::min(poser.attempts, 20) : poser.attempts); ++attempt) {
      if (const auto posed = poser.pose_for(answer, random); posed && give(*posed)) return true;
    }
    return is_exhaustive && pose_any(poser, answer);
  }

  // Also those with a given to spare, the fewest first.
  bool pose_any(const Poser& poser, const Solution& answer) {
    std::vector<unsigned> blanks((1U << removable_.size()) - 1);
    std::iota(blanks.begin(), blanks.end(), 1);
    std::ranges::stable_sort(blanks, std::greater{}, [](unsigned set) { return std::popcount(set); });
    return std::ranges::any_of(blanks, [&](unsigned set) {
      poll_for_stop();
      Solution start = answer;
      for (; set != 0; set &= set - 1) {
        for (const model::Cell cell : removable_[std::countr_zero(set)]) start[cell] = kBlank;
      }
      const auto posed = history_.puzzles.contains({start, puzzle_.clues}) ? std::nullopt : poser.judge(answer, start);
      return posed && give(*posed);
    });
  }

  const model::Puzzle& puzzle_;
  std::uint64_t seed_;
  exec::Session& session_;
  History& history_;
  std::vector<model::Permutation> turns_;
  std::vector<model::Cells> removable_;
  const TakePosed* take_ = nullptr;
  std::uint64_t wanted_ = 0;
  std::uint64_t drawn_ = 0;
};

}  // namespace

void generate(const model::Puzzle& puzzle, std::uint64_t seed, exec::Session& session, History& history,
              const TakePosed& take) {
  const Options& options = session.options;
  const std::set<Difficulty> named(options.difficulties.begin(), options.difficulties.end());
  std::vector<std::optional<Difficulty>> grades(named.begin(), named.end());
  if (grades.empty()) grades = {options.difficulty};
  const std::uint64_t limit = options.limit.value_or(grades.size());
  if (std::ranges::any_of(options.replace, [&](std::uint64_t number) { return number < 1 || number > limit; }))
    throw BadInput(tell("replace-out-of-range", "{@replace}: the puzzles are numbered from 1 to {limit}", limit));

  // A puzzle that takes another's place is made after all the rest, so then none is passed on until the end.
  std::vector<std::pair<model::Puzzle, Posed>> held;
  const TakePosed hold = [&](const model::Puzzle& whole, const Posed& posed) {
    return !held.emplace_back(whole, posed).second.answer.empty();
  };
  Series series(puzzle, seed, session, history);
  for (std::size_t i = 0; i < grades.size(); ++i) {
    if (series.add(grades[i], (limit / grades.size()) + (i < limit % grades.size() ? 1 : 0),
                   options.replace.empty() ? take : hold))
      continue;
    throw OutOfReach(series.is_exhaustive && grades.size() == 1
                         ? tell("too-few-puzzles",
                                "{asked} puzzles were asked for, but the number of such puzzles is {found}", limit,
                                series.given)
                         : tell("too-few-found", "{asked} puzzles were asked for, but the number found is {found}",
                                limit, series.given));
  }
  for (const std::uint64_t number : options.replace) {
    if (!series.add(grades[0] ? std::optional(held[number - 1].second.difficulty) : std::nullopt, 1, hold))
      throw OutOfReach(tell("no-replacement", "{@replace}: no further puzzle was found to take that place"));
    held[number - 1] = std::move(held.back());
    held.pop_back();
  }
  for (const auto& [whole, posed] : held) {
    if (!take(whole, posed)) break;
  }
}

}  // namespace luoshu::making
