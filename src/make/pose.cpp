#include "make/pose.hpp"

#include "make/invent.hpp"
#include "make/make.hpp"
#include "model/checker.hpp"

namespace luoshu::making {
namespace {

using model::ClueKind;

constexpr int kLargestInvented = 16;

// An attempt costs about the square of the cells, and on a small grid a hard puzzle is one in hundreds.
int attempts_for(int cells) { return std::clamp(4'000'000 / cells / cells, 1, 3000); }

std::string operations_of(const std::string& list) {
  std::string signs;
  for (const std::string_view word : model::split_list(list)) {
    const char sign = model::parse_operation(word);
    if (sign == 0)
      throw BadInput(tell("unknown-operation", "{@operations}: {word} is none of + - x /; put commas between them",
                          in_quotes(word)));
    if (signs.find(sign) == std::string::npos) signs += sign;
  }
  return signs;
}

}  // namespace

Poser::Poser(const model::Puzzle& puzzle, const Options& options, std::optional<Difficulty> grade)
    : attempts(attempts_for(puzzle.cells())),
      puzzle_(puzzle),
      options_(options),
      grade_(grade),
      invents_(awaits_clues(puzzle) ? puzzle.family->clues : ClueKind::none),
      aim_{grade.value_or(Difficulty::medium), options.clues, options.symmetric, operations_of(options.operations)} {
  if (options.clues && (*options.clues < 0 || *options.clues > puzzle.cells()))
    throw BadInput(tell("clues-out-of-range", "{@clues}: {puzzle} has {cells#cell}", puzzle.title, puzzle.cells()));
  if (!options.operations.empty() && invents_ != ClueKind::arithmetic_cages)
    throw BadInput(tell("operations-not-for-family", "{@operations} is for the cages that are invented for calcudoku"));
  if (invents_ != ClueKind::none && puzzle.shape.size().rows > kLargestInvented)
    throw OutOfReach(
        tell("too-large-to-invent", "cages, regions and signs are invented up to size {most}", kLargestInvented));
}

bool Poser::fits(const Posed& posed) const {
  return posed.givens() == options_.clues.value_or(posed.givens()) &&
         posed.difficulty == grade_.value_or(posed.difficulty);
}

std::optional<model::Solution> Poser::random_answer(const model::Clues& clues, Random& random) const {
  constexpr int kMostCellsFilledDirectly = 144;
  // A small Latin square is filled before the engines would be set up.
  if (!clues.regions.empty() || (puzzle_.family->is_latin() && puzzle_.cells() <= kMostCellsFilledDirectly &&
                                 options_.engine == Engine::automatic)) {
    reason::Structure structure(puzzle_);
    structure.set_clues(clues);
    // The ladder trusts the givens, and new regions may hold one of them twice.
    model::Puzzle whole = puzzle_.givens.empty() ? model::Puzzle{} : puzzle_;
    if (invents_ == ClueKind::regions && !puzzle_.givens.empty()) whole.set_clues(clues);
    auto found = structure.values.empty()
                     ? std::nullopt
                     : reason::Ladder::over(structure)->random_solution(puzzle_.start(), random, 4 * puzzle_.cells());
    if (found && puzzle_.clash.empty() && (puzzle_.givens.empty() || model::check(whole, whole.grid(*found)).passed()))
      return found;
    if (invents_ == ClueKind::regions) return std::nullopt;
  }
  return find_at_random(puzzle_, random.next(), options_.engine);
}

std::optional<Posed> Poser::attempt(const model::Solution* answer, Difficulty most, Random& random) const {
  model::Clues clues = puzzle_.clues;
  if (invents_ == ClueKind::regions) clues.regions = random_regions(puzzle_.shape.size().rows, random);
  const auto own = answer != nullptr && invents_ != ClueKind::regions ? *answer : random_answer(clues, random);
  if (!own) return std::nullopt;
  Digger digger(puzzle_, *own);
  Aim aim = aim_;
  aim.most = most;
  if (invents_ == ClueKind::regions) digger.set_clues(std::move(clues));
  if (invents_ == ClueKind::none || invents_ == ClueKind::regions) {
    digger.dig(aim, random);
  } else {
    (invents_ == ClueKind::signs ? invent_signs : invent_cages)(digger, aim, random);
  }
  return digger.grade(most) && fits(digger.posed) ? std::optional(std::move(digger.posed)) : std::nullopt;
}

Posed Poser::pose(std::uint64_t seed) const {
  constexpr int kAttemptsAtMedium = 20;
  Random random(seed);
  std::optional<Posed> easier;
  for (int number = 1; number <= attempts && !(easier && number > kAttemptsAtMedium); ++number) {
    // With no grade named, it goes higher only where the givens are too few for medium.
    const bool higher = options_.clues && !grade_ && 2 * number > attempts;
    std::optional<Posed> posed = attempt(nullptr, higher ? Difficulty::expert : aim_.most, random);
    if (posed && (options_.clues || posed->difficulty == aim_.most)) return std::move(*posed);
    if (posed) easier = std::move(posed);
  }
  if (easier) return std::move(*easier);
  const Diagnostic wanted = grade_
                                ? tell("graded-puzzle", "{difficulty} puzzle of {puzzle}", name(*grade_), puzzle_.title)
                                : tell("any-puzzle", "puzzle of {puzzle}", puzzle_.title);
  throw OutOfReach(
      options_.clues
          ? tell("no-puzzle-with-clues",
                 "found no {wanted} with {clues#clue} in {attempts#attempt}; try other {@clues} or "
                 "another {@difficulty}",
                 wanted, *options_.clues, attempts)
          : tell("no-puzzle", "found no {wanted} in {attempts#attempt}; try another {@difficulty}", wanted, attempts));
}

std::optional<Posed> Poser::pose_for(const model::Solution& answer, Random& random) const {
  return attempt(&answer, aim_.most, random);
}

std::optional<Posed> Poser::judge(const model::Solution& answer, const model::Solution& start) const {
  Digger digger(puzzle_, answer);
  digger.posed.start = start;
  if (digger.posed.givens() != options_.clues.value_or(digger.posed.givens())) return std::nullopt;
  return digger.grade(options_.clues && !grade_ ? Difficulty::expert : aim_.most) && fits(digger.posed)
             ? std::optional(std::move(digger.posed))
             : std::nullopt;
}

}  // namespace luoshu::making
