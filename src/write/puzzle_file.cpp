// A whole puzzle, as a puzzle file or as JSON with the same keys.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <luoshu/error.hpp>

#include "model/magic_sum.hpp"
#include "write/escape.hpp"
#include "write/writer.hpp"

namespace luoshu::writing {
namespace {

// Keys, each with its value as it is written.
using Keys = std::vector<std::pair<std::string, std::string>>;

// a to z, then aa to az, and so on.
std::string region_name(std::size_t index) {
  return (index >= 26 ? region_name((index / 26) - 1) : "") + static_cast<char>('a' + (index % 26));
}

class PuzzleFileWriter final : public Writer {
 public:
  PuzzleFileWriter(std::ostream& output, bool as_json) : Writer(output), as_json_(as_json) {}

  void set_spec(const Spec& spec) override { spec_ = spec; }
  void set_heading(const Heading& /*heading*/, const model::Puzzle* puzzle) override {
    if (puzzle != nullptr) puzzle_ = *puzzle;
  }

  void add(const Grid& grid, const Highlights& highlights) override {
    if (!spec_ || (spec_->family.empty() && spec_->cells.empty()))
      throw BadInput(tell("toml-needs-puzzle", "{@format=toml} writes a puzzle, and this grid has no family"));
    if (!spec_->orthogonal_to.empty() || (spec_->objective && spec_->objective->grid))
      throw BadInput(tell("toml-needs-other-files", "{@format=toml} cannot hold the other grids that this puzzle has"));
    if (!held_.empty()) refuse_several();
    Keys keys = puzzle_keys(grid, highlights);
    add_clues(grid, keys);
    if (std::ranges::any_of(grid.cells, [](Value value) { return value != kBlank; }))
      keys.emplace_back("grid", block(written(grid, Format::text) + '\n'));
    if (as_json_ && !spec_->rules.empty())
      keys.emplace_back("rule", fmt::format("[{}]", fmt::join(rule_tables(), ",")));
    if (as_json_) return send(table(keys) + '\n');
    held_ = table(keys);
    for (const std::string& rule : rule_tables()) held_ += "\n[[rule]]\n" + rule;
  }

  void add_word(std::string_view /*word*/) override { refuse_several(); }

  void finish() override {
    send(std::exchange(held_, {}));
    flush();
  }

 private:
  [[noreturn]] static void refuse_several() {
    throw BadInput(tell("toml-holds-one",
                        "a puzzle file holds one puzzle; several go on a sheet, as with {@format=html}, or in json"));
  }

  static std::string list(const std::vector<std::string>& items) {
    std::vector<std::string> quoted(items.size());
    std::ranges::transform(items, quoted.begin(), json_text);
    return fmt::format("[{}]", fmt::join(quoted, ", "));
  }

  // Text of several lines.
  [[nodiscard]] std::string block(std::string_view text) const {
    if (as_json_) return json_text(text);
    std::string lines = "\"\"\"\n";
    for (const std::string_view line : split(text, "\n")) {
      const std::string quoted = json_text(line);
      lines += quoted.substr(1, quoted.size() - 2) + '\n';
    }
    return lines + "\"\"\"";
  }

  [[nodiscard]] std::string table(const Keys& keys, bool on_one_line = false) const {
    std::vector<std::string> entries;
    for (const auto& [key, value] : keys)
      entries.push_back(as_json_ ? json_text(key) + ':' + value : key + " = " + value);
    if (as_json_) return fmt::format("{{{}}}", fmt::join(entries, ","));
    return on_one_line ? fmt::format("{{ {} }}", fmt::join(entries, ", "))
                       : fmt::format("{}\n", fmt::join(entries, "\n"));
  }

  // Those that are empty are left out.
  static Keys some_of(const std::vector<std::pair<std::string, std::string>>& texts,
                      const std::vector<std::pair<std::string, std::vector<std::string>>>& lists) {
    Keys keys;
    for (const auto& [key, text] : texts) {
      if (!text.empty())
        keys.emplace_back(key,
                          key == "size" && parse_whole(text) ? std::to_string(*parse_whole(text)) : json_text(text));
    }
    for (const auto& [key, items] : lists) {
      if (!items.empty()) keys.emplace_back(key, list(items));
    }
    return keys;
  }

