// What the formats share that write each grid as it comes, as lines of cells.
#pragma once

#include "write/writer.hpp"

namespace luoshu::writing {

class StreamingWriter : public Writer {
 public:
  // `gap` parts one grid from the next.
  explicit StreamingWriter(std::ostream& output, std::string_view gap = "\n") : Writer(output), gap_(gap) {}

  void add(const Grid& grid, const Highlights& highlights) override;
  void add_word(std::string_view word) override;
  std::function<void()> prepare(const Grid& like, std::span<const Value> cells, const Highlights& highlights) override;

 protected:
  using Lines = std::vector<std::vector<std::string>>;

  [[nodiscard]] virtual std::string blank(const Grid& like) const;
  // The mark that the options give for a blank.
  [[nodiscard]] virtual std::string chosen_blank() const;
  // For a cell that is omitted from its rectangle; empty to leave it out.
  [[nodiscard]] virtual std::string hole() const { return symbol("#"); }
  [[nodiscard]] virtual std::string number(std::string text) const { return text; }
  [[nodiscard]] virtual std::string symbol(std::string text) const { return text; }
  virtual void append_lines(const Grid& like, const Lines& lines, std::string& text) const = 0;

  // Each grid starts with the gap, since a thread cannot know whether its batch will be the first.
  virtual void append_grids(const Grid& like, std::span<const Value> cells, std::string& text) const;
  // Sends such text, without the gap before the very first grid.
  void send_grids(std::string_view text);

  // Whether its lines are all of one length, once any holes are marked.
  static bool is_table(const Grid& grid) { return grid.places.empty() || grid.has_holes(); }

  static void append_each(const Lines& lines, std::string_view before, std::string_view between, std::string_view after,
                          std::string& text);

 private:
  [[nodiscard]] Lines lines_of(const Grid& like, std::span<const Value> cells) const;

  std::string_view gap_;
  bool started_ = false;
};

}  // namespace luoshu::writing
