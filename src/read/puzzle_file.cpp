// Puzzle files: TOML, read by toml++.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <luoshu/error.hpp>
#include <luoshu/io.hpp>
#include <sstream>

#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "base/words.hpp"
#include "model/build.hpp"
#include "model/families.hpp"
#include "model/givens.hpp"
#include "read/decode.hpp"

namespace luoshu {
namespace {

constexpr std::size_t kLargestFile = 64 << 20;
constexpr std::size_t kMostDotsInAKey = 16;
constexpr auto kKeys = std::to_array<std::string_view>(
    {"family", "size",     "with",     "values",   "repeats",  "distinct", "sum",        "grid", "cells",   "givens",
     "rule",   "minimise", "maximise", "minimize", "maximize", "title",    "symmetries", "omit", "regions", "clues"});
constexpr auto kBookKeys = std::to_array<std::string_view>({"title", "seed", "steps", "section"});
// Besides those of a puzzle file.
constexpr auto kSectionKeys =
    std::to_array<std::string_view>({"limit", "difficulty", "from", "symmetric", "operations"});
constexpr auto kRuleKeys =
    std::to_array<std::string_view>({"kind", "groups", "total", "power", "coefficients", "modulo", "holds"});

class PuzzleFile {
 public:
  explicit PuzzleFile(const std::string& path) : path_(path) {
    std::ifstream file(path, std::ios::binary);
    if (!file || std::filesystem::is_directory(path))
      throw BadInput(tell("cannot-open-puzzle", "cannot open the puzzle file {path}", path));
    for (std::array<char, 1 << 14> chunk{}; file.read(chunk.data(), chunk.size()).gcount() > 0;) {
      text_.append(chunk.data(), file.gcount());
      if (text_.size() > kLargestFile)
        throw BadInput(tell("puzzle-file-too-large", "{path} is larger than a puzzle file may be, {most} MiB", path,
                            kLargestFile >> 20));
    }
    if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) text_ = reading::from_utf16(text_, path);
    if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
    for (std::size_t start = 0; start <= text_.size();) {
      const std::size_t end = std::min(text_.find('\n', start), text_.size());
      lines_.push_back(std::string_view(text_).substr(start, end - start));
      start = end + 1;
    }
  }

  Spec read() {
    const toml::table table = parsed();
    require_known(table, kKeys);
    return require_family(spec_of(table), path_);
  }

  Book read_book() {
    const toml::table table = parsed();
    require_known(table, kBookKeys, false);
    Book book;
    with(table, "title", [&](const toml::node& node) { book.title = word(node); });
    with(table, "seed", [&](const toml::node& node) { book.seed = whole(node); });
    with(table, "steps", [&](const toml::node& node) { book.steps = flag(node); });
    const toml::array* sections = table["section"].as_array();
    if (sections == nullptr || !sections->is_array_of_tables())
      throw BadInput(tell("no-sections", "a book needs a [[section]] for each run of puzzles").at(path_));
    for (const toml::node& section : *sections) book.sections.push_back(section_of(*section.as_table(), book.files));
    return book;
  }

 private:
  static Spec require_family(Spec spec, const std::string& where) {
    if (spec.family.empty() && spec.cells.empty())
      throw BadInput(
          tell("file-has-no-family", "{path}: a puzzle needs a `family`, or `cells` for a free shape", where));
    return spec;
  }

  Book::Section section_of(const toml::table& table, std::vector<std::string>& files) const {
    std::vector<std::string_view> known(kKeys.begin(), kKeys.end());
    known.insert(known.end(), kSectionKeys.begin(), kSectionKeys.end());
    require_known(table, known);
    Book::Section section{.spec = spec_of(table, true), .origin = place(table.source())};
    Options& posing = section.posing;
    with(table, "limit", [&](const toml::node& node) { posing.limit = whole(node); });
    with(table, "difficulty",
         [&](const toml::node& node) { parse(fmt::to_string(fmt::join(words(node), ",")), posing.difficulties); });
    with(table, "symmetric", [&](const toml::node& node) { posing.symmetric = flag(node); });
    with(table, "operations",
         [&](const toml::node& node) { posing.operations = fmt::to_string(fmt::join(words(node), ",")); });
    with(table, "clues", [&](const toml::node& node) {
      if (node.is_integer()) posing.clues = static_cast<int>(std::min<std::uint64_t>(whole(node), INT32_MAX));
    });
    const bool poses = posing.limit || !posing.difficulties.empty();
    std::vector<std::string> names;
    with(table, "from", [&](const toml::node& node) {
      if (poses) throw BadInput(tell("from-and-limit", "a section has either `from`, or `limit` and `difficulty`"));
      names = words(node);
    });
    for (const std::string& name : names)
      add_own(files.emplace_back(std::filesystem::path(path_).parent_path() / name), place(table.source()), section);
    if (names.empty()) require_family(section.spec, place(table.source()));
    // A section that is a whole puzzle stands for itself.
    if (names.empty() && !poses && (section.spec.grid || !section.spec.clues.empty())) section.own = {section.spec};
    return section;
  }

