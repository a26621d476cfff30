// Takes grid after grid from the lines in hand.
//
// Plain rows of the size that is expected are a grid at once. Lists of cells and figures show what they are. For all
// else, `Proposals` lists the ways to read the lines, and the cheapest is taken unless another comes near it.
#pragma once

#include <deque>

#include "read/propose.hpp"
#include "read/window.hpp"

namespace luoshu::reading {

class Assembler {
 public:
  Assembler(std::istream& input, std::string name, Expectation expected)
      : expected_(std::move(expected)),
        source_(input, std::move(name), expected_.options.encoding),
        window_(source_, expected_) {}

  std::optional<Grid> next();
  LineSource& source() { return source_; }
  void keep_further_factors() { expected_.keeps_factors = expected_.values != Expectation::Values::mostly_different; }

 private:
  // Whole rows, with nothing left out.
  struct Layout {
    model::Size size;
    std::size_t lines;
    Split split;
  };

  std::optional<Layout> plain_layout();
  bool has_layout(const Layout& layout);
  Grid take_plain(const Layout& layout);

  // These add to `ready_`, or only use up lines.
  void read_on();
  bool drop_prose();
  std::optional<model::Size> take_numbers_above();
  bool take_list(std::optional<model::Size> size);
  void take_best_reading(std::optional<model::Size> size);
  void take(const Reading& reading);
  [[noreturn]] void refuse(const Reading* best, std::optional<model::Size> size);
  void check_count();

  Expectation expected_;
  LineSource source_;
  Window window_;
  Rows& rows_ = window_.rows;
  std::deque<Grid> ready_;
  std::optional<Layout> last_layout_;
  bool stacked_ = false;  // grids of that layout follow each other with no empty line
  std::optional<model::Size> last_size_;
  std::vector<std::string> last_symbols_;
  std::int64_t grids_ = 0;
  bool orders_stated_ = false;
  // A number above the grids that is not their order must count them, or the givens of the first.
  struct Count {
    std::int64_t number, line, grids_before;
  };
  std::optional<Count> count_;
};

}  // namespace luoshu::reading
