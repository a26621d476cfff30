// CSV with a line for each cell, as statistics programs want it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "base/number.hpp"
#include "write/escape.hpp"
#include "write/writer.hpp"

namespace luoshu::writing {
namespace {

std::string field_of(const Grid& grid, std::size_t cell, const std::string& blank) {
  if (grid.cells[cell] == kBlank && !blank.empty()) return parse_whole(blank) ? blank : csv_text(blank);
  if (grid.cells[cell] == kBlank) return grid.places.empty() ? "" : ".";
  const std::string text = grid.notation.spell(grid.cells[cell]);
  return grid.notation.is_name(grid.cells[cell]) ? csv_text(text) : text;
}

// Only a second grid shows that a `grid` column is needed, so the first one waits.
class LongWriter final : public Writer {
 public:
  using Writer::Writer;

  void add(const Grid& grid, const Highlights& /*highlights*/) override { add_design({&grid, 1}, false); }
  void add_word(std::string_view /*word*/) override { add_table({}); }

  void add_design(std::span<const Grid> squares, bool overlaid) override {
    if (tables_ == 0 && overlaid) header_ += ",second";
    std::vector<std::string> lines;
    int row = 0;
    for (const Grid& grid : squares.first(overlaid ? 1 : squares.size())) {
      const std::string blank = marks_blanks(grid, grid.cells) ? options.blank : "";
      for (std::size_t cell = 0, column = 0; cell < grid.cells.size(); ++cell) {
        const bool starts = cell == 0 || (grid.places.empty() ? cell % grid.columns == 0
                                                              : grid.places[cell].y != grid.places[cell - 1].y);
        row += starts ? 1 : 0;
        column = starts ? 1 : column + 1;
        if (grid.has_holes()) std::tie(row, column) = row_and_column(grid, static_cast<int>(cell));
        lines.push_back(fmt::format("{},{},{}{}\n", row, column, field_of(grid, cell, blank),
                                    overlaid ? ',' + field_of(squares[1], cell, blank) : ""));
      }
    }
    add_table(std::move(lines));
  }

  void finish() override {
    if (tables_ < 2 && !std::exchange(finished_, true)) send(fmt::format("{}\n{}", header_, fmt::join(first_, "")));
    flush();
  }

 private:
  void add_table(std::vector<std::string> lines) {
    if (++tables_ == 1) return first_.swap(lines);
    if (tables_ == 2) send("grid," + header_ + '\n' + numbered(first_, 1));
    send(numbered(lines, tables_));
  }

  static std::string numbered(const std::vector<std::string>& lines, std::uint64_t number) {
    std::string text;
    for (const std::string& line : lines) text += fmt::format("{},{}", number, line);
    return text;
  }

  std::string header_ = "row,column,value";
  std::vector<std::string> first_;
  std::uint64_t tables_ = 0;
  bool finished_ = false;
};

}  // namespace

std::unique_ptr<Writer> long_writer(std::ostream& output) { return std::make_unique<LongWriter>(output); }

}  // namespace luoshu::writing
