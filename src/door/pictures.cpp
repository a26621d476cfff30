// What a front end needs in order to offer the families and to show a board.
#include <array>

#include "door/json.hpp"

namespace luoshu::door {

Json json_of(const Picture& picture, const Grid& givens) {
  constexpr std::array kStyles{"link", "dotted", "bar", "heavy", "dashed", "sign"};
  const Drawing& drawing = picture.drawing;
  Json json{{"width", drawing.width},
            {"height", drawing.height},
            {"instructions", picture.instructions},
            {"values", picture.values}};
  for (const char* key : {"cells", "frames", "strokes", "texts"}) json[key] = Json::array();
  for (std::size_t index = 0; const auto& [corner, width, height, fill, round] : drawing.boxes) {
    const bool is_cell = index < givens.cells.size();
    Json& box = json[is_cell ? "cells" : "frames"].emplace_back(
        Json{{"x", corner.x}, {"y", corner.y}, {"width", width}, {"height", height}});
    if (!is_cell) continue;
    const Value given = givens.cells[index];
    const auto [row, column] = row_and_column(givens, static_cast<int>(index++));
    box.update({{"round", round},
                {"row", row},
                {"column", column},
                {"given", given == kBlank ? "" : givens.notation.as_typed(given)}});
  }
  for (const auto& [from, to, style] : drawing.strokes)
    json["strokes"].push_back({{"x1", from.x},
                               {"y1", from.y},
                               {"x2", to.x},
                               {"y2", to.y},
                               {"style", kStyles.at(static_cast<std::size_t>(style))}});
  for (const auto& [at, size, text, ink, centred] : drawing.texts)
    json["texts"].push_back({{"x", at.x}, {"y", at.y}, {"size", size}, {"text", text}, {"centred", centred}});
  return json;
}

Json json_of(const Family& family, const Wording& wording) {
  return {{"name", family.name},
          {"heading", words(family.heading, wording)},
          {"summary", words(family.summary, wording)},
          {"usual_size", family.usual_size},
          {"extras", family.extras},
          {"has_rules", family.has_rules},
          {"has_sums", family.has_sums},
          {"is_figure", family.is_figure},
          {"has_regions", family.has_regions},
          {"has_clues", family.has_clues}};
}

}  // namespace luoshu::door
