#pragma once

#include <iosfwd>
#include <luoshu/options.hpp>
#include <luoshu/spec.hpp>
#include <memory>
#include <span>
#include <string_view>

namespace luoshu {

/// Reads a puzzle file.
Spec read_puzzle_file(const std::string& path);

/// A booklet of puzzles.
struct Book {
  /// One run of puzzles, under the title of its `spec`.
  struct Section {
    Spec spec;
    Options posing;         ///< As for `generate`: `limit`, `difficulties`, `clues`, `symmetric` and `operations`.
    std::vector<Spec> own;  ///< In place of generated puzzles.
    std::string origin;     ///< "file:line", for messages.
  };

  std::string title;
  std::optional<std::uint64_t> seed;
  bool steps = false;  ///< The key has the reasoning too.
  std::vector<Section> sections;
  std::vector<std::string> files;  ///< Those that its own puzzles were read from.
};

Book read_book_file(const std::string& path);

/// Which margins of a table are labels.
enum class Labels : std::uint8_t { none, top, left, both };

/// Sets `labels` to what the word names, or throws BadInput.
void parse(std::string_view word, Labels& labels);

/// Some of a file's fields, by line and by place in the line, all counted from 1.
struct Range {
  int first_row = 1, first_column = 1, last_row = 1, last_column = 1;
};

/// Sets `range` to what a spreadsheet means by "B2:E5", or throws BadInput.
void parse(std::string_view text, Range& range);

/// What a file may leave in doubt.
struct ReadOptions {
  std::optional<Labels> labels;
  std::string encoding;        ///< By its iconv name.
  std::optional<Range> range;  ///< Only these fields are read, and none of them is a label.
  /// Of a list of cells: the columns with the row, the column and the value, by heading or by number from 1.
  std::vector<std::string> columns;
};

/// Reads what `--minimise` takes, with the file of "weights:FILE" or "distance:FILE", which has the shape of `like`.
Objective read_objective(const std::string& text, bool maximise, const Spec& like = {},
                         const ReadOptions& options = {});

/// Reads grids as people type and save them, one after another, in bounded memory. A grid that an empty line
/// ends is returned without waiting for more input.
class GridReader {
 public:
  /// `name` is for messages. The family and size of `spec`, where set, settle how lines form grids.
  /// `blank` is a further word for an empty cell.
  GridReader(std::istream& input, std::string name, const Spec& spec = {}, std::string blank = {},
             const ReadOptions& options = {});
  GridReader(GridReader&& other) noexcept;
  GridReader& operator=(GridReader&& other) noexcept;
  ~GridReader();

  /// Nothing at the end. Throws BadInput for what is unreadable or ambiguous, or if there is no grid at all.
  std::optional<Grid> next();
  /// The one grid that the input holds. Throws BadInput if there is a second.
  Grid only();
  /// From now on, a list of cells with the columns `second`, `third` and so on fills `Grid::factors`.
  void keep_further_factors();
  /// One sentence on what has been left out so far, such as a title, labels or totals; or nothing.
  [[nodiscard]] Message note() const;

 private:
  friend class BeforeWaiting;
  struct State;
  std::unique_ptr<State> state_;
};

enum class Format : std::uint8_t {
  text,
  line,
  csv,
  json,
  markdown,
  latex,
  svg,
  html,
  long_table,
  compact,
  toml,
  fieldbook
};

/// Sets `format` to what the word names, or throws BadInput.
void parse(std::string_view word, Format& format);

/// Words that may hold a user's symbols, escaped so that they stay text in Markdown or LaTeX.
std::string as_text(std::string_view words, Format format);

/// One grid, without its last line end.
std::string written(const Grid& grid, Format format);

/// What one line or group of a grid comes to, as far as it is filled.
struct LineTotal {
  Message label;  ///< "row 2"
  std::vector<int> cells;
  std::string total;
  bool full = false;
  bool wrong = false;
  std::optional<Place> place;  ///< Just past its end, if it is a straight line.
};

/// What a picture sets apart. Only pictures show it.
struct Highlights {
  const Grid* givens = nullptr;  ///< Cells that are blank here were filled in. Null if all are givens.
  std::span<const int> faults;   ///< Cells that break a rule.
  std::span<const LineTotal> totals;
  const Grid* answer = nullptr;  ///< On a sheet, it gives a puzzle's sum.
  std::optional<Difficulty> grade;
  std::span<const std::string> steps;  ///< Lines of reasoning to go with it. Spaces at their starts indent them.
};

class Puzzle;

/// What makes `html`, `svg` and `latex` a sheet to hand out.
struct Heading {
  std::string title;
  const Puzzle* puzzle = nullptr;     ///< If set, the sheet states and shows its rules, and has a line for a name.
  bool key = false;                   ///< The sheet holds that puzzle's answers.
  std::optional<std::uint64_t> seed;  ///< It is shown, so that a sheet and its key can be matched.
};

/// What a format leaves open.
struct WriteOptions {
  std::string blank;  ///< In place of the format's own mark for an empty cell. JSON and pictures have none.
  Language language = Language::english;  ///< Of a sheet's words.
  bool serpentine = false;                ///< A field book numbers its plots back and forth along the rows.
  bool whole_puzzles = false;             ///< `json` has the keys of a puzzle file, also where a grid would be enough.
};

/// Writes grids. Its functions throw RunFailed if the stream fails, and BadInput for a symbol that the format cannot
/// hold.
class GridWriter {
 public:
  GridWriter(std::ostream& output, Format format, WriteOptions options = {});
  GridWriter(GridWriter&& other) noexcept;
  GridWriter& operator=(GridWriter&& other) noexcept;
  ~GridWriter();

  /// Before the first grid. Formats that are no pictures ignore it.
  void set_heading(const Heading& heading);

  /// Before the first grid: the puzzle whose givens they are, which `toml` needs. Other formats ignore it.
  void set_spec(const Spec& spec);

  void write(const Grid& grid, const Highlights& highlights = {});
  /// The squares of one design, as that `Options::method` made them. In `long` and `fieldbook` they are one table.
  void write_design(std::span<const Grid> squares, std::string_view method);
  /// A word such as "none" in place of a grid; `null` in JSON.
  void write_word(std::string_view word);
  /// Call it once at the end. It flushes, and for pictures lays all the grids out as one sheet.
  void finish();

 private:
  friend struct Access;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace luoshu
