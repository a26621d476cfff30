// One page that needs no other file. Its drawings flow like words, so a printed page never splits one.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "write/escape.hpp"
#include "write/sheet.hpp"

namespace luoshu::writing {
namespace {

constexpr std::string_view kPageStyle = R"(@page { margin: 15mm; }
body { font: 12pt/1.4 sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto; }
@media screen { body { padding: 6mm; } }
h1 { font-size: 20pt; margin: 0 0 4mm; overflow-wrap: anywhere; }
p { margin: 0 0 3mm; }
.name { display: flex; gap: 3mm; margin: 6mm 0 4mm; }
.name span { border-bottom: 1px solid; flex: 1; }
.name span:first-child { flex: 2; }
svg { display: inline-block; vertical-align: top; break-inside: avoid; margin: 4mm 7mm 4mm 0; max-width: 100%; height: auto; }
)";

class HtmlWriter final : public SheetWriter {
 public:
  using SheetWriter::SheetWriter;

 private:
  [[nodiscard]] std::string document(const Sheet& sheet) const override {
    const std::string title = xml_text(sheet.title);
    std::string html = fmt::format(
        "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, "
        "initial-scale=1\">\n<title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n",
        options.language == Language::chinese ? "zh-Hans" : "en", title.empty() ? "Luoshu" : title, kPageStyle);
    if (!title.empty()) html += "<h1>" + title + "</h1>\n";
    if (sheet.asks_name)
      html += fmt::format("<p class=\"name\">{} <span></span> {} <span></span></p>\n", name_label(), date_label());
    if (!sheet.instructions.empty()) html += "<p>" + xml_text(sheet.instructions) + "</p>\n";
    const double scale = sheet.millimetres_per_unit();
    for (const Drawing& drawing : sheet.drawings) {
      html += fmt::format(
          "<svg width=\"{:g}mm\" height=\"{:g}mm\" viewBox=\"0 0 {:g} {:g}\" text-anchor=\"middle\">\n{}</svg>",
          scale * drawing.width, scale * drawing.height, drawing.width, drawing.height, svg_elements(drawing));
    }
    return html + "\n</body>\n</html>\n";
  }
};

}  // namespace

std::unique_ptr<Writer> html_writer(std::ostream& output) { return std::make_unique<HtmlWriter>(output); }

}  // namespace luoshu::writing
