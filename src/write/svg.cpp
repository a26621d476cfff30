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

constexpr double kMargin = 22;

// Adds its lines to the heading.
void add_paragraph(std::string_view text, double size, Drawing::Ink ink, Drawing& heading) {
  constexpr double kEmsInAColumn = 0.55;
  for (std::string& line : wrapped_lines(text, static_cast<std::size_t>(heading.width / (kEmsInAColumn * size))))
    heading.texts.push_back({{0, heading.height += 1.4 * size}, size, std::move(line), ink, false});
  heading.height += 0.6 * size;
}

class SvgWriter final : public SheetWriter {
 public:
  using SheetWriter::SheetWriter;

 private:
  [[nodiscard]] std::string document(const Sheet& sheet) const override {
    constexpr double kPaper = 190;
    const bool page = sheet.drawings.size() > 1 || !sheet.title.empty();
    Place slot{2 * kMargin, 2 * kMargin};
    for (const Drawing& drawing : sheet.drawings)
      slot = {std::max(slot.x, drawing.width + (2 * kMargin)), std::max(slot.y, drawing.height + (2 * kMargin))};
    const double width = page ? std::max(slot.x, kPaper / sheet.millimetres_per_unit()) : slot.x;
    const double body = 4.2 * width / kPaper;
    Drawing heading{.width = width - (2 * kMargin)};
    if (!sheet.title.empty()) add_paragraph(sheet.title, 1.7 * body, Drawing::Ink::given, heading);
    if (sheet.asks_name)
      add_paragraph(name_label() + " ______________________________ " + date_label() + " ______________", body,
                    Drawing::Ink::faint, heading);
    if (!sheet.instructions.empty()) add_paragraph(sheet.instructions, body, Drawing::Ink::faint, heading);

    const auto across = static_cast<std::size_t>(width / slot.x);
    const std::size_t down = std::max<std::size_t>((sheet.drawings.size() + across - 1) / across, 1);
    const double height = heading.height + (static_cast<double>(down) * slot.y);
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {} viewBox=\"0 0 {:g} {:g}\" font-family=\"sans-serif\" "
        "text-anchor=\"middle\">\n"
        "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
        page ? fmt::format(R"(width="{}mm" height="{:g}mm")", kPaper, kPaper * height / width)
             : fmt::format(R"(width="{:g}" height="{:g}")", width, height),
        width, height);
    const auto add = [&](const Drawing& drawing, double x, double y) {
      svg += fmt::format("<g transform=\"translate({:g} {:g})\">\n{}</g>\n", x, y, svg_elements(drawing));
    };
    if (!heading.texts.empty()) add(heading, kMargin, 0);
    for (std::size_t i = 0; i < sheet.drawings.size(); ++i) {
      const std::size_t row = i / across;
      add(sheet.drawings[i], (static_cast<double>(i % across) * slot.x) + kMargin,
          heading.height + (static_cast<double>(row) * slot.y) + kMargin);
    }
    return svg + "</svg>\n";
  }
};

}  // namespace

std::string svg_elements(const Drawing& drawing) {
  constexpr std::array kStrokes{
      R"(stroke="#666" stroke-width="1.5")", R"(stroke="#333" stroke-width="2" stroke-dasharray="3 3")",
      R"(stroke="#000" stroke-width="1.5")", R"(stroke="#000" stroke-width="2.5" stroke-linecap="square")"};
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