  static void add_own(const std::string& file, const std::string& where, Book::Section& section) {
    if (file.ends_with(".toml")) {
      const Spec& own = section.own.emplace_back(PuzzleFile(file).read());
      // The section states its rules once, from its first puzzle.
      const std::string& family = section.spec.family.empty() ? section.own[0].family : section.spec.family;
      if (own.family == family) return;
      throw BadInput(
          tell("section-mixes-families", "{path} is not of this section's family, {family}", file, family).at(where));
    }
    std::ifstream input(file, std::ios::binary);
    if (!input || std::filesystem::is_directory(file))
      throw BadInput(tell("cannot-open-puzzle", "cannot open the puzzle file {path}", file).at(where));
    Spec spec = require_family(section.spec, where);
    for (GridReader grids(input, file, spec); (spec.grid = grids.next());) section.own.push_back(spec);
  }

  [[nodiscard]] std::uint64_t whole(const toml::node& node) const {
    const auto number = parse_whole(word(node));
    if (!number || *number < 0) throw BadInput(tell("expected-whole", "expected a whole number"));
    return *number;
  }

  [[nodiscard]] std::vector<std::string> clues_in(const toml::node& node) const {
    if (!node.is_table()) return words(node);
    std::vector<std::string> clues;
    for (const auto& [cage, clue] : *node.as_table()) clues.push_back(fmt::format("{}={}", cage.str(), word(clue)));
    return clues;
  }

  [[nodiscard]] toml::table parsed() const {
    refuse_deep_keys();
    try {
      return toml::parse(text_);
    } catch (const toml::parse_error& error) {
      throw BadInput(tell("bad-toml", "{path}:{line}:{column}: {description}", path_, error.source().begin.line,
                          error.source().begin.column, error.description()));
    }
  }

  // In a book's section, a number of `clues` says how many givens to leave.
  [[nodiscard]] Spec spec_of(const toml::table& table, bool in_book = false) const {
    Spec spec;
    // Each part is tried at once, so that its error can name its line.
    with(table, "family", [&](const toml::node& node) { model::parse_family(spec.family = word(node)); });
    with(table, "size", [&](const toml::node& node) {
      spec.size = word(node);
      if (spec.family != "cells") model::parse_size(spec.size);
    });
    with(table, "omit", [&](const toml::node& node) {
      spec.omit = words(node);
      // A cell may also be a list of its row and its column, whose items `words` has joined with a space.
      for (std::string& cell : spec.omit) {
        if (cell.find(',') == std::string::npos) std::ranges::replace(cell, ' ', ',');
      }
    });
    with(table, "with", [&](const toml::node& node) {
      model::parse_extras(model::parse_family(spec.family.empty() ? "grid" : spec.family), spec.with = words(node));
    });
    with(table, "values",
         [&](const toml::node& node) { model::parse_domain(spec.values = list_of_values(words(node))); });
    with(table, "repeats", [&](const toml::node& node) { spec.repeats = flag(node); });
    with(table, "distinct", [&](const toml::node& node) { spec.distinct = flag(node); });
    with(table, "sum", [&](const toml::node& node) {
      spec.sum = word(node);
      if (!parse_rational(spec.sum.substr(0, spec.sum.find(".."))))
        throw BadInput(tell("not-a-number", "{text} is not a number", in_quotes(spec.sum)));
    });
    with(table, "cells", [&](const toml::node& node) { model::Shape::from_names(spec.cells = word(node)); });
    with(table, "symmetries", [&](const toml::node& node) {
      spec.symmetries = words(node);
      if (spec.symmetries.empty()) spec.symmetries = {model::names_of_cells(spec)};  // it has only the identity
    });
    with(table, "givens", [&](const toml::node& node) { add_givens(node, spec); });
    with(table, "title", [&](const toml::node& node) { spec.title = word(node); });
    with(table, "regions",
         [&](const toml::node& node) { spec.regions = fmt::to_string(fmt::join(words(node), "\n")); });
    with(table, "clues", [&](const toml::node& node) {
      if (!in_book || !node.is_integer()) spec.clues = clues_in(node);
    });
    for (const std::string_view key : {"minimise", "minimize", "maximise", "maximize"})
      with(table, key, [&](const toml::node& node) { add_objective(word(node), key.starts_with("max"), spec); });
    for (const auto& [key, node] : table) spec.origins[model::key_origin(spec, key.str())] = place(node.source());
    if (const toml::node* rules = table.get("rule")) add_rules(*rules, spec);
    if (const toml::node* grid = table.get("grid")) add_grid(*grid, spec);
    return spec;
  }
  [[nodiscard]] std::string place(const toml::source_region& region) const {
    return fmt::format("{}:{}", path_, region.begin.line);
  }

