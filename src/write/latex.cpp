#include <fmt/format.h>

#include "write/escape.hpp"
#include "write/streaming.hpp"

namespace luoshu::writing {
namespace {

class LatexWriter final : public StreamingWriter {
 public:
  using StreamingWriter::StreamingWriter;

 private:
  [[nodiscard]] std::string number(std::string text) const override {
    const std::size_t slash = text.find('/');
    const std::size_t sign = text.starts_with('-') ? 1 : 0;
    if (slash != std::string::npos)
      return fmt::format("${}\\frac{{{}}}{{{}}}$", text.substr(0, sign), text.substr(sign, slash - sign),
                         text.substr(slash + 1));
    return sign == 0 ? text : '$' + text + '$';
  }

  [[nodiscard]] std::string symbol(std::string text) const override { return latex_text(text); }

  // A shape that is no rectangle is one centred column.
  void append_lines(const Grid& like, const Lines& lines, std::string& text) const override {
    text += "\\begin{tabular}";
    if (is_table(like)) {
      append_each({std::vector<std::string>(lines[0].size(), "c")}, "{|", "|", "|}\n\\hline\n", text);
      append_each(lines, "", " & ", " \\\\ \\hline\n", text);
    } else {
      append_each(lines, "{}", " \\quad ", " \\\\\n", text += "{c}\n");
    }
    text += "\\end{tabular}\n";
  }
};

}  // namespace

std::unique_ptr<Writer> latex_writer(std::ostream& output) { return std::make_unique<LatexWriter>(output); }

}  // namespace luoshu::writing
