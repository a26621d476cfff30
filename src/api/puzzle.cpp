#include <fmt/format.h>

#include "analysis/symmetry.hpp"
#include "api/access.hpp"
#include "base/words.hpp"
#include "model/build.hpp"
#include "write/drawing.hpp"
#include "write/export.hpp"

#include <random>

namespace luoshu {

std::string_view version() { return LUOSHU_VERSION; }

Puzzle::Puzzle(const Spec& spec) : state_(std::make_shared<State>(State{model::build(spec), spec})) {
  analysis::require_turns_keep_rules(state_->puzzle);
}

Message Puzzle::description() const { return model::describe(state_->puzzle); }

Grid Puzzle::givens() const { return state_->puzzle.grid(state_->puzzle.start()); }

std::vector<Family> families() {
  std::vector<Family> all;
  for (const model::Family& row : model::families()) {
    using enum model::ClueKind;
    all.push_back({row.name, row.sizes, row.summary, row.extras, row.methods, row.heading, row.usual_size,
                   row.lines != model::Family::Lines::none, row.lines == model::Family::Lines::magic, row.is_figure(),
                   row.clues != none && row.clues != signs, row.clues != none && row.clues != regions});
  }
  return all;
}

Picture picture_of(const Puzzle& puzzle, Language language) {
  constexpr int kMostCells = 10'000;
  constexpr int kMostValues = 64;
  const model::Puzzle& model = Access::pattern(puzzle);
  if (model.cells() > kMostCells)
    throw OutOfReach(tell("board-too-large", "a board has at most {most} cells", kMostCells).about("size"));
  const model::Domain& domain = model.domain;
  const writing::Instructions instructions(model, false);
  Picture picture{
      draw({model.grid(model::Solution(model.cells(), kBlank))}, writing::Style{.instructions = &instructions}),
      instructions.paragraph(language)};
  for (std::int64_t i = 0; domain.finite() && domain.size() <= kMostValues && i < domain.size(); ++i)
    picture.values.push_back(domain.notation.as_typed(domain[i]));
  return picture;
}

Puzzle magic(int order) { return Puzzle({.family = "magic", .size = std::to_string(order)}); }

Puzzle latin(int order) { return Puzzle({.family = "latin", .size = std::to_string(order)}); }

std::string export_model(const Puzzle& puzzle, std::string_view language, const Options& options) {
  constexpr auto kLanguages = std::to_array<std::string_view>({"minizinc", "cnf"});
  return choose_word("to", language, kLanguages) == 0 ? writing::to_minizinc(Access::model(puzzle), options.on_note)
                                                      : writing::to_cnf(Access::model(puzzle));
}

model::Puzzle to_search(model::Puzzle model, const Options& options) {
  constexpr int kMostCellsLeftToEngines = 36;
  if (model.cells() > kMostCellsLeftToEngines && model.clash.empty() && !model.cases) {
    model.theorem = model::known_impossible(model);
    if (options.engine == Engine::automatic) model.clash = model.theorem;
  }
  return model;
}

std::uint64_t seed_for(const exec::Session& session) {
  std::random_device device;
  // A sheet shows it, and someone may have to type it again.
  constexpr std::uint64_t kSeeds = 1'000'000'000'000;
  const std::uint64_t seed =
      session.options.seed ? *session.options.seed : ((std::uint64_t{device()} << 31) ^ device()) % kSeeds;
  session.statistic("seed", std::to_string(seed));
  return seed;
}

std::uint64_t noted_seed(const exec::Session& session) {
  const std::uint64_t seed = seed_for(session);
  session.note(tell("seed", "seed {seed}; the same {@seed} gives the same again", std::to_string(seed)));
  return seed;
}

}  // namespace luoshu
