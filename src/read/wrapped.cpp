#include "read/wrapped.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/words.hpp"
#include "model/shape.hpp"
#include "read/decoration.hpp"

namespace luoshu::reading {
namespace {

// The first column that a heading announces: "Columns 14 through 17:" or "[,14] [,15]".
std::optional<std::int64_t> first_column_in(std::string_view text) {
  const auto words = split(text, " \t:[],");
  if (text.starts_with("[,") && !words.empty()) return parse_whole(words[0]);
  // MATLAB in Chinese: "列 1 至 13", "1 至 13 列" or "第 14 列".
  const bool chinese =
      std::ranges::count(words, "列") == 1 && (words.size() <= 3 || std::ranges::count(words, "至") == 1);
  if (chinese && words.size() > 1) return parse_whole(words[parse_whole(words[0]) ? 0 : 1]);
  const bool heading = (words.size() == 2 && words[0] == "Column") || (words.size() == 4 && words[0] == "Columns");
  return heading ? parse_whole(words[1]) : std::nullopt;
}

bool is_continued(std::string_view heading) { return heading.ends_with(" \\"); }

// "V" in "V1 V2 V3", if the names count up from `first`.
std::optional<std::string> stem_of_names(std::string_view text, std::size_t first) {
  const auto names = split(text);
  if (names.empty()) return std::nullopt;
  const std::string stem(names[0].substr(0, names[0].find_last_not_of("0123456789") + 1));
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!is_word(stem) || names[i] != stem + std::to_string(first + i)) return std::nullopt;
  }
  return stem;
}

Row words_of(std::string_view text, std::int64_t number) {
  Row row(number);
  for (const std::string_view word : split(text)) {
    if (word != "\\") row.add(word);
  }
  return row;
}

std::optional<std::string_view> next_with_text(LineSource& source) {
  auto line = source.next();
  while (line && trim(*line).empty()) line = source.next();
  return line ? std::optional(trim(*line)) : std::nullopt;
}

// A header, and the rows below it that have a label more.
Rows read_frame_part(std::string_view heading, LineSource& source) {
  Rows part{words_of(heading, source.number())};
  while (const auto line = source.next()) {
    Row row = words_of(*line, source.number());
    if (row.size() != part[0].size() + 1) {
      source.put_back();
      break;
    }
    if (part.size() > model::kLongestSide)
      source.reject(row.line,
                    tell("grid-too-large", "a grid has at most {most} rows and columns", model::kLongestSide));
    part.push_back(std::move(row));
  }
  return part;
}

}  // namespace

bool heads_columns(std::string_view text) { return first_column_in(text).has_value(); }

bool strip_row_label(std::string_view& text) {
  if (text.starts_with("[1] ") && split(text).size() > 2) text.remove_prefix(4);  // a vector, whose start is no label
  const std::size_t end = text.find(",]");
  const bool labelled =
      text.starts_with('[') && end != npos && parse_whole(trim(text.substr(1, end - 1))) && end + 2 < text.size();
  if (labelled) text = trim(text.substr(end + 2));
  return labelled;
}

Rows read_wrapped_columns(std::string_view heading, LineSource& source) {
  const bool by_r = heading.starts_with('[');
  const std::int64_t first_line = source.number();
  Rows whole;
  int parts = 0;
  for (std::optional<std::string_view> line = heading; line; ++parts) {
    const std::int64_t part_line = source.number();
    const std::int64_t due = whole.empty() ? 1 : static_cast<std::int64_t>(whole[0].size()) + 1;
    if (first_column_in(*line) != due)
      source.reject(part_line, tell("part-missing", "column {column} should come next; is a part missing?", due));
    Rows part;
    while ((line = source.next())) {
      line = without_prefix(*line);
      std::string_view text = trim(*line);
      if (text.empty() && part.empty()) continue;
      if (text.empty() ||
          (by_r ? !strip_row_label(text) : first_column_in(text).has_value() || text.find_first_of("=:>") != npos))
        break;
      std::ranges::move(split_line(text, source.number(), source), std::back_inserter(part));
    }
    if (part.empty() || (parts > 0 && part.size() != whole.size()))
      source.reject(part_line,
                    tell("part-lacks-rows", "the columns under this heading lack rows; is the file truncated?"));
    for (std::size_t r = 0; r < part.size(); ++r) {
      if (parts == 0) whole.emplace_back(part[r].line);
      for (std::size_t c = 0; c < part[r].size(); ++c) whole[r].add(part[r][c]);
    }
    if (line) line = trim(*line).empty() ? next_with_text(source) : trim(*line);
    if (line && first_column_in(*line).value_or(1) == 1) {
      source.put_back();
      line.reset();
    }
  }
  if (parts == 1 && !by_r)
    source.reject(first_line, tell("later-columns-missing", "the later columns are missing; is the file truncated?"));
  return whole;
}

bool heads_data_frame(std::string_view line) {
  return line.starts_with(' ') && line.find('&') == npos &&
         (is_continued(trim(line)) || (stem_of_names(line, 1) && split(line).size() > 1));
}

Rows read_data_frame(std::string_view heading, LineSource& source) {
  const auto stem = stem_of_names(heading, 1);
  bool continued = is_continued(heading);
  Rows whole = read_frame_part(heading, source);
  while (const auto line = continued ? next_with_text(source) : source.next()) {
    if (!continued && (!stem || stem_of_names(*line, whole[0].size() + 1) != stem)) {
      source.put_back();
      break;
    }
    continued = is_continued(*line);
    const Rows part = read_frame_part(*line, source);
    for (std::size_t r = 0; r < whole.size(); ++r) {
      if (part.size() != whole.size() || (r > 0 && part[r][0] != whole[r][0]))
        source.reject(part[0].line,
                      tell("part-lacks-rows", "the columns under this heading lack rows; is the file truncated?"));
      for (std::size_t c = r == 0 ? 0 : 1; c < part[r].size(); ++c) whole[r].add(part[r][c]);
    }
  }
  if (continued)
    source.reject(whole[0].line,
                  tell("later-columns-missing", "the later columns are missing; is the file truncated?"));
  return whole;
}

}  // namespace luoshu::reading
