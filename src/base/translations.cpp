#include "base/translations.hpp"

#include <array>

#include "base/words.hpp"

namespace luoshu {
namespace {

using namespace std::string_view_literals;

// Each entry is a code, a tab, its pattern and a null character, and they are sorted. One literal that is searched
// where it lies costs nothing at start, whereas a table would have to be built, or its pointers adjusted by the loader.
constexpr std::string_view kChinese =
#include "base/chinese.inc"
    ;

// Empty if it has no such code.
std::string_view look_up(std::string_view entries, std::string_view code) {
  while (!entries.empty()) {
    const std::size_t end = entries.find('\0', entries.size() / 2);
    const std::size_t start = entries.substr(0, end).rfind('\0') + 1;
    const std::size_t tab = entries.find('\t', start);
    const std::string_view middle = entries.substr(start, tab - start);
    if (middle == code) return entries.substr(tab + 1, end - tab - 1);
    entries = code < middle ? entries.substr(0, start) : entries.substr(end + 1);
  }
  return "";
}

}  // namespace

std::string_view pattern_in(Language language, const Diagnostic& diagnostic) {
  if (language == Language::english) return diagnostic.pattern;
  const std::string_view translated = look_up(kChinese, diagnostic.code);
  return translated.empty() ? diagnostic.pattern : translated;
}

void parse(std::string_view word, Language& language) {
  language = static_cast<Language>(choose_word("lang", word, std::array{"en"sv, "zh"sv}));
}

}  // namespace luoshu
