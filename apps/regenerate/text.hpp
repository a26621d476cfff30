// What the generated files share.
#pragma once

#include <string>

namespace luoshu::cli {

inline constexpr std::string_view kNotice = "Made by scripts/regenerate from apps/cli/option_table.cpp. Do not edit.";

inline std::string replaced(std::string_view text, char old, std::string_view replacement) {
  std::string result;
  for (const char& c : text) result += c == old ? replacement : std::string_view(&c, 1);
  return result;
}

}  // namespace luoshu::cli
