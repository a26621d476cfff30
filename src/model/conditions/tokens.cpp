#include "model/conditions/tokens.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/characters.hpp"
#include "base/words.hpp"

namespace luoshu::model {
namespace {

// The longer of two that start alike comes first.
constexpr auto kSpellings = std::to_array<std::pair<std::u32string_view, std::string_view>>(
    {{U"<=", "<="}, {U">=", ">="}, {U"!=", "!="}, {U"<>", "!="}, {U"==", "="}, {U"&&", "and"},
     {U"||", "or"}, {U"**", "^"},  {U"!", "not"}, {U"×", "*"},   {U"·", "*"},  {U"÷", "/"},
     {U"−", "-"},   {U"–", "-"},   {U"≠", "!="},  {U"≤", "<="},  {U"≦", "<="}, {U"⩽", "<="},
     {U"≥", ">="},  {U"≧", ">="},  {U"⩾", ">="},  {U"【", "["},  {U"】", "]"}, {U"、", ","}});

// Unicode's full-width block repeats ASCII. Its general folding would go too far, and turn a² into the cell a2.
char32_t made_narrow(char32_t code) { return code >= U'！' && code <= U'～' ? code - U'！' + '!' : code; }

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }
bool is_space(char32_t code) {
  return code == '\t' || code == '\n' || code == '\r' || category_of(code) == UTF8PROC_CATEGORY_ZS;
}
bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

// Letters, marks and numerals come first among the categories. School books also name cells by shapes, as in □ + △ = 9.
bool is_in_names(char32_t code) {
  const utf8proc_category_t category = category_of(code);
  return code == '_' || code == '\'' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) ||
         category == UTF8PROC_CATEGORY_SO;
}

// The kind and the length of the token that starts the text.
std::pair<Token::Kind, std::size_t> measure(std::u32string_view rest) {
  const auto run = [&](const auto& belongs) -> std::size_t {
    return std::ranges::find_if_not(rest, belongs) - rest.begin();
  };
  if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1])))
    return {Token::Kind::number, run([](char32_t code) { return is_digit(code) || code == '.'; })};
  if (is_in_names(rest[0])) return {Token::Kind::word, run(is_in_names)};
  return {Token::Kind::sign, 1};
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
  std::u32string codes;
  std::vector<std::size_t> starts{0};
  while (starts.back() < text.size()) {
    const Character character = first_character(text.substr(starts.back()));
    codes += made_narrow(character.code);
    starts.push_back(starts.back() + character.bytes);
  }
  const auto typed = [&](std::size_t at, std::size_t length) {
    return text.substr(starts[at], starts[at + length] - starts[at]);
  };
  std::vector<Token> tokens;
  for (std::size_t at = 0; at < codes.size();) {
    const std::u32string_view rest = std::u32string_view(codes).substr(at);
    const auto spelling =
        std::ranges::find_if(kSpellings, [&](const auto& row) { return rest.starts_with(row.first); });
    if (is_space(rest[0])) {
      ++at;
    } else if (spelling != kSpellings.end()) {
      tokens.push_back({Token::Kind::sign, std::string(spelling->second), typed(at, spelling->first.size())});
      at += spelling->first.size();
    } else {
      const auto [kind, length] = measure(rest);
      Token& token = tokens.emplace_back(Token{kind, "", typed(at, length)});
      for (const std::size_t end = at + length; at < end; ++at)
        token.plain += codes[at] < 0x80 ? std::string(1, static_cast<char>(codes[at])) : std::string(typed(at, 1));
    }
  }
  tokens.push_back({Token::Kind::end, "", text.substr(text.size())});
  return tokens;
}

Diagnostic pointing_at(std::string_view typed, std::string_view text, const Diagnostic& reason) {
  constexpr std::size_t kBytesAround = 48;
  const auto at = static_cast<std::size_t>(typed.data() - text.data());
  const auto whole_character = [&](std::size_t place) {
    while (place < text.size() && place != at && (text[place] & 0xC0) == 0x80) ++place;
    return place;
  };
  const std::size_t first = whole_character(at - std::min(at, kBytesAround));
  const std::size_t end = whole_character(std::min(text.size(), at + kBytesAround));
  const std::string before = (first > 0 ? "..." : "") + std::string(text.substr(first, at - first));
  std::string excerpt = before + std::string(text.substr(at, end - at)) + (end < text.size() ? "..." : "");
  std::ranges::replace_if(excerpt, [](unsigned char byte) { return byte < ' '; }, ' ');
  return tell("mistake-in-condition", "{@}: {reason}, at character {character}:\n  {excerpt}\n  {mark}", reason,
              count_characters(text.substr(0, at)) + 1, excerpt, std::string(text_columns(before), ' ') + '^')
      .about("rule");
}

}  // namespace luoshu::model
