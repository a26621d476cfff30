// Puzzles to hand out: one run of them, or a book of several.
#include "api/access.hpp"
#include "make/generate.hpp"
#include "model/givens.hpp"
#include "model/magic_sum.hpp"
#include "verbs/solve.hpp"

namespace luoshu {
namespace {

model::Puzzle to_pose(const Puzzle& puzzle, const Options& options) {
  const model::Puzzle& pattern = Access::pattern(puzzle);
  if (!pattern.domain.finite())
    throw BadInput(tell("generate-needs-values", "generate needs a finite list of {@values}"));
  require_values_differ(pattern);
  making::require_all_values_used(pattern);
  return to_search(pattern, options);
}

bool is_picture(Format format) { return format == Format::html || format == Format::svg || format == Format::latex; }

// A grid of numbers alone would lose the cages, regions or signs, and so be another puzzle.
void make_room_for_clues(GridWriter& sheet, const model::Puzzle& pattern) {
  auto& state = Access::state(sheet);
  if (!awaits_clues(pattern) || is_picture(state.kind) || state.kind == Format::toml) return;
  if (state.kind != Format::text && state.kind != Format::json)
    throw BadInput(
        tell("format-loses-clues",
             "{@format}: a puzzle of {puzzle} is more than a grid; write it as toml, json, html, svg or latex",
             pattern.title));
  state.replace(writing::puzzle_file_writer(state.output, state.kind == Format::json));
}

struct BookEntry {
  Grid givens, answer;
  Difficulty grade;
  std::vector<std::string> steps;
};

class Bookmaker {
 public:
  Bookmaker(const Book& book, const Options& options, Language language)
      : book_(book), options_(options), language_(language) {}

  // The puzzle whose rules the section states, and its entries.
  std::pair<model::Puzzle, std::vector<BookEntry>> section(const Book::Section& asked, std::uint64_t seed) {
    Options options = asked.posing;
    std::tie(options.threads, options.stop, options.on_progress, options.on_note) =
        std::tie(options_.threads, options_.stop, options_.on_progress, options_.on_note);
    options.unique = true;
    exec::Session session(options, exec::Session::Nesting::within);
    std::vector<BookEntry> entries;
    const Puzzle first(asked.own.empty() ? asked.spec : asked.own[0]);
    for (const Spec& spec : asked.own) {
      const model::Puzzle puzzle = to_search(Puzzle(spec), options);
      const verbs::Outcome outcome = verbs::solve(puzzle, session, true);
      if (!outcome.grid)
        throw BadInput(tell("own-puzzle-unfit", "a book's puzzle needs exactly one solution; {reason}", outcome.reason)
                           .at(spec.grid ? spec.grid->origin : ""));
      entries.push_back(entry(puzzle, *outcome.grid, session));
    }
    const auto take = [&](model::Puzzle puzzle, const making::Posed& posed) {
      add_givens(puzzle, puzzle.grid(posed.start));
      return !entries.emplace_back(entry(puzzle, puzzle.grid(posed.answer), session)).answer.cells.empty();
    };
    if (asked.own.empty()) making::generate(to_pose(first, options), seed, session, history_, take);
    return {Access::pattern(first), std::move(entries)};
  }

 private:
  BookEntry entry(const model::Puzzle& puzzle, const Grid& answer, exec::Session& session) const {
    const model::Puzzle shown = with_totals_shown(puzzle, answer).value_or(puzzle);
    return {
        puzzle.grid(puzzle.start()), answer, grade_of(answer, shown, session).difficulty.value(),
        book_.steps ? lines_of(steps_to(answer, shown, session), {.language = language_}) : std::vector<std::string>{}};
  }

  const Book& book_;
  const Options& options_;
  Language language_;
  making::History history_;
};

}  // namespace

Draw generate(const Puzzle& puzzle, const std::function<bool(const Grid&, const Grid&)>& take, const Options& options) {
  const model::Puzzle pattern = to_pose(puzzle, options);
  return in_session(options, [&](exec::Session& session) {
    const Draw draw{noted_seed(session)};
    making::History history;
    making::generate(pattern, draw.seed, session, history, [&](const model::Puzzle& whole, const making::Posed& posed) {
      return take(whole.grid(posed.start), whole.grid(posed.answer));
    });
    return draw;
  });
}

Draw generate(const Puzzle& puzzle, GridWriter& sheet, GridWriter* key, const std::string& title,
              const Options& options) {
  const model::Puzzle pattern = to_pose(puzzle, options);
  make_room_for_clues(sheet, pattern);
  return in_session(options, [&](exec::Session& session) {
    const Draw draw{noted_seed(session)};
    for (GridWriter* writer : {&sheet, key}) {
      if (writer != nullptr) writer->set_heading({title, &puzzle, writer == key, draw.seed});
      if (writer != nullptr) writer->set_spec(Access::spec(puzzle));
    }
    making::History history;
    making::generate(pattern, draw.seed, session, history, [&](const model::Puzzle& whole, const making::Posed& posed) {
      const Grid givens = whole.grid(posed.start);
      const Grid answer = whole.grid(posed.answer);
      const Highlights highlights{
          .givens = &givens,
          .answer = &answer,
          .grade = options.difficulties.size() > 1 ? std::optional(posed.difficulty) : std::nullopt};
      sheet.write(givens, highlights);
      if (key != nullptr) key->write(answer, highlights);
      return true;
    });
    sheet.finish();
    if (key != nullptr) key->finish();
    return draw;
  });
}

Draw write_book(const Book& book, GridWriter& sheet, GridWriter* key, const Options& options) {
  for (GridWriter* writer : {&sheet, key}) {
    if (writer != nullptr && Access::state(*writer).kind != Format::html &&
        Access::state(*writer).kind != Format::latex)
      throw BadInput(tell("book-format", "{@format}: a book is html or latex"));
  }
  Options seeded = options;
  if (!seeded.seed) seeded.seed = book.seed;
  return in_session(seeded, [&](exec::Session& session) {
    const Draw draw{noted_seed(session)};
    const Language language = Access::state(sheet).format->options.language;
    const std::string title =
        book.title.empty() ? words(tell("heading-book", "Puzzles"), {.language = language}) : book.title;
    Bookmaker maker(book, options, language);
    std::vector<std::pair<model::Puzzle, std::vector<BookEntry>>> sections;
    for (const Book::Section& asked : book.sections) {
      const auto placed = [&](const Error& error) {
        return error.diagnostic().place.empty() ? error.diagnostic().at(asked.origin) : error.diagnostic();
      };
      try {
        sections.push_back(maker.section(asked, combine(draw.seed, sections.size())));
      } catch (const BadInput& error) {
        throw BadInput(placed(error));
      } catch (const Stopped&) {
        throw;
      } catch (const OutOfReach& error) {
        throw OutOfReach(placed(error));
      }
    }
    for (const bool answers : {false, true}) {
      GridWriter& writer = answers && key != nullptr ? *key : sheet;
      writer.set_heading({title, nullptr, answers, draw.seed});
      for (std::size_t i = 0; i < sections.size(); ++i) {
        Access::state(writer).format->begin_section(book.sections[i].spec.title, sections[i].first);
        for (const auto& [givens, answer, grade, steps] : sections[i].second)
          writer.write(answers ? answer : givens, {.givens = &givens,
                                                   .answer = &answer,
                                                   .grade = grade,
                                                   .steps = std::span(steps).first(answers ? steps.size() : 0)});
      }
    }
    sheet.finish();
    if (key != nullptr) key->finish();
    return draw;
  });
}

}  // namespace luoshu
