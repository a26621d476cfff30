// For formats in which some characters have a meaning, or no place.
#pragma once

#include <string>
#include <string_view>

#include "base/words.hpp"

namespace luoshu::writing {

std::string escaped(std::string_view text, const auto& replacement) {
  std::string result;
  for (const char c : text) result += replacement(c);
  return result;
}

// Where spaces part the cells, so that a symbol with one is read back whole.
inline std::string as_one_word(std::string text) {
  return text.find(' ') == std::string::npos ? text : in_double_quotes(text);
}

std::string csv_text(std::string text);
// In quotes. TOML reads it too.
std::string json_text(std::string_view text);
std::string latex_text(std::string_view text);
// For SVG and HTML.
std::string xml_text(std::string_view text);

// Throws BadInput for other bytes. To replace them could make two symbols look alike.
void require_utf8(std::string_view symbol, std::string_view format);

}  // namespace luoshu::writing
