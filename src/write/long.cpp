// CSV with a line for each cell, as statistics programs want it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <luoshu/error.hpp>
#include <map>
#include <utility>

#include "base/number.hpp"
#include "write/escape.hpp"
#include "write/writer.hpp"

namespace luoshu::writing {
namespace {

std::string field_of(const Grid& grid, std::size_t cell, const std::string& blank) {
  if (grid.cells[cell] == kBlank && !blank.empty()) return parse_whole(blank) ? blank : csv_text(blank);
  if (grid.cells[cell] == kBlank) return grid.places.empty() ? "" : ".";
  const std::string text = grid.notation.spell(grid.cells[cell]);
  return grid.notation.is_name(grid.cells[cell]) ? csv_text(text) : text;
}

// The headings of the factors after the first, each with a comma before it.
std::string further_headings(std::size_t factors) {
  constexpr std::array kOrdinals{"second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"};
  std::string text;
  for (std::size_t i = 0; i + 1 < factors; ++i)
    text += i < kOrdinals.size() ? fmt::format(",{}", kOrdinals[i]) : fmt::format(",factor{}", i + 2);
  return text;
}

std::string fields_of(std::span<const Grid> factors, std::size_t cell, const std::string& blank) {
  std::string text;
  for (const Grid& factor : factors) text += ',' + field_of(factor, cell, blank);
  return text;
}

// Only a second grid shows that a `grid` column is needed, so the first one waits.
class LongWriter final : public Writer {
 public:
  using Writer::Writer;

  void add(const Grid& grid, const Highlights& /*highlights*/) override { add_design({&grid, 1}, ""); }
  void add_word(std::string_view /*word*/) override { add_table({}); }

  void add_design(std::span<const Grid> squares, std::string_view method) override {
    const bool overlaid = method == "orthogonal";
    if (tables_ == 0 && overlaid) header_ += further_headings(squares.size());
    std::vector<std::string> lines;
    int row = 0;
    for (const Grid& grid : squares.first(overlaid ? 1 : squares.size())) {
      const std::string blank = marks_blanks(grid, grid.cells) ? options.blank : "";
      for (std::size_t cell = 0, column = 0; cell < grid.cells.size(); ++cell) {
        const bool starts = cell == 0 || (grid.places.empty() ? cell % grid.columns == 0
                                                              : grid.places[cell].y != grid.places[cell - 1].y);
        row += starts ? 1 : 0;
        column = starts ? 1 : column + 1;
        if (grid.has_holes()) std::tie(row, column) = row_and_column(grid, static_cast<int>(cell));
        lines.push_back(
            fmt::format("{},{}{}\n", row, column, fields_of(overlaid ? squares : std::span(&grid, 1), cell, blank)));
      }
    }
    add_table(std::move(lines));
  }

  void finish() override {
    if (tables_ < 2 && !std::exchange(finished_, true)) send(fmt::format("{}\n{}", header_, fmt::join(first_, "")));
    flush();
  }

 private:
  void add_table(std::vector<std::string> lines) {
    if (++tables_ == 1) return first_.swap(lines);
    if (tables_ == 2) send("grid," + header_ + '\n' + numbered(first_, 1));
    send(numbered(lines, tables_));
  }

  static std::string numbered(const std::vector<std::string>& lines, std::uint64_t number) {
    std::string text;
    for (const std::string& line : lines) text += fmt::format("{},{}", number, line);
    return text;
  }

  std::string header_ = "row,column,value";
  std::vector<std::string> first_;
  std::uint64_t tables_ = 0;
  bool finished_ = false;
};

// A line for each plot, in the order in which they are walked; or for a crossover trial, for each subject and period.
class FieldBookWriter final : public Writer {
 public:
  using Writer::Writer;

  void add(const Grid& grid, const Highlights& /*highlights*/) override { add_design({&grid, 1}, ""); }
  void add_word(std::string_view /*word*/) override { ++replicates_; }

  void add_design(std::span<const Grid> squares, std::string_view method) override {
    if (!squares[0].places.empty())
      throw BadInput(tell("book-needs-rectangle", "{@format=fieldbook} is for squares and rectangles"));
    if (method == "williams" && options.serpentine)
      throw BadInput(tell("no-plots", "{@serpentine}: a crossover trial has subjects, and no plots"));
    if (numbered_ == 0)
      send(method == "williams" ? "subject,sequence,period,treatment,previous\n"
                                : "plot,replicate,row,column,treatment" + further_headings(squares.size()) + '\n');
    ++replicates_;
    if (method != "williams") return add_plots(squares);
    for (const Grid& square : squares) add_subjects(square);
  }

 private:
  void add_plots(std::span<const Grid> factors) {
    const Grid& grid = factors[0];
    const std::string blank = marks_blanks(grid, grid.cells) ? options.blank : "";
    for (int row = 0; row < grid.rows; ++row) {
      for (int step = 0; step < grid.columns; ++step) {
        const int column = options.serpentine && row % 2 == 1 ? grid.columns - 1 - step : step;
        send(fmt::format("{},{},{},{}{}\n", ++numbered_, replicates_, row + 1, column + 1,
                         fields_of(factors, (static_cast<std::size_t>(row) * grid.columns) + column, blank)));
      }
    }
  }

  void add_subjects(const Grid& grid) {
    for (auto first = grid.cells.begin(); first != grid.cells.end(); first += grid.columns) {
      const std::size_t sequence =
          sequences_.emplace(std::vector(first, first + grid.columns), sequences_.size() + 1).first->second;
      ++numbered_;
      std::string previous;
      for (int period = 0; period < grid.columns; ++period) {
        const std::string treatment = field_of(grid, first - grid.cells.begin() + period, "");
        send(fmt::format("{},{},{},{},{}\n", numbered_, sequence, period + 1, treatment,
                         std::exchange(previous, treatment)));
      }
    }
  }

  std::uint64_t numbered_ = 0;  // plots or subjects
  std::uint64_t replicates_ = 0;
  std::map<std::vector<Value>, std::size_t> sequences_;
};

}  // namespace

std::unique_ptr<Writer> field_book_writer(std::ostream& output) { return std::make_unique<FieldBookWriter>(output); }

std::unique_ptr<Writer> long_writer(std::ostream& output) { return std::make_unique<LongWriter>(output); }

}  // namespace luoshu::writing
