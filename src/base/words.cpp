#include "base/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <luoshu/error.hpp>
#include <luoshu/options.hpp>
#include <utility>

namespace luoshu {
namespace {

constexpr std::size_t kLongestQuote = 40;

constexpr auto kUpTo =
    std::to_array<std::string_view>({"nothing", "symmetry", "isotopy", "main-class", "rearrangement", "equivalence"});
constexpr auto kDifficulties = std::to_array<std::string_view>({"easy", "medium", "hard", "expert"});

// Swapping two neighbours is one slip.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> slips(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& own = slips[i][j] = i + j;
      if (i > 0 && j > 0)
        own =
            std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1, slips[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) own = std::min(own, slips[i - 2][j - 2] + 1);
    }
  }
  return slips.back().back();
}

}  // namespace

std::string_view trim(std::string_view text, std::string_view unwanted) {
  const auto first = text.find_first_not_of(unwanted);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (auto start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string in_quotes(std::string_view text) {
  std::size_t end = std::min(text.size(), kLongestQuote);
  while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;  // not within a UTF-8 character
  std::string shown(text.substr(0, end));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, end < text.size() ? "..." : "");
}

std::string in_double_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
  const std::string typed = lower_case(word.substr(0, kLongestQuote));
  const auto distance = [&](std::string_view other) -> std::size_t {
    const bool begins =
        std::min(typed.size(), other.size()) >= 3 && (other.starts_with(typed) || typed.starts_with(other));
    return begins ? 1 : edit_distance(typed, other);
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  return nearest != known.end() && 3 * distance(*nearest) <= std::max(typed.size(), nearest->size()) ? *nearest : "";
}

Diagnostic unknown_word(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
  const std::string_view nearest = nearest_word(word, known);
  const std::vector<std::string> all(known.begin(), known.end());
  // Words that only a puzzle file or the command's first operands hold go by their own names.
  const bool is_option = what != "family" && what != "kind" && what != "key";
  Diagnostic named = is_option          ? tell("word-for-option", "value of {option}", option_named(what))
                     : what == "family" ? tell("word-family", "family")
                     : what == "kind"   ? tell("word-kind", "kind")
                                        : tell("word-key", "key");
  if (what == "with" || what == "method")
    named = tell("word-of-family", "{option} for this family,", option_named(what));
  return (nearest.empty()
              ? tell("unknown-word", "unknown {what} {word} (known: {known:,})", named, in_quotes(word), all)
              : tell("misspelt-word", "unknown {what} {word}; the nearest is '{nearest}' (known: {known:,})", named,
                     in_quotes(word), nearest, all))
      .about(what);
}

std::string with_true_minus(std::string number) { return number.starts_with('-') ? number.replace(0, 1, "−") : number; }

std::size_t choose_word(std::string_view what, std::string_view word, std::span<const std::string_view> known) {
  const auto found = std::ranges::find(known, word);
  if (found == known.end()) throw BadInput(unknown_word(what, word, known));
  return found - known.begin();
}

Diagnostic spell_duration(double seconds) {
  constexpr double kHour = 3600;
  constexpr double kDay = 24 * kHour;
  constexpr double kYear = 365.25 * kDay;
  const auto in = [&](double unit) { return fmt::format("{:.{}g}", seconds / unit, seconds < 2 ? 2 : 3); };
  if (seconds >= 2 * kYear) return tell("years", "{years} years", in(kYear));
  if (seconds >= 2 * kDay) return tell("days", "{days} days", in(kDay));
  if (seconds >= 2 * kHour) return tell("hours", "{hours} hours", in(kHour));
  if (seconds >= 2 * 60) return tell("minutes", "{minutes} minutes", in(60));
  return tell("seconds", "{seconds} s", in(1));
}

std::string_view name(UpTo up_to) { return kUpTo.at(static_cast<std::size_t>(up_to)); }
std::string_view name(Difficulty difficulty) { return kDifficulties.at(static_cast<std::size_t>(difficulty)); }

void parse(std::string_view word, UpTo& up_to) { up_to = static_cast<UpTo>(choose_word("up_to", word, kUpTo)); }

void parse(std::string_view word, Difficulty& difficulty) {
  difficulty = static_cast<Difficulty>(choose_word("difficulty", word, kDifficulties));
}

void parse(std::string_view words, std::vector<Difficulty>& difficulties) {
  difficulties.clear();
  for (const std::string_view word : split(words, ", ")) parse(word, difficulties.emplace_back());
  if (difficulties.empty()) throw BadInput(unknown_word("difficulty", words, kDifficulties));
}

}  // namespace luoshu
