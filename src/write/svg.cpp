// One picture. Several grids, or a heading, make a sheet of A4's width.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/words.hpp"
#include "write/escape.hpp"
#include "write/sheet.hpp"

namespace luoshu::writing {
namespace {

std::string picture(std::string_view size, double width, double height, std::string_view body) {
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" {} viewBox=\"0 0 {:g} {:g}\" font-family=\"sans-serif\" "
      "text-anchor=\"middle\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
      size, width, height, body);
}

std::string placed(const Drawing& drawing, double x, double y, double scale = 1) {
  return fmt::format("<g transform=\"translate({:g} {:g}) scale({:g})\">\n{}</g>\n", x, y, scale,
                     svg_elements(drawing));
}

// In millimetres.
Drawing paragraph(std::string_view text, double size, Drawing::Ink ink) {
  constexpr double kEmsInAColumn = 0.55;
  Drawing lines;
  for (std::string& line : wrapped_lines(text, static_cast<std::size_t>(kPageWidth / (kEmsInAColumn * size))))
    lines.texts.push_back({{0, lines.height += 1.4 * size}, size, std::move(line), ink, false});
  lines.height += 0.6 * size;
  return lines;
}

class SvgWriter final : public SheetWriter {
 public:
  using SheetWriter::SheetWriter;

 private:
  [[nodiscard]] Drawing words_of(const Block& block) const {
    constexpr double kBody = 4.2;
    if (block.kind == Block::Kind::title) return paragraph(block.text, 1.7 * kBody, Drawing::Ink::given);
    if (block.kind == Block::Kind::name_line)
      return paragraph(name_label() + " ______________________________ " + date_label() + " ______________", kBody,
                       Drawing::Ink::faint);
    return paragraph(block.text, block.kind == Block::Kind::seed ? 0.75 * kBody : kBody, Drawing::Ink::faint);
  }

  [[nodiscard]] std::string document(const Sheet& sheet) const override {
    constexpr double kRim = 22;
    constexpr double kMargin = 5;
    if (sheet.title.empty() && sheet.grids.size() == 1) {
      const Drawing& only = sheet.pages[0].back().drawings[0];
      const Place size{only.width + (2 * kRim), only.height + (2 * kRim)};
      return picture(fmt::format(R"(width="{:g}" height="{:g}")", size.x, size.y), size.x, size.y,
                     placed(only, kRim, kRim));
    }
    std::string body;
    double y = kMargin;
    for (const Page& page : sheet.pages) {
      for (const Block& block : page) {
        double height = 0;
        for (double x = kMargin; const Drawing& drawing : block.drawings) {
          body += placed(drawing, x, y + (kGapBetweenDrawings / 2), block.scale);
          x += (block.scale * drawing.width) + kGapBetweenDrawings;
          height = std::max(height, (block.scale * drawing.height) + kGapBetweenDrawings);
        }
        const Drawing text = block.drawings.empty() ? words_of(block) : Drawing{};
        if (!text.texts.empty()) body += placed(text, kMargin, y);
        y += height + text.height;
      }
    }
    const Place size{kPageWidth + (2 * kMargin), y + kMargin};
    return picture(fmt::format(R"(width="{:g}mm" height="{:g}mm")", size.x, size.y), size.x, size.y, body);
  }
};

}  // namespace

std::string svg_elements(const Drawing& drawing) {
  constexpr std::array kStrokes{
      R"(stroke="#666" stroke-width="1.5")",     R"(stroke="#333" stroke-width="2" stroke-dasharray="3 3")",
      R"(stroke="#000" stroke-width="1.5")",     R"(stroke="#000" stroke-width="2.5" stroke-linecap="square")",
      R"(stroke="#000" stroke-dasharray="3 2")", R"(stroke="#000" stroke-width="2" stroke-linecap="round")"};
  constexpr std::array kInks{R"(font-weight="bold")", R"(fill="#1a56a8")", R"(fill="#333")",
                             R"(fill="#b3261e" font-weight="bold")"};
  std::string svg;
  for (const auto& [corner, width, height, fill, round] : drawing.boxes) {
    const std::string style = fill.empty() ? R"(fill="none" stroke="#000" stroke-width="2.5")"
                                           : fmt::format(R"(fill="{}" stroke="#666")", fill);
    svg += round ? fmt::format("<circle cx=\"{:g}\" cy=\"{:g}\" r=\"{:g}\" {}/>\n", corner.x + (width / 2),
                               corner.y + (height / 2), (width / 2) - 1, style)
                 : fmt::format("<rect x=\"{:g}\" y=\"{:g}\" width=\"{:g}\" height=\"{:g}\" {}/>\n", corner.x, corner.y,
                               width, height, style);
  }
  for (const auto& [from, to, style] : drawing.strokes)
    svg += fmt::format("<line x1=\"{:g}\" y1=\"{:g}\" x2=\"{:g}\" y2=\"{:g}\" {}/>\n", from.x, from.y, to.x, to.y,
                       kStrokes.at(static_cast<std::size_t>(style)));
  for (const auto& [at, size, text, ink, centred] : drawing.texts) {
    svg +=
        fmt::format("<text x=\"{:g}\" y=\"{:g}\" font-size=\"{:g}\" {}{}>{}</text>\n", at.x, at.y, size,
                    kInks.at(static_cast<std::size_t>(ink)), centred ? "" : " text-anchor=\"start\"", xml_text(text));
  }
  return svg;
}

std::unique_ptr<Writer> svg_writer(std::ostream& output) { return std::make_unique<SvgWriter>(output); }

}  // namespace luoshu::writing
