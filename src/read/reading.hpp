// One way to take the lines in hand: a crop of the table, and how its fields make grids.
#pragma once

#include "read/survey.hpp"

namespace luoshu::reading {

// What counts against a reading. The one with the least is taken, unless another comes near it.
namespace cost {

// The grid.
inline constexpr double kUnfinished = 2;
inline constexpr double kNoPattern = 3;  // its values fit neither a Latin square nor one of different numbers
inline constexpr double kNotSquare = 4;
inline constexpr double kSingleLine = 3;
inline constexpr double kTooWide = 8;  // it is taken only so that the message can name the limit
inline constexpr double kAllBlank = 2;
inline constexpr double kNoSudoku = 8;
inline constexpr double kExtraName = 2;  // for each name more than a Latin square has
inline constexpr double kStranger = 4;   // a name that is not among the values that were listed
inline constexpr double kUnknowns = 1;   // letters that name the open cells of a magic square
inline constexpr double kEdgeLikeLabels = 3;
inline constexpr double kZeroPadded = 5;
inline constexpr double kOtherSizeThanLast = 2;

// How it is laid out.
inline constexpr double kUnusualLayout = 1;  // on one line, in one column, or with others beside it or right below it
inline constexpr double kTooSmallForALine = 5;
inline constexpr double kLinesMakeOneGrid = 5;
inline constexpr double kUnmarkedParting = 2;
inline constexpr double kGap = 1;
inline constexpr double kEvenGaps = 2;  // as there would be between several grids
inline constexpr double kOrphanedRows = 5;
inline constexpr double kDoubtfulDashes = 2;

// What is left out.
inline constexpr double kWords = 1;
inline constexpr double kNumbersAsLabels = 3;
inline constexpr double kCouldBeValues = 3;  // on top of that
inline constexpr double kOddPadding = 2;
inline constexpr double kCutsIntoASquare = 4;
inline constexpr double kOutsideHeadings = 6;  // the grid has a column that its header sets apart

// A reading that costs this much is never taken.
inline constexpr double kUnreadable = 50;
// Nor is one looked at further that would leave out values, or that has the wrong size.
inline constexpr double kImpossible = 1000;
inline constexpr double kNearTie = 1.5;

}  // namespace cost

struct Reading {
  struct LeftOut {
    Diagnostic what;
    std::int64_t line;
  };

  [[nodiscard]] std::size_t height() const { return bottom - top; }
  [[nodiscard]] std::size_t width() const { return right - left; }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(size.rows) * size.columns; }
  [[nodiscard]] bool is_on_one_line() const { return height() == 1 && size.rows > 1; }
  // From the start of one grid to that of the one beside it.
  [[nodiscard]] std::size_t stride() const { return grids == 1 ? width() : (width() + 1) / grids; }
  // A grid's fields fill it in reading order, whatever the shape of the crop.
  [[nodiscard]] const Field& at(std::size_t grid, std::size_t row, std::size_t column) const {
    const std::size_t across = cells() / height();
    const std::size_t cell = (row * size.columns) + column;
    return table->at(top + (cell / across), left + (grid * stride()) + (cell % across));
  }

  const Table* table;
  std::size_t top, bottom, left, right;
  model::Size size;
  std::size_t grids = 1;  // side by side

  // The scorer fills in the rest.
  double cost = 0;
  std::size_t end = 0;  // of the lines that it accounts for
  std::vector<LeftOut> left_out;
  bool has_header = false;
  std::size_t columns_left_out = 0;
  bool header_is_in_doubt = false;  // it could as well be one row too many
  bool has_unknowns = false;
  bool is_sure = false;  // lines beyond the next empty one could hardly change it
};

// What is known beside the lines in hand.
struct Context {
  const Expectation& expected;
  std::optional<model::Size> size;       // typed, or stated above the grid
  std::optional<model::Size> last_size;  // of the grid before
  bool ended = true;                     // the lines in hand reach an empty line or the end
  bool is_one_grid = false;              // brackets or mark-up close it
};

void score(Reading& reading, const Context& context);
// The part of that which needs no look at any field.
double cost_of_shape(model::Size size, const Context& context);

inline Survey survey_part(const Table& table, std::size_t top, std::size_t left, model::Size size) {
  return {size,
          [&](std::size_t row, std::size_t column) -> const Field& { return table.at(top + row, left + column); }};
}

// For `score`: what the lines above the grid and the columns beside it cost.
void score_margins(Reading& reading, const Survey& grid, const Context& context);
// Whether that line is words about the grid, and no row of it.
bool is_remark(const Reading& reading, const Survey& grid, std::size_t line);

inline model::Size size_of(std::size_t rows, std::size_t columns) {
  return {static_cast<int>(rows), static_cast<int>(columns)};
}

}  // namespace luoshu::reading
