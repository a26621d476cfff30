// Reads the `regions` and `clues` of a puzzle file.
#include <algorithm>
#include <luoshu/error.hpp>

#include "base/characters.hpp"
#include "model/clues.hpp"
#include "model/conditions/tokens.hpp"

namespace luoshu::model {
namespace {

using NamedRegions = std::vector<std::pair<std::string_view, Cells>>;

// Names may be parted as a spreadsheet or a table would, or if each is one character, not at all.
std::vector<std::vector<std::string_view>> rows_of_names(std::string_view text) {
  const auto lines = split(trim(text), trim(text).find_first_of("\r\n") == std::string_view::npos ? ";/" : "\r\n");
  std::vector<std::vector<std::string_view>> rows;
  for (const std::string_view line : lines) {
    if (auto names = split_list(line); !names.empty()) rows.push_back(std::move(names));
  }
  // "aab cdb cdd" is three rows.
  if (rows.size() == 1 && rows[0].size() > 1) {
    const std::vector<std::string_view> words = std::move(rows[0]);
    rows.clear();
    for (const std::string_view word : words) rows.push_back({word});
  }
  if (rows.size() < 2 || std::ranges::any_of(rows, [](const auto& row) { return row.size() > 1; })) return rows;
  for (auto& row : rows) {
    std::string_view rest = row[0];
    for (row.clear(); !rest.empty(); rest.remove_prefix(row.back().size()))
      row.push_back(rest.substr(0, first_character(rest).bytes));
  }
  return rows;
}

NamedRegions regions_of(std::string_view text, int side) {
  const auto rows = rows_of_names(text);
  NamedRegions regions;
  std::map<std::string_view, std::size_t> by_name;
  if (std::ssize(rows) != side)
    throw BadInput(
        tell("regions-misfit", "{@regions}: there are {rows#row}, but the size is {size}", rows.size(), side));
  for (Cell cell = 0; const auto& row : rows) {
    if (std::ssize(row) != side)
      throw BadInput(tell("regions-ragged", "{@regions}: row {row} has {names#name}, where {size} are needed",
                          (cell / side) + 1, row.size(), side));
    for (const std::string_view name : row) {
      const auto [entry, is_new] = by_name.emplace(name, regions.size());
      if (is_new) regions.emplace_back(name, Cells{});
      regions[entry->second].second.push_back(cell++);
    }
  }
  return regions;
}

// "7+" or "+7"; "4" for one cell, or for any cage of a Killer.
Cage cage_of(std::string_view name, std::string_view clue, Cells cells, bool only_sums) {
  std::string digits;
  std::string sign;
  const std::vector<Token> tokens = tokens_of(clue);
  for (const Token& token : tokens) (token.kind == Token::Kind::number ? digits : sign) += token.plain;
  const bool is_one_word = digits.empty() && sign.size() > 1;  // "x6" looks like a name
  if (is_one_word) std::tie(sign, digits) = std::pair(sign.substr(0, 1), sign.substr(1));
  const auto total = parse_whole(digits);
  const char operation = sign.empty() ? '+' : parse_operation(sign);
  if (!total || *total > kLargestValue || operation == 0 || tokens.size() != (sign.empty() || is_one_word ? 2 : 3))
    throw BadInput(tell("bad-clue", "{@clues}: the cage {name} has {clue}, which is no whole number with + - x or /",
                        in_quotes(name), in_quotes(clue)));
  if (only_sums && operation != '+')
    throw BadInput(tell("clue-is-no-sum", "{@clues}: the cage {name} has {clue}, but this family's cages are sums",
                        in_quotes(name), in_quotes(clue)));
  if (!only_sums && sign.empty() && cells.size() > 1)
    throw BadInput(tell("clue-lacks-sign", "{@clues}: the cage {name} has {cells#cell}, so its clue needs + - x or /",
                        in_quotes(name), cells.size()));
  if ((operation == '-' || operation == '/') && cells.size() != 2)
    throw BadInput(tell("clue-needs-two", "{@clues}: the cage {name} has {cells#cell}, but {clue} needs two",
                        in_quotes(name), cells.size(), in_quotes(clue)));
  return {cells, *total, cells.size() == 1 ? '+' : operation};
}

std::vector<Cage> cages_of(const NamedRegions& regions, const std::vector<std::string>& clues, bool only_sums) {
  std::map<std::string_view, std::string_view> by_name;
  for (const std::string_view clue : clues) {
    const std::size_t equals = clue.rfind('=');
    if (equals == std::string_view::npos ||
        !by_name.emplace(trim(clue.substr(0, equals)), clue.substr(equals + 1)).second)
      throw BadInput(tell("clue-not-named", "{@clues}: {clue} should give one cage its one clue, as {example} does",
                          in_quotes(clue), "a = \"7+\""));
  }
  std::vector<Cage> cages;
  for (const auto& [name, cells] : regions) {
    // Letter case tells names apart only where it has to.
    auto entry = by_name.find(name);
    const auto is_alike = [lower = lower_case(name)](const auto& other) { return lower_case(other.first) == lower; };
    if (entry == by_name.end() && std::ranges::count_if(regions, is_alike) == 1)
      entry = std::ranges::find_if(by_name, is_alike);
    const auto clue = entry == by_name.end() ? decltype(by_name)::node_type() : by_name.extract(entry);
    if (!clue) throw BadInput(tell("cage-lacks-clue", "{@clues}: the cage {name} has no clue", in_quotes(name)));
    cages.push_back(cage_of(name, clue.mapped(), cells, only_sums));
  }
  if (!by_name.empty())
    throw BadInput(
        tell("clue-lacks-cage", "{@clues}: no cell is in the cage {name}", in_quotes(by_name.begin()->first)));
  return cages;
}

// "r1c1 < r1c2", or a chain of those.
void add_signs(std::string_view clue, const Shape& shape, std::vector<std::pair<Cell, Cell>>& signs) {
  const std::vector<Token> tokens = tokens_of(clue);
  for (std::size_t at = 0; at == 0 || at + 2 < tokens.size(); at += 2) {
    const auto first = shape.find(tokens[at].plain);
    const auto second = at + 3 < tokens.size() ? shape.find(tokens[at + 2].plain) : std::nullopt;
    if (!first || !second || (tokens[at + 1].plain != "<" && tokens[at + 1].plain != ">"))
      throw BadInput(tell(
          "bad-sign", "{@clues}: {clue} should be two cells of the grid with < or > between them, as in 'r1c1 < r1c2'",
          in_quotes(clue)));
    if (std::abs(shape.spot(*first).first - shape.spot(*second).first) +
            std::abs(shape.spot(*first).second - shape.spot(*second).second) !=
        1)
      throw BadInput(
          tell("sign-not-between-neighbours", "{@clues}: the cells of {clue} do not share a side", in_quotes(clue)));
    signs.push_back(tokens[at + 1].plain == "<" ? std::pair(*first, *second) : std::pair(*second, *first));
  }
}

}  // namespace

std::vector<std::string_view> split_list(std::string_view text) {
  constexpr std::u32string_view kSeparators = U" \t,;|，、；\u3000";
  std::vector<std::string_view> words;
  for (std::size_t at = 0, start = 0; start < text.size();) {
    const Character next = at < text.size() ? first_character(text.substr(at)) : Character{' '};
    const bool parts = kSeparators.find(next.code) != std::u32string_view::npos;
    if (parts && at > start) words.push_back(text.substr(start, at - start));
    at += next.bytes;
    if (parts) start = at;
  }
  return words;
}

char parse_operation(std::string_view word) {
  const std::vector<Token> tokens = tokens_of(word);
  const std::string sign = tokens.size() == 2 ? lower_case(tokens[0].plain) : "";
  if (sign == "x" || sign == ":") return sign == "x" ? '*' : '/';
  return sign == "+" || sign == "-" || sign == "*" || sign == "/" ? sign[0] : '\0';
}

int side_of_regions(const Spec& spec) {
  return static_cast<int>(std::clamp<std::size_t>(rows_of_names(spec.regions).size(), 1, kLongestSide));
}

Clues parse_clues(const Spec& spec, ClueKind kind, const Shape& shape) {
  if (!spec.regions.empty() && (kind == ClueKind::none || kind == ClueKind::signs))
    throw BadInput(tell("regions-not-for-family", "{@regions}: only calcudoku, killer and jigsaw have them"));
  if (!spec.clues.empty() && (kind == ClueKind::none || kind == ClueKind::regions))
    throw BadInput(tell("clues-not-for-family", "{@clues}: only calcudoku, killer and futoshiki have them"));
  Clues clues{.cages_differ = kind == ClueKind::sum_cages};
  const int side = shape.size().rows;
  const NamedRegions regions = spec.regions.empty() ? NamedRegions{} : regions_of(spec.regions, side);
  if (kind == ClueKind::arithmetic_cages || kind == ClueKind::sum_cages)
    clues.cages = cages_of(regions, spec.clues, clues.cages_differ);
  for (const std::string& clue : kind == ClueKind::signs ? spec.clues : std::vector<std::string>{})
    add_signs(clue, shape, clues.signs);
  for (const auto& [name, cells] : kind == ClueKind::regions ? regions : NamedRegions{}) {
    if (std::ssize(cells) != side)
      throw BadInput(tell("region-misfits", "{@regions}: the region {name} has {cells#cell}, where each needs {size}",
                          in_quotes(name), cells.size(), side));
    clues.regions.push_back(cells);
  }
  return clues;
}

}  // namespace luoshu::model
