#include "write/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>
#include <utility>

#include "model/families.hpp"

namespace luoshu::writing {
namespace {

Diagnostic grade_in_words(Difficulty grade) {
  return std::array{tell("grade-easy", "easy"), tell("grade-medium", "medium"), tell("grade-hard", "hard"),
                    tell("grade-expert", "expert")}
      .at(static_cast<std::size_t>(grade));
}

}  // namespace

void SheetWriter::set_heading(const Heading& heading, const model::Puzzle* puzzle) {
  if (cells_ == 0) parts_.clear();
  Part& part = parts_.emplace_back(Part{heading});
  std::string& title = part.heading.title;
  if (puzzle != nullptr) part.sections[0].puzzle = *puzzle;
  if (puzzle != nullptr && title.empty()) title = worded(puzzle->family->heading);
  if (heading.key) title = worded(tell("key-title", "{title}: answer key", title));
}

void SheetWriter::begin_section(const std::string& title, const model::Puzzle& puzzle) {
  parts_.back().sections.push_back({title.empty() ? worded(puzzle.family->heading) : title, puzzle});
}

void SheetWriter::add(const Grid& grid, const Highlights& highlights) {
  make_room(grid.cells.size());
  Section& section = parts_.back().sections.back();
  if (section.puzzle && std::ssize(grid.cells) != section.puzzle->cells())
    throw BadInput(tell("sheet-misfit", "a sheet's grids must fit its puzzle").at(grid.origin));
  Figure figure{grid,
                {},
                {highlights.faults.begin(), highlights.faults.end()},
                {highlights.totals.begin(), highlights.totals.end()}};
  std::ranges::sort(figure.faults);
  for (const Value value : highlights.givens != nullptr ? highlights.givens->cells : std::vector<Value>{})
    figure.filled_in.push_back(value == kBlank);
  section.style.fit(grid);
  if (highlights.answer != nullptr) section.style.fit(*highlights.answer);
  std::vector<Diagnostic> caption;
  if (highlights.grade) caption.push_back(grade_in_words(*highlights.grade));
  if (highlights.answer != nullptr && section.puzzle)
    std::ranges::move(totals_of(*section.puzzle, *highlights.answer), std::back_inserter(caption));
  figure.caption = worded(tell("facts", "{facts:,}", caption));
  figure.steps.assign(highlights.steps.begin(), highlights.steps.end());
  section.figures.push_back(std::move(figure));
}

void SheetWriter::add_word(std::string_view word) {
  make_room(1);
  parts_.back().sections.back().figures.push_back({.caption = std::string(word)});
}

std::vector<Block> SheetWriter::blocks_of(Part& part, std::vector<Grid>& grids) const {
  using enum Block::Kind;
  const Heading& heading = part.heading;
  std::vector<Block> blocks;
  if (!heading.title.empty()) blocks.push_back({title, heading.title});
  if (heading.seed) blocks.push_back({seed, worded(tell("sheet-seed", "Seed {seed}", *heading.seed))});
  if (part.sections.back().puzzle && !heading.key) blocks.push_back({name_line});
  const bool is_numbered = part.sections.size() > 1 || part.sections[0].figures.size() > 1;
  for (int number = 0; Section & section : part.sections) {
    const Instructions instructions = section.puzzle ? Instructions(*section.puzzle) : Instructions();
    section.style.instructions = &instructions;
    if (!section.title.empty()) blocks.push_back({section_title, section.title});
    if (!instructions.sentences.empty() && !heading.key)
      blocks.push_back({paragraph, instructions.paragraph(options.language)});
    std::vector<Drawing> drawings;
    for (Figure& figure : section.figures) {
      if (is_numbered)
        figure.caption = fmt::format("{}.{}{}", ++number, figure.caption.empty() ? "" : " ", figure.caption);
      drawings.push_back(draw(figure, section.style));
      grids.push_back(std::move(figure.grid));
    }
    const bool has_steps =
        std::ranges::any_of(section.figures, [](const Figure& figure) { return !figure.steps.empty(); });
    for (auto figure = section.figures.begin();
         Block & each : in_rows(std::move(drawings), section.style, heading.key, has_steps)) {
      blocks.push_back(std::move(each));
      for (std::string& line : (figure++)->steps) blocks.push_back({step, std::move(line)});
    }
    section.figures.clear();
  }
  return blocks;
}

// An empty file is no document, so an empty list is an empty page.
void SheetWriter::finish() {
  if (!std::exchange(finished_, true) || cells_ > 0) {
    Sheet sheet{parts_[0].heading.title};
    for (Part& part : parts_)
      std::ranges::move(paginated(blocks_of(part, sheet.grids)), std::back_inserter(sheet.pages));
    send(document(sheet));
  }
  cells_ = 0;
  flush();
}

void SheetWriter::make_room(std::size_t cells) {
  constexpr std::size_t kMostCellsDrawn = 250'000;
  cells_ += cells;
  if (cells_ > kMostCellsDrawn)
    throw OutOfReach(tell("picture-too-large", "a picture holds at most {most} cells; try {@limit}, or another format",
                          kMostCellsDrawn));
}

}  // namespace luoshu::writing
