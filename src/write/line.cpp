// A grid on each line, with a space between its cells or with nothing.
#include <luoshu/error.hpp>

#include "write/escape.hpp"
#include "write/integers.hpp"
#include "write/streaming.hpp"

namespace luoshu::writing {
namespace {

class LineWriter final : public StreamingWriter {
 public:
  explicit LineWriter(std::ostream& output) : StreamingWriter(output, "") {}

 private:
  [[nodiscard]] std::string blank(const Grid& /*like*/) const override { return "."; }
  [[nodiscard]] std::string hole() const override { return ""; }
  [[nodiscard]] std::string symbol(std::string text) const override { return as_one_word(std::move(text)); }

  void append_grids(const Grid& like, std::span<const Value> cells, std::string& text) const override {
    if (!holds_integers(like) || marks_blanks(like, cells)) return StreamingWriter::append_grids(like, cells, text);
    append_integer_lines(cells, static_cast<std::size_t>(like.rows) * like.columns, text);
  }

  void append_lines(const Grid& /*like*/, const Lines& lines, std::string& text) const override {
    append_each(lines, "", " ", " ", text);
    text.back() = '\n';
  }
};

class CompactWriter final : public StreamingWriter {
 public:
  explicit CompactWriter(std::ostream& output) : StreamingWriter(output, "") {}

 private:
  [[nodiscard]] std::string blank(const Grid& /*like*/) const override { return "."; }
  [[nodiscard]] std::string hole() const override { return ""; }

  void append_lines(const Grid& /*like*/, const Lines& lines, std::string& text) const override {
    for (const auto& line : lines) {
      for (const std::string& cell : line) {
        if (count_characters(cell) != 1)
          throw BadInput(
              tell("too-long-for-compact",
                   "{@format=compact} needs one character for each cell, and {value} is longer; try {@format=line}",
                   in_quotes(cell)));
        text += cell;
      }
    }
    text += '\n';
  }
};

}  // namespace

std::unique_ptr<Writer> line_writer(std::ostream& output) { return std::make_unique<LineWriter>(output); }

std::unique_ptr<Writer> compact_writer(std::ostream& output) { return std::make_unique<CompactWriter>(output); }

}  // namespace luoshu::writing
