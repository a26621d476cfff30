// The rows of the table of families, and what their files share.
#pragma once

#include "model/family.hpp"

namespace luoshu::model {

Family magic_family();
Family semimagic_family();
Family latin_family();
Family sudoku_family();
Family calcudoku_family();
Family killer_family();
Family jigsaw_family();
Family futoshiki_family();
Family triangle_family();
Family star_family();
Family hexagon_family();
Family cube_family();

inline constexpr int kLargestFigure = 100;

// These throw BadInput.
void require_square(Size size, std::string_view extra);
void require_method_suits(bool suits, std::string_view method, const Diagnostic& sizes, Size size);

}  // namespace luoshu::model