  [[nodiscard]] Keys puzzle_keys(const Grid& grid, const Highlights& highlights) const {
    const Spec& spec = *spec_;
    const std::string size =
        spec.size.empty() && grid.places.empty() ? model::spell({grid.rows, grid.columns}) : spec.size;
    // A generated puzzle has its grade with the sum that a sheet would print.
    const auto shown =
        puzzle_ && highlights.answer != nullptr ? with_totals_shown(*puzzle_, *highlights.answer) : std::nullopt;
    const std::string sum = shown && shown->magic_sum ? spell(*shown->magic_sum, grid.notation.decimals) : spec.sum;
    const std::string values =
        spec.values.empty() && !grid.notation.symbols.empty() ? list_of_values(grid.notation.symbols) : spec.values;
    Keys keys = some_of({{"title", spec.title},
                         {"family", spec.family},
                         {"size", size},
                         {"cells", spec.cells},
                         {"values", values},
                         {"sum", sum},
                         {spec.objective && spec.objective->maximise ? "maximise" : "minimise",
                          spec.objective ? spec.objective->of : ""}},
                        {{"with", spec.with}, {"omit", spec.omit}, {"symmetries", spec.symmetries}});
    if (spec.repeats || spec.distinct) keys.emplace_back(spec.repeats ? "repeats" : "distinct", "true");
    return keys;
  }

  void add_clues(const Grid& grid, Keys& keys) const {
    std::vector<std::vector<int>> regions;
    if (grid.cages.empty() && spec_->family == "jigsaw") regions = grid.outlines;
    Keys clues;
    for (const auto& [cells, clue] : grid.cages) {
      clues.emplace_back(region_name(regions.size()),
                         parse_whole(clue) && spec_->family == "killer" ? clue : json_text(in_ascii(clue)));
      regions.push_back(cells);
    }
    Grid names{grid.rows, grid.columns, grid.cells};
    for (const std::vector<int>& region : regions) {
      for (const int cell : region) names.cells[cell] = std::ssize(names.notation.symbols);
      names.notation.symbols.push_back(region_name(names.notation.symbols.size()));
    }
    if (!regions.empty()) keys.emplace_back("regions", block(written(names, Format::text) + '\n'));
    if (!clues.empty()) keys.emplace_back("clues", table(clues, true));
    std::vector<std::string> signs;
    for (const model::Shape shape({grid.rows, grid.columns}); const auto& [lesser, greater] : grid.signs)
      signs.push_back(fmt::format("{} {} {}", shape.name(std::min(lesser, greater)), lesser < greater ? '<' : '>',
                                  shape.name(std::max(lesser, greater))));
    if (!signs.empty()) keys.emplace_back("clues", list(signs));
  }

  // "12x" for "12×", since people edit these files.
  static std::string in_ascii(const std::string& clue) {
    const std::size_t digits = std::min(clue.find_first_not_of("0123456789"), clue.size());
    const char sign = model::parse_operation(clue.substr(digits));
    return clue.substr(0, digits) + (sign == 0 ? "" : std::string(1, sign == '*' ? 'x' : sign));
  }

  [[nodiscard]] std::vector<std::string> rule_tables() const {
    std::vector<std::string> tables;
    for (const RuleSpec& rule : spec_->rules) {
      Keys keys = some_of({{"kind", rule.kind}, {"holds", rule.holds}, {"modulo", rule.modulo}},
                          {{"groups", rule.groups}, {"total", rule.totals}, {"coefficients", rule.coefficients}});
      if (rule.power != 1) keys.emplace_back("power", std::to_string(rule.power));
      tables.push_back(table(keys));
    }
    return tables;
  }

  bool as_json_;
  std::optional<Spec> spec_;
  std::optional<model::Puzzle> puzzle_;
  std::string held_;  // until it is known that no second puzzle follows
};

}  // namespace

std::unique_ptr<Writer> puzzle_file_writer(std::ostream& output, bool as_json) {
  return std::make_unique<PuzzleFileWriter>(output, as_json);
}

}  // namespace luoshu::writing
