// One file that needs no other.
#include <fmt/format.h>

#include "write/escape.hpp"
#include "write/sheet.hpp"

namespace luoshu::writing {
namespace {

constexpr std::string_view kPageStyle = R"(@page { margin: 15mm; }
body { font: 11pt/1.4 sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto; }
@media screen { body { padding: 6mm; } }
section + section { break-before: page; }
h1 { font-size: 20pt; margin: 0 0 1mm; overflow-wrap: anywhere; }
h2 { font-size: 14pt; margin: 3mm 0 1mm; overflow-wrap: anywhere; break-after: avoid; }
p { margin: 0 0 2mm; }
.seed { font-size: 9pt; color: #333; }
.name { display: flex; gap: 3mm; margin: 4mm 0 3mm; }
.name span { border-bottom: 1px solid; flex: 1; }
.name span:first-child { flex: 2; }
.row { display: flex; flex-wrap: wrap; align-items: flex-start; gap: 0 7mm; break-inside: avoid; }
.row:has(+ .step) { break-after: avoid; }
.step { font-size: 9pt; margin: 0; }
svg { margin: 3mm 0; max-width: 100%; height: auto; }
)";

class HtmlWriter final : public SheetWriter {
 public:
  using SheetWriter::SheetWriter;

 private:
  [[nodiscard]] std::string element(const Block& block) const {
    const std::string text = xml_text(trim(block.text));
    switch (block.kind) {
      case Block::Kind::title:
        return "<h1>" + text + "</h1>";
      case Block::Kind::seed:
        return "<p class=\"seed\">" + text + "</p>";
      case Block::Kind::name_line:
        return fmt::format("<p class=\"name\">{} <span></span> {} <span></span></p>", name_label(), date_label());
      case Block::Kind::section_title:
        return "<h2>" + text + "</h2>";
      case Block::Kind::paragraph:
        return "<p>" + text + "</p>";
      case Block::Kind::step:
        return fmt::format("<p class=\"step\"{}>{}</p>",
                           block.indent() > 0 ? fmt::format(" style=\"margin-left: {}em\"", 2 * block.indent()) : "",
                           text);
      case Block::Kind::row:
        break;
    }
    std::string row = "<div class=\"row\">";
    for (const Drawing& drawing : block.drawings) {
      row += fmt::format(
          "<svg width=\"{:g}mm\" height=\"{:g}mm\" viewBox=\"0 0 {:g} {:g}\" text-anchor=\"middle\">\n{}</svg>",
          block.scale * drawing.width, block.scale * drawing.height, drawing.width, drawing.height,
          svg_elements(drawing));
    }
    return row + "</div>";
  }

  [[nodiscard]] std::string document(const Sheet& sheet) const override {
    std::string html = fmt::format(
        "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, "
        "initial-scale=1\">\n<title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n",
        options.language == Language::chinese ? "zh-Hans" : "en",
        sheet.title.empty() ? "Luoshu" : xml_text(sheet.title), kPageStyle);
    for (const Page& page : sheet.pages) {
      html += "<section>\n";
      for (const Block& block : page) html += element(block) + '\n';
      html += "</section>\n";
    }
    return html + "</body>\n</html>\n";
  }
};

}  // namespace

std::unique_ptr<Writer> html_writer(std::ostream& output) { return std::make_unique<HtmlWriter>(output); }

}  // namespace luoshu::writing
