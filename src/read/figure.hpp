// Stars, hexagons, cubes and free shapes, whose cells come in order however the lines part them.
#pragma once

#include "read/window.hpp"

namespace luoshu::reading {

// For a puzzle that is known to be one.
Grid take_figure(Window& window, const Expectation& expected, LineSource& source);
// With no family named, lines as long as those of a star or a hexagon are one.
std::optional<Grid> take_drawn_figure(Window& window, const Expectation& expected, LineSource& source);
// From a list of cells. Its lines differ in length, so the places that the list leaves out are no cells.
Grid listed_figure(const Rows& lines, const Expectation& expected, LineSource& source);

}  // namespace luoshu::reading