  // toml++ limits nested values, but would overflow the stack on a key like a.a.a.a... Outside strings and comments,
  // only a key can have several dots in a row of words.
  void refuse_deep_keys() const {
    std::size_t dots = 0;
    for (std::size_t at = 0; at < text_.size(); ++at) {
      const char c = text_[at];
      if (c == '#') at = std::min(text_.find('\n', at), text_.size()) - 1;
      if (c == '"' || c == '\'') at = end_of_string(at);
      if (c == '\n' || c == ',' || c == '=') dots = 0;
      if (c == '.' && ++dots > kMostDotsInAKey) {
        throw BadInput(tell("key-too-deep", "{path}:{line}: a key is nested too deep; it may have {most} dots", path_,
                            1 + std::ranges::count(text_.substr(0, at), '\n'), kMostDotsInAKey));
      }
    }
  }

  // The place of the last quote of the TOML string that starts here.
  [[nodiscard]] std::size_t end_of_string(std::size_t start) const {
    const char quote = text_[start];
    const std::size_t quotes = text_.compare(start, 3, std::string(3, quote)) == 0 ? 3 : 1;
    std::size_t at = start + quotes;
    while (at < text_.size() && text_.compare(at, quotes, text_, start, quotes) != 0)
      at += quote == '"' && text_[at] == '\\' ? 2 : 1;
    // Quotes of the string's own may stand just before the closing three.
    while (quotes == 3 && at + 3 < text_.size() && text_[at + 3] == quote) ++at;
    return at + quotes - 1;
  }

  void require_known(const toml::table& table, std::span<const std::string_view> known, bool in_puzzle = true) const {
    for (const auto& [key, node] : table) {
      if (std::ranges::find(known, key.str()) != known.end()) continue;
      const bool misplaced = in_puzzle && std::ranges::find(kKeys, key.str()) != kKeys.end();
      throw BadInput((misplaced ? tell("misplaced-key", "the key '{key}' belongs above the first [[rule]]", key.str())
                                : unknown_word("key", key.str(), known))
                         .at(place(key.source())));
    }
  }

  void with(const toml::table& table, std::string_view key, const auto& take) const {
    const toml::node* node = table.get(key);
    try {
      if (node != nullptr) take(*node);
    } catch (const BadInput& error) {
      throw BadInput(error.diagnostic().at(fmt::format("{}: {}", place(node->source()), key)));
    }
  }

  // The rest of the line. Columns count characters, and one line may hold a million numbers, so it is indexed once.
  [[nodiscard]] std::string_view text_from(toml::source_position position) const {
    const std::string_view line = lines_.at(position.line - 1);
    std::vector<std::uint32_t>& starts = character_starts_[position.line];
    if (starts.empty()) {
      for (std::uint32_t at = 0; at < line.size(); at += reading::character_length(line[at])) starts.push_back(at);
    }
    return position.column <= starts.size() ? line.substr(starts[position.column - 1]) : "";
  }

