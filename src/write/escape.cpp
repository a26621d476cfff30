#include "write/escape.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <luoshu/error.hpp>

#include "base/words.hpp"

namespace luoshu::writing {

namespace {

std::string latex_character(char c) {
  constexpr std::array<std::pair<char, std::string_view>, 6> kNamed{{{'\\', "textbackslash"},
                                                                     {'~', "textasciitilde"},
                                                                     {'^', "textasciicircum"},
                                                                     {'<', "textless"},
                                                                     {'>', "textgreater"},
                                                                     {'|', "textbar"}}};
  for (const auto& [special, name] : kNamed) {
    if (c == special) return fmt::format("\\{}{{}}", name);
  }
  if (static_cast<unsigned char>(c) < ' ') return " ";
  return std::string_view("#$%&_{}").find(c) == std::string_view::npos ? std::string{c} : std::string{'\\', c};
}

}  // namespace

std::string latex_text(std::string_view text) { return escaped(text, latex_character); }

std::string csv_text(std::string text) {
  // An apostrophe keeps a spreadsheet from running it as a formula.
  const bool is_negative_number =
      text.size() > 1 && text[0] == '-' && text.find_first_not_of("0123456789.", 1) == std::string::npos;
  if (is_negative_number) return text;
  if (text.find_first_of("=+-@'") == 0) text.insert(text.begin(), '\'');
  if (std::ranges::none_of(text, [](unsigned char c) { return std::ispunct(c) != 0 || std::isspace(c) != 0; }))
    return text;
  return in_double_quotes(text);
}

std::string xml_text(std::string_view text) {
  require_utf8(text, "SVG");
  if (text.find("\uFFFE") != std::string_view::npos || text.find("\uFFFF") != std::string_view::npos)
    throw BadInput(tell("not-for-svg", "the symbol {text} has a character that SVG cannot hold", in_quotes(text)));
  std::string result;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      result += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
    } else if (std::string_view("\"'").find(c) != std::string_view::npos) {
      result += fmt::format("&#{};", static_cast<int>(c));
    } else if (static_cast<unsigned char>(c) >= ' ') {
      result += c;
    }
  }
  return result;
}

void require_utf8(std::string_view symbol, std::string_view format) {
  const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(symbol.data());
  if (utf8proc_decompose(bytes, std::ssize(symbol), nullptr, 0, utf8proc_option_t{}) >= 0) return;
  const std::string shown = escaped(symbol, [](char c) { return (c & 0x80) == 0 ? c : '?'; });
  throw BadInput(tell("symbol-not-utf-8", "the symbol {shown} is not UTF-8, so {format} cannot hold it",
                      in_quotes(shown), format));
}

std::string json_text(std::string_view text) {
  require_utf8(text, "JSON");
  const auto replacement = [](char c) {
    if (c == '"' || c == '\\' || c == '\n') return std::string{'\\', c == '\n' ? 'n' : c};
    return static_cast<unsigned char>(c) < ' ' || c == '\x7F' ? fmt::format("\\u{:04x}", c) : std::string{c};
  };
  return '"' + escaped(text, replacement) + '"';
}

}  // namespace luoshu::writing
