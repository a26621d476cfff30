// A sheet that needs no package, unless its words do. It compiles alone, and also goes into another document by \input.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>
#include <sstream>

#include "write/escape.hpp"
#include "write/latex_words.hpp"
#include "write/sheet.hpp"

namespace luoshu::writing {
namespace {

constexpr std::string_view kOpening = R"(\expandafter\ifx\csname @nodocument\endcsname\relax
\def\luoshubegin{}\def\luoshuend{}\else
\def\luoshubegin{\RequirePackage{fix-cm}\documentclass[11pt]{article}\pagestyle{empty}%
\textwidth=180mm \textheight=245mm \oddsidemargin=-10mm \topmargin=-23mm \luoshupackages\begin{document}}%
\def\luoshuend{\end{document}}\fi
\luoshubegin
\begingroup\sffamily\raggedright\parindent=0pt \parskip=2mm \lineskip=4mm
)";

// LaTeX counts upwards.
std::string picture_of(const Drawing& drawing, double scale, LatexWords& latex_words) {
  constexpr double kPointsPerMillimetre = 2.845;
  const auto point = [&](double x, double y) { return fmt::format("({:.1f},{:.1f})", x, drawing.height - y); };
  std::string text = fmt::format("\\begin{{picture}}({:.1f},{:.1f})\n", drawing.width, drawing.height);
  for (const auto& [corner, width, height, fill, round] : drawing.boxes) {
    text += fmt::format("\\linethickness{{{}pt}}", fill.empty() ? 1.8 : 0.4);
    for (int eighth = 0; round && eighth < 8; ++eighth) {
      const auto rim = [&](double turn, double reach) {
        const double angle = (eighth + turn) * std::numbers::pi / 4;
        return point(corner.x + (width / 2) + (reach * ((width / 2) - 1) * std::cos(angle)),
                     corner.y + (width / 2) + (reach * ((width / 2) - 1) * std::sin(angle)));
      };
      text += fmt::format("\\qbezier[40]{}{}{}", rim(0, 1), rim(0.5, 1 / std::cos(std::numbers::pi / 8)), rim(1, 1));
    }
    for (const double side : round ? std::vector<double>{} : std::vector<double>{0, 1}) {
      text += fmt::format("\\put{}{{\\line(1,0){{{:.1f}}}}}\\put{}{{\\line(0,-1){{{:.1f}}}}}",
                          point(corner.x, corner.y + (side * height)), width,
                          point(corner.x + (side * width), corner.y), height);
    }
    text += "%\n";
  }
  for (const auto& [from, to, style] : drawing.strokes) {
    if (style == Drawing::Stroke::Style::heavy) {
      text += fmt::format("\\linethickness{{1.8pt}}\\put{}{{\\line({}){{{:.1f}}}}}%\n", point(from.x, from.y),
                          from.y == to.y ? "1,0" : "0,-1", to.x - from.x + to.y - from.y);
      continue;
    }
    // A curve of so many points is a dotted line.
    const auto dots = style == Drawing::Stroke::Style::dotted ? 4
                      : style == Drawing::Stroke::Style::dashed
                          ? std::lround(std::hypot(to.x - from.x, to.y - from.y) / 3) + 1
                          : 0;
    text += fmt::format("\\linethickness{{0.7pt}}\\qbezier{}{}{}{}%\n", dots > 0 ? fmt::format("[{}]", dots) : "",
                        point(from.x, from.y), point((from.x + to.x) / 2, (from.y + to.y) / 2), point(to.x, to.y));
  }
  for (const auto& [at, size, words, ink, centred] : drawing.texts) {
    text += fmt::format("\\put{}{{\\makebox[0pt][{}]{{\\fontsize{{{:.1f}}}{{0}}\\selectfont{} {}}}}}%\n",
                        point(at.x, at.y), centred ? 'c' : 'l', size * scale * kPointsPerMillimetre,
                        ink == Drawing::Ink::given ? "\\bfseries" : "", latex_words(words));
  }
  return text + "\\end{picture}";
}

class LatexSheetWriter final : public SheetWriter {
 public:
  using SheetWriter::SheetWriter;

 private:
  // TeX holds a whole paragraph in its memory, so each row of pictures is one.
  std::string paragraph(const Block& block, LatexWords& latex_words) const {
    const auto in_style = [&](std::string_view style) {
      return fmt::format("\\begingroup{} {}\\par\\endgroup\n", style, latex_words(trim(block.text)));
    };
    switch (block.kind) {
      case Block::Kind::title:
        return in_style("\\LARGE\\bfseries");
      case Block::Kind::seed:
        return in_style("\\footnotesize");
      case Block::Kind::name_line:
        return "\\vspace{3mm}" + latex_words(name_label()) + " \\rule{85mm}{0.4pt}\\hfill " +
               latex_words(date_label()) + " \\rule{40mm}{0.4pt}\\par\n";
      case Block::Kind::section_title:
        return "\\vspace{2mm}" + in_style("\\Large\\bfseries") + "\\nopagebreak\n";
      case Block::Kind::paragraph:
        return in_style("\\normalsize");
      case Block::Kind::step:
        return in_style(fmt::format("\\footnotesize\\parskip=0pt \\lineskip=1pt \\leftskip={}em", 2 * block.indent()));
      case Block::Kind::row:
        break;
    }
    std::vector<std::string> pictures;
    pictures.reserve(block.drawings.size());
    for (const Drawing& drawing : block.drawings) pictures.push_back(picture_of(drawing, block.scale, latex_words));
    return fmt::format("\\setlength{{\\unitlength}}{{{:.4f}mm}}\\mbox{{{}}}\\par\n", block.scale,
                       fmt::join(pictures, "\\hspace{7mm}%\n"));
  }

  [[nodiscard]] std::string document(const Sheet& sheet) const override {
    LatexWords latex_words;
    std::string text(kOpening);
    for (const Page& page : sheet.pages) {
      if (&page != sheet.pages.data()) text += "\\newpage\n";
      for (const Block& block : page) text += paragraph(block, latex_words);
    }
    std::ostringstream tables;
    for (const auto writer = latex_writer(tables); const Grid& grid : sheet.grids) {
      if (!grid.cells.empty()) writer->add(grid, {});
    }
    return fmt::format("% !TeX program = {}\n\\def\\luoshupackages{{{}}}\n", latex_words.engine(),
                       latex_words.packages()) +
           text + "\\par\\endgroup\n% The same grids as plain tables, which are not printed:\n\\iffalse\n" +
           tables.str() + "\\fi\n\\luoshuend\n";
  }
};

}  // namespace

std::unique_ptr<Writer> latex_sheet_writer(std::ostream& output) { return std::make_unique<LatexSheetWriter>(output); }

}  // namespace luoshu::writing
