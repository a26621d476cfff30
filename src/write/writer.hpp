// One class for each format. A writer begins its document when it is made, adds grids to it, and finishes it.
#pragma once

#include <chrono>
#include <functional>
#include <luoshu/io.hpp>

namespace luoshu::model {
struct Puzzle;
}  // namespace luoshu::model

namespace luoshu::writing {

class Writer {
 public:
  explicit Writer(std::ostream& output) : output_(output) {}
  // Without `finish`, something went wrong; the whole grids written before that still go out.
  virtual ~Writer();

  WriteOptions options;

  // `puzzle` may be null.
  virtual void set_heading(const Heading& /*heading*/, const model::Puzzle* /*puzzle*/) {}
  // One part of a book. Without a title, it has its family's.
  virtual void begin_section(const std::string& /*title*/, const model::Puzzle& /*puzzle*/) {}
  virtual void set_spec(const Spec& /*spec*/) {}
  // On what is printed, so that a random plan can be made again.
  virtual void show_seed(std::uint64_t /*seed*/) {}
  virtual void add_design(std::span<const Grid> squares, std::string_view /*method*/) {
    for (const Grid& square : squares) add(square, {});
  }
  virtual void add(const Grid& grid, const Highlights& highlights) = 0;
  virtual void add_word(std::string_view word) = 0;
  virtual void finish() { flush(); }

  // For lists, from many threads at once: does what it can towards adding `cells`, which are grids like `like` one
  // after another, and returns the rest of the work, to be called in order. `cells` must last until then.
  virtual std::function<void()> prepare(const Grid& like, std::span<const Value> cells, const Highlights& highlights);

 protected:
  // Slow answers go out as they come; fast ones wait in the stream's buffer.
  void send(std::string_view text);
  void flush();
  // Whether these cells have a blank for which the options give a mark. Throws BadInput if it is also one of their
  // values.
  [[nodiscard]] bool marks_blanks(const Grid& like, std::span<const Value> cells) const;

 private:
  void require_written() const;

  std::ostream& output_;
  std::chrono::steady_clock::time_point last_flush_;
};

std::unique_ptr<Writer> text_writer(std::ostream& output);
std::unique_ptr<Writer> line_writer(std::ostream& output);
std::unique_ptr<Writer> compact_writer(std::ostream& output);
std::unique_ptr<Writer> csv_writer(std::ostream& output);
std::unique_ptr<Writer> json_writer(std::ostream& output);
std::unique_ptr<Writer> markdown_writer(std::ostream& output);
std::unique_ptr<Writer> latex_writer(std::ostream& output);
std::unique_ptr<Writer> svg_writer(std::ostream& output);
std::unique_ptr<Writer> html_writer(std::ostream& output);
std::unique_ptr<Writer> long_writer(std::ostream& output);
std::unique_ptr<Writer> field_book_writer(std::ostream& output);
std::unique_ptr<Writer> latex_sheet_writer(std::ostream& output);
// One whole puzzle in TOML, or any number in JSON with the same keys.
std::unique_ptr<Writer> puzzle_file_writer(std::ostream& output, bool as_json);

}  // namespace luoshu::writing

namespace luoshu {

struct GridWriter::State {
  std::ostream& output;
  Format kind;
  std::unique_ptr<writing::Writer> format;
  bool is_sheet = false;

  // Before anything has been written.
  void replace(std::unique_ptr<writing::Writer> other) {
    other->options = format->options;
    format = std::move(other);
  }
};

}  // namespace luoshu
