#include "read/reader.hpp"

#include <algorithm>

#include "model/families.hpp"
#include "read/assemble.hpp"

namespace luoshu {
namespace {

reading::Expectation expectation_for(const Spec& spec, std::string blank, const ReadOptions& options) {
  using Values = reading::Expectation::Values;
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
  if (!spec.size.empty()) expected.size = model::parse_size(spec.size);
  if (!spec.cells.empty()) expected.cells = model::Shape::from_names(spec.cells).cells();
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

Message GridReader::note() const { return state_->source().note(); }

void parse(std::string_view word, Labels& labels) {
  labels = static_cast<Labels>(
      choose_word("labels", word, std::to_array<std::string_view>({"none", "top", "left", "both"})));
}

BeforeWaiting::BeforeWaiting(GridReader& reader, std::function<void()> task)
    : task_(reader.state_->source().before_waiting) {
  task_ = std::move(task);
}

}  // namespace luoshu
