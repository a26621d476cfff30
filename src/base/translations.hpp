// The words of each language other than English, compiled in so that nothing is loaded at start.
#pragma once

#include <luoshu/diagnostic.hpp>

namespace luoshu {

// The diagnostic's pattern in that language. One that has no translation, such as a program's own, stays in English.
std::string_view pattern_in(Language language, const Diagnostic& diagnostic);

}  // namespace luoshu
