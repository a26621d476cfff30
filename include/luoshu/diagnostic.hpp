#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace luoshu {

/// Something to tell a person, as data: an error, a note, a broken rule, or a name within one of those. A front end
/// turns it into words with `words`, in its own language and with its own spelling of the options.
struct Diagnostic {
  /// A fact within it: plain text, or diagnostics of its own.
  struct Argument {
    Argument(std::string words);
    Argument(std::string_view words);
    Argument(const char* words);
    Argument(std::integral auto number) : Argument(std::to_string(number)) {}
    Argument(Diagnostic part);
    Argument(std::vector<Diagnostic> list);
    Argument(const std::vector<std::string>& list);
    Argument(const std::vector<std::string_view>& list);
    bool operator==(const Argument& other) const;

    std::string_view name;
    std::string text;
    std::vector<Diagnostic> parts;
  };

  Diagnostic();
  /// The arguments take their names from the pattern, in the order in which it first has them.
  Diagnostic(std::string_view its_code, std::string_view its_pattern, std::initializer_list<Argument> facts);
  Diagnostic(const Diagnostic& other);
  Diagnostic(Diagnostic&& other) noexcept;
  Diagnostic& operator=(const Diagnostic& other);
  Diagnostic& operator=(Diagnostic&& other) noexcept;
  ~Diagnostic();
  bool operator==(const Diagnostic& other) const;

  /// There is nothing to tell.
  [[nodiscard]] bool empty() const { return code.empty(); }
  /// The same, with another `field` or `place`.
  [[nodiscard]] Diagnostic about(std::string_view option) const;
  [[nodiscard]] Diagnostic at(std::string where) const;

  std::string_view code;     ///< "no-such-cell". Programs may rely on it.
  std::string_view pattern;  ///< In English: "{puzzle} has no cell {name}".
  std::vector<Argument> arguments;
  std::string field;  ///< The option at fault, if any, by its name in Python: "values", "up_to".
  std::string place;  ///< In a file, if any: "p.toml:3".
};

/// Makes a diagnostic from two literals and its arguments. Unless `about` says otherwise, its field is the first option
/// that it names. A pattern may hold:
///
///     {name}                    an argument
///     {cells#cell}              a number of things: "1 cell", "2 cells"
///     {items:and}               a list: "a, b and c". Also {items:or}, {items:,}, {items:;} and {items:lines}
///     {name<24}                 padded to 24 columns of a terminal. {name>24} pads on the left.
///     {@values}                 an option
///     {@up_to=symmetry}         an option with a value, which may be an argument: {@values=$range}
///     {@}                       the diagnostic's own field
///
/// A pattern that starts with its field and a colon drops those where it has a place in a file.
template <class... Facts>
Diagnostic tell(std::string_view code, std::string_view pattern, const Facts&... facts) {
  return {code, pattern, {Diagnostic::Argument(facts)...}};
}

/// Text that is the same in every language, such as a user's own.
Diagnostic verbatim(std::string text);

/// An option by itself, where a pattern cannot name it.
Diagnostic option_named(std::string_view name);

/// What a value of `errno` means.
Diagnostic system_reason(int error);

enum class Language : std::uint8_t { english, chinese };

/// Sets `language` to what "en" or "zh" names, or throws BadInput.
void parse(std::string_view word, Language& language);

/// How a front end speaks.
struct Wording {
  /// Spells an option, given its name and perhaps a value. By default they stand in backquotes.
  std::function<std::string(std::string_view name, std::string_view value)> option;
  Language language = Language::english;
};

std::string words(const Diagnostic& diagnostic, const Wording& wording = {});

/// How many columns the text fills in a terminal, where a Chinese character takes two.
std::size_t text_columns(std::string_view text);

/// The text as lines of at most so many columns, where its words allow. Chinese may break between any two characters.
std::vector<std::string> wrapped_lines(std::string_view text, std::size_t columns);

/// A diagnostic in English, which still has its facts.
struct Message : std::string {
  Message() = default;
  Message(Diagnostic facts) : std::string(words(facts)), diagnostic(std::move(facts)) {}

  Diagnostic diagnostic;
};

}  // namespace luoshu
