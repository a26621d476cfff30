#include "model/blanks.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "base/number.hpp"
#include "base/words.hpp"
#include "model/givens.hpp"

namespace luoshu::model {
namespace {

// The surest first.
constexpr auto kDoubtfulMarks = std::to_array<std::string_view>({"NA", "None", "x", "X", "×", "-1", "0"});

bool is_doubtful_mark(std::string_view token) { return std::ranges::count(kDoubtfulMarks, token) > 0; }

// A Latin grid has as many names as columns, and uses each once a row. A mark that fits in is one of them. Among the
// usual numbers, 0 to N, a word is never a name.
bool could_be_shown_value(std::string_view mark, const Grid& tokens) {
  std::map<std::string, int, std::less<>> uses;
  for (const Value token : tokens.cells) ++uses[tokens.notation.spell(token)];
  bool has_names = false;
  bool has_own_names = false;  // other than the first letters of the alphabet, which need not all be shown
  for (const auto& [token, times] : uses) {
    const std::int64_t number = parse_whole(token).value_or(-1);
    if (is_doubtful_mark(token) || (number >= 0 && number <= tokens.columns)) continue;
    has_names = true;
    has_own_names |= token.size() > 1 || lower_case(token)[0] >= 'a' + tokens.columns;
  }
  if (!has_names) return !is_doubtful_word(mark);
  // A slip in a plan puts a name in a few cells too many.
  const int most_uses = has_own_names ? tokens.rows + ((tokens.rows + 1) / 2) : tokens.rows;
  std::erase_if(uses, [&](const auto& use) { return is_doubtful_mark(use.first) && use.second > most_uses; });
  return tokens.rows > 1 && uses.contains(mark) && std::ssize(uses) <= tokens.columns;
}

bool could_be_value(std::string_view mark, const Grid& tokens, const Domain* values) {
  if (values == nullptr) return tokens.notation.symbols.empty() || could_be_shown_value(mark, tokens);
  const auto value = Translator(values->notation).parse(mark);
  return value && values->contains(*value);
}

}  // namespace

bool is_doubtful_word(std::string_view token) { return is_doubtful_mark(token) && !parse_whole(token); }

Grid bind(Grid tokens, const Domain* values) {
  const auto shows = [&](Value token) { return std::ranges::find(tokens.cells, token) != tokens.cells.end(); };
  if (shows(kBlank)) return tokens;
  const Translator written(tokens.notation);
  for (const std::string_view mark : kDoubtfulMarks) {
    const std::optional<Value> token = written.parse(mark);
    if (!token || !shows(*token) || could_be_value(mark, tokens, values)) continue;
    std::ranges::replace(tokens.cells, *token, kBlank);
    break;
  }
  return tokens;
}

}  // namespace luoshu::model
