#include "write/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <luoshu/error.hpp>
#include <utility>

#include "model/families.hpp"

namespace luoshu::writing {

// A4 and Letter both have room for this below a heading.
double Sheet::millimetres_per_unit() const {
  constexpr double kWidest = 178;
  constexpr double kTallest = 190;
  constexpr double kGap = 8;
  double width = 1;
  double height = 1;
  for (const Drawing& drawing : drawings)
    std::tie(width, height) = std::pair(std::max(width, drawing.width), std::max(height, drawing.height));
  // Cells of 14 mm; or down to 9 mm, if that lets two stand side by side.
  const double two_across = ((kWidest / 2) - kGap) / width;
  const double wanted = drawings.size() > 1 && two_across >= 0.18 ? std::min(0.29, two_across) : 0.29;
  return std::min({wanted, (kWidest - kGap) / width, kTallest / height});
}

void SheetWriter::set_heading(const Heading& heading, const model::Puzzle* puzzle) {
  sheet_.title = heading.title;
  if (puzzle == nullptr) return;
  puzzle_ = *puzzle;
  instructions_ = Instructions(*puzzle);
  style_.instructions = &instructions_;
  if (sheet_.title.empty()) sheet_.title = worded(puzzle->family->heading);
  if (heading.key) sheet_.title = worded(tell("key-title", "{title}: answer key", sheet_.title));
  sheet_.instructions.clear();
  for (const Diagnostic& sentence : heading.key ? std::vector<Diagnostic>{} : instructions_.sentences) {
    std::string text = worded(sentence);
    // A Chinese sentence may start with a cell's name, which must keep its case.
    if (options.language == Language::english)
      text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    sheet_.instructions += worded(tell("sentence", "{words}. ", text));
  }
  sheet_.instructions = std::string(trim(sheet_.instructions));
  sheet_.asks_name = !heading.key;
}

void SheetWriter::add(const Grid& grid, const Highlights& highlights) {
  make_room(grid.cells.size());
  if (puzzle_ && std::ssize(grid.cells) != puzzle_->cells())
    throw BadInput(tell("sheet-misfit", "a sheet's grids must fit its puzzle"));
  Figure figure{grid,
                {},
                {highlights.faults.begin(), highlights.faults.end()},
                {highlights.totals.begin(), highlights.totals.end()}};
  std::ranges::sort(figure.faults);
  for (const Value value : highlights.givens != nullptr ? highlights.givens->cells : std::vector<Value>{})
    figure.filled_in.push_back(value == kBlank);
  style_.fit(grid);
  if (highlights.answer != nullptr) style_.fit(*highlights.answer);
  if (highlights.answer != nullptr && puzzle_) figure.caption = worded(caption_of(*puzzle_, *highlights.answer));
  figures_.push_back(std::move(figure));
}

void SheetWriter::add_word(std::string_view word) {
  make_room(1);
  figures_.push_back({.caption = std::string(word)});
}

// An empty file is no document, so an empty list is an empty page.
void SheetWriter::finish() {
  if (!std::exchange(finished_, true) || !figures_.empty()) {
    Sheet sheet = sheet_;
    for (Figure& figure : figures_) {
      if (figures_.size() > 1)
        figure.caption =
            fmt::format("{}.{}{}", sheet.drawings.size() + 1, figure.caption.empty() ? "" : " ", figure.caption);
      sheet.drawings.push_back(draw(figure, style_));
      sheet.grids.push_back(std::move(figure.grid));
    }
    send(document(sheet));
  }
  figures_.clear();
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
