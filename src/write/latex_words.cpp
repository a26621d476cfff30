#include "write/latex_words.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <array>
#include <optional>

#include "write/escape.hpp"

namespace luoshu::writing {
namespace {

// Capitals that look like Latin letters have no command.
std::optional<std::string> as_mathematics(char32_t character) {
  constexpr std::u32string_view kSigns = U"αβγδεζηθικλμνξοπρςστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ−×÷±≤≥≠≈∞√→←·µ♠♥♦♣△○";
  constexpr std::string_view kCommands =
      R"(\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho \varsigma )"
      R"(\sigma \tau \upsilon \varphi \chi \psi \omega \mathrm{A} \mathrm{B} \Gamma \Delta \mathrm{E} \mathrm{Z} )"
      R"(\mathrm{H} \Theta \mathrm{I} \mathrm{K} \Lambda \mathrm{M} \mathrm{N} \Xi \mathrm{O} \Pi \mathrm{P} \Sigma )"
      R"(\mathrm{T} \Upsilon \Phi \mathrm{X} \Psi \Omega - \times \div \pm \leq \geq \neq \approx \infty \surd )"
      R"(\rightarrow \leftarrow \cdot \mu \spadesuit \heartsuit \diamondsuit \clubsuit \triangle \bigcirc)";
  if (const std::size_t at = kSigns.find(character); at != std::u32string_view::npos)
    return std::string(split(kCommands).at(at));

  // Unicode takes ⅓ apart into 1⁄3, ² into 2, and ₂ into 2.
  const int kind = utf8proc_get_property(static_cast<utf8proc_int32_t>(character))->decomp_type;
  std::array<utf8proc_int32_t, 8> parts{};
  const auto count =
      utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character), parts.data(), parts.size(),
                              static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT), nullptr);
  const bool accented_greek = count == 2 && parts[1] == 0x301 && kSigns.find(parts[0]) != std::u32string_view::npos;
  if (accented_greek) return "\\acute{" + as_mathematics(parts[0]).value() + '}';
  std::string digits;
  for (int i = 0; i < std::min(count, std::ssize(parts)); ++i) {
    if (parts[i] == U'⁄') digits += "}{";
    if (parts[i] >= '0' && parts[i] <= '9') digits += static_cast<char>(parts[i]);
  }
  if (digits.empty()) return std::nullopt;
  if (kind == UTF8PROC_DECOMP_TYPE_FRACTION) return "\\frac{" + digits + '}';
  if (kind == UTF8PROC_DECOMP_TYPE_SUPER) return "^{" + digits + '}';
  return kind == UTF8PROC_DECOMP_TYPE_SUB ? std::optional("_{" + digits + '}') : std::nullopt;
}

// Those that the fonts of a bare LaTeX have, or build from accents.
bool is_western(char32_t character) {
  return (character >= U'À' && character <= U'ÿ' &&
          std::u32string_view(U"ÐÞðþ").find(character) == std::u32string_view::npos) ||
         std::u32string_view(U"–—‘’“”…").find(character) != std::u32string_view::npos;
}

}  // namespace

std::string LatexWords::operator()(std::string_view text) {
  require_utf8(text, "LaTeX");
  std::string words;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
    const auto command = length == 1 ? std::nullopt : as_mathematics(character);
    words += command ? '$' + *command + "${}" : latex_text(text.substr(0, length));
    if (length > 1 && !command && !is_western(character)) {
      unicode_ = true;
      chinese_fonts_ |= character >= 0x400 && (character < 0x1E00 || character >= 0x2100);
    }
    text.remove_prefix(length);
  }
  return words;
}

// The Chinese fonts also have Cyrillic, circled digits and simple shapes, once they are asked for those. A character
// that no font has must stop TeX, or a given would silently be left out.
std::string_view LatexWords::packages() const {
  if (chinese_fonts_)
    return R"(\tracinglostchars=3 \usepackage[scheme=plain]{ctex}\xeCJKDeclareCharClass{CJK}{"400->"4FF,"2100->"26FF})";
  return unicode_ ? R"(\tracinglostchars=3 )" : "";
}

}  // namespace luoshu::writing
