// What the formats share that draw. The layout depends on all the grids, so nothing is sent before the end.
#pragma once

#include "write/drawing.hpp"
#include "write/writer.hpp"

namespace luoshu::writing {

struct Sheet {
  std::string title;
  bool asks_name = false;
  std::string instructions;
  std::vector<Drawing> drawings;
  std::vector<Grid> grids;

  // What a drawing's unit measures on paper: cells that a child can write in, if the page allows.
  [[nodiscard]] double millimetres_per_unit() const;
};

class SheetWriter : public Writer {
 public:
  using Writer::Writer;

  void set_heading(const Heading& heading, const model::Puzzle* puzzle) override;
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
  void make_room(std::size_t cells);

  Sheet sheet_;
  std::optional<model::Puzzle> puzzle_;
  Instructions instructions_;
  Style style_;
  std::vector<Figure> figures_;
  std::size_t cells_ = 0;
  bool finished_ = false;
};

// The shapes, without an enclosing element.
std::string svg_elements(const Drawing& drawing);

}  // namespace luoshu::writing
