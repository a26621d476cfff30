// Small helpers for the words that users type and read.
#pragma once

#include <luoshu/diagnostic.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace luoshu {

inline constexpr std::string_view kSpaces = " \t\r\n";

std::string_view trim(std::string_view text, std::string_view unwanted = kSpaces);

// The non-empty pieces between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = kSpaces);

std::string lower_case(std::string_view text);

// Of UTF-8.
std::size_t count_characters(std::string_view text);

// In quotes, shortened, and without control characters.
std::string in_quotes(std::string_view text);

// As CSV quotes a field: a quote within it is doubled.
std::string in_double_quotes(std::string_view text);

std::string with_true_minus(std::string number);

// "unknown family 'magik'; the nearest is 'magic' ..." `what` is the option or key that takes the word.
Diagnostic unknown_word(std::string_view what, std::string_view word, std::span<const std::string_view> known);

// The position of `word` among `known`. Throws BadInput if it is not there.
std::size_t choose_word(std::string_view what, std::string_view word, std::span<const std::string_view> known);

// "3 hours", "2.1e+09 years"
Diagnostic spell_duration(double seconds);

}  // namespace luoshu
