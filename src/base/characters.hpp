// UTF-8 text, a character at a time.
#pragma once

#include <string_view>

namespace luoshu {

struct Character {
  char32_t code = 0;  // U+FFFD for a byte that is not UTF-8
  std::size_t bytes = 1;
};

// The text is not empty.
Character first_character(std::string_view text);

}  // namespace luoshu
