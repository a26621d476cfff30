#include "read/reader.hpp"

#include <algorithm>

#include "model/build.hpp"
#include "model/families.hpp"
#include "read/assemble.hpp"

namespace luoshu {
namespace {

reading::Expectation expectation_for(const Spec& spec, std::string blank, const ReadOptions& options) {
  using Values = reading::Expectation::Values;
  if (!options.columns.empty() && options.columns.size() != 3)
    throw BadInput(tell("three-columns", "{@columns} takes three: those of the rows, the columns and the values"));
  reading::Expectation expected{.blank = std::move(blank), .options = options};
  const bool shows_values = spec.cells.empty() && (spec.family.empty() || model::parse_family(spec.family).is_latin());
  if (!shows_values) expected.domain = model::Domain::unbounded(model::Domain::Kind::rationals);
  if (!spec.values.empty()) {
    expected.domain = model::parse_domain(spec.values);
    if (shows_values) expected.domain = model::as_names(*expected.domain, spec.values);
    for (const std::string& name : expected.domain->notation.symbols)
      expected.names.emplace(reading::made_plain(name), name);
  }
  expected.symbols = !expected.names.empty();
  if (const std::string names = model::names_of_cells(spec); !names.empty()) {
    expected.cells = model::Shape::from_names(names).cells();
  } else if (!spec.omit.empty()) {
    expected.cells = expected.holed.emplace(model::shape_with_holes(spec)).cells();
  } else if (!spec.size.empty()) {
    expected.size = model::parse_size(spec.size);
  } else if (!spec.regions.empty()) {
    expected.size = {model::side_of_regions(spec), model::side_of_regions(spec)};
  }
  if (spec.family.empty()) return expected;
  const model::Family& family = model::parse_family(spec.family);
  if (family.lines != model::Family::Lines::none)
    expected.values = family.is_latin() ? Values::latin : Values::mostly_different;
  expected.square = family.only_squares;
  if (family.is_figure()) expected.cells = expected.size ? family_puzzle(family, *expected.size, {}).cells() : 0;
  return expected;
}

}  // namespace

struct GridReader::State : reading::Assembler {
  using Assembler::Assembler;
};

GridReader::GridReader(std::istream& input, std::string name, const Spec& spec, std::string blank,
                       const ReadOptions& options)
    : state_(std::make_unique<State>(input, std::move(name), expectation_for(spec, std::move(blank), options))) {}

GridReader::GridReader(GridReader&& other) noexcept = default;
GridReader& GridReader::operator=(GridReader&& other) noexcept = default;
GridReader::~GridReader() = default;

std::optional<Grid> GridReader::next() { return state_->next(); }

Grid GridReader::only() {
  Grid grid = next().value();
  if (const auto second = next())
    throw BadInput(tell("second-grid", "a second grid starts here, where only one is wanted").at(second->origin));
  return grid;
}

void GridReader::keep_further_factors() { state_->keep_further_factors(); }

Message GridReader::note() const { return state_->source().note(); }

void parse(std::string_view word, Labels& labels) {
  labels = static_cast<Labels>(
      choose_word("labels", word, std::to_array<std::string_view>({"none", "top", "left", "both"})));
}

void parse(std::string_view text, Range& range) {
  const auto corner = [&](std::string_view name, int& column, int& row) {
    const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    column = 0;
    for (const char letter : lower_case(name.substr(0, std::min<std::size_t>(digits, 4))))
      column = letter >= 'a' && letter <= 'z' && column >= 0 ? (26 * column) + (letter - 'a' + 1) : -1;
    row = static_cast<int>(std::clamp<std::int64_t>(parse_whole(name.substr(digits)).value_or(0), 0, INT32_MAX));
    return digits <= 3 && column > 0 && row > 0;
  };
  const auto ends = split(text, ":");
  if (ends.size() != 2 || !corner(ends[0], range.first_column, range.first_row) ||
      !corner(ends[1], range.last_column, range.last_row) || range.last_column < range.first_column ||
      range.last_row < range.first_row)
    throw BadInput(tell("bad-range-of-fields",
                        "{@range}: {text} should look like B2:E5, from the top left to the bottom right",
                        in_quotes(text)));
}

BeforeWaiting::BeforeWaiting(GridReader& reader, std::function<void()> task)
    : task_(reader.state_->source().before_waiting) {
  task_ = std::move(task);
}

}  // namespace luoshu
