// JSON Lines: each grid is an array of rows, on a line of its own.

#include "write/escape.hpp"
#include "write/streaming.hpp"

namespace luoshu::writing {
namespace {

class JsonWriter final : public StreamingWriter {
 public:
  explicit JsonWriter(std::ostream& output) : StreamingWriter(output, "") {}

  void add_word(std::string_view /*word*/) override { StreamingWriter::add_word("null"); }

 private:
  [[nodiscard]] std::string blank(const Grid& /*like*/) const override { return "null"; }
  [[nodiscard]] std::string chosen_blank() const override { return "null"; }

  // Many JSON readers round numbers beyond 15 digits.
  [[nodiscard]] std::string number(std::string text) const override {
    return text.find('/') != std::string::npos || text.size() > 15 ? '"' + text + '"' : text;
  }

  [[nodiscard]] std::string symbol(std::string text) const override { return json_text(text); }

  void append_lines(const Grid& /*like*/, const Lines& lines, std::string& text) const override {
    append_each(lines, "[", ",", "],", text += '[');
    text.back() = ']';
    text += '\n';
  }
};

}  // namespace

std::unique_ptr<Writer> json_writer(std::ostream& output) { return std::make_unique<JsonWriter>(output); }

}  // namespace luoshu::writing
