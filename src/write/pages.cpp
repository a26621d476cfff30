#include "write/pages.hpp"

#include <algorithm>

namespace luoshu::writing {
namespace {

// A4 and Letter both have room for this within their margins.
constexpr double kPageHeight = 244;

// Fonts differ, so this errs on the large side.
double height_of(const Block& block) {
  const auto lines = [&](std::size_t columns) {
    return static_cast<double>(wrapped_lines(block.text, columns).size());
  };
  switch (block.kind) {
    case Block::Kind::title:
      return 2 + (10 * lines(40));
    case Block::Kind::section_title:
      return 5 + (7 * lines(56));
    case Block::Kind::name_line:
      return 13;
    case Block::Kind::row:
      return kGapBetweenDrawings + (block.scale * std::ranges::max(block.drawings, {}, &Drawing::height).height);
    default:
      return 2 + (5.5 * lines(78));
  }
}

// For each page, the number of runs before its end.
std::vector<std::size_t> page_ends(const std::vector<double>& runs, double height) {
  std::vector<std::size_t> ends;
  double used = 0;
  for (std::size_t run = 0; run < runs.size(); used += runs[run++]) {
    if (used == 0 || used + runs[run] <= height) continue;
    ends.push_back(run);
    used = 0;
  }
  ends.push_back(runs.size());
  return ends;
}

// A run is a row of drawings with the headings before it.
struct Runs {
  std::vector<double> heights = std::vector<double>(1);
  std::vector<std::size_t> ends;  // as numbers of blocks
};

Runs runs_of(const std::vector<Block>& blocks, double shrinking = 1) {
  Runs runs;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const bool is_row = blocks[i].kind == Block::Kind::row;
    const double height = height_of(blocks[i]);
    runs.heights.back() += is_row ? kGapBetweenDrawings + (shrinking * (height - kGapBetweenDrawings)) : height;
    if (!is_row || i + 1 == blocks.size()) continue;
    runs.ends.push_back(i + 1);
    runs.heights.push_back(0);
  }
  runs.ends.push_back(blocks.size());
  return runs;
}

// A tenth less is hardly seen, and `fill_out` gives back what a page does not need.
void shrink_to_save_a_page(std::vector<Block>& blocks) {
  constexpr double kShrinking = 0.9;
  if (page_ends(runs_of(blocks, kShrinking).heights, kPageHeight).size() ==
      page_ends(runs_of(blocks).heights, kPageHeight).size())
    return;
  for (Block& block : blocks) block.scale *= kShrinking;
}

// A page with room to spare gets larger drawings, and so larger cells.
void fill_out(Page& page) {
  constexpr double kLargestScale = 0.55;
  const auto is_row = [](const Block& block) { return block.kind == Block::Kind::row; };
  // Two side by side could not grow, so they go one above the other.
  if (std::ranges::count_if(page, is_row) == 1 && is_row(page.back()) && page.back().drawings.size() == 2) {
    Page stacked = page;
    stacked.push_back(page.back());
    stacked.back().drawings.erase(stacked.back().drawings.begin());
    stacked[stacked.size() - 2].drawings.pop_back();
    double height = 0;
    for (const Block& block : stacked) height += height_of(block);
    if (height <= kPageHeight) page = std::move(stacked);
  }
  double room = kPageHeight;
  double drawn = 0;
  double growth = 2;
  for (const Block& block : page) {
    room -= is_row(block) ? kGapBetweenDrawings : height_of(block);
    if (!is_row(block)) continue;
    drawn += height_of(block) - kGapBetweenDrawings;
    const double widest = block.scale * std::ranges::max(block.drawings, {}, &Drawing::width).width;
    const double share = (kPageWidth / static_cast<double>(block.drawings.size())) - kGapBetweenDrawings;
    growth = std::min({growth, share / widest, kLargestScale / block.scale});
  }
  for (Block& block : page) block.scale *= std::max(1.0, std::min(growth, room / std::max(drawn, 1.0)));
}

}  // namespace

std::vector<Block> in_rows(std::vector<Drawing> drawings, const Style& style, bool are_answers, bool one_by_one) {
  constexpr double kTallest = 175;  // which leaves room for a heading
  double width = 1;
  double height = 1;
  for (const Drawing& drawing : drawings)
    std::tie(width, height) = std::pair(std::max(width, drawing.width), std::max(height, drawing.height));
  // A cell is 48 units: 14 mm, or down to 9 mm if one more puzzle then fits across. Fractions get no less than 14 mm.
  const double wanted = are_answers ? 0.19 : 0.29;
  const double least = are_answers ? 0.12 : style.fractions ? 0.24 : 0.18;
  const double across_page = are_answers ? 3 : 2;
  const double squeezed = ((kPageWidth / across_page) - kGapBetweenDrawings) / width;
  const double scale = std::min({drawings.size() > 1 && squeezed >= least ? std::min(wanted, squeezed) : wanted,
                                 (kPageWidth - kGapBetweenDrawings) / width, kTallest / height});
  const auto across =
      one_by_one ? 1 : static_cast<std::size_t>((kPageWidth + 0.01) / ((scale * width) + kGapBetweenDrawings));
  std::vector<Block> rows;
  for (std::size_t i = 0; i < drawings.size(); ++i) {
    if (i % across == 0) rows.push_back({.kind = Block::Kind::row, .scale = scale});
    rows.back().drawings.push_back(std::move(drawings[i]));
  }
  return rows;
}

std::vector<Page> paginated(std::vector<Block> blocks) {
  if (std::ranges::count(blocks, Block::Kind::step, &Block::kind) > 0) return {std::move(blocks)};
  shrink_to_save_a_page(blocks);
  const auto [runs, run_ends] = runs_of(blocks);
  // The lowest page that needs no more pages than a full one does.
  const std::size_t count = page_ends(runs, kPageHeight).size();
  double height = kPageHeight;
  while (height > 2 && page_ends(runs, height - 2).size() == count) height -= 2;
  std::vector<Page> pages;
  for (std::size_t next = 0; const std::size_t end : page_ends(runs, height)) {
    Page& page = pages.emplace_back();
    for (; next < run_ends[end - 1]; ++next) page.push_back(std::move(blocks[next]));
    fill_out(page);
  }
  return pages;
}

}  // namespace luoshu::writing
