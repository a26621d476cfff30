#include <fmt/format.h>

#include <fstream>
#include <luoshu/error.hpp>
#include <luoshu/io.hpp>

#include "model/families.hpp"

namespace luoshu {

Objective read_objective(const std::string& text, bool maximise, const Spec& like, const ReadOptions& options) {
  Objective objective{text.substr(0, text.find(':')), maximise};
  if (objective.of == text || (objective.of != "weights" && objective.of != "distance")) return {text, maximise};
  const std::string path = text.substr(objective.of.size() + 1);
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw BadInput(
        tell("cannot-open-objective", "cannot open {path}, the grid for the {objective}", path, objective.of));
  // Its numbers are not the puzzle's values, so only the shape may guide the reading.
  const bool figure = !like.family.empty() && model::parse_family(like.family).is_figure();
  GridReader reader(
      file, path,
      {.family = figure || like.family.empty() ? like.family : "grid", .size = like.size, .cells = like.cells}, {},
      options);
  objective.file = path;
  objective.grid = reader.next();
  if (const auto second = reader.next())
    throw BadInput(tell("second-objective-grid", "{origin}: a second grid starts here, and the {objective} takes one",
                        second->origin, objective.of));
  return objective;
}

}  // namespace luoshu
