#include "write/escape.hpp"
#include "write/streaming.hpp"

namespace luoshu::writing {
namespace {

class MarkdownWriter final : public StreamingWriter {
 public:
  using StreamingWriter::StreamingWriter;

 private:
  [[nodiscard]] std::string symbol(std::string text) const override {
    return escaped(text, [](char c) {
      return std::ispunct(static_cast<unsigned char>(c)) != 0 ? std::string{'\\', c} : std::string{c};
    });
  }

  // A shape that is no rectangle is one centred column.
  void append_lines(const Grid& like, const Lines& lines, std::string& text) const override {
    const bool table = is_table(like);
    const std::size_t columns = table ? lines[0].size() : 1;
    append_each({{columns, "   "}, {columns, table ? "--:" : ":-:"}}, "|", "|", "|\n", text);
    append_each(lines, "| ", table ? " | " : " ", " |\n", text);
  }
};

}  // namespace

std::unique_ptr<Writer> markdown_writer(std::ostream& output) { return std::make_unique<MarkdownWriter>(output); }

}  // namespace luoshu::writing
