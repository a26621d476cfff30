// A condition's text as words, numbers and signs.
#pragma once

#include <luoshu/diagnostic.hpp>

namespace luoshu::model {

struct Token {
  enum class Kind : std::uint8_t { word, number, sign, end };

  Kind kind = Kind::end;
  std::string plain;       // with full-width forms made plain, and a sign in its one spelling: "<=" for "≤"
  std::string_view typed;  // within the text
};

// The last is the end. A character that has no meaning is a sign too, for the parser to refuse.
std::vector<Token> tokens_of(std::string_view text);

// The reason, with the text around `typed` and a mark under it.
Diagnostic pointing_at(std::string_view typed, std::string_view text, const Diagnostic& reason);

}  // namespace luoshu::model
