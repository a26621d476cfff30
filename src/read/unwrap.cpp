#include "read/unwrap.hpp"

#include <algorithm>
#include <utility>

#include "base/number.hpp"
#include "base/words.hpp"
#include "read/decoration.hpp"
#include "read/wrapped.hpp"

namespace luoshu::reading {
namespace {

bool contains(std::string_view text, std::string_view part) { return text.find(part) != npos; }

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

bool is_comment(std::string_view text) {
  // Not a spreadsheet's #N/A, #REF! or #DIV/0!.
  const std::string_view first = text.substr(0, text.find_first_of(",;\t "));
  const bool error_value = text.starts_with('#') && (first.ends_with('!') || first.ends_with('?') || first == "#N/A" ||
                                                     first.starts_with("####"));
  return starts_with_any(text, {"#", "%", "//", "```", "~~~"}) && !(error_value && text.find_first_of(",;\t") != npos);
}

// "# 1 2" is a row of a grid with holes, but "# my grid" is still a comment.
bool starts_with_hole(std::string_view text) {
  const Fields fields = split(text, ",;\t |");
  return fields[0] == "#" && std::ranges::all_of(fields, [](std::string_view field) {
           return !is_word(field) || count_characters(field) == 1;
         });
}

// +---+---+ or |:--|--:| or *-------*
bool is_rule(std::string_view text) {
  return (text.find_first_not_of("-=+|: ") == npos &&
          (contains(text, "--") || contains(text, "==") || contains(text, ":-") || contains(text, "-:") ||
           contains(text, "|-|"))) ||
         (contains(text, "---") && text.find_first_not_of("-+.'*") == npos && text[0] != '-' &&
          text[0] == text.back() && text.size() > 9 && std::ranges::count(text, '-') * 3 > std::ssize(text) * 2);
}

// As a puzzle file does, or the same in JSON. Its other lines could pass for grids.
bool names_a_family(std::string_view text) {
  const bool is_toml = text.starts_with("family") && trim(text.substr(6)).starts_with('=');
  return is_toml || (text.starts_with('{') && contains(text.substr(0, 200), "\"family\":"));
}

std::string_view unread_format(std::string_view line) {
  const std::string start = lower_case(line.substr(0, 16));
  if (starts_with_any(
          start, {"<table", "<html", "<!doctype html", "<tr", "<div", "<tbody", "<body", "<meta", "<style", "<pre"}))
    return "HTML";
  if (starts_with_any(start, {"<?xml", "<svg", "<!", "<opensudoku", "<instance"}) ||
      (start.starts_with('<') && contains(line, "</")))
    return "XML";
  if (start.starts_with("{\\rtf")) return "RTF";
  if (start.starts_with("[table")) return "BBCode";
  if (start.starts_with("p cnf")) return "DIMACS CNF";
  return start.starts_with("{|") ? "MediaWiki" : "";
}

// The name of a LaTeX table that begins here.
std::optional<std::string> latex_table(std::string_view text) {
  for (std::size_t at = 0; (at = text.find("\\begin{", at)) != npos; ++at) {
    const std::string_view rest = text.substr(at + 7, kLongestLatexWord);
    const std::string_view name = rest.substr(0, rest.find('}'));
    if (contains(name, "matrix") || name == "array" || name == "tabular") return std::string(name);
  }
  return std::nullopt;
}

// Whether the first bracket belongs to code, and not to a title such as "Exercise 3 (hard)".
bool opens_literal(std::string_view text) {
  const std::size_t bracket = text.find_first_of("[{(");
  if (bracket == npos) return false;
  const std::string_view before = text.substr(0, bracket);
  if (before.find_first_of("|\"\\") != npos) return false;
  return before.find_first_of(" ,;\t") == npos || before.find_first_of("=>") != npos || contains(before, "<-") ||
         trim(before).ends_with(':') || before.starts_with("sage:") || contains(text, "] =") || contains(text, "]=") ||
         contains(text, "] of ");
}

// "ans =", "M = 3×3", "N=30;", "Solution:", ">> magic(4)", "sep=;"
bool introduces(std::string_view text) {
  const std::size_t equals = text.find('=');
  const bool assigns = equals != npos && equals > 0 && is_word(trim(text.substr(0, equals))) &&
                       split(text.substr(equals + 1), " ,;").size() <= 3;
  return (assigns && text[0] != '"') || text.ends_with('=') || text.ends_with(':') ||
         starts_with_any(text, {">", "sage:"});
}

}  // namespace

Piece& Unwrapper::peek() {
  while (pieces_.empty()) read_line();
  return pieces_.front();
}

// Each line is a row, and a field that it lacks is empty, as in a spreadsheet.
void Unwrapper::read_range(const Range& range) {
  Rows rows;
  while (const auto line = source_.next()) {
    if (source_.number() < range.first_row || source_.number() > range.last_row) continue;
    const Rows parts = split_line(with_usual_blanks(*line, expected_.blank), source_.number(), source_);
    Row& row = rows.emplace_back(source_.number());
    for (int column = range.first_column - 1; column < range.last_column; ++column)
      row.add(!parts.empty() && std::cmp_less(column, parts[0].size()) ? parts[0][column] : "");
  }
  if (std::ssize(rows) != range.last_row - range.first_row + 1)
    source_.reject(source_.number(),
                   tell("range-beyond-end", "{@range} ends at row {row}, but the file ends here", range.last_row));
  add_rows(std::move(rows), true, true);
  pieces_.emplace_back();
}

void Unwrapper::read_line() {
  if (expected_.options.range && source_.number() == 0) return read_range(*expected_.options.range);
  auto line = source_.next();
  if (line && source_.number() == 1 && starts_with_any(*line, {"c", "p edge"})) {
    if (read_dimacs(*line)) return;
    line = source_.next();
  }
  if (!line) {
    pieces_.emplace_back();
  } else if (line->starts_with(".--") && is_rule(*line)) {
    return;  // the frame of a Sudoku, which has only the characters of plain numbers
  } else if (auto row = Row::from_plain(*line, source_.number());
             row && (row->size() > 12 || line->size() < 75 || !read_sudoku(*line))) {
    pieces_.push_back({.kind = Piece::Kind::row, .row = std::move(*row)});
  } else if (!row && !read_names(*line)) {
    if (const std::string_view format = unread_format(trim(*line)); !format.empty())
      source_.reject(source_.number(),
                     tell("unread-format",
                          "this is {format}, which is not read; copy the grid out as text, or save it as CSV", format));
    if (!is_comment(trim(*line)) && read_sudoku(*line)) return;
    read_unusual(undecorated(*line, expected_.blank, source_));
  }
}

// The puzzle's own symbols are values, however much "(1)" or "#2" looks like code or a comment.
bool Unwrapper::read_names(std::string_view line) {
  if (expected_.names.empty()) return false;
  const auto commas = std::ranges::count(line, ',');
  const Fields fields = split(line, commas > 0 ? "," : " ");
  if (fields.size() < 2 || (commas > 0 && commas + 1 != std::ssize(fields))) return false;
  Row row(source_.number());
  for (const std::string_view field : fields) {
    if (!expected_.names.contains(trim(field))) return false;
    row.add(trim(field));
  }
  row.named = true;
  pieces_.push_back({.kind = Piece::Kind::row, .row = std::move(row)});
  return true;
}

// The first field of 81 characters is the puzzle. Later ones are its solution, rating or source.
bool Unwrapper::read_sudoku(std::string_view line) {
  // Files hold millions of these.
  if (line.size() == 81 && std::ranges::all_of(line, [](char c) { return c >= '.' && c <= '9' && c != '/'; }))
    return add_sudoku(line);
  for (const std::string_view field : split(line, " \t\n,;:|\"'[]{}()=#")) {
    const auto cells = std::ranges::count_if(field, [](char c) { return contains("0123456789.-*_xX?", {&c, 1}); });
    if (field.size() < 75 || field.size() > 87 || cells + 3 < std::ssize(field) ||
        field.find_first_of("0123456789.") == npos || is_rule(field))
      continue;
    if (field.size() != 81)
      source_.reject(source_.number(), tell("sudoku-length", "{field} has {length} characters, and a Sudoku has 81",
                                            in_quotes(field), field.size()));
    if (trim(line, " \t,;\"").size() > field.size())
      source_.leave_out(tell("beside-sudoku", "the fields beside a Sudoku"), source_.number());
    return add_sudoku(field);
  }
  return false;
}

bool Unwrapper::add_sudoku(std::string_view cells) {
  Row row(source_.number());
  row.add(cells);
  row.plain = true;
  pieces_.push_back({.kind = Piece::Kind::row, .row = std::move(row)});
  return true;
}

// A Latin square as a graph to colour: "p edges VERTICES EDGES", an "e" for each edge, and "f VERTEX COLOURS...".
bool Unwrapper::read_dimacs(std::string_view start) {
  std::vector<std::string> head{std::string(start)};
  for (std::optional<std::string_view> line;
       head.size() < 1000 && (head.back() == "c" || head.back().starts_with("c ")) && (line = source_.next());)
    head.emplace_back(*line);
  if (!head.back().starts_with("p edge")) {
    for (; !head.empty(); head.pop_back()) source_.put_back(head.back());
    return false;
  }
  const auto refuse = [&] {
    source_.reject(source_.number(),
                   tell("not-latin-graph", "this DIMACS graph is not a Latin square with some cells given"));
  };
  const auto number = [&](const Fields& words, std::size_t i, std::size_t most) {
    const std::int64_t read = i < words.size() ? parse_whole(words[i]).value_or(0) : 0;
    if (read < 1 || std::cmp_greater(read, most)) refuse();
    return static_cast<std::size_t>(read - 1);
  };
  const std::size_t n = square_root(number(split(head.back()), 2, 1'000'000) + 1);
  Row blanks(source_.number());
  for (std::size_t column = 0; column < n; ++column) blanks.add(".");
  Rows rows(n, blanks);
  std::size_t edges = 0;
  while (const auto line = source_.next()) {
    const Fields words = split(*line);
    if (words.empty() || words[0] == "c") continue;
    const std::size_t cell = number(words, 1, n * n);
    if (words[0] == "e") {
      const std::size_t other = number(words, 2, n * n);
      edges += cell / n == other / n || cell % n == other % n ? 1 : 4 * n * n * n;
    } else if (words[0] == "f" && words.size() == 3) {
      rows[cell / n].replace(cell % n, words[2]);
    } else if (words[0] != "f" || words.size() != n + 2) {
      refuse();
    }
  }
  if (n == 0 || (edges != n * n * (n - 1) && edges != 2 * n * n * (n - 1))) refuse();
  add_rows(std::move(rows), true, true);
  return true;
}

void Unwrapper::read_unusual(std::string_view line) {
  std::string_view text = trim(line);
  if (trim(line, " ").empty()) return add_gap();
  if (contains(text, "reached getOption") || contains(text, "reached 'max'"))
    source_.reject(source_.number(), tell("r-truncated", "R has truncated this matrix; write it with write.csv"));
  if (names_a_family(text))
    source_.reject(source_.number(),
                   tell("puzzle-file-for-grid",
                        "this is a whole puzzle, and not a grid; name a puzzle file in TOML in place of the "
                        "family, as in 'luoshu solve puzzle.toml'"));
  if (text.starts_with("1.0e") && text.ends_with('*'))
    source_.reject(
        source_.number(),
        tell("matlab-rounded", "MATLAB has scaled and rounded these values; print them after `format long g`"));
  if (is_comment(text) && !(expected_.holed && starts_with_hole(text)))
    return source_.leave_out(tell("comments", "comments"), source_.number());
  if (text.starts_with('-') && text.find_first_not_of("- ") == npos)
    return add_rows(split_line(text, source_.number(), source_), false);
  if (is_rule(text)) return;
  if (latex_table(text)) return read_latex(text);
  if (heads_columns(text)) return add_rows(read_wrapped_columns(text, source_), true);
  if (heads_data_frame(line)) return add_rows(read_data_frame(text, source_), false);
  if (strip_row_label(text)) return add_rows(split_line(text, source_.number(), source_), false);
  if (text == "$$" || (text.size() > 1 && text[0] == '\\' && text.find_first_of("&|") == npos))
    return;  // LaTeX around a table
  if (opens_literal(text)) return read_literal(text);
  if (const std::size_t comment = line.find(" # ");
      comment != npos && !(expected_.holed && starts_with_hole(line.substr(comment + 1))))
    line = line.substr(0, comment);
  if (introduces(trim(line))) {
    source_.leave_out(tell("a-title", "a title"), source_.number());
    return add_gap();
  }
  Rows rows;
  for (const std::string_view part : rows_between_slashes(line))
    std::ranges::move(split_line(part, source_.number(), source_), std::back_inserter(rows));
  if (rows.empty()) rows = split_line(line, source_.number(), source_);
  const bool two_pairs =
      rows.size() == 1 && rows[0].size() == 2 && contains(text, ";") && std::ranges::count(text, ',') == 2;
  if (two_pairs && source_.number() == 1) {
    if (!source_.next())
      source_.reject(1, tell("decimals-or-rows",
                             "these could be two decimals or two rows; put rows in [ ], or on lines of their own"));
    source_.put_back();
  }
  const bool whole_table = rows.size() > 1;
  if (const auto below = whole_table || !contains(text, "|") ? std::nullopt : source_.next()) {
    for (Row& row : rows) row.underlined = is_rule(trim(*below)) && below->find_first_of("+=") == npos;
    source_.put_back();
  }
  add_rows(std::move(rows), whole_table);
}

void Unwrapper::add_rows(Rows rows, bool as_table, bool bare) {
  if (as_table) {
    if (!rows.empty()) pieces_.push_back({.kind = Piece::Kind::table, .table = std::move(rows), .bare = bare});
    return;
  }
  for (Row& row : rows) {
    row.dashes = row.size() > 0 && std::ranges::all_of(fields_of(row), [](auto field) {
                   return !field.empty() && field.find_first_not_of('-') == npos;
                 });
    if (row.size() > 0) pieces_.push_back({.kind = Piece::Kind::row, .row = std::move(row)});
  }
}

void Unwrapper::read_literal(std::string_view start) {
  const std::int64_t first_line = source_.number();
  std::string text;
  int depth = 0;
  for (std::optional<std::string_view> line = start;; line = source_.next()) {
    if (!line)
      source_.reject(first_line,
                     tell("bracket-not-closed", "a bracket opened here is never closed; is the file truncated?"));
    std::size_t end = 0;
    bool quoted = false;
    for (; end < line->size() &&
           (quoted || ((*line)[end] != '#' && (*line)[end] != '%' && !line->substr(end).starts_with("// ")));
         ++end) {
      const char c = (*line)[end];
      if (c == '\\' && quoted) ++end;
      quoted ^= c == '"';
      if (!quoted) depth += static_cast<int>(contains("[{(", {&c, 1})) - static_cast<int>(contains("]})", {&c, 1}));
      if (depth > kDeepestNesting)
        source_.reject(source_.number(),
                       tell("nested-too-deep", "brackets nest more than {most} deep", kDeepestNesting), end + 1);
      if (depth < 0)
        source_.reject(source_.number(), tell("bracket-not-opened", "this bracket closes nothing"), end + 1);
    }
    (text += line->substr(0, end)) += '\n';
    if (text.size() > kLongestText)
      source_.reject(first_line, tell("brackets-too-long", "the brackets opened here hold more than {most} MiB",
                                      kLongestText >> 20));
    if (depth == 0) break;
  }
  // JSON keeps a Sudoku as a string.
  const Fields strings = split(text, "\"");
  if (std::ranges::any_of(strings, [](auto string) {
        return string.size() == 81 && string.find_first_not_of(".0123456789") == npos;
      })) {
    for (const std::string_view object : split(text, "}")) read_sudoku(object);
    return;
  }
  std::vector<Literal> literals = parse_literal(text, first_line, source_);
  if (literals.empty()) add_gap();
  if (literals.empty() && text.size() > 8) source_.leave_out(tell("a-title", "a title"), first_line);
  for (Literal& literal : literals) add_rows(std::move(literal.rows), literal.shaped, true);
}

void Unwrapper::read_latex(std::string_view start) {
  const std::int64_t first_line = source_.number();
  const std::string name = latex_table(start).value_or("");
  const std::string begin = "\\begin{" + name + "}";
  const std::string end = "\\end{" + name + "}";
  std::string text(start.substr(std::min(start.size(), start.find(begin) + begin.size())));
  for (std::size_t searched = 0; text.find(end, searched) == npos;) {
    const auto line = source_.next();
    if (!line || text.size() > kLongestText)
      source_.reject(first_line, tell("end-missing", "{end} is missing; is the file truncated?", end));
    searched = text.size();
    (text += '\n') += *line;
  }
  std::string_view body = std::string_view(text).substr(0, text.find(end));
  if (latex_table(std::string_view(text).substr(body.size())))
    source_.reject(source_.number(), tell("latex-tables-on-one-line", "put each LaTeX table on lines of its own"));
  const std::string_view before = start.substr(0, start.find(begin));
  const std::string_view factor = before.substr(before.find_last_of("=$:") + 1);
  if (factor.find_first_of("-0123456789") != npos || contains(std::string_view(text).substr(body.size()), "^")) {
    source_.reject(first_line, tell("unclear-factor",
                                    "cannot tell what the factor or exponent does to the grid; paste the grid itself"));
  }
  if (body.starts_with('[')) body.remove_prefix(body.find(']') + 1);
  // Skip the column specification.
  for (int depth = 0; !contains(name, "matrix") && !body.empty();) {
    const char c = body.front();
    body.remove_prefix(1);
    depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
    if (depth == 0 && c == '}') break;
  }
  add_rows(parse_latex(body, first_line), true);
}

}  // namespace luoshu::reading
