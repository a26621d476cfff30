// Cells in columns, or where the shape draws them.
#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "write/escape.hpp"
#include "write/integers.hpp"
#include "write/streaming.hpp"

namespace luoshu::writing {
namespace {

class TextWriter final : public StreamingWriter {
 public:
  using StreamingWriter::StreamingWriter;

  // A large square goes out in pieces that stay in the cache.
  void add(const Grid& grid, const Highlights& highlights) override {
    if (!is_table_of_integers(grid, grid.cells)) return StreamingWriter::add(grid, highlights);
    const std::size_t width = widest_integer(grid.cells);
    const std::size_t piece = static_cast<std::size_t>(grid.columns) * (1 + (10'000 / grid.columns));
    std::string text = "\n";
    for (std::span<const Value> rest = grid.cells; !rest.empty(); rest = rest.subspan(std::min(piece, rest.size()))) {
      append_integer_rows(rest.first(std::min(piece, rest.size())), grid.columns, width, text);
      send_grids(text);
      text.clear();
    }
  }

 private:
  [[nodiscard]] bool is_table_of_integers(const Grid& like, std::span<const Value> cells) const {
    return holds_integers(like) && like.places.empty() && !marks_blanks(like, cells);
  }

  [[nodiscard]] std::string blank(const Grid& /*like*/) const override { return "."; }
  [[nodiscard]] std::string symbol(std::string text) const override { return as_one_word(std::move(text)); }

  void append_grids(const Grid& like, std::span<const Value> cells, std::string& text) const override {
    if (!is_table_of_integers(like, cells)) return StreamingWriter::append_grids(like, cells, text);
    const std::size_t size = static_cast<std::size_t>(like.rows) * like.columns;
    for (; !cells.empty(); cells = cells.subspan(size))
      append_integer_rows(cells.first(size), like.columns, widest_integer(cells.first(size)), text += '\n');
  }

  void append_lines(const Grid& like, const Lines& lines, std::string& text) const override {
    std::size_t width = 0;
    for (const auto& line : lines) {
      for (const std::string& cell : line) width = std::max(width, text_columns(cell));
    }
    // Cells may stand half a step apart, so a step is an even number of characters.
    const std::size_t pitch = is_table(like) ? width + 1 : 2 * ((width / 2) + 1);
    std::size_t index = 0;
    for (const auto& line : lines) {
      std::size_t column = 0;
      for (std::size_t i = 0; i < line.size(); ++i, ++index) {
        const std::size_t start =
            is_table(like) ? i * pitch : std::lround(like.places[index].x * static_cast<double>(pitch));
        const std::size_t length = text_columns(line[i]);
        const std::size_t end = std::max(start + width, column + length + (i > 0 ? 1 : 0));
        text.append(end - length - column, ' ') += line[i];
        column = end;
      }
      text += '\n';
    }
  }
};

}  // namespace

std::unique_ptr<Writer> text_writer(std::ostream& output) { return std::make_unique<TextWriter>(output); }

}  // namespace luoshu::writing
