#include "read/decoration.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "read/table.hpp"

namespace luoshu::reading {
namespace {

constexpr std::string_view kDelimiters = " ,;\t|&";

// Worksheets leave "( )" for the answer, and write "(-3)". After a name, brackets are code.
std::string without_brackets_around_a_cell(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool opens = (text[at] == '(' || text[at] == '[') &&
                       (at == 0 || kDelimiters.find(result.back()) != npos ||
                        (text[at] == '(' && std::isdigit(static_cast<unsigned char>(result.back())) != 0));
    const std::size_t close = opens ? text.find_first_not_of(" -.0123456789", at + 1) : npos;
    const std::string_view inside = close != npos && text[close] == (text[at] == '(' ? ')' : ']')
                                        ? trim(text.substr(at + 1, close - at - 1))
                                        : "other";
    if (inside.empty() || (text[at] == '(' && inside.starts_with('-') && is_number(inside))) {
      result += inside.empty() ? " ? " : inside;
      at = close;
    } else {
      result += text[at];
    }
  }
  return result;
}

// "Row 2: 3 5 7", "第二行: 357" or "Ann: p, q, r"
std::string_view without_name(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == npos || trim(line.substr(colon + 1)).empty()) return line;
  const std::string name = lower_case(trim(line.substr(0, colon)));
  const std::string_view rest = line.substr(colon + 1);
  const bool names_a_row = (name.starts_with("row") && parse_whole(trim(std::string_view(name).substr(3)))) ||
                           (name.starts_with("第") && name.ends_with("行"));
  const bool heads_a_list = rest.starts_with(' ') &&
                            (split(rest, ",").size() > 2 ||
                             (split(rest, "-").size() > 2 && split(rest, " -").size() == split(rest, "-").size())) &&
                            name.find_first_of(",;\t|\"[({#%") == npos && !names_totals(name);
  return names_a_row || heads_a_list ? rest : line;
}

std::string with_arrows_as(char mark, std::string_view line) {
  std::string text;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const std::size_t arrow = line.substr(at).starts_with("→") ? 3 : line.substr(at).starts_with("->") ? 2 : 0;
    text += arrow > 0 ? mark : line[at];
    at += arrow > 0 ? arrow - 1 : 0;
  }
  return text;
}

// "B (11.4) D (14.4) A (17.4)", as textbooks show a design with its yields.
std::string without_yields(std::string_view line) {
  const Fields parts = split(line, "()");
  std::string names;
  for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
    if (!is_word(trim(parts[i], kDelimiters)) || split(parts[i], kDelimiters).size() > 1 || !is_number(parts[i + 1]))
      return std::string(line);
    names += parts[i];
  }
  return parts.size() < 6 ? std::string(line) : names + std::string(parts.size() % 2 == 1 ? parts.back() : "");
}

// "6 7 2 = 15" or "6 7 2 → 15"
std::string without_total(std::string_view line) {
  const std::string text = with_arrows_as('=', line);
  const std::size_t mark = text.find('=');
  const Fields before = split(std::string_view(text).substr(0, mark), kDelimiters);
  const auto is_cell = [](std::string_view field) { return is_number(field) || is_blank_word(field) || field == "+"; };
  const bool has_total = mark != npos && before.size() > 1 && std::ranges::all_of(before, is_cell) &&
                         is_number(trim(std::string_view(text).substr(mark + 1), kDelimiters));
  std::string values(has_total ? trim(std::string_view(text).substr(0, mark), " ") : line);
  for (std::size_t at = 0; has_total && (at = values.find(" + ", at)) != npos;) values[at + 1] = ' ';
  return values;
}

}  // namespace

std::string with_usual_blanks(std::string_view text, std::string_view blank) {
  constexpr std::string_view kBorders = " ,;\t|&[]{}()\"";
  const auto borders = [&](std::size_t at) { return at >= text.size() || kBorders.find(text[at]) != npos; };
  std::string result;
  std::size_t copied = 0;
  for (std::size_t at = 0; !blank.empty() && (at = text.find(blank, std::max(at, copied))) != npos; ++at) {
    if (!borders(at - 1) || !borders(at + blank.size())) continue;
    (result += text.substr(copied, at - copied)) += '?';
    copied = at + blank.size();
  }
  return result += text.substr(copied);
}

// Quoted mail, R's output as knitr shows it, and the bullets of a list. "> m" is a prompt, and "- 5 3" may start with a
// blank.
std::string_view without_prefix(std::string_view line) {
  if (line.starts_with("#> ") || (line.starts_with("## ") && trim(line.substr(2)).starts_with('[')))
    return line.substr(3);
  if (line.starts_with("> ") && (split(line, kDelimiters).size() > 2 || !is_word(trim(line.substr(1)))))
    return without_prefix(line.substr(2));
  if (line == ">") return "";
  if (line.starts_with("• ")) return line.substr(std::string_view("• ").size());
  const bool is_bullet = (line.starts_with("- ") || line.starts_with("* ")) && line.find(", ") != npos &&
                         line.find(',') > 2 && !is_blank_word(trim(line.substr(0, line.find(','))));
  return is_bullet ? line.substr(2) : line;
}

std::string undecorated(std::string_view line, std::string_view blank, LineSource& source) {
  line = without_prefix(line);
  const std::string_view unnamed = without_name(line);
  if (unnamed.size() < line.size()) source.leave_out(tell("row-labels", "row labels"), source.number());
  const std::string names = unnamed.find('(') == npos ? std::string(unnamed) : without_yields(unnamed);
  if (names.size() < unnamed.size()) source.leave_out(tell("yields", "the numbers in brackets"), source.number());
  std::string text = without_brackets_around_a_cell(with_usual_blanks(names, blank));
  if (text.find_first_of("=>\xE2") == npos) return text;
  const std::string values = without_total(text);
  if (values.size() < text.size()) source.leave_out(tell("totals", "totals"), source.number());
  return values.find_first_of(",;\t|\"") == npos ? with_arrows_as(',', values) : values;
}

std::vector<std::string_view> rows_between_slashes(std::string_view line) {
  const Fields parts = split(trim(line), "/");
  if (parts.size() < 2) return {};
  const auto width = [](std::string_view part) {
    return split(part, " ,").size() > 1 ? split(part, " ,").size() : count_characters(trim(part));
  };
  const auto is_as_wide = [&](std::string_view part) {
    return width(part) == width(parts[0]) && split(part, " ,").size() == split(parts[0], " ,").size();
  };
  const bool is_spaced = split(parts[0], " ,").size() > 1 &&
                         std::all_of(parts.begin() + 1, parts.end(), [](auto part) { return part.starts_with(' '); });
  return (is_spaced || (parts.size() > 2 && width(parts[0]) == parts.size())) && std::ranges::all_of(parts, is_as_wide)
             ? parts
             : Fields{};
}

}  // namespace luoshu::reading
