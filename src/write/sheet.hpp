// What the formats share that draw. The layout depends on all the grids, so nothing is sent before the end.
#pragma once

#include "write/pages.hpp"
#include "write/writer.hpp"

namespace luoshu::writing {

struct Sheet {
  std::string title;
  std::vector<Page> pages;
  std::vector<Grid> grids;
};

class SheetWriter : public Writer {
 public:
  using Writer::Writer;

  // A second heading starts a new page, and numbers its grids from 1 again, as a book's key does.
  void set_heading(const Heading& heading, const model::Puzzle* puzzle) override;
  void begin_section(const std::string& title, const model::Puzzle& puzzle) override;
  void show_seed(std::uint64_t seed) override { parts_.back().heading.seed = seed; }
  void add(const Grid& grid, const Highlights& highlights) override;
  void add_word(std::string_view word) override;
  void finish() override;

 protected:
  [[nodiscard]] virtual std::string document(const Sheet& sheet) const = 0;

  [[nodiscard]] std::string worded(const Diagnostic& what) const { return words(what, {.language = options.language}); }
  // The labels of the lines where a pupil writes them.
  [[nodiscard]] std::string name_label() const { return worded(tell("sheet-name", "Name:")); }
  [[nodiscard]] std::string date_label() const { return worded(tell("sheet-date", "Date:")); }

 private:
  // Grids of one puzzle, which are drawn alike.
  struct Section {
    std::string title;
    std::optional<model::Puzzle> puzzle;
    Style style;
    std::vector<Figure> figures;
  };
  struct Part {
    Heading heading;
    std::vector<Section> sections = std::vector<Section>(1);
  };

  void make_room(std::size_t cells);

  std::vector<Block> blocks_of(Part& part, std::vector<Grid>& grids) const;

  std::vector<Part> parts_ = std::vector<Part>(1);
  std::size_t cells_ = 0;
  bool finished_ = false;
};

// The shapes, without an enclosing element.
std::string svg_elements(const Drawing& drawing);

}  // namespace luoshu::writing
