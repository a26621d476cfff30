// A sheet's words for LaTeX, and the engine that can set them.
#pragma once

#include <string>
#include <string_view>

namespace luoshu::writing {

// pdflatex reads little beyond ASCII. Greek letters, fractions and common signs are spelled as its commands. Any other
// script needs xelatex, and Chinese also the ctex package for its fonts.
class LatexWords {
 public:
  // The text, escaped. It is remembered what that needs.
  std::string operator()(std::string_view text);

  [[nodiscard]] std::string_view engine() const { return unicode_ ? "xelatex" : "pdflatex"; }
  [[nodiscard]] std::string_view packages() const;

 private:
  bool unicode_ = false;
  bool chinese_fonts_ = false;
};

}  // namespace luoshu::writing