  // A decimal is taken as it was typed, since a double would round it.
  [[nodiscard]] std::string word(const toml::node& node) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* number = node.as_integer()) return std::to_string(number->get());
    if (!node.is_floating_point()) throw BadInput(tell("expected-text", "expected text or a number"));
    const std::string_view rest = text_from(node.source().begin);
    std::string typed(rest.substr(0, rest.find_first_not_of("0123456789+-._eE")));
    std::erase(typed, '_');
    if (!parse_rational(typed)) throw BadInput(tell("expected-finite", "expected a finite number"));
    return typed;
  }

  [[nodiscard]] std::vector<std::string> words(const toml::node& node) const {
    const toml::array* array = node.as_array();
    if (array == nullptr) return {word(node)};
    std::vector<std::string> all;
    for (const toml::node& item : *array)
      all.push_back(item.is_array() ? fmt::format("{}", fmt::join(words(item), " ")) : word(item));
    return all;
  }

  static bool flag(const toml::node& node) {
    if (const auto* value = node.as_boolean()) return value->get();
    throw BadInput(tell("expected-flag", "expected true or false"));
  }

  void add_givens(const toml::node& node, Spec& spec) const {
    const toml::table* table = node.as_table();
    if (table == nullptr)
      throw BadInput(
          tell("expected-table", "expected a table, such as {named} or {placed}", "{ a = 1 }", "{ r1c2 = 7 }"));
    for (const auto& [cell, value] : *table) {
      spec.givens.push_back(fmt::format("{}={}", cell.str(), word(value)));
      spec.origins[spec.givens.back()] = place(value.source());
    }
  }

  void add_rules(const toml::node& node, Spec& spec) const {
    const toml::array* rules = node.as_array();
    if (rules == nullptr || (!rules->empty() && !rules->is_array_of_tables()))
      throw BadInput(tell("rule-not-a-table", "{place}: rule: start each rule with [[rule]]", place(node.source())));
    for (const toml::node& item : *rules) {
      const toml::table& table = *item.as_table();
      require_known(table, kRuleKeys);
      RuleSpec& rule = spec.rules.emplace_back();
      for (const std::string_view key : kRuleKeys)
        spec.origins[model::rule_origin(spec.rules.size() - 1, key)] =
            place(table.contains(key) ? table.get(key)->source() : item.source());
      if (!table.contains("kind"))
        throw BadInput(tell("no-kind", "{place}: this rule has no `kind`", place(item.source())));
      with(table, "kind", [&](const toml::node& value) { rule.kind = word(value); });
      with(table, "groups", [&](const toml::node& value) { rule.groups = words(value); });
      with(table, "total", [&](const toml::node& value) {
        rule.totals = words(value);
        if (rule.totals.empty()) throw BadInput(tell("empty-list", "the list is empty"));
      });
      with(table, "coefficients", [&](const toml::node& value) {
        rule.coefficients = words(value);
        if (rule.coefficients.empty()) throw BadInput(tell("empty-list", "the list is empty"));
      });
      with(table, "holds", [&](const toml::node& value) { rule.holds = word(value); });
      with(table, "modulo", [&](const toml::node& value) { rule.modulo = word(value); });
      with(table, "power", [&](const toml::node& value) {
        if (!value.is_integer()) throw BadInput(tell("expected-whole", "expected a whole number"));
        rule.power = static_cast<int>(std::clamp<std::int64_t>(value.value_or<std::int64_t>(0), 0, INT32_MAX));
      });
    }
  }

  // A file that it names is looked for beside the puzzle file.
  void add_objective(std::string text, bool maximise, Spec& spec) const {
    if (spec.objective) throw BadInput(tell("two-objectives", "a puzzle has only one objective"));
    if (const std::size_t start = text.find(':') + 1; text.starts_with("weights:") || text.starts_with("distance:"))
      text = text.substr(0, start) + (std::filesystem::path(path_).parent_path() / text.substr(start)).string();
    spec.objective = read_objective(text, maximise, spec);
  }

  void add_grid(const toml::node& node, Spec& spec) const {
    if (!node.is_string())
      throw BadInput(tell("grid-not-text", "{place}: grid: expected the grid as text", place(node.source())));
    // Empty lines in front make the reader's line numbers those of the file.
    const std::string text = word(node);
    const auto own_lines = static_cast<std::size_t>(std::ranges::count(text, '\n'));
    const std::size_t last_line = std::max<std::size_t>(node.source().end.line, node.source().begin.line + own_lines);
    std::istringstream input(std::string(last_line > own_lines ? last_line - own_lines - 1 : 0, '\n') + text);
    GridReader reader(input, path_, spec);
    spec.grid = reader.next();
    if (reader.next())
      throw BadInput(tell("several-grids", "{place}: grid: this is more than one grid", place(node.source())));
    spec.note = reader.note();
  }

  std::string path_;
  std::string text_;
  std::vector<std::string_view> lines_;
  mutable std::map<std::size_t, std::vector<std::uint32_t>> character_starts_;  // by line
};

}  // namespace

Spec read_puzzle_file(const std::string& path) { return PuzzleFile(path).read(); }

Book read_book_file(const std::string& path) { return PuzzleFile(path).read_book(); }

}  // namespace luoshu
