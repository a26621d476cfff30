#include "base/translations.hpp"

#include <array>
#include <unordered_map>

#include "base/words.hpp"

namespace luoshu {
namespace {

using namespace std::string_view_literals;

// A code, its pattern, the next code and so on, each ending in a null character. As one literal they cost nothing at
// start, whereas the loader would have to adjust every pointer of a table.
constexpr std::string_view kChinese =
#include "base/chinese.inc"
    ;

std::unordered_map<std::string_view, std::string_view> by_code(std::string_view catalogue) {
  const std::vector<std::string_view> pieces = split(catalogue, "\0"sv);
  std::unordered_map<std::string_view, std::string_view> patterns(pieces.size());
  for (std::size_t i = 0; i + 1 < pieces.size(); i += 2) patterns.emplace(pieces[i], pieces[i + 1]);
  return patterns;
}

}  // namespace

std::string_view pattern_in(Language language, const Diagnostic& diagnostic) {
  if (language == Language::english) return diagnostic.pattern;
  static const auto chinese = by_code(kChinese);
  const auto found = chinese.find(diagnostic.code);
  return found == chinese.end() ? diagnostic.pattern : found->second;
}

void parse(std::string_view word, Language& language) {
  language = static_cast<Language>(choose_word("lang", word, std::array{"en"sv, "zh"sv}));
}

}  // namespace luoshu
