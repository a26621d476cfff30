#include "write/writer.hpp"

#include <algorithm>
#include <array>
#include <luoshu/error.hpp>
#include <ostream>
#include <sstream>

#include "base/words.hpp"
#include "write/escape.hpp"

namespace luoshu {
namespace writing {

Writer::~Writer() {
  if (output_.exceptions() == std::ios::goodbit) output_.flush();
}

std::function<void()> Writer::prepare(const Grid& like, std::span<const Value> cells, const Highlights& highlights) {
  return [this, grid = like, cells, highlights]() mutable {
    const std::ptrdiff_t size = std::ptrdiff_t{grid.rows} * grid.columns;
    for (auto first = cells.begin(); first != cells.end(); first += size) {
      grid.cells.assign(first, first + size);
      add(grid, highlights);
    }
  };
}

void Writer::send(std::string_view text) {
  errno = 0;
  output_ << text;
  require_written();
  if (std::chrono::steady_clock::now() - last_flush_ >= std::chrono::milliseconds(50)) flush();
}

void Writer::flush() {
  errno = 0;
  output_.flush();
  require_written();
  last_flush_ = std::chrono::steady_clock::now();
}

bool Writer::marks_blanks(const Grid& like, std::span<const Value> cells) const {
  if (options.blank.empty() || std::ranges::find(cells, kBlank) == cells.end()) return false;
  if (std::ranges::any_of(cells,
                          [&](Value value) { return value != kBlank && like.notation.spell(value) == options.blank; }))
    throw BadInput(tell("blank-is-a-value", "{@blank}: {mark} is also a value here, so it cannot mark a blank",
                        in_quotes(options.blank)));
  return true;
}

void Writer::require_written() const {
  if (!output_)
    throw RunFailed(errno != 0 ? tell("cannot-write-output", "cannot write the output: {reason}", system_reason(errno))
                               : tell("output-failed", "cannot write the output"));
}

}  // namespace writing

namespace {

struct FormatRow {
  std::string_view name;
  std::unique_ptr<writing::Writer> (*begin)(std::ostream&);
};

// In the order of `Format`.
constexpr auto kFormats =
    std::to_array<FormatRow>({{"text", writing::text_writer},
                              {"line", writing::line_writer},
                              {"csv", writing::csv_writer},
                              {"json", writing::json_writer},
                              {"markdown", writing::markdown_writer},
                              {"latex", writing::latex_writer},
                              {"svg", writing::svg_writer},
                              {"html", writing::html_writer},
                              {"long", writing::long_writer},
                              {"compact", writing::compact_writer},
                              {"toml", [](std::ostream& output) { return writing::puzzle_file_writer(output, false); }},
                              {"fieldbook", writing::field_book_writer}});

void require_writable(const Grid& grid) {
  const bool whole =
      grid.rows > 0 && grid.columns > 0 && std::ssize(grid.cells) == std::int64_t{grid.rows} * grid.columns;
  if (!whole || (!grid.places.empty() && grid.places.size() != grid.cells.size()))
    throw BadInput(
        tell("grid-lacks-places", "a grid needs rows times columns cells, and a place for each or for none"));
}

}  // namespace

void parse(std::string_view word, Format& format) {
  std::array<std::string_view, kFormats.size()> names;
  std::ranges::transform(kFormats, names.begin(), &FormatRow::name);
  format = static_cast<Format>(choose_word("format", word, names));
}

std::string as_text(std::string_view words, Format format) {
  if (format == Format::latex) return writing::latex_text(words);
  if (format != Format::markdown) return std::string(words);
  return writing::escaped(words, [](char c) {
    if (c == '\n') return std::string(" ");
    return std::string_view("\\`*_[]<>&|~#$").find(c) != std::string_view::npos ? std::string{'\\', c} : std::string{c};
  });
}

GridWriter::GridWriter(std::ostream& output, Format format, WriteOptions options)
    : state_(new State{output, format, kFormats.at(static_cast<std::size_t>(format)).begin(output)}) {
  if (options.serpentine && format != Format::fieldbook)
    throw BadInput(tell("serpentine-needs-book", "{@serpentine} numbers the plots of {@format=fieldbook}"));
  if (options.whole_puzzles && format == Format::json) state_->format = writing::puzzle_file_writer(output, true);
  state_->format->options = std::move(options);
}
GridWriter::GridWriter(GridWriter&& other) noexcept = default;
GridWriter& GridWriter::operator=(GridWriter&& other) noexcept = default;
GridWriter::~GridWriter() = default;

void GridWriter::write_design(std::span<const Grid> squares, std::string_view method) {
  for (const Grid& square : squares) {
    require_writable(square);
    if (square.rows != squares[0].rows || square.columns != squares[0].columns)
      throw BadInput(tell("design-sizes-differ", "the squares of a design have one size"));
  }
  if (!squares.empty()) state_->format->add_design(squares, method);
}

void GridWriter::write(const Grid& grid, const Highlights& highlights) {
  require_writable(grid);
  state_->format->add(grid, highlights);
}

void GridWriter::set_spec(const Spec& spec) { state_->format->set_spec(spec); }

void GridWriter::write_word(std::string_view word) { state_->format->add_word(word); }

void GridWriter::finish() { state_->format->finish(); }

std::string written(const Grid& grid, Format format) {
  std::ostringstream text;
  GridWriter writer(text, format);
  writer.write(grid);
  writer.finish();
  std::string all = text.str();
  all.pop_back();
  return all;
}

std::pair<int, int> row_and_column(const Grid& grid, int cell) {
  if (grid.places.empty()) return {(cell / grid.columns) + 1, (cell % grid.columns) + 1};
  if (grid.has_holes()) return {static_cast<int>(grid.places[cell].y) + 1, static_cast<int>(grid.places[cell].x) + 1};
  std::pair place(1, 1);
  for (int i = 1; i <= cell; ++i)
    place = grid.places[i].y == grid.places[i - 1].y ? std::pair(place.first, place.second + 1)
                                                     : std::pair(place.first + 1, 1);
  return place;
}

}  // namespace luoshu
